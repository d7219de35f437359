// Package words finds the words of WordNet in English text: it scans the text,
// tags parts of speech, joins compounds and sets names apart.
package words

import (
	"slices"
	"strings"
	"sync"

	"lexchain/semantic/internal/token"
	"lexchain/semantic/wordnet"
)

// memoLimit bounds the spellings that a Vocabulary remembers, at about 200
// bytes each. The 34 MB of 20 Newsgroups have half as many.
const memoLimit = 500_000

// A StopList is a set of folded words.
type StopList map[string]bool

// NewStopList folds words as tokens are folded.
func NewStopList(words []string) StopList {
	list := make(StopList, len(words))
	for _, word := range words {
		if folded, _ := token.Fold(strings.TrimSpace(word)); folded != "" {
			list[folded] = true
		}
	}
	return list
}

// FunctionWords returns the built-in stop list. The tagger relies on it
// whichever list the user chose.
var FunctionWords = sync.OnceValue(func() StopList { return NewStopList(token.StopWords()) })

// A Vocabulary remembers what is known of each spelling it has met, since
// folding, stemming and looking up a word cost a hundred times as much as
// finding it here. What it returns never depends on what it remembers.
type Vocabulary struct {
	lexicon *wordnet.Lexicon
	stop    StopList
	tagger  Tagger

	landmarks func() []wordnet.Synset

	spellings memo
	termIDs   map[string]int32
	terms     []string
	epoch     int

	// These are bounded by the size of WordNet, and are never dropped.
	readings  map[readingKey]*Reading
	compounds map[wordnet.Key]*entry

	keys    []packed // working space of Scan
	warmed  int      // keeps the loads of warm from being optimised away
	passage int      // counts calls of Units, to date the evidence in readings
}

type spelling struct {
	form       *Form
	letters    wordnet.Case
	possessive bool
}

// A Form is a folded token.
type Form struct {
	Text string
	Term int32 // its stem
	Stop bool

	function bool // in FunctionWords
	numeric  bool // begins with a digit
	code     bool // has a digit or an underscore
	foreign  bool // a function word of another language
	resolved bool // the fields below are set
	opens    bool // a compound may begin with it or with one of its lemmas
	class    wordClass
	key      wordnet.Key
	entry    *entry // nil if WordNet lacks it
	state    feature
}

// An entry is what WordNet has for a form, or for a compound.
type entry struct {
	readings  [wordnet.Adverb + 1]*Reading
	traits    traits
	singulars []wordnet.Key // of the noun lemmas that it is a plural of
}

// A Reading is a word in one part of speech, with the senses it may then have.
type Reading struct {
	Index int // dense, from 0
	POS   wordnet.POS
	// Senses are those of each lemma that the word may be a form of, as glasses
	// is of glass and of glasses. The first Main belong to the likeliest lemma.
	Senses []wordnet.Sense
	Main   int
	// Written is the word itself if it is one of several lemmas, as glasses is.
	Written string
	Tags    int // the sum of their tag counts

	key            wordnet.Key // of the likeliest lemma
	common, proper bool        // has a sense spelled without capitals; with capitals
	seenLower      int         // the last passage that had it in lower case
	seenName       int         // and as a name
}

// Lemma returns the likeliest lemma.
func (r *Reading) Lemma() string { return r.Senses[0].Lemma }

type readingKey struct {
	lemmas, written string
	pos             wordnet.POS
}

// NewVocabulary returns an empty vocabulary for one goroutine.
func NewVocabulary(lexicon *wordnet.Lexicon, stop StopList, tagger Tagger) *Vocabulary {
	return &Vocabulary{
		lexicon: lexicon, stop: stop, tagger: tagger,
		landmarks: sync.OnceValue(func() []wordnet.Synset { return findLandmarks(lexicon) }),
		spellings: newMemo(), termIDs: map[string]int32{},
		readings: map[readingKey]*Reading{}, compounds: map[wordnet.Key]*entry{},
	}
}

// Terms returns the stems met in this epoch, by number.
func (v *Vocabulary) Terms() []string { return v.terms }

// Epoch counts the times that Trim has forgotten the terms.
func (v *Vocabulary) Epoch() int { return v.epoch }

// Trim forgets all spellings and terms if there are too many.
func (v *Vocabulary) Trim() {
	if v.spellings.len() >= memoLimit {
		v.spellings, v.termIDs, v.terms = newMemo(), map[string]int32{}, nil
		v.epoch++
	}
}

// learn works out a spelling that is not in the memo.
func (v *Vocabulary) learn(raw string) spelling {
	raw = strings.Clone(raw) // or the memo would hold on to the whole document
	folded, possessive := token.Fold(raw)
	s := spelling{letters: wordnet.CaseOf(withoutPossessive(raw, possessive)), possessive: possessive}
	if known := v.spellings.get(pack(folded), folded); known.form != nil && known.form.Text == folded {
		s.form = known.form
	} else {
		s.form = &Form{
			Text: folded, Term: v.term(token.Stem(folded)), Stop: v.stop[folded],
			function: FunctionWords()[folded], numeric: folded[0]-'0' < 10,
			foreign: isForeign(folded), code: strings.ContainsAny(folded, "0123456789_"),
		}
	}
	if v.spellings.len() < memoLimit {
		v.spellings.put(raw, s)
	}
	return s
}

func withoutPossessive(raw string, possessive bool) string {
	if possessive {
		if i := strings.LastIndexAny(raw, "'’ʼ＇"); i > 0 {
			return raw[:i]
		}
	}
	return raw
}

func (v *Vocabulary) term(stem string) int32 {
	id, ok := v.termIDs[stem]
	if !ok {
		id = int32(len(v.terms))
		v.termIDs[stem] = id
		v.terms = append(v.terms, stem)
	}
	return id
}

// resolve looks f up in WordNet, which a search by text alone never needs.
func (v *Vocabulary) resolve(f *Form) {
	f.resolved, f.key, f.class = true, wordnet.KeyOf(f.Text), classOf(f.Text)
	f.opens = v.lexicon.MayContinue(f.key)
	f.entry = v.newEntry(f.Text, func(pos wordnet.POS) []string { return v.lexicon.BaseForms(f.Text, pos) })
	if f.entry != nil {
		f.entry.traits = traitsOf(f)
		for _, r := range f.entry.readings {
			f.opens = f.opens || r != nil && v.lexicon.MayContinue(r.key)
		}
	}
	if noun := f.reading(wordnet.Noun); noun != nil && !f.function {
		for _, sense := range noun.Senses {
			if sense.Rank == 1 && sense.Lemma != f.Text {
				f.entry.singulars = append(f.entry.singulars, wordnet.KeyOf(sense.Lemma))
			}
		}
	}
	f.state = stateOf(f)
}

func (v *Vocabulary) newEntry(word string, lemmas func(wordnet.POS) []string) *entry {
	var e *entry
	for pos := wordnet.Noun; pos <= wordnet.Adverb; pos++ {
		if found := lemmas(pos); len(found) > 0 {
			if e == nil {
				e = new(entry)
			}
			e.readings[pos] = v.reading(word, found, pos)
		}
	}
	return e
}

func (v *Vocabulary) reading(word string, lemmas []string, pos wordnet.POS) *Reading {
	key := readingKey{lemmas: strings.Join(lemmas, " "), pos: pos}
	if len(lemmas) > 1 && slices.Contains(lemmas, word) {
		key.written = word
	}
	if r, ok := v.readings[key]; ok {
		return r
	}
	r := &Reading{Index: len(v.readings), POS: pos, Senses: v.lexicon.Senses(lemmas[0], pos), key: wordnet.KeyOf(lemmas[0])}
	r.Main, r.Written = len(r.Senses), key.written
	for _, lemma := range lemmas[1:] {
		for _, sense := range v.lexicon.Senses(lemma, pos) {
			if !slices.ContainsFunc(r.Senses, func(s wordnet.Sense) bool { return s.Synset == sense.Synset }) {
				r.Senses = append(r.Senses, sense)
			}
		}
	}
	for _, sense := range r.Senses {
		r.Tags += sense.TagCount
		r.common = r.common || sense.Case == wordnet.Lower
		r.proper = r.proper || sense.Case != wordnet.Lower
	}
	v.readings[key] = r
	return r
}

// reading returns f's reading in a part of speech, or nil.
func (f *Form) reading(pos wordnet.POS) *Reading {
	if f.entry == nil {
		return nil
	}
	return f.entry.readings[pos]
}
