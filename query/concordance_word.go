package query

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"lexchain/semantic/phrase"
	"lexchain/semantic/wordnet"
	"lexchain/store"
	"lexchain/store/postings"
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

// worthReading returns the documents whose nouns must be read to fill in w.senses.
// It spares reading the whole corpus to find the few where be is beryllium.
func (c *concordancer) worthReading(w *wordSearch) (documents []int64, err error) {
	if c.model.Settings().Senses == "bsd" {
		return w.documents, nil // BSD may choose a hypernym of a word's senses
	}
	var senses []wordnet.Synset
	for _, lemma := range w.asNouns {
		for _, spelling := range c.lexicon.Spellings(nil, wordnet.KeyOf(lemma)) {
			for _, sense := range c.lexicon.Senses(spelling, wordnet.Noun) {
				senses = append(senses, sense.Synset)
			}
		}
	}
	usages, err := c.snapshot.Usages(synsetIDs(c.lexicon, senses))
	if err != nil {
		return nil, err
	}
	for _, u := range usages {
		documents = append(documents, u.Documents...)
	}
	slices.Sort(documents)
	documents = slices.DeleteFunc(slices.Compact(documents), func(id int64) bool { return w.most[id] == 0 })
	if len(documents) <= countingDocuments || c.options.Limit < 0 {
		return documents, nil
	}
	w.estimated = true
	return c.sensesFromCounts(w, usages)
}

// sensesFromCounts takes each use of the word's senses for a use of the word, and
// returns the documents where a synonym rules that out. It overlooks a synonym
// that is spelled oddly, as super-power is.
func (c *concordancer) sensesFromCounts(w *wordSearch, usages []store.Usage) (unsure []int64, err error) {
	withSynonym := map[wordnet.Synset]map[int64]int{}
	for _, u := range usages {
		if withSynonym[u.Synset] == nil {
			if withSynonym[u.Synset], err = c.countStemmed(c.otherSpellings(u.Synset, w.pattern)); err != nil {
				return nil, err
			}
		}
		for i, id := range u.Documents {
			if n := int(u.Counts[i]); withSynonym[u.Synset][id] == 0 && len(w.senses[id])+n <= w.most[id] {
				w.senses[id] = append(w.senses[id], slices.Repeat([]wordnet.Synset{u.Synset}, n)...)
			} else if w.most[id] > 0 {
				unsure = append(unsure, id)
			}
		}
	}
	for _, id := range unsure {
		delete(w.senses, id)
	}
	slices.Sort(unsure)
	return slices.Compact(unsure), nil
}

// otherSpellings returns the ways to write a noun that a pattern lacks.
func (c *concordancer) otherSpellings(s wordnet.Synset, pattern *phrase.Pattern) (others []string) {
	for _, lemma := range c.lexicon.Lemmas(s) {
		others = append(others, phrase.New(c.lexicon, lemma).Spellings()...)
	}
	own := pattern.Spellings()
	return slices.DeleteFunc(others, func(spelling string) bool { return slices.Contains(own, spelling) })
}

// countStemmed returns how often the text of each allowed document has the stems
// of one of the spellings.
func (c *concordancer) countStemmed(spellings []string) (map[int64]int, error) {
	counts, seen := make([]int, len(c.index.Documents)), map[string]bool{}
	for _, spelling := range spellings {
		var keys []string
		for _, t := range c.analyzer.Tokenize(spelling) {
			keys = append(keys, store.TermKey(c.analyzer.Term(t.Term), t.Stop))
		}
		joined := strings.Join(keys, "\n")
		if len(keys) == 0 || seen[joined] {
			continue
		}
		seen[joined] = true
		// The field Text has the title too.
		for _, f := range []struct {
			field postings.Field
			sign  int
		}{{postings.Text, 1}, {postings.Title, -1}} {
			list, err := c.sequence(f.field, keys)
			if err != nil {
				return nil, err
			}
			for _, p := range list {
				counts[p.Doc] += f.sign * int(p.Frequency)
			}
		}
	}
	most := map[int64]int{}
	for doc, count := range counts {
		if id := c.index.Documents[doc].ID; count > 0 && c.allows(id) {
			most[id] = count
		}
	}
	return most, nil
}

// sequence returns how often each document has these terms one after another.
func (c *concordancer) sequence(f postings.Field, keys []string) ([]postings.Posting, error) {
	if len(keys) == 1 {
		return c.postings(f, keys[0])
	}
	var ends []int64 // each is a document and a position, in order
	for i, key := range keys {
		list, positions, err := c.index.Positions(f, key)
		if err != nil {
			return nil, err
		}
		var next []int64
		for _, p := range list {
			for _, position := range positions[:p.Frequency] {
				place := int64(p.Doc)<<32 | int64(position)
				for len(ends) > 0 && ends[0] < place-1 {
					ends = ends[1:]
				}
				if i == 0 || len(ends) > 0 && ends[0] == place-1 {
					next = append(next, place)
				}
			}
			positions = positions[p.Frequency:]
		}
		if ends = next; len(ends) == 0 {
			break
		}
	}
	list := make([]postings.Posting, len(ends))
	for i, place := range ends {
		list[i] = postings.Posting{Doc: int32(place >> 32), Frequency: 1}
	}
	return list, nil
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
