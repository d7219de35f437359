package words

import (
	"math"
	"strings"

	"lexchain/semantic/internal/token"
	"lexchain/semantic/wordnet"
)

// A feature is a hash of some facts about a word and its neighbours.
type feature uint64

// golden is 2⁶⁴ ÷ the golden ratio: multiplying by it mixes bits upwards.
const golden = 0x9e3779b97f4a7c15

func (f feature) and(g feature) feature { return (f^f>>31)*golden + g }

func (f feature) row() uint32 { return uint32(f.and(0) >> (64 - taggerBits)) }

// traits are what the tagger knows of a form out of context.
type traits struct {
	prior      Scores
	likeliest  wordnet.POS
	ambiguous  bool
	inflection feature
	class      feature // its parts of speech, the likeliest of them, and how sure that is
	suffix     feature
}

// The inflections, after 0 for none.
const (
	plural feature = iota + 1 // or the third person
	gerund
	past
	otherInflection
)

func traitsOf(f *Form) traits {
	t := traits{suffix: feature(wordnet.KeyOf(f.Text[max(0, len(f.Text)-3):]))}
	var possible, inflected feature
	var total, most float64
	for pos := wordnet.Noun; pos <= wordnet.Adverb; pos++ {
		r := f.reading(pos)
		if t.prior[pos] = impossible; r == nil {
			continue
		}
		t.ambiguous = possible != 0
		possible |= 1 << pos
		if r.Lemma() != f.Text {
			inflected |= 1 << pos
		}
		count := r.weight()
		t.prior[pos] = float32(countWeight * math.Log(count))
		if total += count; count > most {
			most, t.likeliest = count, pos
		}
	}
	if t.prior[0] = impossible; len(f.Text) <= shortWord || f.class != openClass || t.ambiguous && len(f.Text) <= longestFunctionWord {
		t.prior[0], t.ambiguous = 0, true
	}
	switch {
	case inflected == 0:
	case strings.HasSuffix(f.Text, "s"):
		t.inflection = plural
	case strings.HasSuffix(f.Text, "ing"):
		t.inflection = gerund
	case inflected&(1<<wordnet.Verb) != 0:
		t.inflection = past
	default:
		t.inflection = otherInflection
	}
	t.class = possible.and(t.inflection).and(feature(t.likeliest))
	if most > 0.9*total {
		t.class = t.class.and(1)
	}
	return t
}

// weight is a reading's tag count, smoothed by its number of senses.
func (r *Reading) weight() float64 {
	return float64(r.Tags) + untaggedCount*math.Sqrt(float64(len(r.Senses)))
}

// stateOf sums up a form as a neighbour that is not yet tagged.
func stateOf(f *Form) feature {
	switch {
	case f.class != openClass:
		return feature(f.class) + 32
	case f.function:
		return feature(f.key)
	case f.numeric:
		return 1
	case f.entry == nil:
		return 2
	}
	return f.entry.traits.class
}

// tagged sums up an item as a neighbour that has its tag.
func (it *Item) tagged() feature {
	switch f := it.Form; {
	case it.possessive && !f.function:
		return 3
	case it.possessive:
		return feature(f.key).and(3)
	case it.Tag != 0:
		return f.entry.traits.inflection.and(feature(it.Tag) + 16)
	case f.class != openClass, f.entry == nil && (f.numeric || len(f.Text) > longestFunctionWord || it.letters != wordnet.Lower):
		return f.state
	default:
		return feature(f.key)
	}
}

// A neighbour is the word beside another, or the punctuation between them.
type neighbour struct{ word, state feature }

func punctuation(gap token.Gap) neighbour { return neighbour{feature(gap) + 8, feature(gap) + 8} }

// before returns the two neighbours to the left of items[i], nearest first.
func before(items []Item, i int) (near, far neighbour) {
	step := func(i int) neighbour {
		if gap := items[i].Gap; !gap.Joins() {
			return punctuation(gap)
		}
		return neighbour{feature(items[i-1].Form.key), items[i-1].tagged()}
	}
	switch gap := items[i].Gap; {
	case gap.Joins():
		far = step(i - 1)
	case gap != token.Sentence:
		far.state = items[i-1].tagged()
	}
	return step(i), far
}

// after returns the two neighbours to the right of items[i], nearest first.
func after(items []Item, i int) (near, far neighbour) {
	step := func(i int) neighbour {
		if i == len(items) {
			return punctuation(token.Sentence)
		}
		if gap := items[i].Gap; !gap.Joins() {
			return punctuation(gap)
		}
		return neighbour{feature(items[i].Form.key), items[i].Form.state}
	}
	if i+1 < len(items) && items[i+1].Gap.Joins() {
		far = step(i + 2)
	}
	return step(i + 1), far
}

// clauseReach is how many words verbBefore looks back.
const clauseReach = 8

// verbBefore tells whether the clause of items[i] has had its verb (1), has
// not (2), or is too long to say (0).
func verbBefore(items []Item, i int) feature {
	for j := i; j > i-clauseReach; j-- {
		if !items[j].Gap.Joins() {
			return 2
		}
		switch previous := &items[j-1]; {
		case previous.Tag == wordnet.Verb, previous.Form.class == copula, previous.Form.class == auxiliary:
			return 1
		case previous.Form.class == conjunction:
			return 2
		}
	}
	return 0
}

// Features are the rows of weights that bear on one word.
type Features [19]uint32

// ContextFeatures is how many of the Features come before those that tell which
// word it is or what it usually is.
const ContextFeatures = 13

// TagFeatures returns the features and the prior scores of items[i], given the
// tags before it. It is false for a word that needs no decision.
func TagFeatures(items []Item, i int, rows *Features) (Scores, bool) {
	it := &items[i]
	if it.Form.entry == nil || it.Form.function || it.Form.numeric {
		return Scores{}, false
	}
	t := &it.Form.entry.traits
	if !t.ambiguous {
		return t.prior, false
	}
	left, farLeft := before(items, i)
	right, farRight := after(items, i)
	word := feature(it.Form.key)
	for n, f := range [len(rows)]feature{
		it.look(items[i+1:]).and(t.inflection),
		left.word,
		left.word.and(t.inflection),
		right.word.and(t.inflection),
		left.state,
		right.state,
		left.state.and(t.inflection),
		right.state.and(t.inflection),
		left.state.and(farLeft.state).and(t.inflection),
		left.state.and(right.state).and(t.inflection),
		right.state.and(farRight.state),
		verbBefore(items, i).and(t.inflection).and(right.state),
		t.suffix,

		t.class,
		t.class.and(left.state),
		word,
		word.and(it.look(nil)),
		word.and(left.state),
		word.and(right.state),
	} {
		rows[n] = f.and(feature(n)).row()
	}
	return t.prior, true
}

// look sums up an item's case, possessive and hyphens, given the items after it.
func (it *Item) look(rest []Item) feature {
	var look feature
	if it.telling {
		look = feature(it.letters)
	}
	if it.possessive {
		look |= 4
	}
	if it.Gap == token.Hyphen {
		look |= 8
	}
	if len(rest) > 0 && rest[0].Gap == token.Hyphen {
		look |= 16
	}
	return look
}
