package query

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"lexchain/semantic/wordnet"
	"lexchain/store"
)

// ConcordanceOptions control [Concord]. The zero value is the default.
type ConcordanceOptions struct {
	// Limit is the most lines to return, after skipping Offset: 20 by default, and -1 is all.
	Limit, Offset int
	// Kinds takes in the hyponyms of the synset. A word then stands for the sense
	// that the corpus most often gives it, or failing that for its first.
	Kinds bool
	// Where is an SQL condition on the columns of documents.
	Where string
	// Width is the most code points on either side of the word: 60 by default.
	Width int
	// Senses is the most senses to list: 100 by default, and -1 is all.
	Senses int
}

// A Concordance is the uses of a word or a sense in the text of documents.
type Concordance struct {
	// Synset is the sense that was looked for, or nil for a word.
	Synset *Synset `json:"synset"`
	// Uses and Documents count all the uses, however few Lines there are.
	Uses      int `json:"uses"`
	Documents int `json:"documents"`
	// Senses counts the uses as a noun, the commonest sense first. Other counts the
	// rest: another part of speech, a name, or a part of a compound.
	Senses []SenseCount `json:"senses"`
	Other  int          `json:"other"`
	// MoreSenses counts the senses past the last of Senses, and MoreUses their uses.
	MoreSenses int `json:"more_senses"`
	MoreUses   int `json:"more_uses"`
	// Estimated says that Uses, Documents and Other are estimates, because counting
	// them would mean reading megabytes of text. For a noun of over 1,000 documents,
	// Senses may then be out by a few. With no Limit all are exact.
	Estimated bool `json:"estimated"`
	// Lines are in the order in which the documents were added.
	Lines []ConcordanceLine `json:"lines"`
}

// A SenseCount is how often the word or synset of a concordance has one sense.
type SenseCount struct {
	Synset
	Uses      int `json:"uses"`
	Documents int `json:"documents"`
}

// A ConcordanceLine is one use, with its context on one line.
type ConcordanceLine struct {
	Key   string `json:"key"`
	Title string `json:"title"`
	// Start and Length place Word in the text, in code points from 1.
	Start  int    `json:"start"`
	Length int    `json:"length"`
	Left   string `json:"left"`
	Word   string `json:"word"`
	Right  string `json:"right"`
	Sense  string `json:"sense"` // empty if it is not a noun by itself
}

// Concord finds every use of a word or phrase, in any inflection and whether or
// not WordNet has it, or of the noun sense that a synset's name stands for.
func Concord(ctx context.Context, db *store.DB, word string, o ConcordanceOptions) (result Concordance, err error) {
	if min(o.Limit+1, o.Senses+1, o.Offset, o.Width) < 0 {
		return result, fmt.Errorf("%w: an offset or a count is negative", ErrOptions)
	}
	o.Limit, o.Width, o.Senses = cmp.Or(o.Limit, 20), cmp.Or(o.Width, 60), cmp.Or(o.Senses, 100)
	err = withSession(ctx, db, func(s *session) error {
		c := &concordancer{session: s, ctx: ctx, options: o, counts: map[wordnet.Synset]senseTally{}}
		c.result.Lines = []ConcordanceLine{}
		go s.model.IC() // for describing the senses; it is counted while the file is read
		if o.Where != "" {
			ids, err := s.snapshot.Where(o.Where)
			if err != nil {
				return err
			}
			c.allowed = append([]int64{}, slices.Sorted(slices.Values(ids))...)
		}
		if err := c.find(word); err != nil {
			return err
		}
		err := c.describeSenses()
		result = c.result
		return err
	})
	return result, err
}

// A concordancer makes one concordance.
type concordancer struct {
	*session
	ctx     context.Context
	options ConcordanceOptions
	allowed []int64 // sorted ids; nil allows all
	counts  map[wordnet.Synset]senseTally
	result  Concordance
}

type senseTally struct{ uses, documents int }

func (c *concordancer) allows(document int64) bool {
	_, ok := slices.BinarySearch(c.allowed, document)
	return ok || c.allowed == nil
}

func (c *concordancer) find(word string) (err error) {
	var synset wordnet.Synset
	switch {
	case IsSynsetName(word):
		synset, err = nounNamed(c.lexicon, word)
	case c.options.Kinds:
		synset, err = c.usualSense(word)
	default:
		return c.findWord(word)
	}
	if err != nil {
		return err
	}
	return c.findSense(synset)
}

func (c *concordancer) countSense(s wordnet.Synset, uses, documents int) {
	count := c.counts[s]
	c.counts[s] = senseTally{count.uses + uses, count.documents + documents}
}

func (c *concordancer) describeSenses() error {
	synsets := slices.SortedFunc(maps.Keys(c.counts), func(a, b wordnet.Synset) int {
		return cmp.Or(c.counts[b].uses-c.counts[a].uses, cmp.Compare(a, b))
	})
	if most := c.options.Senses; most >= 0 && len(synsets) > most {
		for _, s := range synsets[most:] {
			c.result.MoreUses += c.counts[s].uses
		}
		synsets, c.result.MoreSenses = synsets[:most], len(synsets)-most
	}
	described, err := c.glossary().describe(synsets)
	c.result.Senses, c.result.Other = make([]SenseCount, len(described)), c.result.Uses-c.result.MoreUses
	for i, d := range described {
		count := c.counts[synsets[i]]
		c.result.Senses[i], c.result.Other = SenseCount{d, count.uses, count.documents}, c.result.Other-count.uses
	}
	return err
}

// findSense counts from concept_counts, and reads only the documents of the page.
func (c *concordancer) findSense(synset wordnet.Synset) error {
	synsets := []wordnet.Synset{synset}
	described, err := c.glossary().describe(synsets)
	if err != nil {
		return err
	}
	if c.result.Synset = &described[0]; c.options.Kinds {
		synsets = withKinds(c.lexicon, synset)
	}
	usages, err := c.snapshot.Usages(synsetIDs(c.lexicon, synsets))
	if err != nil {
		return err
	}
	uses := map[int64]int{}
	for _, u := range usages {
		var count senseTally
		for i, id := range u.Documents {
			if c.allows(id) {
				uses[id] += int(u.Counts[i])
				count.uses, count.documents = count.uses+int(u.Counts[i]), count.documents+1
			}
		}
		if count.uses > 0 {
			c.countSense(u.Synset, count.uses, count.documents)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(uses)) {
		if !c.wants(uses[id]) {
			c.skip(uses[id])
			continue
		}
		d, err := c.read(id)
		if err != nil {
			return err
		}
		nouns, err := c.snapshot.Nouns(id)
		if err != nil {
			return err
		}
		var found []occurrence
		at := cursor{text: d.Text}
		for _, n := range nouns {
			if c.counts[n.Synset].uses > 0 {
				start := at.offset(n.Start)
				found = append(found, occurrence{start, min(start+len(n.Form), len(d.Text)), n.Start, n.Synset})
			}
		}
		c.add(&d, found)
	}
	return nil
}

func (c *concordancer) read(id int64) (store.Document, error) {
	if err := c.ctx.Err(); err != nil {
		return store.Document{}, err
	}
	return c.snapshot.Document(id)
}

// An occurrence is a use in a text.
type occurrence struct {
	start, end int // in bytes
	point      int // start, in code points from 1
	sense      wordnet.Synset
}

func (c *concordancer) full() bool { return len(c.result.Lines) == c.options.Limit }

// wants reports whether any of the next so many uses belongs on the page.
func (c *concordancer) wants(uses int) bool {
	return !c.full() && c.result.Uses+uses > c.options.Offset
}

// skip counts a document that has so many uses.
func (c *concordancer) skip(uses int) {
	c.result.Uses, c.result.Documents = c.result.Uses+uses, c.result.Documents+min(uses, 1)
}

// add counts the uses in a document, and makes lines of those on the page.
func (c *concordancer) add(d *store.Document, found []occurrence) {
	for _, u := range found[min(max(c.options.Offset-c.result.Uses, 0), len(found)):] {
		if c.full() {
			break
		}
		word := d.Text[u.start:u.end]
		line := ConcordanceLine{Key: d.Key, Title: d.Title, Start: u.point, Length: utf8.RuneCountInString(word)}
		line.Left, line.Right = contextBefore(d.Text[:u.start], c.options.Width), contextAfter(d.Text[u.end:], c.options.Width)
		if line.Word = strings.Clone(strings.Join(strings.Fields(word), " ")); u.sense != wordnet.None {
			line.Sense = c.lexicon.Name(u.sense)
		}
		c.result.Lines = append(c.result.Lines, line)
	}
	c.skip(len(found))
}
