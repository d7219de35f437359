package matrix

import (
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// topical returns rows that draw half of their columns from one of ten topics
// and half from all columns, with a long tail as in text.
func topical(rows, columns, perRow int) *Sparse {
	random := rand.New(rand.NewPCG(1, 2))
	m := &Sparse{Columns: columns}
	for i := range rows {
		var indices []int32
		for j := range perRow {
			column := int(math.Pow(float64(columns), random.Float64())) - 1
			if j%2 == 0 {
				column = (column + i%10*columns/10) % columns
			}
			indices = append(indices, int32(column))
		}
		slices.Sort(indices)
		indices = slices.Compact(indices)
		values := make([]float32, len(indices))
		for j := range values {
			values[j] = 0.5 + random.Float32()
		}
		Normalise(values)
		m.Append(indices, values)
	}
	return m
}

func fromRows(rows ...[]float32) *Sparse {
	m := &Sparse{Columns: 3}
	for _, row := range rows {
		m.Append([]int32{0, 1, 2}[:len(row)], row)
	}
	return m
}

func TestTransposeTwiceIsTheMatrix(t *testing.T) {
	m := topical(40, 90, 12)
	if !reflect.DeepEqual(m.Transpose().Transpose(), m) {
		t.Error("the matrix changed")
	}
}

func TestSVDFindsTheSingularValuesOfAnExactSVD(t *testing.T) {
	const dims = 9
	m := topical(200, 300, 60)
	dense := NewDense(m.Rows(), m.Columns)
	for i := range m.Rows() {
		columns, values := m.Row(i)
		for j, column := range columns {
			dense.Row(i)[column] = values[j]
		}
	}
	dense.Centre()
	centred := mat.NewDense(dense.Rows, dense.Columns, nil)
	centred.Apply(func(i, j int, _ float64) float64 { return float64(dense.Row(i)[j]) }, centred)
	var exact mat.SVD
	if !exact.Factorize(centred, mat.SVDNone) {
		t.Fatal("no exact SVD")
	}

	basis, offset := SVD(m, dims, 1)
	latent := m.Mul(basis)
	for j, mean := range latent.Centre() {
		if math.Abs(float64(mean-offset[j])) > 1e-5 {
			t.Errorf("offset %d is %v, want the mean %v", j, offset[j], mean)
		}
	}
	variance, overlap := gram(latent, latent), gram(basis, basis)
	for i, want := range exact.Values(nil)[:dims] {
		if got := math.Sqrt(variance.At(i, i)); math.Abs(got/want-1) > 0.025 {
			t.Errorf("singular value %d is %v, want %v", i, got, want)
		}
		overlap.SetSym(i, i, overlap.At(i, i)-1)
	}
	if off := mat.Norm(overlap, 2); off > 1e-3 {
		t.Errorf("the basis is %v from orthonormal", off)
	}
}

func TestSVDStopsAtTheRank(t *testing.T) {
	a, b, c := []float32{0.3, 0.7, 0.1}, []float32{0.9, 0.2, 0.4}, []float32{0.1, 0.1, 0.8}
	for name, test := range map[string]struct {
		m    *Sparse
		rank int
	}{
		"no rows":    {fromRows(), 0},
		"one row":    {fromRows(a), 0},
		"empty rows": {fromRows(nil, nil, nil), 0},
		"equal rows": {fromRows(a, a, a, a, a, a, a), 0},
		"two kinds":  {fromRows(a, b, a, b, a, a, b), 1},
		"three":      {fromRows(a, b, c, a, b, c, c), 2},
	} {
		basis, offset := SVD(test.m, 5, 1)
		if basis.Rows != 3 || basis.Columns != test.rank || len(offset) != test.rank {
			t.Errorf("%s: basis %d × %d and %d offsets, want rank %d",
				name, basis.Rows, basis.Columns, len(offset), test.rank)
		}
	}
}

func TestSVDIsTheSameOnAnyNumberOfCores(t *testing.T) {
	m := topical(1500, 900, 20)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one, _ := SVD(m, 10, 7)
	runtime.GOMAXPROCS(5)
	if five, _ := SVD(m, 10, 7); !reflect.DeepEqual(one, five) {
		t.Error("the bases differ")
	}
}

func BenchmarkSVD(b *testing.B) {
	m := topical(10_000, 40_000, 180)
	b.ReportMetric(float64(len(m.Values)), "non-zeros")
	for b.Loop() {
		SVD(m, 100, 1)
	}
}
