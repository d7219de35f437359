package digest

import (
	"cmp"
	"math"
	"slices"

	"lexchain/semantic/wordnet"
)

const (
	// A hypernym gives way to a kind of it that the corpus names, and that has this
	// share of its score, as canine does to dog.
	specificShare = 0.7
	// One document weighs as at most this many mentions, so that a few lists or
	// encoded files cannot make a main concept.
	mostMentions = 8
	// A main concept is at least this many times as frequent as in ordinary English.
	leastExcess = 4
	// A sense with less than this share of the nouns is not counted. In a large
	// corpus those are most of the senses, and of the work.
	leastShare = 1.0 / 15_000
)

// A tally is how much a corpus uses a concept.
type tally struct {
	synset    wordnet.Synset
	named     bool // some noun has this very sense
	documents int
	mentions  float64 // each times its kinship
	weight    float64 // the sum over documents of the damped mentions
	last      int     // 1 + the latest document
	inLast    float64 // its mentions, which are not yet in the sums
}

func (t *tally) endDocument() {
	count := min(t.inLast, mostMentions)
	t.mentions, t.weight, t.inLast = t.mentions+t.inLast, t.weight+min(count, 1)+math.Log(max(count, 1)), 0
}

// MainConcepts returns at most limit concepts that say what a corpus is about,
// best first, given the senses of each document's nouns. None is a kind of another.
//
// A main concept is used far more than in ordinary English, which its information
// content stands for, and comes back within the documents that have it.
func MainConcepts(lexicon *wordnet.Lexicon, ic *wordnet.IC, documents [][]wordnet.Synset, limit int) []wordnet.Synset {
	j := Judge{Lexicon: lexicon, IC: ic}
	tallies, nouns := j.tally(documents)
	scores, named := map[wordnet.Synset]float64{}, map[wordnet.Synset]bool{}
	var ranked []wordnet.Synset
	for _, t := range tallies {
		surprise := math.Log(t.mentions/float64(nouns)) + j.content(t.synset) - math.Log(leastExcess)
		if surprise > 0 && (t.documents > 1 || len(documents) < 3) {
			burst := t.weight / float64(t.documents)
			named[t.synset] = t.named
			scores[t.synset], ranked = t.weight*surprise*burst*burst, append(ranked, t.synset)
		}
	}
	slices.SortStableFunc(ranked, func(a, b wordnet.Synset) int { return cmp.Compare(scores[b], scores[a]) })

	var main []wordnet.Synset
	isNew := func(s wordnet.Synset) bool {
		return !slices.ContainsFunc(main, func(m wordnet.Synset) bool { return isKindOf(lexicon, s, m) || isKindOf(lexicon, m, s) })
	}
	for i := 0; i < len(ranked) && len(main) < limit; i++ {
		s := ranked[i]
		if !isNew(s) {
			continue
		}
		for _, next := range ranked[i+1:] {
			if scores[next] < specificShare*scores[ranked[i]] {
				break
			} else if named[next] && isKindOf(lexicon, next, s) && isNew(next) {
				s = next
			}
		}
		main = append(main, s)
	}
	return main
}

func isKindOf(lexicon *wordnet.Lexicon, s, hypernym wordnet.Synset) bool {
	return slices.ContainsFunc(lexicon.Ancestors(nil, s), func(a wordnet.Ancestor) bool { return a.Synset == hypernym })
}

func (j Judge) tally(documents [][]wordnet.Synset) (tallies []tally, nouns int) {
	type link struct {
		tally int
		share float64
	}
	uses := make([]int32, j.Lexicon.Nouns())
	for _, senses := range documents {
		nouns += len(senses)
		for _, s := range senses {
			uses[s]++
		}
	}
	index, links := map[wordnet.Synset]int{}, map[wordnet.Synset][]link{}
	var ancestors []wordnet.Ancestor
	linksOf := func(s wordnet.Synset) []link {
		found := []link{}
		if isSymbol(j.Lexicon, s, len(j.Lexicon.Lemmas(s)[0])) || j.Lexicon.Lexname(s) == "noun.time" {
			return found // every corpus has dates
		}
		// The Johns and Pauls of a corpus do not make it one about apostles.
		farthest := reach
		if j.Lexicon.IsInstance(s) {
			farthest = 0
		}
		ancestors = j.Lexicon.Ancestors(ancestors[:0], s)
		for _, a := range ancestors {
			if a.Distance > farthest || j.content(a.Synset) < leastJoiningIC {
				continue
			}
			if _, ok := index[a.Synset]; !ok {
				index[a.Synset], tallies = len(tallies), append(tallies, tally{synset: a.Synset})
			}
			if a.Synset == s {
				tallies[index[s]].named = true
			}
			found = append(found, link{index[a.Synset], j.share(a.Synset, s)})
		}
		return found
	}
	for d, senses := range documents {
		for _, s := range senses {
			if float64(uses[s]) < leastShare*float64(nouns) {
				continue
			}
			found := links[s]
			if found == nil {
				found = linksOf(s)
				links[s] = found
			}
			for _, l := range found {
				t := &tallies[l.tally]
				if t.last != d+1 {
					t.endDocument()
					t.documents, t.last = t.documents+1, d+1
				}
				t.inLast += l.share
			}
		}
	}
	for i := range tallies {
		tallies[i].endDocument()
	}
	return tallies, nouns
}
