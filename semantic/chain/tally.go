package chain

import (
	"sync"

	"lexchain/semantic/wordnet"
)

// A tally groups words by synset. Synsets are dense numbers, so an array finds
// a group several times faster than a map would; the pool keeps that array.
type tally struct {
	groups []Chain // in order of first occurrence
	places []int32 // for each synset, 1 + the index of its group, or 0
}

var tallies = sync.Pool{New: func() any { return new(tally) }}

func newTally() *tally { return tallies.Get().(*tally) }

func (t *tally) add(s wordnet.Synset, word int) {
	if missing := int(s) + 1 - len(t.places); missing > 0 {
		t.places = append(t.places, make([]int32, missing)...)
	}
	if t.places[s] == 0 {
		t.groups = append(t.groups, Chain{Synset: s, First: word})
		t.places[s] = int32(len(t.groups))
	}
	group := &t.groups[t.places[s]-1]
	group.Last = word
	group.Size++
}

func (t *tally) reset() {
	for _, group := range t.groups {
		t.places[group.Synset] = 0
	}
	t.groups = t.groups[:0]
}

func (t *tally) release() {
	t.reset()
	tallies.Put(t)
}
