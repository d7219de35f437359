package vector

import (
	"os"
	"strconv"
)

// P reads a constant that is being tuned.
func P(name string, value float64) float64 {
	if v, err := strconv.ParseFloat(os.Getenv("LX_"+name), 64); err == nil {
		return v
	}
	return value
}
