package cluster

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"lexchain/semantic/matrix"
)

const (
	// restartWork is the number of multiplications, in one step of each restart,
	// that all the restarts may cost together. Small problems get many restarts,
	// and need them: with few points in many dimensions, each point holds its
	// own centre in place.
	restartWork              = 100_000_000
	minRestarts, maxRestarts = 4, 100
	// Restarts work on a sample of this many points, or of this many a cluster.
	sampleSize, samplePerCluster = 6000, 50
	// A trial stops when under this share of the points still moves.
	trialTolerance = 0.002
	// maxCells bounds features × clusters, the size of the sums, to 512 MB.
	maxCells = 1 << 27
)

// ErrTooLarge reports a problem that would take too much memory.
var ErrTooLarge = errors.New("too large")

// KMeans partitions the points into exactly k clusters, 1 ≤ k ≤ p.Len(), by
// spherical k-means (Hornik et al. 2012), the method of Ruas & Grosky's
// experiment. Several trials start from k-means++ seeds, on a sample if the
// points are many, and the best of them runs to the end on all the points.
func KMeans(ctx context.Context, p Points, k int, seed uint64) ([]int, error) {
	if p.features()*k > maxCells {
		return nil, ErrTooLarge
	}
	random := rand.New(rand.NewPCG(seed, 0))
	part, rows := sample(p, max(sampleSize, k*samplePerCluster), random)
	var best *lloyd
	for range restarts(part.work(k)) {
		trial := newLloyd(part, seedPartition(ctx, part, k, random), k)
		trial.run(ctx, trialTolerance)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if best == nil || trial.fit() > best.fit() {
			best = trial
		}
	}
	if rows != nil {
		partition := slices.Repeat([]int{-1}, p.Len())
		for at, i := range rows {
			partition[i] = best.partition[at]
		}
		best = newLloyd(p, partition, k)
	}
	best.run(ctx, 0)
	return best.partition, ctx.Err()
}

// restarts returns the number of trials, when a step takes so many multiplications.
// Hundreds of clusters get one: among so many, luck evens out.
func restarts(work int) int {
	if work > minRestarts*restartWork {
		return 1
	}
	return min(max(restartWork/(work+1), minRestarts), maxRestarts)
}

// sample returns n of the points and their rows, or p and nil if it has no more.
func sample(p Points, n int, random *rand.Rand) (Points, []int) {
	if p.Len() <= n {
		return p, nil
	}
	rows := random.Perm(p.Len())[:n]
	slices.Sort(rows)
	return p.subset(rows), rows
}

// seedPartition picks k points by greedy k-means++ (Arthur & Vassilvitskii
// 2007) and gives every point to the nearest of them. On the unit sphere,
// 1 − cosine is half the squared distance, which is what k-means++ samples by.
func seedPartition(ctx context.Context, p Points, k int, random *rand.Rand) []int {
	n, tries := p.Len(), 2+int(math.Log(float64(k)))
	partition, distances, cumulative := make([]int, n), make([]float32, n), make([]float64, n)
	for i := range distances {
		distances[i] = 2
	}
	candidates, picks := totals{p.newSums(tries), make([]int, tries)}, make([]int, tries)
	cosines := matrix.NewDense(n, tries)
	for cluster := 0; cluster < k && ctx.Err() == nil; cluster++ {
		var sum float64
		for i, distance := range distances {
			sum += float64(max(distance, 0))
			cumulative[i] = sum
		}
		for try := range picks {
			picks[try] = min(sort.SearchFloat64s(cumulative, random.Float64()*sum), n-1)
			p.add(candidates.sums, try, picks[try], 1)
		}
		candidates.eachDots(p, func(i int, dots []float32) { copy(cosines.Row(i), dots) })
		left := make([]float64, tries)
		for i, distance := range distances {
			for try, cosine := range cosines.Row(i) {
				left[try] += float64(min(distance, 1-cosine))
			}
		}
		best := slices.Index(left, slices.Min(left))
		if cluster == 0 {
			best = 0 // the first seed is uniform
		}
		for i := range distances {
			if distance := 1 - cosines.Row(i)[best]; distance < distances[i] {
				partition[i], distances[i] = cluster, distance
			}
		}
		for try, pick := range picks {
			p.add(candidates.sums, try, pick, -1)
		}
	}
	return partition
}
