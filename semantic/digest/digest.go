// Package digest says what a document or a corpus is about, from the senses of
// its nouns: key concepts, the strongest chains, and the sentences that carry
// them. The summary follows Barzilay & Elhadad, "Using Lexical Chains for Text
// Summarization" (1997), in taking a sentence for each strong chain.
package digest

import (
	"cmp"
	"math"
	"slices"

	"lexchain/semantic/chain"
	"lexchain/semantic/wordnet"
)

const (
	// A chain's synset is at most reach hypernyms above the sense of any of its
	// words, which takes a beagle to dog.
	reach = 3
	// A hypernym joins senses only if it has this much information content: dog
	// and motor vehicle do, person and structure do not.
	leastJoiningIC = 6.0
	// A word counts for a hypernym as the share of its information content that the
	// hypernym keeps, to this power. So twenty cars and a truck stay a chain of car.
	kinship, mostKept = 2.0, 0.9
	// Information content counts up to here. Past it, it says only that the word
	// is not in SemCor.
	mostIC = 10.0
	// A chain in one place weighs this share of one that runs through the text.
	localShare = 0.5
	// spreadParts is how many parts of the text that is judged over.
	spreadParts = 8
	// A noun that occurs once weighs this share of what its count would give it.
	onceShare = 0.6
)

// A Noun is a word of a text, with its place in bytes and its sense.
type Noun struct {
	Start, End int
	Synset     wordnet.Synset
}

// A Chain is nouns that mean the same, or are near kinds of the same thing.
type Chain struct {
	Synset   wordnet.Synset
	Nouns    []int // indexes into the document's nouns, in order
	Strength float64
}

// A Judge weighs concepts.
type Judge struct {
	Lexicon *wordnet.Lexicon
	IC      *wordnet.IC
	// IDF says how rare a concept is in the corpus.
	IDF func(wordnet.Synset) float64
}

// content returns the information content of s, within bounds.
func (j Judge) content(s wordnet.Synset) float64 {
	if content, ok := j.IC.Of(s); ok {
		return min(content, mostIC)
	}
	return mostIC
}

// share returns what a mention of s is worth to a hypernym. Even where SemCor
// cannot tell the two apart, s is the better name.
func (j Judge) share(hypernym, s wordnet.Synset) float64 {
	if hypernym == s {
		return 1
	}
	return math.Pow(min(j.content(hypernym)/j.content(s), mostKept), kinship)
}

// isSymbol reports whether a noun is a mere letter, numeral or unit, as are most
// of the nouns that WordNet finds in tables and code.
func isSymbol(lexicon *wordnet.Lexicon, s wordnet.Synset, letters int) bool {
	return letters < 2 || lexicon.Lexname(s) == "noun.quantity"
}

// strength weighs a concept that is mentioned count times, at these nouns of so many.
func (j Judge) strength(s wordnet.Synset, count float64, nouns []int, total int) float64 {
	var seen [spreadParts]bool
	parts := 0.0
	for _, i := range nouns {
		if part := i * spreadParts / total; !seen[part] {
			seen[part], parts = true, parts+1
		}
	}
	if len(nouns) == 1 {
		count *= onceShare
	}
	spread := localShare + (1-localShare)*parts/spreadParts
	return math.Pow(count, 0.75) * spread * j.content(s) * math.Sqrt(j.IDF(s))
}

// Concepts returns the synonym chains of a document, one for each sense that it
// uses, strongest first.
func (j Judge) Concepts(nouns []Noun) []Chain {
	senses, members := make([]wordnet.Synset, len(nouns)), map[wordnet.Synset][]int{}
	longest := map[wordnet.Synset]int{}
	for i, n := range nouns {
		senses[i], members[n.Synset] = n.Synset, append(members[n.Synset], i)
		longest[n.Synset] = max(longest[n.Synset], n.End-n.Start)
	}
	var concepts []Chain
	for _, c := range chain.Synonym(senses) {
		if !isSymbol(j.Lexicon, c.Synset, longest[c.Synset]) {
			own := members[c.Synset]
			concepts = append(concepts, Chain{c.Synset, own, j.strength(c.Synset, float64(c.Size), own, len(nouns))})
		}
	}
	slices.SortStableFunc(concepts, func(a, b Chain) int { return cmp.Compare(b.Strength, a.Strength) })
	return concepts
}

// A family is a synset and the concepts that could join in a chain of it.
type family struct {
	synset  wordnet.Synset
	members []int // indexes into the concepts
}

// Chains joins the concepts of a document of so many nouns under the hypernyms
// that they share, and returns at most limit chains, strongest first. Each has
// two nouns or more, and no noun is in two.
func (j Judge) Chains(concepts []Chain, nouns, limit int) []Chain {
	families := j.families(concepts)
	taken := make([]bool, len(concepts))
	candidates := make([]Chain, len(families))
	for i, f := range families {
		candidates[i] = j.join(f, concepts, taken, nouns)
	}
	var chains []Chain
	for len(chains) < limit && len(candidates) > 0 {
		best := 0
		for i, c := range candidates {
			if c.Strength > candidates[best].Strength {
				best = i
			}
		}
		if candidates[best].Strength == 0 {
			break
		}
		chains = append(chains, candidates[best])
		members := families[best].members
		for _, m := range members {
			taken[m] = true
		}
		for i, f := range families {
			if slices.ContainsFunc(f.members, func(m int) bool { return slices.Contains(members, m) }) {
				candidates[i] = j.join(f, concepts, taken, nouns)
			}
		}
	}
	slices.SortStableFunc(chains, func(a, b Chain) int { return cmp.Compare(b.Strength, a.Strength) })
	return chains
}

func (j Judge) families(concepts []Chain) []family {
	var families []family
	var ancestors []wordnet.Ancestor
	index := map[wordnet.Synset]int{}
	for i, c := range concepts {
		ancestors = j.Lexicon.Ancestors(ancestors[:0], c.Synset)
		for _, a := range ancestors {
			if a.Distance > reach || a.Distance > 0 && j.content(a.Synset) < leastJoiningIC {
				continue
			}
			at, ok := index[a.Synset]
			if !ok {
				at, index[a.Synset] = len(families), len(families)
				families = append(families, family{synset: a.Synset})
			}
			families[at].members = append(families[at].members, i)
		}
	}
	return families
}

// join returns the chain of the members of f that are not taken. It has no
// strength if it would be one noun, or one sense under another's name.
func (j Judge) join(f family, concepts []Chain, taken []bool, nouns int) Chain {
	free := slices.DeleteFunc(slices.Clone(f.members), func(m int) bool { return taken[m] })
	if len(free) == 0 || len(free) == 1 && (concepts[free[0]].Synset != f.synset || len(concepts[free[0]].Nouns) == 1) {
		return Chain{}
	}
	c, count := Chain{Synset: f.synset}, 0.0
	for _, m := range free {
		share := j.share(f.synset, concepts[m].Synset)
		c.Nouns, count = append(c.Nouns, concepts[m].Nouns...), count+share*float64(len(concepts[m].Nouns))
	}
	slices.Sort(c.Nouns)
	c.Strength = j.strength(f.synset, count, c.Nouns, nouns)
	return c
}
