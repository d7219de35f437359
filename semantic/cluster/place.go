package cluster

import (
	"math"
	"slices"
)

// A newcomer fits a cluster if it is nearer to it than the share fitSlack of
// what the member at the quantile fitQuantile is. Every cluster has a fringe of
// members that had to go somewhere, and those set no standard.
const (
	fitQuantile         = 0.1
	fitSlack    float32 = 0.85
)

// Place finds a cluster for each point that is in none: members lists the
// points of each cluster. It returns every point's nearest cluster, or −1 for a
// point that is a member already or fits none, and its cosine to that cluster.
func Place(p Points, members [][]int) (nearest []int, scores []float32, err error) {
	if p.features()*len(members) > maxCells {
		return nil, nil, ErrTooLarge
	}
	t := totalGroups(p, members)
	lengths := t.lengths(p)
	belongs := make([][]int, p.Len())
	for cluster, rows := range members {
		for _, i := range rows {
			belongs[i] = append(belongs[i], cluster)
		}
	}

	scales := inverses(lengths)
	nearest, cosines := slices.Repeat([]int{-1}, p.Len()), make([][]float32, p.Len())
	t.eachDots(p, func(i int, dots []float32) {
		// A member is measured against the others alone, as a newcomer is.
		own := float64(square(p, i))
		for _, cluster := range belongs[i] {
			rest := lengths[cluster]*lengths[cluster] - 2*float64(dots[cluster]) + own
			cosines[i] = append(cosines[i], float32((float64(dots[cluster])-own)/math.Sqrt(max(rest, tie))))
		}
		if belongs[i] == nil && len(dots) > 0 {
			for cluster, scale := range scales {
				dots[cluster] *= scale
			}
			nearest[i], _ = leader(dots)
			cosines[i] = []float32{dots[nearest[i]]}
		}
	})

	least, scores := standards(belongs, cosines, t.sizes), make([]float32, p.Len())
	for i, cluster := range nearest {
		if cluster >= 0 && cosines[i][0] > max(least[cluster], tie) {
			scores[i] = min(cosines[i][0], 1)
		} else {
			nearest[i] = -1
		}
	}
	return nearest, scores, nil
}

// loneStandard is the cosine that it takes to join a cluster of one, which has
// no members to compare with: about that of two reports of the same event.
const loneStandard = 0.2

// standards returns the cosine that a newcomer must pass to join each cluster.
func standards(belongs [][]int, cosines [][]float32, sizes []int) []float32 {
	ofMembers := make([][]float32, len(sizes))
	for i, clusters := range belongs {
		for j, cluster := range clusters {
			ofMembers[cluster] = append(ofMembers[cluster], cosines[i][j])
		}
	}
	least := slices.Repeat([]float32{loneStandard}, len(sizes))
	for cluster, values := range ofMembers {
		if len(values) > 1 {
			slices.Sort(values)
			least[cluster] = fitSlack * values[int(fitQuantile*float64(len(values)))]
		}
	}
	return least
}

// totalGroups adds up clusters that may overlap.
func totalGroups(p Points, members [][]int) totals {
	t := totals{p.newSums(len(members)), make([]int, len(members))}
	for cluster, rows := range members {
		t.sizes[cluster] = len(rows)
		for _, i := range rows {
			p.add(t.sums, cluster, i, 1)
		}
	}
	return t
}
