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

// longText is the size from which a hit's senses are read from its stored nouns.
// Those lack verbs and second guesses, but a book takes too long to analyse.
const longText = 64 << 10

// findMatches analyses a hit again, which is cheaper for ten documents than
// storing offsets for all. It looks for senses only if they counted.
func (s *session) findMatches(d *store.Document, r *ranking, doc int) (found matches, err error) {
	byMeaning := r.has(doc, partConcepts, partHistograms)
	if !byMeaning || len(d.Text) > longText {
		found.inTitle = s.termMatches(r, s.analyzer.Tokenize(d.Title))
		found.inText = s.termMatches(r, s.analyzer.Tokenize(d.Text))
		if !byMeaning {
			return found, nil
		}
		found.inText, err = s.appendStoredMatches(found.inText, r, d)
		if err != nil || slices.ContainsFunc(found.inText, func(m match) bool { return !m.clue.quiet }) {
			return found, err
		}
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

// appendStoredMatches adds the stored nouns of d that are kinds of a searched concept.
func (s *session) appendStoredMatches(found []match, r *ranking, d *store.Document) ([]match, error) {
	var synsets []int64
	for concept := range r.concepts {
		synsets = append(synsets, s.lexicon.ID(concept))
	}
	nouns, err := s.snapshot.NounsOfKinds(d.ID, synsets)
	position := 0
	for offset := range d.Text {
		if len(nouns) == 0 {
			break
		}
		if position++; position == nouns[0].Start {
			end := min(offset+len(nouns[0].Form), len(d.Text))
			found = s.appendSenseMatches(found, r, match{start: offset, end: end, sense: nouns[0].Synset, strength: 1})
			nouns = nouns[1:]
		}
	}
	sortMatches(found)
	return found, err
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
