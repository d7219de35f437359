package cluster

import (
	"context"
	"math"
	"math/rand/v2"
)

const (
	// maxChosenK is the most clusters that a person will read through. Whoever
	// wants more gives k.
	maxChosenK = 40
	// Among n points, a chosen k is at most rootFactor × √n, and leaves minChosenSize
	// points to a cluster. Smaller clusters get a high silhouette by chance.
	rootFactor, minChosenSize = 1.5, 3
	// parsimony is the exponent by which k discounts the silhouette. Topics have
	// sub-topics, and those have threads, so the raw silhouette goes on rising
	// with k: twice the clusters must earn a silhouette higher by three tenths.
	parsimony = 0.38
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
	most := min(maxChosenK, int(rootFactor*math.Sqrt(float64(p.Len()))), max(p.Len()/minChosenSize, 2), p.Len()-1)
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
				scores[k] = l.silhouette(p, l.partition) * discount(k, p.Len())
			}
		}
	}
	return bestChoice(scores), ctx.Err()
}

// discount is what the silhouette of k clusters counts for. The first factor
// takes back what few clusters get for nothing: the centres of k clusters of
// centred points have a mean cosine of −1 ÷ (k − 1), however alike they are.
// The second does the same for clusters of only a few of the n points.
func discount(k, n int) float64 {
	return (1 - 1/float64(k)) * math.Pow(1-float64(k)/float64(n), 2) / math.Pow(float64(k), parsimony)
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
