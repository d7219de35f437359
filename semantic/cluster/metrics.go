package cluster

import (
	"math"
	"slices"
)

// Silhouette returns the mean silhouette (Rousseeuw 1987) of a partition into k
// clusters, under cosine distance. As in scikit-learn, a point alone in its
// cluster counts 0; so does every point when there is no other cluster.
//
// It is exact, yet linear in the points: a point's mean cosine to a cluster is
// its dot product with the cluster's sum, over the cluster's size.
func Silhouette(p Points, partition []int, k int) float64 {
	return total(p, partition, k).silhouette(p, partition)
}

func (t totals) silhouette(p Points, partition []int) float64 {
	widths := make([]float64, p.Len())
	t.eachDots(p, func(i int, dots []float32) {
		own := partition[i]
		if t.sizes[own] == 1 || t.sizes[own] == p.Len() {
			return
		}
		others := dots[own] - square(p, i)
		within, between := max(1-float64(others)/float64(t.sizes[own]-1), 0), 2.0
		for cluster, size := range t.sizes {
			if cluster != own && size > 0 {
				between = min(between, max(1-float64(dots[cluster])/float64(size), 0))
			}
		}
		if scale := max(within, between); scale > tie {
			widths[i] = (between - within) / scale
		}
	})
	var sum float64
	for _, width := range widths {
		sum += width
	}
	return sum / float64(max(len(widths), 1))
}

// ARI returns the adjusted Rand index (Hubert & Arabie 1985) of two partitions
// of the same points: 1 if they are equal, and about 0 if they are unrelated.
func ARI(a, b []int) float64 {
	pairs := func(sizes ...int) (sum float64) {
		for _, size := range sizes {
			sum += float64(size) * float64(size-1) / 2
		}
		return sum
	}
	inA, inB, inBoth := pairs(sizes(a)...), pairs(sizes(b)...), pairs(sizes(meet(a, b))...)
	if inA == inBoth && inB == inBoth {
		return 1
	}
	expected := inA * inB / pairs(len(a))
	return (inBoth - expected) / ((inA+inB)/2 - expected)
}

// NMI returns the mutual information of two partitions of the same points over
// the arithmetic mean of their entropies, which is scikit-learn's default.
func NMI(a, b []int) float64 {
	entropy := func(partition []int) (sum float64) {
		for _, size := range sizes(partition) {
			share := float64(size) / float64(len(partition))
			sum -= share * math.Log(share)
		}
		return sum
	}
	apart := entropy(a) + entropy(b)
	if apart == 0 {
		return 1
	}
	return min(max(2*(1-entropy(meet(a, b))/apart), 0), 1)
}

// meet returns the partition in which points are together if they are in both.
func meet(a, b []int) []int {
	cells := make([][2]int, len(a))
	for i := range cells {
		cells[i] = [2]int{a[i], b[i]}
	}
	return Number(cells)
}

// Number turns any labels into a partition, numbered by first occurrence.
func Number[Label comparable](labels []Label) []int {
	numbers, partition := map[Label]int{}, make([]int, len(labels))
	for i, label := range labels {
		if _, seen := numbers[label]; !seen {
			numbers[label] = len(numbers)
		}
		partition[i] = numbers[label]
	}
	return partition
}

// sizes returns the sizes of the clusters that are not empty.
func sizes(partition []int) []int {
	var counts []int
	for _, cluster := range Number(partition) {
		if cluster == len(counts) {
			counts = append(counts, 0)
		}
		counts[cluster]++
	}
	return counts
}

// ParetoFront reports, for each pair of scores, whether no other pair is as
// high in both and higher in one (Ruas & Grosky, Figure 4).
func ParetoFront(scores [][2]float64) []bool {
	front := make([]bool, len(scores))
	for i, own := range scores {
		front[i] = !slices.ContainsFunc(scores, func(other [2]float64) bool {
			return other[0] >= own[0] && other[1] >= own[1] && other != own
		})
	}
	return front
}
