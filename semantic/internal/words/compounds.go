package words

import (
	"cmp"
	"slices"
	"strings"

	"lexchain/semantic/internal/token"
	"lexchain/semantic/wordnet"
)

// idiomTags is how many tags a phrase that begins or ends with a function word
// needs to be believed. "For example" is nearly always the idiom; "on the table"
// and "the city" are nearly always just their words.
const idiomTags = 4

// A match is a compound that begins at a known item.
type match struct {
	reading *Reading
	length  int
}

// compoundAt returns the longest compound at the start of items that their
// tags allow, or no reading. A noun may be inflected in its last word or, as in
// "points of view" and "attorneys general", its first; a verb in its first.
func (v *Vocabulary) compoundAt(items []Item) match {
	if len(items) < 2 || !items[1].Gap.Joins() {
		return match{}
	}
	first := &items[0]
	parted := items[1].Gap == token.Hyphen || first.Form.Text == "per"
	if !first.Form.opens && !first.possessive && !parted {
		return match{}
	}
	best := v.extend(items, first.innerKey(), 0)
	if first.Tag == wordnet.Verb || first.Tag == wordnet.Noun && (items[1].Form.function || items[1].Tag == wordnet.Adjective) {
		if base := first.Form.reading(first.Tag).key; base != first.Form.key {
			if m := v.extend(items, base, first.Tag); m.length > best.length {
				best = m
			}
		}
	}
	if best.reading == nil && parted {
		return v.solid(items[:2])
	}
	return best
}

// shortestSolid keeps short pairs such as "re-do" and "to-do" from being
// matched by accident.
const shortestSolid = 6

// solid matches two words that WordNet writes as one: co-operation,
// church-goers, per cent.
func (v *Vocabulary) solid(pair []Item) match {
	first, last := pair[0].Form, pair[1].Form
	if len(first.Text)+len(last.Text) < shortestSolid || first.numeric {
		return match{}
	}
	r := v.compound(wordnet.KeyOf(first.Text+last.Text)).choose(pair, 0)
	if r == nil && strings.HasSuffix(last.Text, "s") {
		r = v.compound(wordnet.KeyOf(first.Text+last.Text[:len(last.Text)-1])).choose(pair, wordnet.Noun)
	}
	if r == nil {
		return match{}
	}
	return match{r, len(pair)}
}

// innerKey is the key of an item inside a compound, as in "Adam's apple".
func (it *Item) innerKey() wordnet.Key {
	if it.possessive {
		return wordnet.KeyOf(it.Form.Text + "'s")
	}
	return it.Form.key
}

// extend returns the longest compound whose first word has the key. If only is
// not 0, it must be of that part of speech.
func (v *Vocabulary) extend(items []Item, key wordnet.Key, only wordnet.POS) match {
	var best match
	for n := 2; n <= len(items) && items[n-1].Gap.Joins() && v.lexicon.MayContinue(key); n++ {
		last := &items[n-1]
		r := v.compound(key.Then(last.Form.key)).choose(items[:n], only)
		if e := last.Form.entry; r == nil && only == 0 && e != nil {
			for _, singular := range e.singulars {
				r = cmp.Or(r, v.compound(key.Then(singular)).choose(items[:n], wordnet.Noun))
			}
		}
		if r != nil {
			best = match{r, n}
		}
		key = key.Then(last.innerKey())
	}
	return best
}

// compound returns the entry for a sequence of words, or nil.
func (v *Vocabulary) compound(key wordnet.Key) *entry {
	var buffer [4]string
	spellings := v.lexicon.Spellings(buffer[:0], key)
	if len(spellings) == 0 {
		return nil
	}
	e, ok := v.compounds[key]
	if !ok {
		e = v.newEntry("", func(pos wordnet.POS) []string {
			var lemmas []string
			for _, spelling := range spellings {
				for _, lemma := range v.lexicon.BaseForms(spelling, pos) {
					if !slices.Contains(lemmas, lemma) {
						lemmas = append(lemmas, lemma)
					}
				}
			}
			return lemmas
		})
		v.compounds[key] = e
	}
	return e
}

// choose returns the most frequent reading of a compound that fits its words, or nil.
func (e *entry) choose(words []Item, only wordnet.POS) *Reading {
	if e == nil {
		return nil
	}
	var best *Reading
	for _, r := range e.readings {
		if r != nil && (only == 0 || r.POS == only) && fits(r, words) && (best == nil || r.Tags > best.Tags) {
			best = r
		}
	}
	return best
}

// fits reports whether words, as they are written and tagged, may be the compound r.
func fits(r *Reading, words []Item) bool {
	first, last := &words[0], &words[len(words)-1]
	hyphenated := words[1].Gap == token.Hyphen
	edged := first.Form.function || last.Form.function
	switch {
	case r.POS == wordnet.Verb:
		// Most verbs with a preposition are idioms only now and then: "live in Paris".
		return first.Tag == wordnet.Verb && (!edged || r.Tags > 0 || hyphenated)
	case hyphenated:
		return true
	case r.POS == wordnet.Noun:
		return fitsNoun(r, words)
	case edged: // but "this kind of dog" has a noun
		return r.Tags >= idiomTags && first.Tag != wordnet.Noun
	}
	// "For the first time" has no first-time.
	return last.Tag != wordnet.Noun || !strings.Contains(r.Lemma(), "-")
}

func fitsNoun(r *Reading, words []Item) bool {
	first, last := &words[0], &words[len(words)-1]
	capital := func(it *Item) bool { return it.telling && it.letters != wordnet.Lower && it.Form.Text != "i" }
	switch {
	case last.Form.function: // vitamin A, human being
		return capital(last) || r.Tags >= idiomTags
	case first.Form.function: // The Hague, but not "the city"
		return capital(first) || !r.common && (last.Form.entry == nil || len(words) > 2 && capital(last))
	case strings.Contains(r.Lemma(), "-and-"): // without its hyphens, boys-and-girls is no herb
		return r.Tags > 0
	case !r.common: // a white house is not the White House
		plain := func(it *Item) bool {
			return it.telling && it.letters == wordnet.Lower && !it.Form.nameLike() && len(it.Form.Text) > 1
		}
		return !plain(first) || !plain(last)
	}
	// "The fire alarms us" and "they drive trains" have none.
	verbLast := last.Tag == wordnet.Verb && last.Form.entry.traits.inflection != gerund
	verbFirst := first.Tag == wordnet.Verb && first.Form.entry.traits.inflection < gerund
	return !verbLast && (!verbFirst || r.Tags > 0)
}
