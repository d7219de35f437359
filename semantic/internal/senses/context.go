// Package senses chooses among the senses of words: from context, which is the
// default, or by the BSD of Ruas & Grosky.
package senses

import (
	"math"

	"lexchain/semantic/internal/words"
	"lexchain/semantic/wordnet"
)

// The powers and factors are rounded from a logistic regression on SemCor's
// nouns, with each text's own tags taken out of the tag counts. The smoothings
// are the middles of wide flat optima, and doubt is set on examples.
const (
	// A sense's prior is its tag count plus this ÷ its rank.
	untaggedCount = 2
	// A synset with many relations is central, and more used than its tags say.
	degreePower = 0.2
	// Glasses is more often the lemma glasses than the tags of glass suggest.
	writtenLemma = 3
	// A sense spelled with capitals, for a word in lower case by choice; and for
	// a common noun that was given a capital.
	properIfLower, properIfTitled = 0.1, 4

	// These are added to a profile's dot product with the passage and with the
	// neighbours, so that no overlap is not impossibility.
	passageSmoothing, neighbourSmoothing = 0.001, 0.01
	// A passage is taken to have this many more words of ordinary text, so that
	// the few words of a short one do not decide too much.
	ordinaryWords = 50
	// The content words on each side that are a noun's neighbours. Eight or
	// twenty added nothing to the passage.
	reach = 3
	// A word that looks like a name has a common or an obscure sense only if
	// the passage favours that sense by this factor.
	doubt = 2.5
)

// These save time, at no cost that could be measured.
const (
	// A word adds to the context only its stems heavier than this.
	leastStem = 0.002
	// A sense with a smaller share of the prior is not considered, in the other
	// parts of speech, whose senses are many and close.
	leastPrior = 0.03
	// And only so many of their stems are compared with the passage.
	otherStems = 20
	// Nor do the neighbours get a say on a sense this far behind the best.
	outOfReach = 0.15
)

// topicUnit stands for 1 in a topic. A passage's sum stays far below 2³¹.
const topicUnit = 1 << 14

// A Context weighs senses by how well their profiles agree with those of the
// words around them. The odds of a sense are
//
//	prior × (agreement with the passage ÷ agreement with ordinary text)^3.5
//	      × agreement with the neighbours^0.5
//
// where the last factor is for nouns only. The middle one is computed once for
// each word of a passage, however often it occurs. A Context is for one goroutine.
type Context struct {
	lexicon *wordnet.Lexicon
	known   []*word // by Reading.Index

	passage  *wordnet.Topic // the sum of the distinct words
	distinct []*word
	size     float32 // the sum of their repeats

	sequence   []*word
	neighbours *wordnet.Topic // the sum of sequence[from:to]
	from, to   int

	choices []Choice
	warmed  int // keeps the loads of warm from being optimised away
}

// A Choice is a sense with its probability.
type Choice struct {
	Synset wordnet.Synset
	Weight float32
}

// Likeliest returns the index of the first of the heaviest choices.
func Likeliest(choices []Choice) int {
	best := 0
	for i := range choices {
		if choices[i].Weight > choices[best].Weight {
			best = i
		}
	}
	return best
}

// NewContext returns a Context that allocates nothing until it is used.
func NewContext(lexicon *wordnet.Lexicon) *Context { return &Context{lexicon: lexicon} }

// Weigh calls yield for each unit of a passage in turn, with a choice for
// each of its senses. Yield may overwrite them, and must not keep them. It
// skips a doubtful unit that turns out to be a name that WordNet lacks.
func (c *Context) Weigh(units []words.Unit, yield func(i int, choices []Choice)) {
	if len(units) == 0 {
		return
	}
	c.enter(units)
	for i, w := range c.sequence {
		if c.choices = c.choices[:0]; len(w.senses) == 1 && units[i].Kind != words.Doubtful {
			c.choices = append(c.choices, Choice{w.senses[0].synset, 1})
		} else {
			c.weighUnit(i, units[i])
		}
		if len(c.choices) > 0 {
			yield(i, c.choices)
		}
	}
	c.leave()
}

func (c *Context) enter(units []words.Unit) {
	if c.passage == nil {
		c.passage, c.neighbours = new(wordnet.Topic), new(wordnet.Topic)
	}
	for _, u := range units {
		w := c.word(u.Reading)
		if w.count++; w.count == 1 {
			c.distinct = append(c.distinct, w)
		}
		c.sequence = append(c.sequence, w)
	}
	c.warm()
	for _, w := range c.distinct {
		w.repeats = int32(quarters*math.Sqrt(float64(w.count)) + 0.5)
		w.addTo(c.passage, w.repeats)
		c.size += float32(w.repeats)
	}
}

// warm reads a little of each cache line that weighing will need. Weighing waits
// mostly for memory, and in loops this simple the waits overlap.
func (c *Context) warm() {
	const stemsPerLine = 16
	var sum int
	for _, w := range c.distinct {
		sum += w.senses[0].profile.Len() + w.senses[len(w.senses)-1].profile.Len()
		for i := 0; i < len(w.stems); i += stemsPerLine {
			sum += int(w.stems[i].weight)
		}
	}
	for _, w := range c.distinct {
		for i := 0; i < len(w.senses) && len(w.senses) > 1; i++ {
			if p := w.senses[i].profile; len(p) > 0 {
				sum += int(p[0]) + int(p[len(p)/2]) + int(p[len(p)-1])
			}
		}
	}
	c.warmed = sum
}

func (c *Context) leave() {
	c.slide(len(c.sequence), len(c.sequence))
	// Clearing all of the topic takes as long as taking out this many words.
	const many = 100
	for _, w := range c.distinct {
		if len(c.distinct) < many {
			w.addTo(c.passage, -w.repeats)
		}
		w.count, w.weighed = 0, false
	}
	if len(c.distinct) >= many {
		clear(c.passage[:])
	}
	c.distinct, c.sequence, c.size, c.from, c.to = c.distinct[:0], c.sequence[:0], 0, 0, 0
}

// slide moves the neighbours forward to sequence[from:to].
func (c *Context) slide(from, to int) {
	for _, w := range c.sequence[c.from:min(from, c.to)] {
		w.near--
		w.addTo(c.neighbours, -1)
	}
	for _, w := range c.sequence[max(from, c.to):to] {
		w.near++
		w.addTo(c.neighbours, 1)
	}
	c.from, c.to = from, to
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// weighByPassage sets the support of w's senses.
func (c *Context) weighByPassage(w *word) {
	others := (c.size-float32(w.repeats))/quarters + ordinaryWords
	for i := range w.senses {
		if s := &w.senses[i]; s.prior > 0 {
			mean := (s.agreement(c.passage, w.repeats)/quarters + ordinaryWords*s.background) / others
			lift := (mean + passageSmoothing) / (s.background + passageSmoothing)
			s.support = lift * lift * lift * sqrt(lift)
		}
	}
	w.weighed = true
}

// weighUnit puts into c.choices the probabilities of the senses of unit i, or
// nothing if it can have none of them.
func (c *Context) weighUnit(i int, u words.Unit) {
	w := c.sequence[i]
	if !w.weighed {
		c.weighByPassage(w)
	}
	var best, second float32
	for j := range w.senses {
		s := &w.senses[j]
		odds := s.prior * s.support
		switch {
		case u.Kind == words.Name && !s.proper, u.Kind == words.Doubtful && !s.famous && s.support < doubt:
			odds = 0
		case u.Kind == words.Common && s.proper:
			odds *= properIfLower
		case (u.Kind == words.Titled || u.Kind == words.Doubtful) && s.proper:
			odds *= properIfTitled
		}
		if odds > best {
			best, second = odds, best
		} else if odds > second {
			second = odds
		}
		c.choices = append(c.choices, Choice{s.synset, odds})
	}
	if best == 0 {
		c.choices = c.choices[:0]
		return
	}
	if u.Reading.POS == wordnet.Noun && second >= outOfReach*best {
		c.weighByNeighbours(i, outOfReach*best)
	}
	var total float32
	for _, choice := range c.choices {
		total += choice.Weight
	}
	for j := range c.choices {
		c.choices[j].Weight /= total
	}
}

// weighByNeighbours raises those of c.choices that are at least least.
func (c *Context) weighByNeighbours(i int, least float32) {
	c.slide(max(0, i-reach), min(len(c.sequence), i+reach+1))
	w := c.sequence[i]
	for j, choice := range c.choices {
		if choice.Weight >= least {
			c.choices[j].Weight *= sqrt(1 + w.senses[j].agreement(c.neighbours, w.near)/neighbourSmoothing)
		}
	}
}
