package query

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"lexchain/semantic/digest"
	"lexchain/semantic/vector"
	"lexchain/semantic/wordnet"
	"lexchain/store"
)

// DispersionParts is how many equal parts of a text a chain is counted in.
const DispersionParts = 120

// ViewOptions control [View]. The zero value is the default.
type ViewOptions struct {
	// Start and Length choose the page of the text, in code points from 1. Length
	// is 50,000 by default, and -1 is all. A page that can ends between words.
	Start, Length int
	// Concepts, Chains and Sentences are the most to return: by default 10, 8 and 3.
	Concepts, Chains, Sentences int
}

// An Outline is what a document is about. Here and in a [DocumentView], offsets
// count the code points of the whole text, from 1.
type Outline struct {
	Key    string          `json:"key"`
	Title  string          `json:"title"`
	Label  string          `json:"label"`
	Source string          `json:"source"`
	Path   string          `json:"path"`
	Meta   json.RawMessage `json:"meta"`
	// Length and NounCount are of the whole text.
	Length    int `json:"length"`
	NounCount int `json:"noun_count"`
	// Concepts are its most telling senses. Chains join senses that are kinds of one
	// thing, as beagle and terrier are of dog. Both come strongest first.
	Concepts []Chain `json:"concepts"`
	Chains   []Chain `json:"chains"`
	// Summary is the sentences that best carry the chains, in order.
	Summary []Sentence `json:"summary"`
}

// A DocumentView is an outline, and a page of the text with the senses of its nouns.
type DocumentView struct {
	Outline
	// Text is the page that begins at Start. Next is the Start of the next, or 0.
	Text  string `json:"text"`
	Start int    `json:"start"`
	Next  int    `json:"next"`
	// Nouns are those of the page, and Senses describes their senses, by name.
	Nouns  []Noun            `json:"nouns"`
	Senses map[string]Synset `json:"senses"`
}

// A Chain is the nouns of a document that stand for one concept.
type Chain struct {
	Synset
	Size     int     `json:"size"`     // its nouns
	Strength float64 `json:"strength"` // as a share of the strongest's
	// Words are its distinct words, the commonest first.
	Words []string `json:"words"`
	// Dispersion counts its nouns in each of [DispersionParts] parts of the text.
	Dispersion []int `json:"dispersion"`
}

// A Sentence is a sentence of a text.
type Sentence struct {
	Text   string `json:"text"`
	Start  int    `json:"start"`
	Length int    `json:"length"`
}

// A Noun is a word of a text, with its sense.
type Noun struct {
	Position int    `json:"position"` // as in the words view
	Start    int    `json:"start"`
	Length   int    `json:"length"`
	Form     string `json:"form"`
	Lemma    string `json:"lemma"`
	Sense    string `json:"sense"`
	Chain    int    `json:"chain"` // its place in the view's Chains, from 1, or 0
}

// View returns the document with a key, from the senses that the file has stored.
func View(ctx context.Context, db *store.DB, key string, o ViewOptions) (v DocumentView, err error) {
	if min(o.Start, o.Length+1, o.Concepts, o.Chains, o.Sentences) < 0 {
		return v, fmt.Errorf("%w: an offset or a count is negative", ErrOptions)
	}
	err = withSession(ctx, db, func(s *session) error {
		d, err := s.snapshot.DocumentByKey(key)
		if err != nil {
			return err
		}
		rows, err := s.snapshot.Nouns(d.ID)
		if err != nil {
			return err
		}
		v.Outline = Outline{
			Key: d.Key, Title: d.Title, Label: d.Label, Source: d.Source, Path: d.Origin.File, Meta: d.Meta,
			Length: utf8.RuneCountInString(d.Text), NounCount: len(rows),
		}
		chains, err := s.digest(&v, d.Text, rows, o)
		if err != nil {
			return err
		}
		return s.page(&v, d.Text, rows, chains, o)
	})
	return v, err
}

// A cursor turns bytes into code points from 1, or back, going forward through a text.
type cursor struct {
	text           string
	bytes, skipped int
}

func (c *cursor) offset(point int) int {
	for ; c.skipped < point-1 && c.bytes < len(c.text); c.skipped++ {
		_, size := utf8.DecodeRuneInString(c.text[c.bytes:])
		c.bytes += size
	}
	return c.bytes
}

func (c *cursor) point(offset int) int {
	c.bytes, c.skipped = offset, c.skipped+utf8.RuneCountInString(c.text[c.bytes:offset])
	return c.skipped + 1
}

// digest fills in the concepts, chains and summary of v, and returns the chains.
func (s *session) digest(v *DocumentView, text string, rows []store.Noun, o ViewOptions) ([]digest.Chain, error) {
	space, err := s.index.Space()
	if err != nil {
		return nil, err
	}
	judge := digest.Judge{Lexicon: s.lexicon, IC: s.model.IC(), IDF: func(concept wordnet.Synset) float64 {
		idf, _, failure := space.IDF(vector.ConceptFeature(concept))
		err = cmp.Or(err, failure)
		return max(float64(idf), leastViewIDF)
	}}
	nouns, at := make([]digest.Noun, len(rows)), cursor{text: text}
	for i, row := range rows {
		start := at.offset(row.Start)
		nouns[i] = digest.Noun{Start: start, End: start + len(row.Form), Synset: row.Synset}
	}
	concepts := judge.Concepts(nouns)
	chains := judge.Chains(concepts, len(nouns), cmp.Or(o.Chains, 8))
	if err != nil {
		return nil, err
	}
	concepts = concepts[:min(len(concepts), cmp.Or(o.Concepts, 10))]

	carried := chains
	if len(chains) == 0 {
		carried = concepts
	}
	v.Summary, at = []Sentence{}, cursor{text: text}
	for _, span := range digest.Summary(text, nouns, carried, cmp.Or(o.Sentences, 3)) {
		sentence := strings.Clone(text[span.Start:span.End])
		v.Summary = append(v.Summary, Sentence{sentence, at.point(span.Start), utf8.RuneCountInString(sentence)})
	}
	if v.Concepts, err = s.describeChains(concepts, rows, v.Length); err != nil {
		return nil, err
	}
	v.Chains, err = s.describeChains(chains, rows, v.Length)
	return chains, err
}

const (
	// leastViewIDF keeps a concept that every document has, as in a corpus of one.
	leastViewIDF = 0.5
	// mostChainWords bounds the words listed for a chain.
	mostChainWords = 12
)

func (s *session) describeChains(chains []digest.Chain, rows []store.Noun, length int) ([]Chain, error) {
	synsets := make([]wordnet.Synset, len(chains))
	for i, c := range chains {
		synsets[i] = c.Synset
	}
	described, err := s.glossary().describe(synsets)
	if err != nil {
		return nil, err
	}
	views := make([]Chain, len(chains))
	for i, c := range chains {
		v := Chain{Synset: described[i], Size: len(c.Nouns), Strength: c.Strength / chains[0].Strength}
		v.Dispersion = make([]int, DispersionParts)
		counts := map[string]int{}
		for _, n := range c.Nouns {
			v.Dispersion[min((rows[n].Start-1)*DispersionParts/max(length, 1), DispersionParts-1)]++
			word := s.spelling(rows[n])
			if counts[word]++; counts[word] == 1 {
				v.Words = append(v.Words, word)
			}
		}
		slices.SortStableFunc(v.Words, func(a, b string) int { return counts[b] - counts[a] })
		v.Words = v.Words[:min(len(v.Words), mostChainWords)]
		views[i] = v
	}
	return views, nil
}

// spelling returns a noun's lemma with the capitals that its sense gives it.
func (s *session) spelling(n store.Noun) string {
	for _, lemma := range s.lexicon.Lemmas(n.Synset) {
		if strings.EqualFold(lemma, n.Lemma) {
			return spaced(lemma)
		}
	}
	return spaced(n.Lemma)
}

// page fills in the text of v, its nouns and their senses.
func (s *session) page(v *DocumentView, text string, rows []store.Noun, chains []digest.Chain, o ViewOptions) error {
	v.Start = min(max(o.Start, 1), v.Length+1)
	length := cmp.Or(o.Length, 50_000)
	if length < 0 || length > v.Length {
		length = v.Length
	}
	at := cursor{text: text}
	from, to := at.offset(v.Start), at.offset(v.Start+length)
	if space := strings.LastIndexFunc(text[from:to], unicode.IsSpace); to < len(text) && space > (to-from)/2 {
		to = from + space
	}
	end := v.Start + utf8.RuneCountInString(text[from:to])

	chainOf := make([]int, len(rows))
	for i, c := range chains {
		for _, n := range c.Nouns {
			chainOf[n] = i + 1
		}
	}
	v.Nouns = []Noun{}
	var senses []wordnet.Synset
	for i, row := range rows {
		if row.Start >= v.Start && row.Start < end {
			n := Noun{i + 1, row.Start, utf8.RuneCountInString(row.Form), row.Form, row.Lemma, s.lexicon.Name(row.Synset), chainOf[i]}
			v.Nouns, senses, end = append(v.Nouns, n), append(senses, row.Synset), max(end, n.Start+n.Length)
		}
	}
	at = cursor{text: text[from:]}
	if v.Text = at.text[:at.offset(end-v.Start+1)]; end <= v.Length {
		v.Next = end
	}
	slices.Sort(senses)
	described, err := s.glossary().describe(slices.Compact(senses))
	v.Senses = make(map[string]Synset, len(described))
	for _, d := range described {
		v.Senses[d.Name] = d
	}
	return err
}
