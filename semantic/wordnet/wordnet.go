// Package wordnet holds WordNet: synsets and their relations, lemmas and their
// senses, morphology, information content and six measures of similarity.
//
// [Builtin] is WordNet 3.0, embedded in the program and ready at no cost.
// [Compile] and [Load] do the same for any other dict folder. A [Lexicon]
// never changes, so goroutines may share it.
package wordnet

import (
	_ "embed" // for the built-in image
	"fmt"
	"sort"
	"strconv"
	"strings"
	"sync"
)

//go:generate go run ./internal/gen wordnet-3.0.img

//go:embed wordnet-3.0.img
var builtinImage string

var builtin = sync.OnceValue(func() *Lexicon {
	l := new(Lexicon)
	if err := l.split(builtinImage); err != nil {
		panic(fmt.Sprintf("built-in WordNet: %v; run go generate", err))
	}
	return l
})

// Builtin returns the embedded WordNet 3.0.
func Builtin() *Lexicon { return builtin() }

// A Lexicon is a compiled WordNet. Its methods that take a [Synset] need one
// of its own, and not [None].
type Lexicon struct{ image }

// A Synset is a set of synonyms: one meaning. Synsets are numbered from 0 in
// order of [Lexicon.ID], so the nouns come first.
type Synset int32

// None stands for no synset.
const None Synset = -1

// A POS is a part of speech.
type POS uint8

// WordNet's parts of speech. Adjective includes the satellites.
const (
	Noun POS = iota + 1
	Verb
	Adjective
	Adverb
)

// String returns n, v, a or r.
func (p POS) String() string {
	if p < Noun || p > Adverb {
		return "?"
	}
	return "nvar"[p-1 : p]
}

func parsePOS(letter string) (POS, bool) {
	switch letter {
	case "n":
		return Noun, true
	case "v":
		return Verb, true
	case "a", "s":
		return Adjective, true
	case "r":
		return Adverb, true
	}
	return 0, false
}

// Version names the WordNet that was compiled, such as "3.0".
func (l *Lexicon) Version() string { return l.version }

// Licence returns the notice that must go with every copy of the data.
func (l *Lexicon) Licence() string { return l.licence }

// Len returns the number of synsets.
func (l *Lexicon) Len() int { return l.ids.len() }

// Nouns returns the number of noun synsets. A synset below it is a noun.
func (l *Lexicon) Nouns() int { return int(l.counts.at(countNouns)) }

// ID returns the part of speech × 10⁸ + the offset in WordNet's data file.
func (l *Lexicon) ID(s Synset) int64 { return int64(l.ids.at(int(s))) }

// ByID is the inverse of [Lexicon.ID].
func (l *Lexicon) ByID(id int64) (Synset, bool) {
	i := sort.Search(l.Len(), func(i int) bool { return l.ID(Synset(i)) >= id })
	if i == l.Len() || l.ID(Synset(i)) != id {
		return None, false
	}
	return Synset(i), true
}

// POS returns the part of speech of s.
func (l *Lexicon) POS(s Synset) POS { return POS(l.ID(s) / idsPerPOS) }

// Name returns NLTK's name for s, such as dog.n.01: its first lemma, its part
// of speech (s for a satellite adjective) and its rank among that lemma's senses.
func (l *Lexicon) Name(s Synset) string {
	first := l.firstSense(s)
	return synsetName(first.Lemma, l.POS(s), l.shape(s)&shapeSatellite != 0, first.Rank)
}

func synsetName(lemma string, pos POS, satellite bool, rank int) string {
	letter, zero := pos.String(), ""
	if satellite {
		letter = "s"
	}
	if rank < 10 {
		zero = "0"
	}
	return lemma + "." + letter + "." + zero + strconv.Itoa(rank)
}

// ByName finds a synset by its name, or by that of any of its senses:
// domestic_dog.n.01 is dog.n.01 too. Case does not matter.
func (l *Lexicon) ByName(name string) (Synset, bool) {
	rest, number := cutLastDot(strings.ToLower(name))
	lemma, letter := cutLastDot(rest)
	pos, known := parsePOS(letter)
	rank, err := strconv.ParseUint(number, 10, 16)
	if !known || err != nil {
		return None, false
	}
	senses := l.Senses(lemma, pos)
	if rank < 1 || int(rank) > len(senses) {
		return None, false
	}
	return senses[rank-1].Synset, true
}

func cutLastDot(s string) (before, after string) {
	i := strings.LastIndexByte(s, '.')
	return s[:max(i, 0)], s[i+1:]
}

// Lemmas returns the synonyms of s as WordNet spells them, with capitals and
// with underscores for spaces.
func (l *Lexicon) Lemmas(s Synset) []string {
	from, to := l.memberStarts.span(int(s))
	lemmas := make([]string, to-from)
	for i := range lemmas {
		lemmas[i] = l.str(int(l.members.at(from + i)))
	}
	return lemmas
}

// Lexname returns the broad category of s, such as noun.animal.
func (l *Lexicon) Lexname(s Synset) string { return lexnames[l.shape(s).lexfile()] }

// Depth counts the steps from s to its root along first hypernyms. The depth
// of entity is 0.
func (l *Lexicon) Depth(s Synset) int { return l.shape(s).depth() }

// IsInstance reports whether s is one particular thing, as Paris is.
func (l *Lexicon) IsInstance(s Synset) bool { return l.shape(s)&shapeInstance != 0 }

func (l *Lexicon) shape(s Synset) shape { return shape(l.shapes.at(int(s))) }

func (l *Lexicon) str(i int) string {
	from, to := l.textStarts.span(i)
	return l.text[from:to]
}

// lexnames are the lexicographer files by number. Every release since 1.6 has
// the same, and not every distribution includes the list.
var lexnames = [...]string{
	"adj.all", "adj.pert", "adv.all", "noun.Tops", "noun.act", "noun.animal", "noun.artifact",
	"noun.attribute", "noun.body", "noun.cognition", "noun.communication", "noun.event",
	"noun.feeling", "noun.food", "noun.group", "noun.location", "noun.motive", "noun.object",
	"noun.person", "noun.phenomenon", "noun.plant", "noun.possession", "noun.process",
	"noun.quantity", "noun.relation", "noun.shape", "noun.state", "noun.substance", "noun.time",
	"verb.body", "verb.change", "verb.cognition", "verb.communication", "verb.competition",
	"verb.consumption", "verb.contact", "verb.creation", "verb.emotion", "verb.motion",
	"verb.perception", "verb.possession", "verb.social", "verb.stative", "verb.weather", "adj.ppl",
}
