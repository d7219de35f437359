package cluster

import (
	"context"
	"sync"

	"lexchain/semantic/matrix"
)

const (
	// probeFeatures is how many of a row's strongest features look for its
	// neighbours. The weaker ones have the long lists and say little.
	probeFeatures = 48
	// probeBudget is how many list entries one row may visit. It is what keeps
	// the search linear in the rows.
	probeBudget = 3000
	// shortlist is how many candidates, for each neighbour wanted, get their
	// exact cosine.
	shortlist = 2
)

// neighbours returns, for each unit row of m, up to n other rows with the
// highest cosines, and those cosines, highest first.
//
// Comparing all pairs would be quadratic. Instead each row's strongest features
// collect candidates from the rows in which those features are strongest too,
// and the best candidates are compared in full.
func neighbours(ctx context.Context, m *matrix.Sparse, n int) (*matrix.Sparse, error) {
	frequency := frequencies(m)
	probes := strongestOf(m, probeFeatures, func(feature int32) bool { return frequency[feature] > 1 })
	lists := strongest(probes.Transpose(), probeBudget)
	found := make([]podium, m.Rows())
	finders := sync.Pool{New: func() any {
		return &finder{
			rows: m, probes: probes, lists: lists,
			partial: newAccumulator(m.Rows()), spread: make([]float32, m.Columns),
			candidates: make(podium, 0, n*shortlist),
		}
	}}
	matrix.Parallel(m.Rows(), pointGrain, func(lo, hi int) {
		f := finders.Get().(*finder)
		defer finders.Put(f)
		for i := lo; i < hi && ctx.Err() == nil; i++ {
			f.collect(i)
			found[i] = f.compare(i, n)
		}
	})
	return fromLists(found, m.Rows()), ctx.Err()
}

// A finder is one goroutine's memory for the search.
type finder struct {
	rows, probes, lists *matrix.Sparse

	partial    *accumulator // by row: its dot product so far
	spread     []float32    // by feature: the row in hand; zero between calls
	candidates podium
}

// collect finds the candidates for row i. Each feature has an equal share of
// the budget that is left, so a short text reads further down its few lists.
func (f *finder) collect(i int) {
	features, weights := f.probes.Row(i)
	budget := probeBudget
	for j, feature := range features {
		rows, values := f.lists.Row(int(feature))
		rows = rows[:min(len(rows), budget/(len(features)-j))]
		budget -= len(rows)
		f.partial.add(rows, values, weights[j])
	}
	f.partial.sums[i] = 0 // no row is its own neighbour
	f.candidates = f.candidates[:0]
	f.partial.drain(&f.candidates)
}

// compare returns the n candidates with the highest exact cosine to row i.
func (f *finder) compare(i, n int) podium {
	features, weights := f.rows.Row(i)
	for j, feature := range features {
		f.spread[feature] = weights[j]
	}
	best := make(podium, 0, n)
	for _, candidate := range f.candidates {
		var cosine float32
		others, values := f.rows.Row(int(candidate.index))
		for j, feature := range others {
			cosine += f.spread[feature] * values[j]
		}
		best.offer(scored{candidate.index, cosine})
	}
	for _, feature := range features {
		f.spread[feature] = 0
	}
	return best
}
