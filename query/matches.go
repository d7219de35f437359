package query

import (
	"cmp"
	"slices"
	"unicode/utf8"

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

// longText is the size from which a hit takes too long to analyse for its explanation.
const longText = 64 << 10

// findMatches returns what to mark in a hit. No offsets are stored, so it finds
// the words again. For meaning it has the stored nouns, which lack verbs and
// second guesses but cost a tenth of an analysis; it falls back on one if they
// do not say why the document matched.
func (s *session) findMatches(d *store.Document, r *ranking, doc int) (found matches, err error) {
	found.inText = s.termMatches(r, s.analyzer.Find(d.Text, r.termSet()))
	if !r.byMeaning(doc) {
		found.inTitle = s.termMatches(r, s.analyzer.Find(d.Title, r.termSet()))
		return found, nil
	}
	found.inTitle = s.analysedMatches(r, d.Title, "").inTitle
	if found.inText, err = s.appendStoredMatches(found.inText, r, d); err != nil {
		return found, err
	}
	if direct := func(m match) bool { return !m.clue.quiet }; !slices.ContainsFunc(found.inText, direct) &&
		!slices.ContainsFunc(found.inTitle, direct) && len(d.Text) <= 16*longText {
		return s.analysedMatches(r, d.Title, d.Text), nil
	}
	return found, nil
}

// analysedMatches returns all the matches, from the analysis that made the index.
func (s *session) analysedMatches(r *ranking, title, text string) (found matches) {
	if title == "" && text == "" {
		return found
	}
	a := s.analyzer.Analyze(title, text)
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
	return found
}

// withVerbs adds the verbs and adjectives of text[start:end] that match by
// meaning, if the query has any.
func (s *session) withVerbs(found []match, r *ranking, text string, start, end int) []match {
	wanted := false
	for concept, c := range r.concepts {
		wanted = wanted || c.likely && s.lexicon.POS(concept) != wordnet.Noun
	}
	if !wanted {
		return found
	}
	for _, m := range s.analysedMatches(r, "", text[start:end]).inText {
		if m.clue.byMeaning() && s.lexicon.POS(m.sense) != wordnet.Noun {
			m.start, m.end = start+m.start, start+m.end
			found = append(found, m)
		}
	}
	sortMatches(found)
	return found
}

func (s *session) termMatches(r *ranking, tokens []semantic.Token) (found []match) {
	for _, t := range tokens {
		if c := r.terms[store.TermKey(s.analyzer.Term(t.Term), t.Stop)]; c != nil {
			found = append(found, match{int(t.Start), int(t.End), c, wordnet.None, c.weight})
		}
	}
	return found
}

// appendStoredMatches adds the stored nouns of d that count for a searched concept.
func (s *session) appendStoredMatches(found []match, r *ranking, d *store.Document) ([]match, error) {
	senses, err := s.snapshot.Senses(d.ID)
	offset, position := 0, 1
	seek := func(to int) int { // the nouns are in order
		for ; position < to && offset < len(d.Text); position++ {
			_, size := utf8.DecodeRuneInString(d.Text[offset:])
			offset += size
		}
		return offset
	}
	for _, noun := range senses {
		word := match{start: seek(noun.Start), end: seek(noun.Start + noun.Length), sense: noun.Synset, strength: 1}
		found = s.appendSenseMatches(found, r, word)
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
