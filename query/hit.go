package query

import (
	"encoding/json"
	"strings"
	"unicode/utf8"
)

// Results are the answer to a search.
type Results struct {
	Hits []Hit `json:"hits"`
	// Words are the query's words that have senses, as they were understood.
	Words []QueryWord `json:"words,omitempty"`
	// Suggestion is a near spelling of a query that found nothing, if there is one.
	Suggestion string `json:"suggestion,omitempty"`
}

// A QueryWord is a word of a query with its likely senses. To pin another, put
// that synset's name in the word's place.
type QueryWord struct {
	Text   string   `json:"text"`
	Senses []string `json:"senses"` // synset names, likeliest first
}

// A Hit is a document that matched, with its best passage.
type Hit struct {
	Rank  int     `json:"rank"`
	Key   string  `json:"key"`
	Title string  `json:"title"`
	Score float64 `json:"score"`
	// Snippet is substr(text, Start, Length): Start counts code points from 1.
	Snippet string `json:"snippet"`
	Start   int    `json:"start"`
	Length  int    `json:"length"`
	// Path, Line and Page lead to the passage in the source file. Without a file,
	// Line counts the lines of the text.
	Path string          `json:"path"`
	Line int             `json:"line"`
	Page int             `json:"page"`
	Meta json.RawMessage `json:"meta"`
	// Marks and TitleMarks are what matched in Snippet and in Title, in order.
	Marks      []Mark `json:"marks"`
	TitleMarks []Mark `json:"title_marks"`
	// Shared are the concepts that contribute most to a hit of [Similar].
	Shared      []string     `json:"shared,omitempty"`
	Explanation *Explanation `json:"explanation,omitempty"`
}

// A Mark is a word that matched. Start counts code points from 1.
type Mark struct {
	Start     int  `json:"start"`
	Length    int  `json:"length"`
	ByMeaning bool `json:"by_meaning"`
}

// hits turns the top of a ranking into hits.
func (s *session) hits(r *ranking, allowed mask, o Options) ([]Hit, error) {
	top, err := s.top(r.total, allowed, o.Limit)
	if err != nil {
		return nil, err
	}
	if o.KeysOnly {
		if err := s.fillKeys(top); err != nil {
			return nil, err
		}
	}
	hits := make([]Hit, len(top))
	for i, c := range top {
		hits[i] = Hit{Rank: i + 1, Key: c.key, Score: c.score}
		if o.KeysOnly {
			continue
		}
		if err := s.describe(&hits[i], r, c.doc, o.Explain); err != nil {
			return nil, err
		}
	}
	return hits, nil
}

func (s *session) describe(h *Hit, r *ranking, doc int, explain bool) error {
	d, err := s.document(doc)
	if err != nil {
		return err
	}
	found, err := s.findMatches(&d, r, doc)
	if err != nil {
		return err
	}
	start, end := bestPassage(d.Text, found.inText)
	if r.byMeaning(doc) {
		found.inText = s.withVerbs(found.inText, r, d.Text, start, end)
	}
	h.Key, h.Title, h.Meta, h.Path = d.Key, d.Title, d.Meta, d.Origin.File
	h.Snippet = strings.Clone(d.Text[start:end])
	h.Start, h.Length = utf8.RuneCountInString(d.Text[:start])+1, utf8.RuneCountInString(h.Snippet)
	h.Marks, h.TitleMarks = marks(d.Text, start, end, found.inText), marks(d.Title, 0, len(d.Title), found.inTitle)
	if h.Line, h.Page = d.Locate(start); h.Path == "" || h.Line == 0 && h.Page == 0 && len(d.Origin.Marks) == 0 {
		h.Line = strings.Count(d.Text[:start], "\n") + 1
	}
	if r.compares {
		h.Shared = s.sharedConcepts(found)
	}
	if explain {
		if r.byMeaning(doc) && len(d.Text) <= longText {
			found = s.analysedMatches(r, d.Title, d.Text)
		}
		h.Explanation = s.explain(r, doc, &d, found)
	}
	return nil
}

// marks returns the matches that lie within text[start:end].
func marks(text string, start, end int, matches []match) []Mark {
	marks := []Mark{}
	at, position := start, 1
	for i, m := range matches {
		if m.start < at || m.end > end || m.clue.quiet {
			continue
		}
		position += utf8.RuneCountInString(text[at:m.start])
		length := utf8.RuneCountInString(text[m.start:m.end])
		marks = append(marks, Mark{position, length, m.clue.byMeaning() && !wordAt(matches[i:], m.start)})
		at, position = m.end, position+length
	}
	return marks
}

// wordAt reports whether one of the first matches is a word of the query that
// starts at an offset. A compound as it was typed is no match by meaning.
func wordAt(matches []match, offset int) bool {
	for ; len(matches) > 0 && matches[0].start == offset; matches = matches[1:] {
		if c := matches[0].clue; !c.byMeaning() && !c.quiet {
			return true
		}
	}
	return false
}
