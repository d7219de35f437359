// Package matrix holds the sparse and dense float32 matrices that document
// vectors live in, and their truncated SVD.
//
// Everything here runs on all cores and gives the same bits on any number of
// them: each output value is summed by one goroutine, in a fixed order.
package matrix

import (
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"gonum.org/v1/gonum/blas/gonum"
)

// rowGrain is how many rows a goroutine takes at a time: enough to hide the
// cost of taking them, few enough to even out rows of unequal length.
const rowGrain = 256

// Sparse is a matrix in compressed sparse row form. Row i is
// Indices[Offsets[i]:Offsets[i+1]], with the Values at the same places.
type Sparse struct {
	Columns int
	Offsets []int // one more than there are rows
	Indices []int32
	Values  []float32
}

// Rows returns the number of rows.
func (m *Sparse) Rows() int { return max(len(m.Offsets)-1, 0) }

// Row returns the columns and values of row i. They share m's memory.
func (m *Sparse) Row(i int) ([]int32, []float32) {
	lo, hi := m.Offsets[i], m.Offsets[i+1]
	return m.Indices[lo:hi:hi], m.Values[lo:hi:hi]
}

// Append adds a copy of a row at the bottom.
func (m *Sparse) Append(indices []int32, values []float32) {
	if len(m.Offsets) == 0 {
		m.Offsets = append(m.Offsets, 0)
	}
	m.Indices = append(m.Indices, indices...)
	m.Values = append(m.Values, values...)
	m.Offsets = append(m.Offsets, len(m.Indices))
}

// Select returns a new matrix of the given rows, in that order.
func (m *Sparse) Select(rows []int) *Sparse {
	size := 0
	for _, i := range rows {
		size += m.Offsets[i+1] - m.Offsets[i]
	}
	part := &Sparse{
		Columns: m.Columns,
		Offsets: make([]int, 1, len(rows)+1),
		Indices: make([]int32, 0, size),
		Values:  make([]float32, 0, size),
	}
	for _, i := range rows {
		part.Append(m.Row(i))
	}
	return part
}

// Compact drops the columns that no row uses, in place, and returns m.
func (m *Sparse) Compact() *Sparse {
	renumbered := make([]int32, m.Columns)
	for _, column := range m.Indices {
		renumbered[column] = 1
	}
	m.Columns = 0
	for column, used := range renumbered {
		renumbered[column] = int32(m.Columns)
		m.Columns += int(used)
	}
	for i, column := range m.Indices {
		m.Indices[i] = renumbered[column]
	}
	return m
}

// Transpose returns a new matrix with a row for each of m's columns, its
// indices ascending.
func (m *Sparse) Transpose() *Sparse {
	t := &Sparse{
		Columns: m.Rows(),
		Offsets: make([]int, m.Columns+1),
		Indices: make([]int32, len(m.Indices)),
		Values:  make([]float32, len(m.Values)),
	}
	for _, column := range m.Indices {
		t.Offsets[column+1]++
	}
	for column := range m.Columns {
		t.Offsets[column+1] += t.Offsets[column]
	}
	next := append([]int(nil), t.Offsets...)
	for i := range m.Rows() {
		columns, values := m.Row(i)
		for j, column := range columns {
			t.Indices[next[column]], t.Values[next[column]] = int32(i), values[j]
			next[column]++
		}
	}
	return t
}

// Mul returns m × d.
func (m *Sparse) Mul(d *Dense) *Dense {
	product := NewDense(m.Rows(), d.Columns)
	m.mulInto(product, d)
	return product
}

// mulInto sets product to m × d, in product's memory, which must be enough.
func (m *Sparse) mulInto(product, d *Dense) {
	product.Columns, product.Values = d.Columns, product.Values[:product.Rows*d.Columns]
	Parallel(m.Rows(), rowGrain, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			sum := product.Row(i)
			clear(sum)
			columns, values := m.Row(i)
			for j, column := range columns {
				AddScaled(sum, values[j], d.Row(int(column)))
			}
		}
	})
}

// Dense is a matrix stored row after row.
type Dense struct {
	Rows, Columns int
	Values        []float32
}

// NewDense returns a matrix of zeros.
func NewDense(rows, columns int) *Dense {
	return &Dense{Rows: rows, Columns: columns, Values: make([]float32, rows*columns)}
}

// Row returns row i. It shares m's memory.
func (m *Dense) Row(i int) []float32 {
	lo, hi := i*m.Columns, (i+1)*m.Columns
	return m.Values[lo:hi:hi]
}

// Select returns a new matrix of the given rows, in that order.
func (m *Dense) Select(rows []int) *Dense {
	part := NewDense(len(rows), m.Columns)
	for at, i := range rows {
		copy(part.Row(at), m.Row(i))
	}
	return part
}

// Mul returns m × d.
func (m *Dense) Mul(d *Dense) *Dense {
	product := NewDense(m.Rows, d.Columns)
	Parallel(m.Rows, rowGrain, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			sum := product.Row(i)
			for j, value := range m.Row(i) {
				AddScaled(sum, value, d.Row(j))
			}
		}
	})
	return product
}

// Centre subtracts the mean row from every row, and returns it.
func (m *Dense) Centre() []float32 {
	sums := make([]float64, m.Columns)
	for i := range m.Rows {
		for j, value := range m.Row(i) {
			sums[j] += float64(value)
		}
	}
	mean := make([]float32, m.Columns)
	for j, sum := range sums {
		mean[j] = float32(sum / float64(max(m.Rows, 1)))
	}
	for i := range m.Rows {
		AddScaled(m.Row(i), -1, mean)
	}
	return mean
}

// Dot returns the dot product of two vectors of one length.
func Dot(x, y []float32) float32 {
	return gonum.Implementation{}.Sdot(len(x), x, 1, y, 1)
}

// AddScaled adds scale × x to sum.
func AddScaled(sum []float32, scale float32, x []float32) {
	gonum.Implementation{}.Saxpy(len(x), scale, x, 1, sum, 1)
}

// Normalise scales x to unit length and returns the length that it had. A
// vector of zeros stays as it is.
func Normalise(x []float32) float32 {
	length := float32(math.Sqrt(float64(Dot(x, x))))
	if length > 0 {
		gonum.Implementation{}.Sscal(len(x), 1/length, x, 1)
	}
	return length
}

// Parallel splits [0, n) into pieces of the size grain and calls work on each,
// on all cores. The pieces do not depend on the number of cores, so a sum kept
// for each piece, at lo ÷ grain, does not either.
func Parallel(n, grain int, work func(lo, hi int)) {
	var next atomic.Int64
	drain := func() {
		for {
			lo := int(next.Add(int64(grain))) - grain
			if lo >= n {
				return
			}
			work(lo, min(lo+grain, n))
		}
	}
	var helpers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), (n+grain-1)/grain) - 1 {
		helpers.Go(drain)
	}
	drain()
	helpers.Wait()
}
