package words

import (
	"strings"

	"lexchain/semantic/internal/token"
	"lexchain/semantic/wordnet"
)

// familiarTags is how many tags make a noun familiar enough to keep its meaning
// inside a name: the Senate Committee is a committee, but a Corolla no flower.
const familiarTags = 2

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
	if noun != nil && it.telling && it.letters == wordnet.Upper && noun.hasCase(wordnet.Upper) {
		// AIDS; the US and the WHO, though not an emphatic OR.
		if !f.Stop && !f.function || f.Text == "us" || it.Gap.Joins() && items[i-1].Form.Text == "the" {
			return noun, Name
		}
	}
	if f.Stop || it.Tag == 0 || len(f.Text) == 1 || it.letters != wordnet.Lower && isTitle(f.Text) {
		return nil, Unknown
	}
	r := f.reading(it.Tag)
	if it.letters != wordnet.Lower && followsName(items, i) && (it.telling && it.Tag != wordnet.Adjective || isTitle(items[i-1].Form.Text)) {
		r = noun // Mr Brown and Jane Cook are neither adjective nor verb
	}
	if r == nil || r.POS != wordnet.Noun {
		return r, Unknown
	}
	kind := v.kindOf(items, i, noun)
	// Most nouns of two letters are symbols, and most uses of them something else.
	obscure := len(f.Text) == 2 && noun.Tags == 0 && kind != Name && !(noun.common && it.letters == wordnet.Lower && followsArticle(items, i))
	if obscure || kind == Name && (!noun.proper || len(f.Text) == 2) {
		return nil, Unknown
	}
	return noun, kind
}

// followsArticle reports whether items[i] comes right after an article, as in "an ax".
func followsArticle(items []Item, i int) bool {
	if !items[i].Gap.Joins() {
		return false
	}
	previous := items[i-1].Form.Text
	return previous == "a" || previous == "an" || previous == "the"
}

// kindOf judges the case of the noun at items[i].
func (v *Vocabulary) kindOf(items []Item, i int, noun *Reading) Kind {
	it := &items[i]
	if it.letters == wordnet.Lower {
		if it.telling {
			return Common
		}
		return Unknown
	}
	afterName := followsName(items, i)
	lower := noun.seenLower == v.passage
	switch {
	case afterName && isTitle(items[i-1].Form.Text):
		return Name
	case it.letters == wordnet.Upper && it.telling: // emphasis, unless it is short enough for an acronym
		if len(it.Form.Text) <= 4 && !lower && noun.Tags < familiarTags {
			return Name
		}
		return Unknown
	case !it.telling && (lower || noun.seenName != v.passage):
		// At the start of a sentence or in a headline, only its company makes it a name.
		if afterName && !lower && noun.Tags == 0 || opensName(items, i) && !v.keepsMeaning(noun) {
			return Name
		}
		if lower {
			return Common
		}
		return Unknown
	case afterName:
		if v.namesPlaceOrBody(noun) {
			return Titled
		}
		return Name
	case lower || v.keepsMeaning(noun):
		return Titled
	}
	return Name
}

// followsName reports whether items[i] comes right after a title or a word that
// can only be a name.
func followsName(items []Item, i int) bool {
	if !items[i].Gap.Joins() || items[i].Gap == token.Line && !items[i].telling {
		return false
	}
	previous := &items[i-1]
	return previous.letters != wordnet.Lower && !previous.possessive &&
		(isTitle(previous.Form.Text) || previous.Form.nameLike())
}

// opensName reports whether items[i] comes right before a word with a telling
// capital that can only be a name, as Bill does in "Bill Smithers left".
func opensName(items []Item, i int) bool {
	if i+1 == len(items) {
		return false
	}
	next := &items[i+1]
	return next.Gap.Joins() && next.telling && next.letters == wordnet.Capitalised && next.Form.nameLike()
}

// nameLike reports whether WordNet lacks f, or has it only as a proper noun.
func (f *Form) nameLike() bool {
	if f.entry == nil {
		return !f.function && !f.numeric() && len(f.Text) > 2 && !strings.Contains(f.Text, "'")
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
// says what it names: Fulton County, Harvard University.
func (v *Vocabulary) namesPlaceOrBody(noun *Reading) bool {
	category := v.category(noun)
	return category == "noun.group" || category == "noun.location"
}

// keepsMeaning reports whether a noun is likely to mean the same with a capital.
// People, brands and teams are named after things that one can see (Apple,
// Windows, the Bears), while institutions, offices and documents are named by
// what they are.
func (v *Vocabulary) keepsMeaning(noun *Reading) bool {
	switch v.category(noun) {
	case "", "noun.animal", "noun.artifact", "noun.body", "noun.food", "noun.object", "noun.plant",
		"noun.shape", "noun.substance":
		return false
	}
	return true
}
