package cluster

import (
	"context"
	"math"
	"slices"

	"lexchain/semantic/matrix"
)

const (
	// A chain in over this share of the documents is common to the corpus. In a
	// small one, it must also be in more than commonFloor of them.
	commonShare, commonFloor = 0.25, 20
	// A document keeps this many chains, and a cluster this many.
	documentChains, groupChains = 64, 200
	// minShared is how many chains make a link. One is often a chance word.
	minShared = 2
	// seedNeighbours is how many documents are in a document's first cluster.
	seedNeighbours = 20
	// maxSeeds bounds the first clusters. So many still reach every topic that is
	// large enough to be kept.
	maxSeeds = 25_000
	// mergeCandidates is how many other clusters each one considers in a round.
	mergeCandidates = 8
	// maxRounds bounds the rounds of merging; each about halves what is mergeable.
	maxRounds = 40
	// A document is in up to this many clusters: its best, and those that it
	// fits by at least the share nearBest of that.
	memberships         = 3
	nearBest    float32 = 0.8
	// A cluster needs two documents, and one in every groupRarity of the corpus.
	groupRarity = 500
	// listLength bounds the clusters that one chain leads a document to.
	listLength = 64
)

// Overlapping keeps the idea of Exact, which is shared chains, overlap and no
// k, in time linear in the documents and with clusters few enough to read:
//
//  1. A document keeps its long chains, weighted by rarity, but none that is
//     common to the whole corpus.
//  2. Its cluster holds the few documents that share the most with it.
//  3. Clusters merge while the cosine of their chains reaches threshold.
//  4. Each document joins the clusters whose chains it shares the most.
//
// A document that shares too little with any cluster is in none.
func Overlapping(ctx context.Context, lengths *matrix.Sparse, threshold float64) ([]Group, error) {
	kept := tellingChains(lengths)
	nearest, err := neighbours(ctx, kept, seedNeighbours)
	if err != nil {
		return nil, err
	}
	profiles, err := mergeAlike(ctx, product(seeds(kept, nearest), kept, groupChains), float32(threshold))
	if err != nil {
		return nil, err
	}
	// The second pass gives the documents of the small clusters to those that stay.
	least := max(2, kept.Rows()/groupRarity)
	groups := gather(kept, profiles, least)
	var members matrix.Sparse
	for _, group := range groups {
		rows := make([]int32, len(group.Members))
		for j, d := range group.Members {
			rows[j] = int32(d)
		}
		members.Append(rows, group.Scores)
	}
	return gather(kept, product(&members, kept, groupChains), least), ctx.Err()
}

// tellingChains returns each document's strongest chains, as a unit vector.
func tellingChains(lengths *matrix.Sparse) *matrix.Sparse {
	frequency, n := frequencies(lengths), float64(lengths.Rows())
	common := max(int(commonShare*n), commonFloor)
	weighted := &matrix.Sparse{Columns: lengths.Columns}
	var chains []int32
	var weights []float32
	for d := range lengths.Rows() {
		chains, weights = chains[:0], weights[:0]
		all, words := lengths.Row(d)
		for j, chain := range all {
			if f := int(frequency[chain]); f > 1 && f <= common {
				weight := (1 + math.Log(float64(words[j]))) * math.Log((n+1)/float64(f))
				chains, weights = append(chains, chain), append(weights, float32(weight))
			}
		}
		weighted.Append(chains, weights)
	}
	kept := strongest(weighted, documentChains)
	Sparse(kept)
	return kept
}

// seeds returns the members of each document's first cluster, if it has one.
func seeds(kept, nearest *matrix.Sparse) *matrix.Sparse {
	var members matrix.Sparse
	count := min(kept.Rows(), maxSeeds)
	for seed := range count {
		d := int(int64(seed) * int64(kept.Rows()) / int64(count))
		own, _ := kept.Row(d)
		rows, weights := []int32{int32(d)}, []float32{1}
		others, _ := nearest.Row(d)
		for _, other := range others {
			if theirs, _ := kept.Row(int(other)); linked(own, theirs) {
				rows, weights = append(rows, other), append(weights, 1)
			}
		}
		if len(rows) > 1 {
			members.Append(rows, weights)
		}
	}
	return &members
}

// linked reports whether theirs has a few of a document's chains, or its only one.
func linked(own, theirs []int32) bool {
	missing := min(minShared, len(own))
	for _, chain := range own {
		if slices.Contains(theirs, chain) {
			if missing--; missing == 0 {
				return true
			}
		}
	}
	return false
}

// mergeAlike adds up rows whose cosine reaches the threshold, the most alike
// first, until none do.
func mergeAlike(ctx context.Context, profiles *matrix.Sparse, threshold float32) (*matrix.Sparse, error) {
	for range maxRounds {
		unit := *profiles
		unit.Values = slices.Clone(unit.Values)
		Sparse(&unit)
		nearest, err := neighbours(ctx, &unit, mergeCandidates)
		if err != nil {
			return nil, err
		}
		merges := stars(nearest, threshold)
		if merges.Rows() == profiles.Rows() {
			break
		}
		profiles = product(merges, profiles, groupChains)
	}
	return profiles, nil
}

// stars groups the rows of a graph, each in one group: a hub with rows that are
// linked to it by at least the threshold, or a row alone. The strongest links go
// first. Pairs alone would need a round for each of a thousand equal rows.
func stars(nearest *matrix.Sparse, threshold float32) *matrix.Sparse {
	var links []scored // by their place in nearest
	from := make([]int32, len(nearest.Indices))
	for i := range nearest.Rows() {
		for at := nearest.Offsets[i]; at < nearest.Offsets[i+1] && nearest.Values[at] >= threshold-tie; at++ {
			links, from[at] = append(links, scored{int32(at), nearest.Values[at]}), int32(i)
		}
	}
	slices.SortFunc(links, stronger)
	spokes, joined := make([]podium, nearest.Rows()), make([]bool, nearest.Rows())
	for _, link := range links {
		if row, hub := from[link.index], nearest.Indices[link.index]; !joined[row] && !joined[hub] && spokes[row] == nil {
			spokes[hub], joined[row] = append(spokes[hub], scored{row, 1}), true
		}
	}
	var groups []podium
	for row := range spokes {
		if !joined[row] {
			groups = append(groups, append(spokes[row], scored{int32(row), 1}))
		}
	}
	return fromLists(groups, nearest.Rows())
}

// gather puts each document in the clusters whose chains fit it best, and
// returns those with at least so many members.
func gather(kept, profiles *matrix.Sparse, least int) []Group {
	Sparse(profiles)
	fits := product(kept, strongest(profiles.Transpose(), listLength), memberships)
	groups := make([]Group, profiles.Rows())
	for d := range kept.Rows() {
		own, _ := kept.Row(d)
		clusters, scores := fits.Row(d)
		for j, cluster := range clusters {
			if chains, _ := profiles.Row(int(cluster)); scores[j] >= nearBest*scores[0] && linked(own, chains) {
				g := &groups[cluster]
				g.Members, g.Scores, g.Chains = append(g.Members, d), append(g.Scores, min(scores[j], 1)), chains
			}
		}
	}
	return slices.DeleteFunc(groups, func(g Group) bool { return len(g.Members) < least })
}
