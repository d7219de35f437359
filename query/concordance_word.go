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
// rows of words say which of those uses are nouns, and in what sense. Only where
// some are left over is the text read, to tell universe from university.

// countingBytes is how much text is read only for counting. The rest is estimated.
const countingBytes = 1 << 20

// A wordSearch is what the first two steps found.
type wordSearch struct {
	pattern   *phrase.Pattern
	documents []int64       // in order
	most      map[int64]int // uses, by document
	nouns     map[int64][]store.Noun
}

func (c *concordancer) searchWord(word string) (w wordSearch, err error) {
	w.pattern, w.nouns = phrase.New(c.lexicon, word), map[int64][]store.Noun{}
	spellings := w.pattern.Spellings()
	if len(spellings) == 0 {
		return w, fmt.Errorf("%w: %q has no word in it", ErrOptions, word)
	}
	if w.most, err = c.countStemmed(spellings); err != nil {
		return w, err
	}
	w.documents = slices.Sorted(maps.Keys(w.most))

	var asNouns []string
	for _, spelling := range spellings {
		if lemmas := phrase.Lemmas(c.lexicon, spelling, wordnet.Noun); lemmas != nil {
			asNouns = append(append(asNouns, spelling), lemmas...)
		}
	}
	documents, err := c.withSenseOf(asNouns, w.documents)
	if err != nil {
		return w, err
	}
	nouns, err := c.snapshot.NounsSpelled(documents, asNouns)
	for _, n := range nouns {
		if slices.Equal(w.pattern.Find(n.Form), []phrase.Span{{End: len(n.Form)}}) {
			w.nouns[n.Document] = append(w.nouns[n.Document], n)
		}
	}
	return w, err
}

// withSenseOf keeps the documents that may have a noun with one of these lemmas.
// It spares reading every noun of the corpus to find the few where be is beryllium.
func (c *concordancer) withSenseOf(lemmas []string, documents []int64) (kept []int64, err error) {
	if c.model.Settings().Senses == "bsd" {
		return documents, nil // BSD may choose a hypernym of a word's senses
	}
	var senses []wordnet.Synset
	for _, lemma := range lemmas {
		for _, spelling := range c.lexicon.Spellings(nil, wordnet.KeyOf(lemma)) {
			for _, sense := range c.lexicon.Senses(spelling, wordnet.Noun) {
				senses = append(senses, sense.Synset)
			}
		}
	}
	usages, err := c.snapshot.Usages(synsetIDs(c.lexicon, senses))
	for _, u := range usages {
		kept = append(kept, u.Documents...)
	}
	slices.Sort(kept)
	return slices.DeleteFunc(slices.Compact(kept), func(id int64) bool {
		_, ok := slices.BinarySearch(documents, id)
		return !ok
	}), err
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
		nouns := w.nouns[id]
		c.countNouns(nouns)
		doubtful, nounless := max(w.most[id]-len(nouns), 0), 1-min(len(nouns), 1)
		if doubtful == 0 && !c.wants(len(nouns)) || c.full() && read > countingBytes {
			c.skip(len(nouns))
			uses.unchecked, documents.unchecked = uses.unchecked+doubtful, documents.unchecked+nounless
			continue
		}
		d, err := c.read(id)
		if err != nil {
			return err
		}
		found := occurrences(d.Text, w.pattern, nouns)
		c.add(&d, found)
		read += len(d.Text)
		uses.checked, uses.real = uses.checked+doubtful, uses.real+len(found)-len(nouns)
		documents.checked, documents.real = documents.checked+nounless, documents.real+nounless*min(len(found), 1)
	}
	c.result.Estimated = uses.unchecked > 0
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

// countNouns counts the senses of one document's nouns.
func (c *concordancer) countNouns(nouns []store.Noun) {
	var seen []wordnet.Synset
	for _, n := range nouns {
		documents := 0
		if !slices.Contains(seen, n.Synset) {
			seen, documents = append(seen, n.Synset), 1
		}
		c.countSense(n.Synset, 1, documents)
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
	for _, nouns := range w.nouns {
		for _, n := range nouns {
			uses[n.Synset]++
		}
	}
	return slices.MaxFunc(senses, func(a, b wordnet.Sense) int { return uses[a.Synset] - uses[b.Synset] }).Synset, err
}
