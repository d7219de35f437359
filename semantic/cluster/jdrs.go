package cluster

import (
	"context"
	"fmt"
	"slices"

	"lexchain/semantic/matrix"
)

// MaxExact is the most documents that Exact takes. Its clusters have a number
// of members quadratic in the documents: 20,000 messages make millions.
const MaxExact = 3000

// Exact is Algorithm 2 of Jayarajan, Deodhare, Ravindran & Sarkar, "Document
// Clustering using Lexical Chains". lengths has a row for each document and a
// column for each synonym chain, with the number of words that the document
// adds to it.
//
// Chains are global, so a chain's length is its total over the rows so far. A
// document keeps those longer than the mean of its own, and its cluster holds
// every document that has the share threshold of them; the paper has 0.5. Equal
// clusters merge, and a document that keeps no chain stands alone.
func Exact(ctx context.Context, lengths *matrix.Sparse, threshold float64) ([]Group, error) {
	if lengths.Rows() > MaxExact {
		return nil, ErrTooLarge
	}
	kept := longChains(lengths)
	holders := kept.Transpose()
	var groups []Group
	seen, common := map[string]bool{}, make([]int, kept.Rows())
	for d := 0; d < kept.Rows() && ctx.Err() == nil; d++ {
		chains, _ := kept.Row(d)
		clear(common)
		for _, chain := range chains {
			documents, _ := holders.Row(int(chain))
			for _, other := range documents {
				common[other]++
			}
		}
		group := Group{Members: []int{d}, Scores: []float32{1}}
		if len(chains) > 0 {
			group = Group{}
			for other, count := range common {
				if share := float64(count) / float64(len(chains)); share >= threshold {
					group.Members, group.Scores = append(group.Members, other), append(group.Scores, float32(share))
				}
			}
		}
		if key := fmt.Sprint(group.Members); !seen[key] {
			seen[key] = true
			group.Chains = byHolders(chains, holders, common, threshold)
			groups = append(groups, group)
		}
	}
	return groups, ctx.Err()
}

// longChains applies the paper's selection heuristic h.
func longChains(lengths *matrix.Sparse) *matrix.Sparse {
	kept := &matrix.Sparse{Columns: lengths.Columns}
	global := make([]int, lengths.Columns)
	for d := range lengths.Rows() {
		chains, added := lengths.Row(d)
		sum := 0
		for j, chain := range chains {
			global[chain] += int(added[j])
			sum += global[chain]
		}
		long := slices.DeleteFunc(slices.Clone(chains), func(chain int32) bool {
			return global[chain]*len(chains) <= sum
		})
		kept.Append(long, make([]float32, len(long)))
	}
	return kept
}

// byHolders orders a document's chains by how many members of its cluster keep
// them, given each document's number of chains in common with it.
func byHolders(chains []int32, holders *matrix.Sparse, common []int, threshold float64) []int32 {
	ranked := make([]scored, len(chains))
	for j, chain := range chains {
		ranked[j].index = chain
		documents, _ := holders.Row(int(chain))
		for _, other := range documents {
			if float64(common[other])/float64(len(chains)) >= threshold {
				ranked[j].score++
			}
		}
	}
	slices.SortFunc(ranked, stronger)
	return indexes(ranked)
}

func indexes(list []scored) []int32 {
	all := make([]int32, len(list))
	for i, s := range list {
		all[i] = s.index
	}
	return all
}
