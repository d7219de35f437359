// Package cluster groups document vectors and judges the groups: spherical
// k-means as in Ruas & Grosky, the graph smoothing and the choice of k that the
// default adds to it, the overlapping clusters of Jayarajan et al., and the
// silhouette, ARI and NMI.
//
// A partition is a []int with each point's cluster, from 0. The same input and
// seed give the same result on any number of cores.
package cluster

import (
	"math"

	"lexchain/semantic/matrix"
)

const (
	// pointGrain is how many points a goroutine takes at a time.
	pointGrain = 256
	// Fetching the sums of one sparse feature takes as long as so many multiplications.
	lookupCost = 24
)

// Points are vectors of unit length, or of zeros, made by Dense or Sparse.
//
// All the algorithms need only the sum of each cluster's points. Each kind of
// point lays those sums out in the way that makes its dot products fast.
type Points interface {
	// Len returns the number of points.
	Len() int

	features() int
	work(k int) int // about how many multiplications one step of k-means takes
	subset(rows []int) Points
	row(i int) []float32 // the stored values of a point

	newSums(k int) *matrix.Dense
	byCluster(sums *matrix.Dense) *matrix.Dense // with a row for each cluster
	add(sums *matrix.Dense, cluster, i int, weight float32)
	dots(out []float32, sums *matrix.Dense, i int)     // of point i with each sum
	products(out []float64, sums, other *matrix.Dense) // of each sum with its like in other
}

// Dense scales the rows of m to unit length, in place, and returns them.
func Dense(m *matrix.Dense) Points {
	for i := range m.Rows {
		matrix.Normalise(m.Row(i))
	}
	return dense{m}
}

// dense points have a row of sums for each cluster.
type dense struct{ m *matrix.Dense }

func (p dense) Len() int                    { return p.m.Rows }
func (p dense) features() int               { return p.m.Columns }
func (p dense) work(k int) int              { return len(p.m.Values) * k }
func (p dense) row(i int) []float32         { return p.m.Row(i) }
func (p dense) newSums(k int) *matrix.Dense { return matrix.NewDense(k, p.m.Columns) }
func (p dense) subset(rows []int) Points    { return dense{p.m.Select(rows)} }

func (dense) byCluster(sums *matrix.Dense) *matrix.Dense { return sums }

func (p dense) add(sums *matrix.Dense, cluster, i int, weight float32) {
	matrix.AddScaled(sums.Row(cluster), weight, p.m.Row(i))
}

func (p dense) dots(out []float32, sums *matrix.Dense, i int) {
	point := p.m.Row(i)
	for cluster := range out {
		out[cluster] = matrix.Dot(point, sums.Row(cluster))
	}
}

func (dense) products(out []float64, sums, other *matrix.Dense) {
	clear(out)
	for cluster := range out {
		others := other.Row(cluster)
		for j, value := range sums.Row(cluster) {
			out[cluster] += float64(value) * float64(others[j])
		}
	}
}

// Sparse scales the rows of m to unit length, in place, and returns them.
func Sparse(m *matrix.Sparse) Points {
	for i := range m.Rows() {
		_, values := m.Row(i)
		matrix.Normalise(values)
	}
	return sparse{m}
}

// sparse points have a column of sums for each cluster.
type sparse struct{ m *matrix.Sparse }

func (p sparse) Len() int                    { return p.m.Rows() }
func (p sparse) features() int               { return p.m.Columns }
func (p sparse) work(k int) int              { return len(p.m.Values) * max(k, lookupCost) }
func (p sparse) newSums(k int) *matrix.Dense { return matrix.NewDense(p.m.Columns, k) }
func (p sparse) subset(rows []int) Points    { return sparse{p.m.Select(rows).Compact()} }

func (p sparse) row(i int) []float32 {
	_, values := p.m.Row(i)
	return values
}

func (sparse) byCluster(sums *matrix.Dense) *matrix.Dense {
	rows := matrix.NewDense(sums.Columns, sums.Rows)
	for feature := range sums.Rows {
		for cluster, value := range sums.Row(feature) {
			rows.Row(cluster)[feature] = value
		}
	}
	return rows
}

func (p sparse) add(sums *matrix.Dense, cluster, i int, weight float32) {
	features, values := p.m.Row(i)
	for j, feature := range features {
		sums.Row(int(feature))[cluster] += weight * values[j]
	}
}

func (p sparse) dots(out []float32, sums *matrix.Dense, i int) {
	clear(out)
	features, values := p.m.Row(i)
	if len(out) == 1 { // a call for each single value would be several times slower
		for j, feature := range features {
			out[0] += values[j] * sums.Values[feature]
		}
		return
	}
	for j, feature := range features {
		matrix.AddScaled(out, values[j], sums.Row(int(feature)))
	}
}

func (sparse) products(out []float64, sums, other *matrix.Dense) {
	clear(out)
	for feature := range sums.Rows {
		others := other.Row(feature)
		for cluster, value := range sums.Row(feature) {
			out[cluster] += float64(value) * float64(others[cluster])
		}
	}
}

// totals are the sum and the number of each cluster's points.
type totals struct {
	sums  *matrix.Dense
	sizes []int
}

// total adds up a partition into k clusters. A negative cluster is none.
func total(p Points, partition []int, k int) totals {
	t := totals{p.newSums(k), make([]int, k)}
	for i, cluster := range partition {
		if cluster >= 0 {
			p.add(t.sums, cluster, i, 1)
			t.sizes[cluster]++
		}
	}
	return t
}

// lengths returns the length of each sum.
func (t totals) lengths(p Points) []float64 {
	lengths := make([]float64, len(t.sizes))
	p.products(lengths, t.sums, t.sums)
	for cluster, squared := range lengths {
		lengths[cluster] = math.Sqrt(squared)
	}
	return lengths
}

// eachDots calls visit, in parallel, with every point's dot products with the sums.
func (t totals) eachDots(p Points, visit func(i int, dots []float32)) {
	matrix.Parallel(p.Len(), pointGrain, func(lo, hi int) {
		dots := make([]float32, len(t.sizes))
		for i := lo; i < hi; i++ {
			p.dots(dots, t.sums, i)
			visit(i, dots)
		}
	})
}

// square returns a point's dot product with itself: 1, or 0 if it is empty.
func square(p Points, i int) float32 { return matrix.Dot(p.row(i), p.row(i)) }
