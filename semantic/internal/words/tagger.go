package words

import (
	_ "embed" // for the weights

	"lexchain/semantic/wordnet"
)

// A Tagger picks each word's part of speech, from left to right, among those
// that WordNet has for it and "none of them". It is a logistic regression on
// the word's tag counts and on hashed features of its neighbours, fitted on
// SemCor.
//
// Its value is the weights: TaggerRows rows of four signed bytes, one for each
// part of speech, in units of 1/WeightScale.
type Tagger string

// The shape of a Tagger.
const (
	taggerBits  = 17
	TaggerRows  = 1 << taggerBits
	WeightScale = 24
)

//go:embed tagger.weights
var builtinTagger string

// BuiltinTagger returns the tagger that go generate fitted in package semantic.
func BuiltinTagger() Tagger { return Tagger(builtinTagger) }

const (
	// The log of a reading's tag count enters its score with this weight; the
	// features then need only say how the context moves it.
	countWeight = 0.5
	// Counts are smoothed by this × √senses, since SemCor is small.
	untaggedCount = 1.5
	// Among words that WordNet has, only short ones double as function words:
	// will, can, like, since.
	// The longer of them are all of several parts of speech.
	shortWord, longestFunctionWord = 4, 7
	// In a list of keywords a word is a noun this many times more often than
	// in prose.
	keywordNounBias = 6
	// Text with fewer function words than this is keywords, if it is long
	// enough to tell. Prose has about 0.45.
	keywordShare  = 0.04
	keywordTokens = 8
)

// Scores holds a number for "none of them" and for each part of speech.
type Scores [wordnet.Adverb + 1]float32

// impossible is the score of a part of speech that the word cannot be.
const impossible = -1000

// Possible reports whether the word can be of a part of speech at all.
func (s *Scores) Possible(pos wordnet.POS) bool { return s[pos] > impossible/2 }

// Best returns the part of speech with the highest score.
func (s *Scores) Best() wordnet.POS {
	best := wordnet.POS(0)
	for pos := wordnet.Noun; pos <= wordnet.Adverb; pos++ {
		if s[pos] > s[best] {
			best = pos
		}
	}
	return best
}

// Tag sets the Tag of each prepared item.
func (v *Vocabulary) Tag(items []Item) {
	keywords := len(items) >= keywordTokens && areKeywords(items)
	var rows Features
	for i := range items {
		it := &items[i]
		scores, open := TagFeatures(items, i, &rows)
		switch {
		case open && keywords:
			scores = it.Form.keywordScores()
		case open:
			v.tagger.add(&scores, &rows)
		}
		it.Tag = scores.Best()
		if open && it.Tag == 0 && it.Form.class == modal && followsArticle(items, i) && it.Form.reading(wordnet.Noun) != nil {
			it.Tag = wordnet.Noun // "the can", of which SemCor has too few to learn from
		}
	}
}

func (t Tagger) add(scores *Scores, rows *Features) {
	var noun, verb, adjective, adverb int32
	for _, row := range rows {
		w := t[4*row : 4*row+4]
		noun, verb = noun+int32(int8(w[0])), verb+int32(int8(w[1]))
		adjective, adverb = adjective+int32(int8(w[2])), adverb+int32(int8(w[3]))
	}
	for i, sum := range [...]int32{noun, verb, adjective, adverb} {
		scores[i+1] += float32(sum) / WeightScale
	}
}

// areKeywords reports whether items lack the function words that the tagger goes by.
func areKeywords(items []Item) bool {
	function := 0
	for i := range items {
		if items[i].Form.function {
			function++
		}
	}
	return float64(function) < keywordShare*float64(len(items))
}

// keywordScores returns the probability of each part of speech for a form that
// is in WordNet and stands in no sentence.
func (f *Form) keywordScores() Scores {
	var scores Scores
	if f.class == modal { // WordNet lacks these verbs: its counts are for their rare namesakes
		return scores
	}
	var total float32
	for pos, r := range f.entry.readings {
		if r == nil {
			continue
		}
		if scores[pos] = float32(r.weight()); r.POS == wordnet.Noun {
			scores[pos] *= keywordNounBias
		}
		total += scores[pos]
	}
	for pos := range scores {
		scores[pos] /= total
	}
	return scores
}
