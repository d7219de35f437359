// Package phrase finds a word or phrase in text, in all its inflections.
//
// A stem will not do for that: it joins universe to university, and parts mouse
// from mice. So a [Pattern] lists the spellings themselves.
package phrase

import (
	"slices"
	"strings"

	"lexchain/semantic/internal/token"
	"lexchain/semantic/wordnet"
)

// A Pattern is the spellings of one word or phrase.
type Pattern struct {
	spellings [][]string // each is folded tokens
	initials  [256]bool  // the bytes with which a matching token can begin
}

// A Span is where a pattern occurs, in bytes.
type Span struct{ Start, End int }

// words returns the folded tokens of text. An underscore parts words only where
// that makes a lemma, since snake_case is one token.
func words(lexicon *wordnet.Lexicon, text string) (folded []string) {
	if isLemma(lexicon, strings.ToLower(text)) {
		text = strings.ReplaceAll(text, "_", " ")
	}
	for start, end := token.Next(text, 0); start < len(text); start, end = token.Next(text, end) {
		word, _ := token.Fold(text[start:end])
		folded = append(folded, word)
	}
	return folded
}

func isLemma(lexicon *wordnet.Lexicon, word string) bool {
	for pos := wordnet.Noun; pos <= wordnet.Adverb; pos++ {
		if lexicon.BaseForms(word, pos) != nil {
			return true
		}
	}
	return false
}

// Lemmas returns the lemmas in one part of speech of which text, as a person
// would type it, is a form: Interest Rates gives interest_rate.
func Lemmas(lexicon *wordnet.Lexicon, text string, pos wordnet.POS) (lemmas []string) {
	typed := strings.ToLower(strings.Join(strings.Fields(text), "_"))
	folded := words(lexicon, text)
	for _, spelling := range []string{typed, strings.Join(folded, "_"), strings.Join(folded, "-")} {
		if lemmas = lexicon.BaseForms(spelling, pos); lemmas != nil {
			break
		}
	}
	return lemmas
}

// New returns the pattern of text and its inflections. An inflected form, such
// as mice, stands for its lemma, unless it is a lemma in its own right, as saw is.
func New(lexicon *wordnet.Lexicon, text string) *Pattern {
	p := &Pattern{}
	typed := words(lexicon, text)
	if len(typed) == 0 {
		return p
	}
	p.add(typed)
	lemma := headword(lexicon, text)
	for _, form := range inflections(lexicon, lemma) {
		p.add(words(lexicon, form))
	}
	if len(typed) == 1 && lemma != "" {
		return p
	}
	// WordNet's rules inflect neither a word that it lacks nor a word in a phrase.
	last := len(typed) - 1
	forms := []string{typed[last] + "s"}
	if head := headword(lexicon, typed[last]); head != "" {
		forms = lexicon.Inflections(head, wordnet.Noun)
	}
	for _, form := range forms {
		p.add(slices.Concat(typed[:last], words(lexicon, form)))
	}
	for _, form := range firstWordForms(lexicon, lemma, typed) {
		p.add(slices.Concat(words(lexicon, form), typed[1:]))
	}
	return p
}

// firstWordForms inflects the first word of a phrase if that is its head, as in
// gave up and points of view.
func firstWordForms(lexicon *wordnet.Lexicon, lemma string, typed []string) []string {
	switch {
	case len(typed) < 2:
		return nil
	case lexicon.Senses(lemma, wordnet.Verb) != nil:
		return lexicon.Inflections(typed[0], wordnet.Verb)
	case slices.Contains([]string{"of", "in", "at", "general", "martial"}, typed[1]):
		return lexicon.Inflections(headword(lexicon, typed[0]), wordnet.Noun)
	}
	return nil
}

// headword returns the lemma that text most likely stands for, if any.
func headword(lexicon *wordnet.Lexicon, text string) (lemma string) {
	typed, mostTags := words(lexicon, text), -1
	for pos := wordnet.Noun; pos <= wordnet.Adverb; pos++ {
		lemmas := Lemmas(lexicon, text, pos)
		if lemmas == nil {
			continue
		}
		if slices.Equal(words(lexicon, lemmas[0]), typed) {
			return lemmas[0]
		}
		tags := 0
		for _, sense := range lexicon.Senses(lemmas[0], pos) {
			tags += sense.TagCount
		}
		if tags > mostTags {
			lemma, mostTags = lemmas[0], tags
		}
	}
	return lemma
}

func inflections(lexicon *wordnet.Lexicon, lemma string) (forms []string) {
	for pos := wordnet.Noun; pos <= wordnet.Adverb; pos++ {
		forms = append(forms, lexicon.Inflections(lemma, pos)...)
	}
	return forms
}

func (p *Pattern) add(spelling []string) {
	if len(spelling) == 0 || spelling[0] == "" ||
		slices.ContainsFunc(p.spellings, func(s []string) bool { return slices.Equal(s, spelling) }) {
		return
	}
	p.spellings = append(p.spellings, spelling)
	initial := spelling[0][:1]
	p.initials[initial[0]], p.initials[strings.ToUpper(initial)[0]] = true, true
}

// Spellings returns the pattern's spellings in lower case, with a space between
// words. There are none if its text had no word.
func (p *Pattern) Spellings() []string {
	spellings := make([]string, len(p.spellings))
	for i, s := range p.spellings {
		spellings[i] = strings.Join(s, " ")
	}
	return spellings
}

// Find returns the places where text has the pattern. Case and accents do not
// matter, and a hyphen or a line break may stand for a space.
func (p *Pattern) Find(text string) (found []Span) {
	for start, end := token.Next(text, 0); start < len(text); start, end = token.Next(text, end) {
		if first := text[start]; first < 0x80 && !p.initials[first] {
			continue
		}
		word, _ := token.Fold(text[start:end])
		for _, spelling := range p.spellings {
			if spelling[0] != word {
				continue
			}
			if last, ok := follows(text, end, spelling[1:]); ok {
				found, end = append(found, Span{start, last}), last
				break
			}
		}
	}
	return found
}

// follows reports whether these words come next in text, and where they end.
func follows(text string, at int, words []string) (int, bool) {
	for _, want := range words {
		start, end := token.Next(text, at)
		gap := text[at:start]
		// A full stop or comma breaks a phrase, but not the marks in AT&T and node.js.
		tight := len(gap) == 1
		if word, _ := token.Fold(text[start:end]); word != want || !tight && !token.GapOf(gap).Joins() {
			return 0, false
		}
		at = end
	}
	return at, true
}
