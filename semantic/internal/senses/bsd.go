package senses

import (
	"math"

	"lexchain/semantic/internal/words"
	"lexchain/semantic/wordnet"
)

// BSD is the Best Synset Disambiguation of Ruas & Grosky, section 3.1. It is
// for one goroutine.
type BSD struct {
	Lexicon  *wordnet.Lexicon
	IC       *wordnet.IC
	Measure  wordnet.Measure
	MinDepth int

	lineages map[*words.Reading][]wordnet.Lineage
}

// Choose returns the BSID of each of a sequence of nouns.
//
// A noun's FSID is its sense nearest to any sense of the noun before, and its
// LSID likewise for the noun after. The first and the last noun have only one
// of them, and a lone noun takes sense 1.
func (b *BSD) Choose(nouns []words.Unit) []wordnet.Synset {
	bsids := make([]wordnet.Synset, len(nouns))
	fsid := wordnet.None
	for i, noun := range nouns {
		lsid, nextFSID := wordnet.None, wordnet.None
		if i+1 < len(nouns) {
			lsid, nextFSID = b.nearest(noun, nouns[i+1])
		}
		switch {
		case len(nouns) == 1:
			bsids[i] = First(noun).Synset
		case fsid == wordnet.None:
			bsids[i] = lsid
		case lsid == wordnet.None:
			bsids[i] = fsid
		default:
			bsids[i] = b.reconcile(noun.Reading, fsid, lsid)
		}
		fsid = nextFSID
	}
	return bsids
}

// nearest returns the sense of each noun that is nearest to a sense of the
// other. Among equals it takes the lower rank.
func (b *BSD) nearest(left, right words.Unit) (wordnet.Synset, wordnet.Synset) {
	best, ofLeft, ofRight := math.Inf(-1), First(left), First(right)
	lefts, rights := b.lineagesOf(left), b.lineagesOf(right)
	for i := range lefts {
		for j := range rights {
			x, y := &left.Reading.Senses[i], &right.Reading.Senses[j]
			if !left.Kind.Allows(x) || !right.Kind.Allows(y) {
				continue
			}
			if nearness := b.IC.Nearness(b.Measure, lefts[i], rights[j]); nearness > best {
				best, ofLeft, ofRight = nearness, x, y
			} else if nearness == best && y.Rank < ofRight.Rank {
				ofRight = y
			}
		}
	}
	return ofLeft.Synset, ofRight.Synset
}

// reconcile applies the paper's three cases: the FSID and LSID are equal; or
// their common subsumer is deep enough; or else the deeper of them stands.
func (b *BSD) reconcile(r *words.Reading, fsid, lsid wordnet.Synset) wordnet.Synset {
	if fsid == lsid {
		return fsid
	}
	if subsumer := b.Lexicon.Subsumer(fsid, lsid); subsumer != wordnet.None && b.Lexicon.Depth(subsumer) >= b.MinDepth {
		return subsumer
	}
	deeper := wordnet.None
	for _, sense := range r.Senses {
		if s := sense.Synset; (s == fsid || s == lsid) && (deeper == wordnet.None || b.Lexicon.Depth(s) > b.Lexicon.Depth(deeper)) {
			deeper = s
		}
	}
	return deeper
}

// lineagesOf returns those of the senses of a noun's likeliest lemma.
func (b *BSD) lineagesOf(noun words.Unit) []wordnet.Lineage {
	r := noun.Reading
	lineages, ok := b.lineages[r]
	if !ok {
		for _, sense := range r.Senses[:r.Main] {
			lineages = append(lineages, b.Lexicon.Lineage(sense.Synset))
		}
		if b.lineages == nil {
			b.lineages = map[*words.Reading][]wordnet.Lineage{}
		}
		b.lineages[r] = lineages
	}
	return lineages
}

// First returns the first sense that a word's capitals allow.
func First(u words.Unit) *wordnet.Sense {
	senses := u.Reading.Senses
	for i := range senses {
		if u.Kind.Allows(&senses[i]) {
			return &senses[i]
		}
	}
	return &senses[0]
}

// Settle makes a doubtful unit a name or a common noun, by the probabilities
// that its context gave its senses.
func Settle(u words.Unit, choices []Choice) words.Unit {
	if u.Kind == words.Doubtful {
		if u.Kind = words.Titled; u.Reading.Senses[Likeliest(choices)].Case != wordnet.Lower {
			u.Kind = words.Name
		}
	}
	return u
}
