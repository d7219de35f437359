package query

import (
	"cmp"
	"slices"

	"lexchain/semantic"
	"lexchain/semantic/wordnet"
	"lexchain/store"
)

// A match is a place where a document has something that was searched for.
type match struct {
	start, end int // bytes
	clue       *clue
	sense      wordnet.Synset // of the word, if it matched by meaning
	strength   float64
}

// matches are a document's, in order, and at one place the strongest first.
type matches struct{ inTitle, inText []match }

// findMatches analyses a hit again, which is cheaper for ten documents than
// storing offsets for all. It looks for senses only if they counted.
func (s *session) findMatches(d *store.Document, r *ranking, doc int) (found matches, err error) {
	if !r.has(doc, partConcepts, partHistograms) {
		found.inTitle = s.termMatches(r, s.analyzer.Tokenize(d.Title))
		found.inText = s.termMatches(r, s.analyzer.Tokenize(d.Text))
		return found, nil
	}
	a := s.analyzer.Analyze(d.Title, d.Text)
	found.inTitle, found.inText = s.termMatches(r, a.Tokens[:a.TitleTokens]), s.termMatches(r, a.Tokens[a.TitleTokens:])
	for _, m := range a.Mentions {
		into := &found.inText
		if int(m.Token) < a.TitleTokens {
			into = &found.inTitle
		}
		start, end := int(a.Tokens[m.Token].Start), int(a.Tokens[m.Token+m.Tokens-1].End)
		*into = s.appendSenseMatches(*into, r, match{start: start, end: end, sense: m.Synset, strength: float64(m.Weight)})
	}
	sortMatches(found.inTitle)
	sortMatches(found.inText)
	return found, nil
}

func (s *session) termMatches(r *ranking, tokens []semantic.Token) (found []match) {
	// Each distinct word is looked up once. A stop word is at twice its TermID + 1.
	const unknown, absent = 0, 1
	slots, clues := make([]int32, 2*s.analyzer.Terms()), make([]*clue, 2, 16)
	for _, t := range tokens {
		slot := &slots[2*t.Term]
		if t.Stop {
			slot = &slots[2*t.Term+1]
		}
		if *slot == unknown {
			*slot = absent
			if c := r.terms[store.TermKey(s.analyzer.Term(t.Term), t.Stop)]; c != nil {
				*slot, clues = int32(len(clues)), append(clues, c)
			}
		}
		if c := clues[*slot]; c != nil {
			found = append(found, match{int(t.Start), int(t.End), c, wordnet.None, c.weight})
		}
	}
	return found
}

// meaningShare ranks a passage that has the query's word above one that has
// only its meaning.
const meaningShare = 0.6

// appendSenseMatches adds word once for each searched concept that its sense counts for.
func (s *session) appendSenseMatches(found []match, r *ranking, word match) []match {
	for _, link := range s.expander.Links(word.sense) {
		if c := r.concepts[link.Synset]; c != nil {
			m := word
			m.clue, m.strength = c, meaningShare*c.weight*word.strength*(1+float64(link.Weight))/2
			found = append(found, m)
		}
	}
	return found
}

func sortMatches(found []match) {
	slices.SortStableFunc(found, func(a, b match) int { return cmp.Or(a.start-b.start, cmp.Compare(b.strength, a.strength)) })
}
