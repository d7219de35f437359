package vector

import (
	"encoding/binary"
	"math"
)

// A Probe is a vector made ready for dot products with many stored ones.
//
// One multiplication does four dimensions. With four small numbers in the 16-bit
// lanes of one word, and four in reverse order in another, the top lane of their
// product is their dot product. It has room if the probe is rounded to ±63.
type Probe struct {
	scale float32
	lanes [][2]int64 // of each eight dimensions: the even ones and the odd ones
	rest  []int64    // the dimensions after those
}

const probeRange = 63

// NewProbe returns the probe of v. A dot product with it is off by about 0.002,
// if both vectors have length 1.
func NewProbe(v []float32) Probe {
	p := Probe{scale: largest(v) / probeRange, lanes: make([][2]int64, len(v)/8)}
	for i, x := range v {
		var weight int64
		if p.scale > 0 {
			weight = int64(math.Round(float64(x / p.scale)))
		}
		if i/8 < len(p.lanes) {
			p.lanes[i/8][i%2] += weight << (48 - 16*(i%8/2))
		} else {
			p.rest = append(p.rest, weight)
		}
	}
	return p
}

// Dots sets dots[i] to the probe's dot product with vector i of l.
func (p Probe) Dots(dots []float64, l Latent) {
	for i := range dots[:l.Len()] {
		scale, values := l.record(i)
		dots[i] = float64(p.scale * scale * float32(p.dot(values)))
	}
}

func (p Probe) dot(values []byte) (sum int64) {
	const (
		bytes = 0x00ff00ff00ff00ff
		signs = 0x0080008000800080
		half  = 1 << 47 // undoes a borrow by the lower lanes
	)
	for _, weights := range p.lanes {
		word := int64(binary.LittleEndian.Uint64(values))
		even, odd := (word&bytes^signs)-signs, (word>>8&bytes^signs)-signs
		sum += (even*weights[0]+half)>>48 + (odd*weights[1]+half)>>48
		values = values[8:]
	}
	for i, weight := range p.rest {
		sum += weight * int64(int8(values[i]))
	}
	return sum
}
