// Package chain builds lexical chains from the best synset (BSID) of each noun
// in a text: the three kinds of Ruas & Grosky, "Semantic Feature Structure
// Extraction from Documents Based on Extended Lexical Chains" (R&G), and the
// synonym chains of Jayarajan et al., "Document Clustering using Lexical Chains".
//
// Where R&G choose at random, this package takes the deeper synset, then the
// earlier one. Every function takes time linear in the number of words.
package chain

import (
	"slices"

	"lexchain/semantic/wordnet"
)

// Rules are the parameters of R&G's chains. The paper has MinDepth 5, Chunk 4.
type Rules struct {
	Lexicon  *wordnet.Lexicon
	MinDepth int // the cut: a hypernym nearer to the root is too general to use
	Chunk    int // words in a fixed chain; at least 1
}

// A Chain is a group of words and the synset that stands for them.
type Chain struct {
	Synset      wordnet.Synset
	First, Last int // its first and last word, as indexes into the BSIDs
	Size        int // its number of words
}

// Flex returns the flexible chains (FlexLC, R&G section 3.2). A word joins the
// open chain if it has the chain's synset, or if their common subsumer passes
// the cut, and that subsumer becomes the chain's synset.
func (r Rules) Flex(bsids []wordnet.Synset) []Chain {
	chains := make([]Chain, 0, len(bsids))
	for i, bsid := range bsids {
		if i > 0 {
			open := &chains[len(chains)-1]
			if shared := r.shared(open.Synset, bsid); shared != wordnet.None {
				open.Synset, open.Last, open.Size = shared, i, open.Size+1
				continue
			}
		}
		chains = append(chains, Chain{Synset: bsid, First: i, Last: i, Size: 1})
	}
	return chains
}

// shared returns the synset under which a and b can be in one chain, or None.
func (r Rules) shared(a, b wordnet.Synset) wordnet.Synset {
	if a == b {
		return a
	}
	if subsumer := r.Lexicon.Subsumer(a, b); r.passes(subsumer) {
		return subsumer
	}
	return wordnet.None
}

func (r Rules) passes(s wordnet.Synset) bool {
	return s != wordnet.None && r.Lexicon.Depth(s) >= r.MinDepth
}

// Flex2Fix turns the result of Flex into fixed chains (R&G Figure 1). Each word
// takes the synset of its flexible chain, and each chunk of words its dominant
// synset. Chain i starts at word i × Chunk; the last may be shorter.
func (r Rules) Flex2Fix(flex []Chain) []Chain {
	if len(flex) == 0 {
		return nil
	}
	return r.chunks(flex[len(flex)-1].Last+1, func(t *tally, chunk Chain) wordnet.Synset {
		for i := chunk.First; i <= chunk.Last; i++ {
			if i > flex[0].Last {
				flex = flex[1:]
			}
			t.add(flex[0].Synset, i)
		}
		return r.dominant(t.groups)
	})
}

// Fixed returns the fixed chains (FixLC, R&G Figure 3). Chain i starts at word
// i × Chunk; the last may be shorter.
//
// Read literally, the figure always finds entity in half of a chunk. So, as in
// the paper's prose, λ holds the BSIDs and only those hypernyms that pass the cut.
func (r Rules) Fixed(bsids []wordnet.Synset) []Chain {
	return r.chunks(len(bsids), func(t *tally, chunk Chain) wordnet.Synset {
		for i := chunk.First; i <= chunk.Last; i++ {
			t.add(bsids[i], i)
			for s := r.Lexicon.Hypernym(bsids[i]); r.passes(s); s = r.Lexicon.Hypernym(s) {
				t.add(s, i)
			}
		}
		lambda := t.groups
		delta := prefer(lambda, func(c Chain) bool { return 2*c.Size >= chunk.Size })
		omega := prefer(delta, func(c Chain) bool { return r.passes(c.Synset) })
		return r.dominant(omega)
	})
}

// chunks splits n words into chains, each with the synset that represent picks
// with the help of an empty tally.
func (r Rules) chunks(n int, represent func(*tally, Chain) wordnet.Synset) []Chain {
	t := newTally()
	defer t.release()
	chains := make([]Chain, 0, n/r.Chunk+1)
	for first := 0; first < n; first += r.Chunk {
		size := min(r.Chunk, n-first)
		chunk := Chain{First: first, Last: first + size - 1, Size: size}
		chunk.Synset = represent(t, chunk)
		chains = append(chains, chunk)
		t.reset()
	}
	return chains
}

// prefer returns the groups that are wanted, in their order, or all if none is.
// It swaps them to the front, so that the tally still has every group to reset.
func prefer(groups []Chain, wanted func(Chain) bool) []Chain {
	kept := 0
	for i, group := range groups {
		if wanted(group) {
			groups[kept], groups[i] = group, groups[kept]
			kept++
		}
	}
	if kept == 0 {
		return groups
	}
	return groups[:kept]
}

// dominant returns the synset of the largest group, then the deepest, then the
// earliest.
func (r Rules) dominant(groups []Chain) wordnet.Synset {
	best := groups[0]
	for _, group := range groups[1:] {
		if group.Size > best.Size ||
			group.Size == best.Size && r.Lexicon.Depth(group.Synset) > r.Lexicon.Depth(best.Synset) {
			best = group
		}
	}
	return best.Synset
}

// Synonym returns the chains of Jayarajan et al. (Algorithm 2), which link words
// by identity and synonymy alone: one chain for all the occurrences of each
// BSID, in order of first occurrence.
func Synonym(bsids []wordnet.Synset) []Chain {
	t := newTally()
	defer t.release()
	for i, bsid := range bsids {
		t.add(bsid, i)
	}
	return slices.Clone(t.groups)
}

// ConceptBin returns the bin, in the concepts recipe, of a word whose synset
// last occurred gap words earlier in a text of n: 0 for a first occurrence
// (gap 0), 1 for a gap up to n ÷ 32, 2 up to n ÷ 4, and 3 beyond.
func ConceptBin(gap, n int) int {
	switch {
	case gap == 0:
		return 0
	case gap*32 <= n:
		return 1
	case gap*4 <= n:
		return 2
	}
	return 3
}
