package words

import (
	"lexchain/semantic/internal/token"
	"lexchain/semantic/wordnet"
)

// A Unit is a word or compound of WordNet in a passage, in one part of speech.
type Unit struct {
	Reading       *Reading
	First, Length int32 // items
	// Share is the probability of this part of speech. It is 1 except for a
	// modifier, and in a query, where one word may make several units, the
	// likeliest first.
	Share float32
	Kind  Kind
	// Modifier marks a word inside the compound of the unit before it.
	Modifier bool
}

// A Kind says what a word's capitals reveal about its sense.
type Kind uint8

// The kinds of word.
const (
	Unknown  Kind = iota // its case says nothing
	Common               // in lower case by choice: china is porcelain
	Titled               // a common noun with a capital, which may have a sense that is spelled so: the Church
	Doubtful             // a name, unless its context bears out a common sense: the Beagle, but not my Corolla
	Name                 // only a sense spelled with capitals will do
)

// Allows reports whether a word of this kind may have the sense.
func (k Kind) Allows(s *wordnet.Sense) bool { return k != Name || s.Case != wordnet.Lower }

// leastShare is the least likely part of speech that a keyword of a query keeps.
const leastShare = 0.15

// Units appends the content words of a tagged passage to dst, compounds first.
func (v *Vocabulary) Units(dst []Unit, items []Item) []Unit {
	v.noteCases(items)
	for i := 0; i < len(items); {
		it := &items[i]
		unit := Unit{First: int32(i), Length: 1, Share: 1}
		if m := v.compoundAt(items[i:]); m.reading != nil {
			unit.Length = int32(m.length)
			// "Of course" and "in order" say nothing of the subject.
			if m.reading.POS == wordnet.Noun || !it.Form.function || items[i+1].Gap == token.Hyphen {
				unit.Reading = m.reading
			}
		} else if it.Form.entry != nil {
			unit.Reading, unit.Kind = v.single(items, i)
		}
		if unit.Reading != nil {
			dst = v.appendModifiers(append(dst, unit), unit, items)
		}
		i += int(unit.Length)
	}
	return dst
}

// modifierShare is what a modifier counts for, beside a word that stands alone.
const modifierShare = 0.5

// appendModifiers appends the words of a compound but the last, unless it is a
// name: lung cancer concerns lungs. Where the last word keeps its meaning the
// compound's hypernyms stand for it, and where it does not, as in "hot dog", it
// would mislead.
func (v *Vocabulary) appendModifiers(dst []Unit, compound Unit, items []Item) []Unit {
	last := int(compound.First + compound.Length - 1)
	if compound.Length == 1 || !compound.Reading.common {
		return dst
	}
	for i := int(compound.First); i < last; i++ {
		if items[i].Form.entry == nil {
			continue
		}
		if r, kind := v.single(items, i); r != nil {
			dst = append(dst, Unit{Reading: r, First: int32(i), Length: 1, Share: modifierShare, Kind: kind, Modifier: true})
		}
	}
	return dst
}

// QueryUnits is Tag and Units for a query. Case counts for little there, and
// each word of a query that is no sentence keeps its likely parts of speech.
func (v *Vocabulary) QueryUnits(dst []Unit, items []Item) []Unit {
	for i := range items {
		items[i].telling = items[i].telling && items[i].letters == wordnet.Upper
	}
	v.Tag(items)
	if len(items) >= keywordTokens && !areKeywords(items) {
		return v.Units(dst, items)
	}
	shares := make([]Scores, len(items))
	sentence := !areKeywords(items)
	for i := range items {
		it := &items[i]
		if f := it.Form; f.entry == nil || f.function || f.numeric || sentence && it.Tag == 0 {
			continue
		}
		if shares[i] = it.Form.keywordScores(); sentence {
			// The tagger has the larger half of the say.
			for pos := range shares[i] {
				shares[i][pos] *= 0.45
			}
			shares[i][it.Tag] += 0.55
		}
		it.Tag = shares[i].Best()
	}
	for _, unit := range v.Units(nil, items) {
		it, share := &items[unit.First], &shares[unit.First]
		if unit.Length > 1 || unit.Modifier || unit.Reading.POS != it.Tag {
			dst = append(dst, unit)
			continue
		}
		unit.Share = share[it.Tag]
		dst = append(dst, unit)
		for pos, r := range it.Form.entry.readings {
			if r != unit.Reading && r != nil && share[pos] >= leastShare {
				dst = append(dst, Unit{Reading: r, First: unit.First, Length: 1, Share: share[pos]})
			}
		}
	}
	return dst
}

// AnyNouns is Units as Ruas & Grosky have it: each single word that is no stop
// word is a noun if WordNet has such a noun. It needs no tags. Other words take
// their most frequent part of speech.
func AnyNouns(dst []Unit, items []Item) []Unit {
	for i := range items {
		f := items[i].Form
		if f.Stop || f.entry == nil {
			continue
		}
		r := f.reading(wordnet.Noun)
		if r == nil {
			r = f.reading(f.entry.traits.likeliest)
		}
		dst = append(dst, Unit{Reading: r, First: int32(i), Length: 1, Share: 1})
	}
	return dst
}
