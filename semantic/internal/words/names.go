package words

import (
	"slices"
	"strings"

	"lexchain/semantic/internal/token"
	"lexchain/semantic/wordnet"
)

const (
	// So many tags make a noun familiar enough to keep its meaning inside a
	// name: the Senate Committee is a committee, but a Corolla no flower.
	familiarTags = 2
	// A longer word in capitals is taken for emphasis.
	longestAcronym = 4
)

// noteCases records which nouns the passage has in lower case and which with a
// telling capital, as evidence for the places where case says nothing.
func (v *Vocabulary) noteCases(items []Item) {
	v.passage++
	for i := range items {
		it := &items[i]
		if noun := it.Form.reading(wordnet.Noun); noun != nil && it.telling {
			switch it.letters {
			case wordnet.Lower:
				noun.seenLower = v.passage
			case wordnet.Capitalised:
				noun.seenName = v.passage
			}
		}
	}
}

// single returns the reading of a word that is in WordNet and in no compound,
// or nil if it is a function word, a symbol or a name that WordNet lacks.
func (v *Vocabulary) single(items []Item, i int) (*Reading, Kind) {
	it := &items[i]
	f, noun := it.Form, it.Form.reading(wordnet.Noun)
	if isAcronym(items, i, noun) {
		return noun, Name
	}
	if f.Stop || it.Tag == 0 || len(f.Text) == 1 || it.letters != wordnet.Lower && isTitle(f.Text) {
		return nil, Unknown
	}
	r := f.reading(it.Tag)
	if it.letters != wordnet.Lower && (followsTitle(items, i) || it.telling && it.Tag == wordnet.Verb && v.followsName(items, i)) {
		r = noun // Mr Brown and Jane Cook are neither adjective nor verb
	}
	if r == nil || r.POS != wordnet.Noun {
		return r, Unknown
	}
	kind := v.kindOf(items, i, noun)
	if !v.hasSense(items, i, noun, kind) {
		return nil, Unknown
	}
	return noun, kind
}

// isAcronym reports whether items[i] is in capitals as one of its noun senses
// is: AIDS, the US and the WHO, though not an emphatic OR.
func isAcronym(items []Item, i int, noun *Reading) bool {
	it := &items[i]
	if noun == nil || !it.telling || it.letters != wordnet.Upper || !noun.hasCase(wordnet.Upper) {
		return false
	}
	f := it.Form
	return !f.Stop && !f.function || f.Text == "us" || it.Gap.Joins() && items[i-1].Form.Text == "the"
}

// hasSense reports whether any sense of the noun at items[i] may be meant.
func (v *Vocabulary) hasSense(items []Item, i int, noun *Reading, kind Kind) bool {
	switch {
	case kind == Name && !noun.proper:
		return false
	case kind >= Doubtful && (opensName(items, i) || v.followsName(items, i)) && v.namesPerson(noun):
		return false // WordNet would have the full name of its own Paul, and this is Alice Paul
	case len(items[i].Form.Text) == 2 && len(items) > 1:
		// Most nouns of two letters are symbols, and most uses of them something else.
		return kind < Doubtful && (noun.Tags > 0 || followsArticle(items, i))
	}
	return true
}

// followsArticle reports whether items[i] comes right after an article, as in "an ax".
func followsArticle(items []Item, i int) bool {
	return items[i].Gap.Joins() && items[i-1].Form.class == article
}

// kindOf judges the case of the noun at items[i].
func (v *Vocabulary) kindOf(items []Item, i int, noun *Reading) Kind {
	it := &items[i]
	switch {
	case it.letters == wordnet.Lower && it.telling:
		return Common
	case it.letters == wordnet.Lower:
		return Unknown
	case !noun.common, followsTitle(items, i):
		return Name
	}
	lower, afterName := noun.seenLower == v.passage, v.followsName(items, i)
	switch {
	case it.letters == wordnet.Upper && it.telling:
		// This is emphasis, unless it is short enough for an acronym.
		if len(it.Form.Text) <= longestAcronym && !lower && noun.Tags < familiarTags && len(items) > 1 {
			return Doubtful
		}
		return Unknown
	case !it.telling && lower:
		return Common
	case !it.telling && noun.seenName != v.passage:
		return v.kindByCompany(items, i, noun)
	case afterName && v.namesPlaceOrBody(noun):
		return Titled
	case afterName && noun.Tags < familiarTags:
		return Name
	case !afterName && (lower || v.keepsMeaning(noun)):
		return Titled
	}
	return Doubtful
}

// kindByCompany judges a noun at the start of a sentence or in a headline,
// where only the words beside it can make it a name.
func (v *Vocabulary) kindByCompany(items []Item, i int, noun *Reading) Kind {
	switch {
	case noun.Tags == 0 && v.followsName(items, i):
		return Name
	case opensName(items, i) && !v.keepsMeaning(noun):
		return Doubtful
	}
	return Unknown
}

// followsTitle reports whether items[i] comes right after Mr or the like.
func followsTitle(items []Item, i int) bool {
	return items[i].Gap.Joins() && items[i-1].letters != wordnet.Lower && isTitle(items[i-1].Form.Text)
}

// followsName reports whether items[i] comes right after a word that can only
// be a name or that, like John, has a telling capital and is seldom anything else.
func (v *Vocabulary) followsName(items []Item, i int) bool {
	if !items[i].Gap.Joins() || items[i].Gap == token.Line && !items[i].telling {
		return false
	}
	previous := &items[i-1]
	if previous.letters == wordnet.Lower || previous.possessive {
		return false
	}
	noun := previous.Form.reading(wordnet.Noun)
	return previous.Form.nameLike() ||
		previous.telling && previous.Tag == wordnet.Noun && noun.proper && previous.Form.reading(wordnet.Adjective) == nil &&
			!v.keepsMeaning(noun)
}

// opensName reports whether items[i] comes right before a word with a telling
// capital that can only be a name or an initial, as Bill does in "Bill Smithers left".
func opensName(items []Item, i int) bool {
	if i+1 == len(items) {
		return false
	}
	next := &items[i+1]
	return next.Gap.Joins() && next.telling && next.letters == wordnet.Capitalised &&
		(next.Form.nameLike() || len(next.Form.Text) == 1 && next.Form.Text != "i")
}

// namesPerson reports whether the first sense of a noun with capitals is one person.
func (v *Vocabulary) namesPerson(noun *Reading) bool {
	for i := range noun.Senses {
		if sense := &noun.Senses[i]; sense.Case != wordnet.Lower {
			return v.lexicon.IsInstance(sense.Synset) && v.lexicon.Lexname(sense.Synset) == "noun.person"
		}
	}
	return false
}

// nameLike reports whether WordNet lacks f, or has it only as a proper noun.
func (f *Form) nameLike() bool {
	if f.entry == nil {
		return !f.function && !f.numeric && len(f.Text) > 2 && !strings.Contains(f.Text, "'")
	}
	for _, r := range f.entry.readings {
		if r != nil && (r.POS != wordnet.Noun || r.common) {
			return false
		}
	}
	return !f.function
}

func (r *Reading) hasCase(c wordnet.Case) bool {
	for i := range r.Senses {
		if r.Senses[i].Case == c {
			return true
		}
	}
	return false
}

// category returns the lexicographer file of a familiar noun's first common sense.
func (v *Vocabulary) category(noun *Reading) string {
	for i := range noun.Senses {
		if sense := &noun.Senses[i]; sense.Case == wordnet.Lower && sense.TagCount >= familiarTags {
			return v.lexicon.Lexname(sense.Synset)
		}
	}
	return ""
}

// namesPlaceOrBody reports whether a noun is of the kind that ends a name and
// says what it names: Fulton County, Harvard University, the Ritz Hotel.
func (v *Vocabulary) namesPlaceOrBody(noun *Reading) bool {
	category := v.category(noun)
	return category == "noun.group" || category == "noun.location" || v.isLandmark(noun)
}

// isLandmark reports whether a familiar noun is a kind of building, facility or
// body of water.
func (v *Vocabulary) isLandmark(noun *Reading) bool {
	first := &noun.Senses[0]
	if first.TagCount < familiarTags {
		return false
	}
	for s := first.Synset; s != wordnet.None; s = v.lexicon.Hypernym(s) {
		if slices.Contains(v.landmarks(), s) {
			return true
		}
	}
	return false
}

func findLandmarks(lexicon *wordnet.Lexicon) []wordnet.Synset {
	var synsets []wordnet.Synset
	for _, name := range []string{"building.n.01", "facility.n.01", "body_of_water.n.01"} {
		if s, ok := lexicon.ByName(name); ok {
			synsets = append(synsets, s)
		}
	}
	return synsets
}

// keepsMeaning reports whether a noun is likely to mean the same with a capital.
// People, brands and teams are named after things that one can see (Apple,
// Windows, the Bears), while institutions, offices and documents are named by
// what they are.
func (v *Vocabulary) keepsMeaning(noun *Reading) bool {
	switch v.category(noun) {
	case "", "noun.animal", "noun.artifact", "noun.body", "noun.food", "noun.object", "noun.plant",
		"noun.shape", "noun.substance":
		return v.isLandmark(noun)
	}
	return true
}
