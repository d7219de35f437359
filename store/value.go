package store

import (
	"encoding/hex"
	"encoding/json"
	"math"
	"strconv"
	"strings"
)

// A Kind is one of SQLite's five types.
type Kind int

// The kinds.
const (
	NullKind Kind = iota
	IntegerKind
	RealKind
	TextKind
	BlobKind
)

// A Value is one value of an SQL result. The zero Value is NULL.
type Value struct {
	Kind    Kind
	Integer int64
	Real    float64
	Text    string // of text, or the bytes of a blob
}

// String returns v as text: nothing for NULL, and a blob as an SQL literal.
func (v Value) String() string {
	switch v.Kind {
	case IntegerKind:
		return strconv.FormatInt(v.Integer, 10)
	case RealKind:
		if math.IsInf(v.Real, 0) { // as SQLite writes it, which is a number in JSON too
			return strconv.FormatFloat(math.Copysign(9, v.Real), 'f', 0, 64) + "e999"
		}
		number, _ := json.Marshal(v.Real) // SQLite has no NaN
		if !strings.ContainsAny(string(number), ".e") {
			number = append(number, ".0"...)
		}
		return string(number)
	case BlobKind:
		return "x'" + hex.EncodeToString([]byte(v.Text)) + "'"
	}
	return v.Text
}

// MarshalJSON writes null, a number or a string.
func (v Value) MarshalJSON() ([]byte, error) {
	switch v.Kind {
	case NullKind:
		return []byte("null"), nil
	case IntegerKind, RealKind:
		return []byte(v.String()), nil
	}
	return json.Marshal(v.String())
}
