package recipe

import (
	"slices"
	"strings"

	"lexchain/semantic"
	"lexchain/semantic/chain"
	"lexchain/semantic/wordnet"
)

// A Bin is one count of a histogram: of a synset, or else of a term.
type Bin struct {
	Synset     wordnet.Synset // None for a term
	Term       string
	Bin, Count int
}

// Histogram returns the bins that are not zero, by synset or term and then by
// bin, for a document analysed under m. The chains or words of
// the title come before those of the text, and no chain runs across the two.
func (r Recipe) Histogram(m *semantic.Model, a *semantic.Analysis) []Bin {
	if r.source == bowRaw || r.source == bowNouns {
		return countTerms(r.terms(a))
	}
	settings := m.Settings()
	rules := chain.Rules{Lexicon: m.Lexicon(), MinDepth: settings.MinDepth, Chunk: settings.Chunk}
	sequence := append(r.sequence(rules, a.TitleWords), r.sequence(rules, a.Words)...)
	return r.dispersion(sequence)
}

// terms returns the words of a bag that counts words and not synsets: the nouns
// as lemmas, or all words as they are written, but in lower case.
func (r Recipe) terms(a *semantic.Analysis) (terms []string) {
	if r.source == bowNouns {
		for _, words := range [][]semantic.Word{a.TitleWords, a.Words} {
			for i := range words {
				terms = append(terms, words[i].Lemma)
			}
		}
		return terms
	}
	for i, token := range a.Tokens {
		text := a.Text
		if i < a.TitleTokens {
			text = a.Title
		}
		if !token.Stop {
			terms = append(terms, strings.ToLower(text[token.Start:token.End]))
		}
	}
	return terms
}

func countTerms(terms []string) (bins []Bin) {
	slices.Sort(terms)
	for i, term := range terms {
		if i == 0 || term != terms[i-1] {
			// A copy, so that the histogram does not keep the whole text alive.
			bins = append(bins, Bin{Synset: wordnet.None, Term: strings.Clone(term)})
		}
		bins[len(bins)-1].Count++
	}
	return bins
}

// sequence returns one synset for each chain or, in a bag, for each word.
func (r Recipe) sequence(rules chain.Rules, words []semantic.Word) []wordnet.Synset {
	synsets := make([]wordnet.Synset, len(words))
	for i := range words {
		if synsets[i] = words[i].BSID; r.source == bowFirst {
			synsets[i] = words[i].First
		}
	}
	var chains []chain.Chain
	switch r.source {
	case flex:
		chains = rules.Flex(synsets)
	case flex2fix:
		chains = rules.Flex2Fix(rules.Flex(synsets))
	case fixed:
		chains = rules.Fixed(synsets)
	default:
		return synsets
	}
	for i, c := range chains {
		synsets[i] = c.Synset
	}
	return synsets[:len(chains)]
}

// dispersion counts the gaps between the occurrences of each synset (section 3.3
// and Table 1). A gap d in a sequence of n falls in bin ⌊d × bins ÷ n⌋. Method I
// counts nothing else, Method II adds a gap of 0 for a synset that occurs once,
// and Method III for every synset. A bag is Method III with one bin.
func (r Recipe) dispersion(sequence []wordnet.Synset) (bins []Bin) {
	// Sorting synset and place as one number brings each synset's places together.
	keys := make([]uint64, len(sequence))
	for i, s := range sequence {
		keys[i] = uint64(s)<<32 | uint64(i)
	}
	slices.Sort(keys)
	var gaps []int
	for from, to := 0, 0; from < len(keys); from = to {
		synset := keys[from] >> 32
		gaps = gaps[:0]
		for to++; to < len(keys) && keys[to]>>32 == synset; to++ {
			gaps = append(gaps, int((keys[to]-keys[to-1])*uint64(r.bins)/uint64(len(keys))))
		}
		if r.method != 1 && (r.method != 2 || len(gaps) == 0) {
			gaps = append(gaps, 0)
		}
		slices.Sort(gaps)
		for i, bin := range gaps {
			if i == 0 || bin != gaps[i-1] {
				bins = append(bins, Bin{Synset: wordnet.Synset(synset), Bin: bin})
			}
			bins[len(bins)-1].Count++
		}
	}
	return bins
}
