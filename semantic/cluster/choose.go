package cluster

import (
	"context"
	"math"
	"math/rand/v2"
)

var (
	// maxChosenK is the most clusters that a person will read through. Whoever
	// wants more gives k.
	maxChosenK = 40
	// A chosen k leaves this many points to a cluster, on average.
	minChosenSize = 3
	// parsimony is the exponent by which k discounts the silhouette. Topics have
	// sub-topics, and those have threads, so the raw silhouette goes on rising
	// with k: twice the clusters must earn a silhouette higher by a fifth.
	parsimony = 0.25
	// sweeps is how many independent sweeps over k there are. Each k counts with
	// its best partition, so that one poor merge does not decide.
	sweeps = 2
	// At each k, k-means stops when under this share of the points still moves.
	roughTolerance = 0.03
	// A rival k differs from the chosen one by more than this factor. Nearer
	// ones are much the same clustering and always score much the same.
	rivalFactor = 1.3
)

// A Choice is a number of clusters, and how clearly it won.
type Choice struct {
	K int `json:"k"`
	// Rival is the best k that is well away from K, or 0 if there is none.
	Rival int `json:"rival,omitempty"`
	// Margin is the share by which the rival's score falls short of K's.
	Margin float64 `json:"margin"`
}

// ChooseK picks the k with the highest silhouette, discounted by k. It finds
// many clusters in a sample and merges them one by one, so that the whole sweep
// costs about as much as one run of KMeans. K is 1 if no split makes sense.
func ChooseK(ctx context.Context, p Points, seed uint64) (Choice, error) {
	random := rand.New(rand.NewPCG(seed, 1))
	p, _ = sample(p, sampleSize, random)
	most := min(maxChosenK, max(p.Len()/minChosenSize, 2), p.Len()-1)
	if most < 2 {
		return Choice{K: 1}, nil
	}
	start := min(2*most, p.Len())
	if p.features()*start > maxCells {
		return Choice{}, ErrTooLarge
	}
	scores, fits := make([]float64, most+1), make([]float64, most+1)
	for range sweeps {
		l := newLloyd(p, seedPartition(ctx, p, start, random), start)
		l.run(ctx, roughTolerance)
		for k := most; k >= 2 && ctx.Err() == nil; k -= 1 + k/24 {
			l = l.merged(k)
			l.run(ctx, roughTolerance)
			if l.fit() > fits[k] {
				fits[k] = l.fit()
				scores[k] = l.silhouette(p, l.partition) / math.Pow(float64(k), parsimony)
			}
		}
	}
	return bestChoice(scores), ctx.Err()
}

// bestChoice reads a list of scores by k.
func bestChoice(scores []float64) Choice {
	choice := Choice{K: 1}
	for k, score := range scores {
		if score > scores[choice.K] {
			choice.K = k
		}
	}
	for k, score := range scores {
		apart := float64(max(k, choice.K)) > rivalFactor*float64(min(k, choice.K))
		if apart && score > scores[choice.Rival] {
			choice.Rival = k
		}
	}
	if choice.K > 1 {
		choice.Margin = 1 - scores[choice.Rival]/scores[choice.K]
	}
	return choice
}
