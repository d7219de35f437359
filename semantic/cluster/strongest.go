package cluster

import (
	"math"
	"slices"
	"sync"

	"lexchain/semantic/matrix"
)

// A scored is a row or a feature, with a weight.
type scored struct {
	index int32
	score float32
}

// stronger orders by falling score, then by index.
func stronger(a, b scored) int {
	switch {
	case a.score > b.score:
		return -1
	case a.score < b.score:
		return 1
	}
	return int(a.index - b.index)
}

// frequencies returns the number of rows that have each column.
func frequencies(m *matrix.Sparse) []int32 {
	counts := make([]int32, m.Columns)
	for _, column := range m.Indices {
		counts[column]++
	}
	return counts
}

// A podium keeps the strongest of what it is offered, in order, up to its capacity.
type podium []scored

func (p *podium) offer(s scored) {
	if last := len(*p) - 1; len(*p) < cap(*p) || s.score > (*p)[last].score {
		p.insert(s)
	}
}

func (p *podium) insert(s scored) {
	list := (*p)[:min(len(*p)+1, cap(*p))]
	at := len(list) - 1
	for ; at > 0 && list[at-1].score < s.score; at-- {
		list[at] = list[at-1]
	}
	list[at], *p = s, list
}

// strongest returns a matrix with the n largest values of each row, largest first.
func strongest(m *matrix.Sparse, n int) *matrix.Sparse {
	return strongestOf(m, n, func(int32) bool { return true })
}

// strongestOf is strongest among the columns that are wanted.
func strongestOf(m *matrix.Sparse, n int, wanted func(column int32) bool) *matrix.Sparse {
	top := &matrix.Sparse{Columns: m.Columns, Offsets: make([]int, m.Rows()+1)}
	for i := range m.Rows() {
		indices, _ := m.Row(i)
		size := 0
		for j := 0; j < len(indices) && size < n; j++ {
			if wanted(indices[j]) {
				size++
			}
		}
		top.Offsets[i+1] = top.Offsets[i] + size
	}
	top.Indices = make([]int32, top.Offsets[m.Rows()])
	top.Values = make([]float32, len(top.Indices))
	matrix.Parallel(m.Rows(), pointGrain, func(lo, hi int) {
		var keys []uint64
		for i := lo; i < hi; i++ {
			indices, values := m.Row(i)
			keys = keys[:0]
			for j, index := range indices {
				// Positive floats sort as their bits do, and numbers sort fastest.
				if wanted(index) {
					keys = append(keys, uint64(^math.Float32bits(values[j]))<<32|uint64(index))
				}
			}
			slices.Sort(keys)
			indices, values = top.Row(i)
			for j := range indices {
				indices[j], values[j] = int32(keys[j]), math.Float32frombits(^uint32(keys[j]>>32))
			}
		}
	})
	return top
}

// product returns the n largest values in each row of a × b, largest first.
// Neither matrix has a negative value.
func product(a, b *matrix.Sparse, n int) *matrix.Sparse {
	rows := make([]podium, a.Rows())
	accumulators := sync.Pool{New: func() any { return newAccumulator(b.Columns) }}
	matrix.Parallel(a.Rows(), pointGrain, func(lo, hi int) {
		sum := accumulators.Get().(*accumulator)
		defer accumulators.Put(sum)
		for i := lo; i < hi; i++ {
			indices, weights := a.Row(i)
			for j, index := range indices {
				columns, values := b.Row(int(index))
				sum.add(columns, values, weights[j])
			}
			rows[i] = make(podium, 0, n)
			sum.drain(&rows[i])
		}
	})
	return fromLists(rows, b.Columns)
}

// An accumulator adds up sparse vectors of positive values.
type accumulator struct {
	sums    []float32
	touched []int32 // the indexes whose sums are not zero
}

func newAccumulator(size int) *accumulator { return &accumulator{sums: make([]float32, size)} }

func (a *accumulator) add(indexes []int32, values []float32, weight float32) {
	n, sums := len(a.touched), a.sums
	touched := slices.Grow(a.touched, len(indexes))[:n+len(indexes)]
	for j, index := range indexes {
		// Whether a sum is new cannot be predicted; this form has no branch.
		touched[n] = index
		if math.Float32bits(sums[index]) == 0 {
			n++
		}
		sums[index] += weight * values[j]
	}
	a.touched = touched[:n]
}

// drain offers each positive sum to best, and sets it back to zero.
func (a *accumulator) drain(best *podium) {
	for _, index := range a.touched {
		if sum := a.sums[index]; sum > 0 {
			best.offer(scored{index, sum})
		}
		a.sums[index] = 0
	}
	a.touched = a.touched[:0]
}

func fromLists(rows []podium, columns int) *matrix.Sparse {
	size := 0
	for _, row := range rows {
		size += len(row)
	}
	m := &matrix.Sparse{
		Columns: columns, Offsets: make([]int, 1, len(rows)+1),
		Indices: make([]int32, 0, size), Values: make([]float32, 0, size),
	}
	for _, row := range rows {
		for _, s := range row {
			m.Indices, m.Values = append(m.Indices, s.index), append(m.Values, s.score)
		}
		m.Offsets = append(m.Offsets, len(m.Indices))
	}
	return m
}
