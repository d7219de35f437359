package query

import (
	"slices"
	"strings"

	"lexchain/semantic/phrase"
	"lexchain/semantic/wordnet"
	"lexchain/store"
	"lexchain/store/postings"
)

// What the index and concept_counts can say about a word, with no text read.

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
