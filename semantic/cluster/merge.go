package cluster

import (
	"math"

	"lexchain/semantic/matrix"
)

// merged returns a new run in which l's clusters are merged down to k. Each
// merge joins the pair that costs the least fit: Ward's method, on the sphere.
func (l *lloyd) merged(k int) *lloyd {
	gram := l.gram(l.points)
	into := make([]int, len(gram)) // each cluster's survivor
	for cluster := range into {
		into[cluster] = cluster
	}
	for range len(gram) - k {
		a, b := cheapestPair(gram, into)
		for other := range gram {
			gram[a][other] += gram[b][other]
		}
		for other := range gram {
			gram[other][a] += gram[other][b]
			if into[other] == b {
				into[other] = a
			}
		}
	}
	into = Number(into)
	partition := make([]int, len(l.partition))
	for i, cluster := range l.partition {
		partition[i] = into[cluster]
	}
	return newLloyd(l.points, partition, k)
}

// cheapestPair returns the two surviving clusters whose sum is the least
// shorter than the two of them apart.
func cheapestPair(gram [][]float64, into []int) (a, b int) {
	least := math.Inf(1)
	for i := range gram {
		for j := i + 1; j < len(gram) && into[i] == i; j++ {
			if into[j] != j {
				continue
			}
			together := math.Sqrt(max(gram[i][i]+gram[j][j]+2*gram[i][j], 0))
			if cost := math.Sqrt(max(gram[i][i], 0)) + math.Sqrt(max(gram[j][j], 0)) - together; cost < least {
				a, b, least = i, j, cost
			}
		}
	}
	return a, b
}

// gram returns the dot product of every pair of sums.
func (t totals) gram(p Points) [][]float64 {
	gram := make([][]float64, len(t.sizes))
	sums := p.byCluster(t.sums)
	for a := range gram {
		gram[a] = make([]float64, len(gram))
		for b := range a + 1 {
			gram[a][b] = float64(matrix.Dot(sums.Row(a), sums.Row(b)))
			gram[b][a] = gram[a][b]
		}
	}
	return gram
}
