package cluster

import "math"

// A Group is a cluster with its members, who may be in other groups too.
type Group struct {
	Members []int     // rows, ascending
	Scores  []float32 // how well each member fits, up to 1
	Chains  []int32   // the columns that the members share, the strongest first, if it was found by those
}

// Core returns n members, or all if there are no more, spread evenly over the
// half that fits best. The very best alone would often be of one sub-topic.
func (g Group) Core(n int) []int {
	order := ascending(g.Scores)
	core := make([]int, min(n, len(order)))
	order = order[min(len(order)/2, len(order)-len(core)):]
	for i := range core {
		core[i] = g.Members[order[i*len(order)/len(core)]]
	}
	return core
}

// Groups returns the clusters of a partition. A member's score is its cosine to
// the cluster's centre. One sum serves all the clusters in turn, so that the
// memory does not grow with k.
func Groups(p Points, partition []int, k int) []Group {
	groups := make([]Group, k)
	for i, cluster := range partition {
		groups[cluster].Members = append(groups[cluster].Members, i)
	}
	sum := p.newSums(1)
	for cluster := range groups {
		g := &groups[cluster]
		for _, i := range g.Members {
			p.add(sum, 0, i, 1)
		}
		var squared float64 // the sum's dot product with itself
		g.Scores = make([]float32, len(g.Members))
		for j, i := range g.Members {
			p.dots(g.Scores[j:j+1], sum, i)
			squared += float64(g.Scores[j])
		}
		for j, i := range g.Members {
			p.add(sum, 0, i, -1)
			g.Scores[j] = min(g.Scores[j]/float32(math.Sqrt(max(squared, tie))), 1)
		}
	}
	return groups
}
