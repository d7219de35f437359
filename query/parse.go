package query

import (
	"slices"
	"strings"
	"unicode"

	"lexchain/semantic"
	"lexchain/semantic/wordnet"
	"lexchain/store"
)

// A request is a plain query, understood.
type request struct {
	text     string // without its pins
	analysis *semantic.Analysis
	terms    []queryTerm // distinct, in order
	sequence []int       // the query's terms in turn, as indexes into terms
	phrases  [][]string  // the stems of each quoted phrase
	pins     []pin
}

// A queryTerm is a term with how often the query has it.
type queryTerm struct {
	key, from string
	weight    float64
}

// A pin is a synset that the query names.
type pin struct {
	name   string
	synset wordnet.Synset
}

// parse reads any text as a query; nothing in it is ever a syntax error.
func (s *session) parse(text string, mode Mode) *request {
	q := &request{}
	q.text, q.pins = s.takePins(text)
	for _, phrase := range quoted(q.text) {
		var stems []string
		for _, t := range s.analyzer.Tokenize(phrase) {
			stems = append(stems, s.analyzer.Term(t.Term))
		}
		if len(stems) > 0 {
			q.phrases = append(q.phrases, stems)
		}
	}
	if mode == Text {
		q.analysis = &semantic.Analysis{Text: q.text, Tokens: s.analyzer.Tokenize(q.text)}
	} else {
		q.analysis = s.analyzer.AnalyzeQuery(q.text)
	}
	tokens := q.analysis.Tokens
	// Stop words count only where there is nothing else: to be or not to be.
	onlyStops := len(q.pins) == 0 && !slices.ContainsFunc(tokens, func(t semantic.Token) bool { return !t.Stop })
	seen := map[string]int{}
	for _, t := range tokens {
		if t.Stop && !onlyStops {
			continue
		}
		key := store.TermKey(s.analyzer.Term(t.Term), t.Stop)
		i, ok := seen[key]
		if !ok {
			i, seen[key] = len(q.terms), len(q.terms)
			q.terms = append(q.terms, queryTerm{key: key, from: q.text[t.Start:t.End]})
		}
		q.terms[i].weight++
		q.sequence = append(q.sequence, i)
	}
	return q
}

// takePins takes the synset names, such as bank.n.01, out of text.
func (s *session) takePins(text string) (string, []pin) {
	var pins []pin
	var rest strings.Builder
	for field := range strings.FieldsSeq(text) {
		name := strings.TrimFunc(field, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		if strings.Count(name, ".") >= 2 {
			if synset, ok := s.lexicon.ByName(strings.ToLower(name)); ok {
				pins, field = append(pins, pin{name, synset}), strings.Replace(field, name, ",", 1)
			}
		}
		rest.WriteString(field + " ")
	}
	return rest.String(), pins
}

// quoted returns the texts between pairs of double quotes, straight or curly.
// A quote opens only before a word, so the inches of a 3.5" disk open nothing.
func quoted(text string) []string {
	var phrases []string
	open, previous := -1, ' '
	for i, r := range text {
		switch isQuote := strings.ContainsRune(`"“”„`, r); {
		case isQuote && open >= 0:
			phrases, open = append(phrases, text[open:i]), -1
		case isQuote && !unicode.IsLetter(previous) && !unicode.IsDigit(previous):
			open = i + len(string(r))
		}
		previous = r
	}
	return phrases
}

// mentionText returns the words of the query that a mention stands for.
func (q *request) mentionText(m semantic.Mention) string {
	tokens := q.analysis.Tokens
	return q.text[tokens[m.Token].Start:tokens[m.Token+m.Tokens-1].End]
}

// words returns how the query's words were understood.
func (s *session) queryWords(q *request) []QueryWord {
	var words []QueryWord
	for _, m := range q.analysis.Mentions {
		text, name := q.mentionText(m), s.lexicon.Name(m.Synset)
		i := slices.IndexFunc(words, func(w QueryWord) bool { return w.Text == text })
		if i < 0 {
			words = append(words, QueryWord{text, []string{name}})
		} else if !slices.Contains(words[i].Senses, name) {
			words[i].Senses = append(words[i].Senses, name)
		}
	}
	for _, pin := range q.pins {
		words = append(words, QueryWord{pin.name, []string{s.lexicon.Name(pin.synset)}})
	}
	return words
}
