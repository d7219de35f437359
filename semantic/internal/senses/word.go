package senses

import (
	"math"
	"slices"

	"lexchain/semantic/internal/words"
	"lexchain/semantic/wordnet"
)

// A word is a Reading made ready for weighing.
type word struct {
	senses []sense
	stems  []stem // its senses' profiles, weighted by their priors

	// In the current passage:
	count   int32
	repeats int32 // √count in quarters, since a word that recurs says less each time
	near    int32 // its count among the neighbours
	weighed bool
}

const quarters = 4

type sense struct {
	profile    wordnet.Profile
	own        int64 // profile · stems: a word is no evidence for itself
	synset     wordnet.Synset
	prior      float32
	background float32
	support    float32 // the factor by which the current passage favours it
	proper     bool    // it is spelled with capitals
	famous     bool    // and is tagged or a place, so that a capital is evidence enough
}

type stem struct{ number, weight uint16 }

func (c *Context) word(r *words.Reading) *word {
	if missing := r.Index + 1 - len(c.known); missing > 0 {
		c.known = append(c.known, make([]*word, missing)...)
	}
	if c.known[r.Index] == nil {
		c.known[r.Index] = c.newWord(r)
	}
	return c.known[r.Index]
}

// newWord borrows c.neighbours, which must be empty.
func (c *Context) newWord(r *words.Reading) *word {
	count := func(s *wordnet.Sense) float64 { return float64(s.TagCount) + untaggedCount/float64(s.Rank) }
	var total float64
	for i := range r.Senses {
		total += count(&r.Senses[i])
	}
	var buffer [128]stem
	w, stems := &word{senses: make([]sense, len(r.Senses))}, buffer[:0]
	scale := float32(wordnet.ContextWeight(r.Tags))
	for i := range r.Senses {
		s := &r.Senses[i]
		prior := count(s) / total
		if r.POS != wordnet.Noun && i > 0 && prior < leastPrior {
			continue
		}
		profile := c.lexicon.Profile(s.Synset)
		for j := range profile.Len() {
			number, weight := profile.At(j)
			share := scale * float32(prior) * float32(weight) / wordnet.ProfileUnit
			if share < leastStem {
				break
			}
			stems = append(stems, stem{number, uint16(share * topicUnit)})
		}
		if r.POS != wordnet.Noun {
			profile = profile.Top(otherStems)
		}
		if s.Lemma == r.Written {
			prior *= writtenLemma
		}
		proper := s.Case != wordnet.Lower
		w.senses[i] = sense{
			profile: profile, synset: s.Synset, proper: proper,
			famous:     proper && (s.TagCount > 0 || c.lexicon.Lexname(s.Synset) == "noun.location"),
			prior:      float32(prior * math.Pow(float64(1+c.lexicon.Degree(s.Synset)), degreePower)),
			background: float32(c.lexicon.Background(profile)),
		}
	}
	w.stems = slices.Clone(stems)
	w.addTo(c.neighbours, 1)
	for i := range w.senses {
		w.senses[i].own = w.senses[i].profile.Dot(c.neighbours)
	}
	w.addTo(c.neighbours, -1)
	return w
}

func (w *word) addTo(t *wordnet.Topic, times int32) {
	for _, s := range w.stems {
		t[s.number] += int32(s.weight) * times
	}
}

// agreement returns the dot product of s with a topic, less the share of its
// own word, which is in the topic so many times.
func (s *sense) agreement(t *wordnet.Topic, times int32) float32 {
	return float32(s.profile.Dot(t)-int64(times)*s.own) / (topicUnit * wordnet.ProfileUnit)
}
