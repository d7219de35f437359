package query

import (
	"cmp"
	"slices"
	"strings"

	"lexchain/semantic/wordnet"
	"lexchain/store"
)

// mostReasons and mostShared bound what is listed for one hit.
const mostReasons, mostShared = 8, 5

// An Explanation says why a document has its score.
type Explanation struct {
	// Parts add up to the score.
	Parts []Part `json:"parts"`
	// Reasons are the words that matched, strongest first.
	Reasons []Reason `json:"reasons"`
	// FeedbackOnly says that it has none of the query's words or concepts, and
	// is here because it resembles the best hits.
	FeedbackOnly bool `json:"feedback_only"`
}

// A Part is one addend of a score.
type Part struct {
	Name  string  `json:"name"`
	Score float64 `json:"score"`
}

// A Reason is a word of a document that matched.
type Reason struct {
	// Kind is "word", "meaning", or "feedback" for a word of the best hits.
	Kind  string `json:"kind"`
	Word  string `json:"word"`
	Query string `json:"query,omitempty"` // what it answers to
	// Path leads from the word's sense to the query's, in words and in synset names.
	Path    []string `json:"path,omitempty"`
	Synsets []string `json:"synsets,omitempty"`
}

func (s *session) explain(r *ranking, doc int, d *store.Document, found matches) *Explanation {
	e := &Explanation{Reasons: []Reason{}, FeedbackOnly: true}
	for _, p := range r.parts {
		if score := p.weight * p.scores[doc]; score != 0 {
			e.Parts, e.FeedbackOnly = append(e.Parts, Part{p.name, score}), e.FeedbackOnly && p.feedback
		}
	}

	type located struct {
		match
		word string
	}
	var all []located
	for i, list := range [][]match{found.inTitle, found.inText} {
		for j, m := range list {
			// One word gets one reason: its strongest.
			if j == 0 || list[j-1].start != m.start {
				all = append(all, located{m, []string{d.Title, d.Text}[i][m.start:m.end]})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b located) int { return cmp.Compare(b.strength, a.strength) })
	for _, m := range all {
		if len(e.Reasons) == mostReasons {
			break
		}
		if m.clue.quiet && !e.FeedbackOnly ||
			slices.ContainsFunc(e.Reasons, func(r Reason) bool { return strings.EqualFold(r.Word, m.word) }) {
			continue
		}
		e.Reasons = append(e.Reasons, s.reason(m.match, m.word))
	}
	return e
}

func (s *session) reason(m match, word string) Reason {
	reason := Reason{Kind: "word", Word: strings.Clone(word), Query: m.clue.from}
	if m.clue.quiet {
		reason.Kind = "feedback"
	} else if m.clue.byMeaning() {
		reason.Kind = "meaning"
		for _, synset := range s.expander.Path(m.sense, m.clue.concept) {
			reason.Path = append(reason.Path, strings.ReplaceAll(s.lexicon.Lemmas(synset)[0], "_", " "))
			reason.Synsets = append(reason.Synsets, s.lexicon.Name(synset))
		}
	}
	return reason
}

// sharedConcepts returns the nouns among the searched concepts that a hit has most of.
func (s *session) sharedConcepts(found matches) []string {
	strengths := map[wordnet.Synset]float64{}
	var concepts []wordnet.Synset
	for _, m := range slices.Concat(found.inTitle, found.inText) {
		if c := m.clue.concept; c != wordnet.None && s.lexicon.POS(c) == wordnet.Noun {
			if _, ok := strengths[c]; !ok {
				concepts = append(concepts, c)
			}
			strengths[c] += m.strength
		}
	}
	slices.SortStableFunc(concepts, func(a, b wordnet.Synset) int { return cmp.Compare(strengths[b], strengths[a]) })
	names := []string{}
	for _, c := range concepts[:min(len(concepts), mostShared)] {
		names = append(names, s.lexicon.Name(c))
	}
	return names
}
