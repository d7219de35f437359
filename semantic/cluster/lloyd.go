package cluster

import (
	"context"
	"math"
	"slices"
	"sort"

	"lexchain/semantic/matrix"
)

// maxSteps ends a run in which a few points go on drifting.
const maxSteps = 100

// lloyd is one run of k-means. It skips the points that cannot have moved, as
// in Hamerly (2010): a cosine changes by no more than the centre has travelled.
type lloyd struct {
	totals
	points    Points
	partition []int
	length    []float64 // of each sum
	leads     []float32 // at least how far each point's own centre is ahead of the next
}

// newLloyd starts from a partition, which it takes over. Points in a negative
// cluster get theirs in the first step.
func newLloyd(p Points, partition []int, k int) *lloyd {
	l := &lloyd{
		totals: total(p, partition, k), points: p, partition: partition,
		leads: make([]float32, p.Len()),
	}
	l.length = l.lengths(p)
	return l
}

// fit is what k-means maximises: the sum of each point's cosine to its centre.
func (l *lloyd) fit() (sum float64) {
	for _, length := range l.length {
		sum += length
	}
	return sum
}

// run steps until at most a share of the points moves. It leaves no cluster empty.
func (l *lloyd) run(ctx context.Context, tolerance float64) {
	before := l.points.newSums(len(l.sizes))
	next := make([]int, len(l.partition))
	for step := 0; step < maxSteps && ctx.Err() == nil; step++ {
		l.choose(next)
		copy(before.Values, l.sums.Values)
		moved := 0
		for i, cluster := range next {
			if cluster != l.partition[i] {
				l.move(i, cluster)
				moved++
			}
		}
		l.fillEmpty()
		l.shortenLeads(before)
		if float64(moved) <= tolerance*float64(len(next)) {
			return
		}
	}
}

// tie is the lead under which a point stays where it is, so that rounding
// cannot pass equal points to and fro.
const tie = 1e-6

// choose sets next to the nearest centre of each point.
func (l *lloyd) choose(next []int) {
	scales := inverses(l.length)
	matrix.Parallel(len(next), pointGrain, func(lo, hi int) {
		cosines := make([]float32, len(scales))
		for i := lo; i < hi; i++ {
			own := l.partition[i]
			if next[i] = own; l.leads[i] > 0 {
				continue
			}
			l.points.dots(cosines, l.sums, i)
			for cluster, scale := range scales {
				cosines[cluster] *= scale
			}
			if own >= 0 {
				cosines[own] += tie
			}
			next[i], l.leads[i] = leader(cosines)
		}
	})
}

// leader returns the index of the first largest score, and its lead over the next.
func leader(scores []float32) (best int, lead float32) {
	first, second := scores[0], float32(-2)
	for i, score := range scores[1:] {
		if score > first {
			best, first, second = i+1, score, first
		} else if score > second {
			second = score
		}
	}
	return best, first - second
}

// inverses returns 1 ÷ each length, and 0 for none.
func inverses(lengths []float64) []float32 {
	scales := make([]float32, len(lengths))
	for i, length := range lengths {
		if length > 0 {
			scales[i] = float32(1 / length)
		}
	}
	return scales
}

func (l *lloyd) move(i, to int) {
	if from := l.partition[i]; from >= 0 {
		l.points.add(l.sums, from, i, -1)
		l.sizes[from]--
	}
	l.points.add(l.sums, to, i, 1)
	l.sizes[to]++
	l.partition[i] = to
}

// fillEmpty gives each empty cluster one of the points that fit their own worst.
func (l *lloyd) fillEmpty() {
	if !slices.Contains(l.sizes, 0) {
		return
	}
	cosines := make([]float32, len(l.partition))
	for _, group := range Groups(l.points, l.partition, len(l.sizes)) {
		for j, i := range group.Members {
			cosines[i] = group.Scores[j]
		}
	}
	worst := ascending(cosines)
	for cluster := range l.sizes {
		for l.sizes[cluster] == 0 {
			if i := worst[0]; l.sizes[l.partition[i]] > 1 {
				l.move(i, cluster)
				l.leads[i] = 0
			}
			worst = worst[1:]
		}
	}
}

// shortenLeads allows for the way that the centres have come since before.
func (l *lloyd) shortenLeads(before *matrix.Dense) {
	old, travel := l.length, make([]float64, len(l.sizes))
	l.length = l.lengths(l.points)
	l.points.products(travel, l.sums, before)
	for cluster, product := range travel {
		travel[cluster] = 2
		if scale := old[cluster] * l.length[cluster]; scale > 0 {
			travel[cluster] = math.Sqrt(max(2-2*product/scale, 0))
		}
	}
	farthest := slices.Max(travel)
	for i, cluster := range l.partition {
		l.leads[i] -= float32(travel[cluster] + farthest)
	}
}

// ascending returns the indexes of the values from the least, equal ones in order.
func ascending(values []float32) []int {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	sort.SliceStable(order, func(a, b int) bool { return values[order[a]] < values[order[b]] })
	return order
}
