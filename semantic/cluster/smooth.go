package cluster

import (
	"context"
	"math"
	"slices"

	"lexchain/semantic/matrix"
)

const (
	// Each point is linked to this many neighbours, but to no more than one
	// point in neighbourShare, or a small corpus would blur into one topic.
	graphNeighbours, neighbourShare = 15, 6
	// smoothingSteps is how often the vectors are averaged over the graph.
	smoothingSteps = 3
	// ownWeight is how much of a point's own vector is added back. Among n points
	// it is higher by fewPoints ÷ n, since there the neighbours are less alike.
	ownWeight, fewPoints float32 = 0.15, 100
	// wordWeight is what the cosine of a document's own words to a cluster's
	// counts for, beside that of its smoothed vector. It is the smaller number
	// by about this factor. It brings back the short texts whose neighbours
	// share just one chance word with them.
	wordWeight float32 = 4
	// polishSteps is how often the documents are moved by that sum.
	polishSteps = 4
)

// Smooth returns the points that the default method clusters: each row of
// latent, averaged over a symmetric graph of the nearest neighbours among the
// rows of words, and centred. The latent vectors know the broad topics, and the
// neighbours know the rare words that tie a document to one of them.
//
// It scales the rows of both matrices to unit length, in place.
func Smooth(ctx context.Context, words *matrix.Sparse, latent *matrix.Dense) (Points, error) {
	Sparse(words)
	own := Dense(latent)
	n := min(graphNeighbours, words.Rows()/neighbourShare)
	if n == 0 {
		return own, nil
	}
	nearest, err := neighbours(ctx, words, n)
	if err != nil {
		return nil, err
	}
	graph, smoothed := symmetric(nearest), latent
	weighLinks(graph, nearest)
	for range smoothingSteps {
		smoothed = graph.Mul(smoothed)
	}
	matrix.AddScaled(smoothed.Values, ownWeight+fewPoints/float32(latent.Rows), latent.Values)
	smoothed.Centre()
	return Dense(smoothed), nil
}

// symmetric returns a graph with each link of nearest in both directions.
func symmetric(nearest *matrix.Sparse) *matrix.Sparse {
	reverse, graph := nearest.Transpose(), &matrix.Sparse{Columns: nearest.Columns}
	var links []int32
	var weights []float32
	for i := range nearest.Rows() {
		out, outWeights := nearest.Row(i)
		links, weights = append(links[:0], out...), append(weights[:0], outWeights...)
		in, inWeights := reverse.Row(i)
		for j, other := range in {
			if !slices.Contains(out, other) {
				links, weights = append(links, other), append(weights, inWeights[j])
			}
		}
		graph.Append(links, weights)
	}
	return graph
}

// weighLinks turns the cosines of a graph into weights that sum to 1 in each
// row. Two kinds of link are discounted, each by a square root. One joins points
// with many neighbours in common: the messages of a thread would otherwise
// average only one another, and end as a cluster of their own. The other leads
// to a hub, which is near to many points because it is about nothing.
func weighLinks(graph, nearest *matrix.Sparse) {
	degrees := make([]float32, graph.Rows())
	matrix.Parallel(graph.Rows(), pointGrain, func(lo, hi int) {
		linked := make([]uint64, graph.Rows()/64+1)
		for i := lo; i < hi; i++ {
			links, weights := graph.Row(i)
			for _, other := range links {
				linked[other/64] |= 1 << (other % 64)
			}
			for j, other := range links {
				common := uint64(1)
				theirs, _ := nearest.Row(int(other))
				for _, third := range theirs {
					common += linked[third/64] >> (third % 64) & 1
				}
				weights[j] /= float32(math.Sqrt(float64(common)))
				degrees[i] += weights[j]
			}
			for _, other := range links {
				linked[other/64] = 0
			}
		}
	})
	for i := range graph.Rows() {
		links, weights := graph.Row(i)
		var sum float32
		for j, other := range links {
			weights[j] /= float32(math.Sqrt(float64(degrees[other])))
			sum += weights[j]
		}
		for j := range weights {
			weights[j] /= sum
		}
	}
}

// Polish improves a partition of the smoothed points into k clusters, in place,
// by letting each document's own words have a say. No cluster becomes empty.
func Polish(ctx context.Context, smoothed, words Points, partition []int, k int) error {
	if words.features()*k > maxCells {
		return nil // so many clusters are too small to have a vocabulary
	}
	broad, fine := newLloyd(smoothed, partition, k), newLloyd(words, slices.Clone(partition), k)
	next := make([]int, len(partition))
	for step := 0; step < polishSteps && ctx.Err() == nil; step++ {
		broadScales, fineScales := inverses(broad.lengths(smoothed)), inverses(fine.lengths(words))
		matrix.Parallel(len(next), pointGrain, func(lo, hi int) {
			scores, shared := make([]float32, k), make([]float32, k)
			for i := lo; i < hi; i++ {
				smoothed.dots(scores, broad.sums, i)
				words.dots(shared, fine.sums, i)
				shared[partition[i]] -= square(words, i) // its own rare words are no evidence
				for cluster := range scores {
					scores[cluster] = scores[cluster]*broadScales[cluster] +
						wordWeight*shared[cluster]*fineScales[cluster]
				}
				next[i], _ = leader(scores)
			}
		})
		for i, cluster := range next {
			if cluster != partition[i] && broad.sizes[partition[i]] > 1 {
				broad.move(i, cluster)
				fine.move(i, cluster)
			}
		}
	}
	return ctx.Err()
}
