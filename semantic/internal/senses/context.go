// Package senses chooses among the senses of words: from context, which is the
// default, or by the BSD of Ruas & Grosky.
package senses

import (
	"math"

	"lexchain/semantic/internal/words"
	"lexchain/semantic/wordnet"
)

const (
	window      = 8      // content words on each side that make the local context
	smoothing   = 0.0005 // added to a dot product, so that no overlap is not impossible
	leastStem   = 0.02   // a word adds to the context only its stems heavier than this
	topicUnit   = 4096   // stands for 1 in a topic
	wrongCase   = 0.05
	matchedCase = 10
)

// A Context weighs senses by how well their profiles agree with those of the
// words around them. It is for one goroutine.
type Context struct {
	lexicon        *wordnet.Lexicon
	known          []*word // by Reading.Index
	passage, local *wordnet.Topic
	present        []*word
	weights        []float32
}

type word struct {
	senses []sense
	stems  []stem
	weight float32

	count, near int32
	scored      bool
}

type sense struct {
	profile wordnet.Profile
	prior   float32
	own     int64
	passage float32
}

type stem struct{ number, weight uint16 }

// NewContext returns a Context that allocates nothing until it is used.
func NewContext(lexicon *wordnet.Lexicon) *Context { return &Context{lexicon: lexicon} }

func (c *Context) word(r *words.Reading) *word {
	for len(c.known) <= r.Index {
		c.known = append(c.known, nil)
	}
	if w := c.known[r.Index]; w != nil {
		return w
	}
	w := &word{senses: make([]sense, len(r.Senses)), weight: float32(1 / math.Log(3+float64(r.Tags)))}
	var total float32
	for i, s := range r.Senses {
		w.senses[i] = sense{profile: c.lexicon.Profile(s.Synset), prior: float32(s.TagCount) + 1/float32(s.Rank)}
		total += w.senses[i].prior
	}
	for i := range w.senses {
		s := &w.senses[i]
		s.prior /= total
		for j := range s.profile.Len() {
			number, weight := s.profile.At(j)
			share := s.prior * float32(weight) / wordnet.ProfileUnit
			if share < leastStem {
				break
			}
			w.stems = append(w.stems, stem{number, uint16(share * w.weight * topicUnit)})
		}
	}
	w.addTo(c.local, 1)
	for i := range w.senses {
		w.senses[i].own = w.senses[i].profile.Dot(c.local)
	}
	w.addTo(c.local, -1)
	c.known[r.Index] = w
	return w
}

func (w *word) addTo(t *wordnet.Topic, times int32) {
	for _, s := range w.stems {
		t[s.number] += int32(s.weight) * times
	}
}

// Weigh calls yield for each unit in turn with the probabilities of its senses,
// which are valid during the call.
func (c *Context) Weigh(units []words.Unit, yield func(i int, probabilities []float32)) {
	if c.passage == nil {
		c.passage, c.local = new(wordnet.Topic), new(wordnet.Topic)
	}
	c.present = c.present[:0]
	for _, u := range units {
		w := c.word(u.Reading)
		if w.count++; w.count == 1 {
			c.present = append(c.present, w)
		}
	}
	for _, w := range c.present {
		w.addTo(c.passage, w.count)
	}
	slide := func(i int, times int32) {
		if i >= 0 && i < len(units) {
			w := c.known[units[i].Reading.Index]
			w.near += times
			w.addTo(c.local, times)
		}
	}
	for i := -window; i <= len(units)+window; i++ {
		slide(i+window, 1)
		slide(i-window-1, -1)
		if i < 0 || i >= len(units) {
			continue
		}
		u := units[i]
		w := c.known[u.Reading.Index]
		c.weights = c.weights[:0]
		if len(w.senses) == 1 {
			yield(i, append(c.weights, 1))
			continue
		}
		if !w.scored {
			w.scored = true
			scale := 1 / float32(max(1, int32(len(units))-w.count)) / (topicUnit * wordnet.ProfileUnit)
			for j := range w.senses {
				s := &w.senses[j]
				d := float32(s.profile.Dot(c.passage)-int64(w.count)*s.own)*scale + smoothing
				s.passage = s.prior * d * d / (smoothing * smoothing)
			}
		}
		scale := 1 / float32(max(1, int32(min(len(units), i+window+1)-max(0, i-window))-w.near)) / (topicUnit * wordnet.ProfileUnit)
		var total float32
		for j := range w.senses {
			s := &w.senses[j]
			p := s.passage
			if u.Reading.POS == wordnet.Noun {
				p *= float32(s.profile.Dot(c.local)-int64(w.near)*s.own)*scale + smoothing
			}
			switch proper := u.Reading.Senses[j].Case != wordnet.Lower; {
			case u.Kind == words.Name && !proper:
				p = 0
			case u.Kind == words.Common && proper:
				p *= wrongCase
			case u.Kind == words.Titled && proper:
				p *= matchedCase
			}
			c.weights = append(c.weights, p)
			total += p
		}
		for j := range c.weights {
			c.weights[j] /= total
		}
		yield(i, c.weights)
	}
	for _, w := range c.present {
		w.addTo(c.passage, -w.count)
		w.count, w.scored = 0, false
	}
}
