package topic

import (
	"slices"

	"lexchain/semantic/matrix"
	"lexchain/semantic/wordnet"
)

const (
	// A cluster is compared with others by this many of its hypernyms.
	signatureLength = 150
	// kinship is the mean cosine between their hypernyms at which clusters group.
	kinship float32 = 0.18
	// A hypernym names a group only if it sets each cluster in it apart by this
	// share of what that cluster's own best hypernym does.
	minNaming = 0.25
	// maxGrouped bounds the clusters that are compared, the first ones, since
	// all pairs are.
	maxGrouped = 500
)

// group joins clusters whose telling hypernyms are alike, by average linkage, for
// as long as one hypernym can name them all.
func group(kinds *contrast[wordnet.Synset]) (groups []Topic) {
	n := min(len(kinds.profiles), maxGrouped)
	signatures := make([][]ranked[wordnet.Synset], n)
	matrix.Parallel(n, 1, func(cluster, _ int) {
		list := kinds.rank(cluster, func(s wordnet.Synset) float64 { return kinds.score(s, cluster) })
		signatures[cluster] = list[:min(len(list), signatureLength)]
	})
	likeness := cosines(signatures)
	members := make([][]int, n)
	for cluster := range members {
		members[cluster] = []int{cluster}
	}
	for {
		a, b, found := likestPair(likeness, members)
		if !found {
			break
		}
		joined := slices.Concat(members[a], members[b])
		if len(sharedKinds(kinds, signatures, joined)) == 0 {
			likeness.Row(a)[b], likeness.Row(b)[a] = 0, 0
			continue
		}
		share := float32(len(members[a])) / float32(len(joined))
		for other := range n {
			mean := share*likeness.Row(a)[other] + (1-share)*likeness.Row(b)[other]
			likeness.Row(a)[other], likeness.Row(other)[a] = mean, mean
		}
		members[a], members[b] = joined, nil
	}

	for _, children := range members {
		if len(children) > 1 {
			slices.Sort(children)
			shared := sharedKinds(kinds, signatures, children)
			groups = append(groups, nameGroup(kinds.profiles[0].lexicon, shared, children, groups))
		}
	}
	return groups
}

// cosines returns the cosine of each pair of signatures.
func cosines(signatures [][]ranked[wordnet.Synset]) *matrix.Dense {
	var rows matrix.Sparse
	for _, signature := range signatures {
		synsets, scores := make([]int32, len(signature)), make([]float32, len(signature))
		for i, r := range signature {
			synsets[i], scores[i] = int32(r.thing), float32(r.score)
			rows.Columns = max(rows.Columns, int(r.thing)+1)
		}
		matrix.Normalise(scores)
		rows.Append(synsets, scores)
	}
	products, holders := matrix.NewDense(len(signatures), len(signatures)), rows.Transpose()
	for s := range holders.Rows() {
		clusters, scores := holders.Row(s)
		for i, a := range clusters {
			for j, b := range clusters {
				products.Row(int(a))[b] += scores[i] * scores[j]
			}
		}
	}
	return products
}

// likestPair returns the two groups that are most alike, if they are alike enough.
func likestPair(likeness *matrix.Dense, members [][]int) (a, b int, found bool) {
	most := kinship
	for i := range members {
		for j, cosine := range likeness.Row(i)[:i] {
			if cosine > most && members[i] != nil && members[j] != nil {
				a, b, most, found = j, i, cosine, true
			}
		}
	}
	return a, b, found
}

// sharedKinds returns the hypernyms that could name some clusters, best first.
func sharedKinds(kinds *contrast[wordnet.Synset], signatures [][]ranked[wordnet.Synset], clusters []int) []wordnet.Synset {
	lexicon := kinds.profiles[0].lexicon
	var shared []ranked[wordnet.Synset]
	for _, r := range signatures[clusters[0]] {
		weak := slices.ContainsFunc(clusters, func(cluster int) bool {
			return kinds.score(r.thing, cluster) < minNaming*signatures[cluster][0].score
		})
		if weak {
			continue
		}
		if r.score = narrowness(lexicon, r.thing) * kinds.score(r.thing, clusters...); r.score > 0 {
			shared = append(shared, r)
		}
	}
	var synsets []wordnet.Synset
	for _, r := range bestFirst(shared)[:min(len(shared), topConcepts)] {
		synsets = append(synsets, r.thing)
	}
	return synsets
}

// nameGroup names a group by its best hypernym that no earlier group has taken.
func nameGroup(lexicon *wordnet.Lexicon, shared []wordnet.Synset, children []int, earlier []Topic) Topic {
	t := Topic{Concepts: shared, Children: children}
	for _, s := range slices.Backward(shared) {
		name := nameOf(lexicon, s)
		if t.Label == "" || !slices.ContainsFunc(earlier, func(other Topic) bool { return other.Label == name }) {
			t.Label = name
		}
	}
	return t
}
