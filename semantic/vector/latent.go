package vector

import (
	"encoding/binary"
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
	var largest float32
	for _, x := range v {
		largest = max(largest, x, -x)
	}
	scale := largest / math.MaxInt8
	data = appendFloats(data, scale)
	for _, x := range v {
		if scale > 0 {
			x /= scale
		}
		data = append(data, byte(int8(math.Round(float64(x)))))
	}
	return data
}

// Len returns the number of vectors.
func (l Latent) Len() int { return len(l.Data) / (4 + l.Dimensions) }

func (l Latent) record(i int) (scale float32, values []byte) {
	record := l.Data[i*(4+l.Dimensions):][:4+l.Dimensions]
	if scale = math.Float32frombits(binary.LittleEndian.Uint32(record)); !finite(scale) {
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

// Dots sets dots[i] to the dot product of v and vector i, with v rounded to
// bytes as they are.
func (l Latent) Dots(dots, v []float32) {
	query := Latent{len(v), appendPacked(nil, v)}
	queryScale, bytes := query.record(0)
	weights := make([]int32, len(bytes))
	for j, b := range bytes {
		weights[j] = int32(int8(b))
	}
	for i := range dots {
		scale, values := l.record(i)
		dots[i] = queryScale * scale * float32(dotBytes(weights, values))
	}
}

func dotBytes(weights []int32, values []byte) int32 {
	var a, b int32
	for len(weights) >= 4 && len(values) >= 4 {
		a += weights[0]*int32(int8(values[0])) + weights[1]*int32(int8(values[1]))
		b += weights[2]*int32(int8(values[2])) + weights[3]*int32(int8(values[3]))
		weights, values = weights[4:], values[4:]
	}
	for j, w := range weights {
		a += w * int32(int8(values[j]))
	}
	return a + b
}
