package query

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"lexchain/semantic/phrase"
	"lexchain/semantic/wordnet"
	"lexchain/store"
)

// A word is found in three steps, from the cheapest. The index says which
// documents have its stems, and how often: that is the most they can use it. The
// stored senses say how many of those uses are nouns, and in what sense. Only where
// some are left over is the text read, to tell universe from university.

// Unless every line is wanted, counts are estimated past these bounds.
const (
	countingBytes     = 1 << 20 // of text that is read only for counting
	countingDocuments = 1000    // whose nouns are read
)

// A wordSearch is what the first two steps found.
type wordSearch struct {
	pattern   *phrase.Pattern
	asNouns   []string                   // the spellings that can be nouns, and their lemmas
	documents []int64                    // in order
	most      map[int64]int              // uses, by document
	senses    map[int64][]wordnet.Synset // of its uses as a noun, in no order
	estimated bool                       // senses
}

func (c *concordancer) searchWord(word string) (w wordSearch, err error) {
	w.pattern, w.senses = phrase.New(c.lexicon, word), map[int64][]wordnet.Synset{}
	spellings := w.pattern.Spellings()
	if len(spellings) == 0 {
		return w, fmt.Errorf("%w: %q has no word in it", ErrOptions, word)
	}
	if w.most, err = c.countStemmed(spellings); err != nil {
		return w, err
	}
	w.documents = slices.Sorted(maps.Keys(w.most))
	for _, spelling := range spellings {
		if lemmas := phrase.Lemmas(c.lexicon, spelling, wordnet.Noun); lemmas != nil {
			w.asNouns = append(append(w.asNouns, spelling), lemmas...)
		}
	}
	documents, err := c.worthReading(&w)
	if err != nil {
		return w, err
	}
	nouns, err := c.nouns(&w, documents...)
	for _, n := range nouns {
		w.senses[n.Document] = append(w.senses[n.Document], n.Synset)
	}
	return w, err
}

// nouns returns the uses of the word as a noun in some documents, in order.
func (c *concordancer) nouns(w *wordSearch, documents ...int64) ([]store.Noun, error) {
	nouns, err := c.snapshot.NounsSpelled(documents, w.asNouns)
	return slices.DeleteFunc(nouns, func(n store.Noun) bool {
		return !slices.Equal(w.pattern.Find(n.Form), []phrase.Span{{End: len(n.Form)}})
	}), err
}

func (c *concordancer) findWord(word string) error {
	w, err := c.searchWord(word)
	if err != nil {
		return err
	}
	// Of the uses that the nouns leave over, and of the documents with only such
	// uses: how many were checked, how many were real, and how many were not checked.
	var uses, documents struct{ checked, real, unchecked int }
	read := 0
	for _, id := range w.documents {
		senses := w.senses[id]
		c.countSenses(senses)
		doubtful, nounless := max(w.most[id]-len(senses), 0), 1-min(len(senses), 1)
		if doubtful == 0 && !c.wants(len(senses)) || c.full() && read > countingBytes {
			c.skip(len(senses))
			uses.unchecked, documents.unchecked = uses.unchecked+doubtful, documents.unchecked+nounless
			continue
		}
		d, err := c.read(id)
		if err != nil {
			return err
		}
		var nouns []store.Noun // only the lines need them
		if len(senses) > 0 && c.wants(w.most[id]) {
			if nouns, err = c.nouns(&w, id); err != nil {
				return err
			}
		}
		found := occurrences(d.Text, w.pattern, nouns)
		c.add(&d, found)
		read += len(d.Text)
		uses.checked, uses.real = uses.checked+doubtful, uses.real+len(found)-len(senses)
		documents.checked, documents.real = documents.checked+nounless, documents.real+nounless*min(len(found), 1)
	}
	c.result.Estimated = uses.unchecked > 0 || w.estimated
	c.result.Uses += extrapolate(uses.unchecked, uses.real, uses.checked)
	c.result.Documents += extrapolate(documents.unchecked, documents.real, documents.checked)
	return nil
}

func extrapolate(unchecked, real, checked int) int {
	if checked == 0 {
		return unchecked
	}
	return int(math.Round(float64(unchecked) * float64(real) / float64(checked)))
}

// countSenses counts the senses of one document's nouns.
func (c *concordancer) countSenses(senses []wordnet.Synset) {
	slices.Sort(senses)
	for i, s := range senses {
		documents := 0
		if i == 0 || senses[i-1] != s {
			documents = 1
		}
		c.countSense(s, 1, documents)
	}
}

// occurrences finds a pattern in text, and gives a sense to the uses that are nouns.
func occurrences(text string, pattern *phrase.Pattern, nouns []store.Noun) (found []occurrence) {
	at := cursor{text: text}
	for _, span := range pattern.Find(text) {
		u := occurrence{span.Start, span.End, at.point(span.Start), wordnet.None}
		for ; len(nouns) > 0 && nouns[0].Start <= u.point; nouns = nouns[1:] {
			if nouns[0].Start == u.point {
				u.sense = nouns[0].Synset
			}
		}
		found = append(found, u)
	}
	return found
}

// usualSense returns the noun sense that the corpus most often gives a word, or
// else its first.
func (c *concordancer) usualSense(word string) (wordnet.Synset, error) {
	senses, err := lookUp(c.lexicon, word)
	if err != nil {
		return wordnet.None, err
	}
	if c.lexicon.POS(senses[0].Synset) != wordnet.Noun {
		return wordnet.None, fmt.Errorf("%w: only a noun has kinds, and %q is not one", ErrOptions, word)
	}
	w, err := c.searchWord(word)
	uses := map[wordnet.Synset]int{}
	for _, used := range w.senses {
		for _, s := range used {
			uses[s]++
		}
	}
	return slices.MaxFunc(senses, func(a, b wordnet.Sense) int { return uses[a.Synset] - uses[b.Synset] }).Synset, err
}
