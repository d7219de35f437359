package vector

import (
	"math"

	"lexchain/semantic/matrix"
)

// Latent holds vectors as they are stored: for each, a little-endian float32
// scale and then one signed byte for each dimension. That is a quarter of the
// size of floats, and a scan of them is bound by how fast they are read.
type Latent struct {
	Dimensions int
	Data       []byte
}

// Pack returns the rows of m in stored form.
func Pack(m *matrix.Dense) Latent {
	l := Latent{m.Columns, make([]byte, 0, m.Rows*(4+m.Columns))}
	for i := range m.Rows {
		l.Data = appendPacked(l.Data, m.Row(i))
	}
	return l
}

func appendPacked(data []byte, v []float32) []byte {
	scale := largest(v) / math.MaxInt8
	data = appendFloats(data, scale)
	for _, x := range v {
		if scale > 0 {
			x /= scale
		}
		data = append(data, byte(int8(math.Round(float64(x)))))
	}
	return data
}

func largest(v []float32) (size float32) {
	for _, x := range v {
		size = max(size, x, -x)
	}
	return size
}

// RecordSize returns the bytes that a vector takes.
func (l Latent) RecordSize() int { return 4 + l.Dimensions }

// Len returns the number of vectors.
func (l Latent) Len() int { return len(l.Data) / l.RecordSize() }

func (l Latent) record(i int) (scale float32, values []byte) {
	record := l.Data[i*l.RecordSize():][:l.RecordSize()]
	if scale = floatAt(record); !finite(scale) {
		scale = 0
	}
	return scale, record[4:]
}

// AddTo adds weight × vector i to sum.
func (l Latent) AddTo(sum []float32, weight float32, i int) {
	scale, values := l.record(i)
	for j, b := range values {
		sum[j] += weight * scale * float32(int8(b))
	}
}
