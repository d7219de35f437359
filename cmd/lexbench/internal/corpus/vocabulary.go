package corpus

import (
	"math"
	"math/rand/v2"
	"strings"
)

// A vocabulary keeps recombined text on Heaps' law, by which n words of text
// have K·n^β distinct ones. Recombining alone adds none, which would flatter an
// index. So where the base has a word that it uses only once, new text gets a
// newly made word while the vocabulary is below the curve, and else any of the
// rare words so far.
type vocabulary struct {
	random *rand.Rand
	counts map[string]int // in the base, by lower-case word; 0 for a made word
	rare   []string       // the base's single words, then the made ones
	tokens int            // in the base and all text since

	k, beta float64
}

// newVocabulary fits the curve through a random half of docs and all of them.
func newVocabulary(docs []Document, random *rand.Rand) *vocabulary {
	v := &vocabulary{random: random, counts: map[string]int{}}
	var distinct []string
	var halfTokens, halfDistinct int
	for i, n := range random.Perm(len(docs)) {
		if i == len(docs)/2 {
			halfTokens, halfDistinct = v.tokens, len(distinct)
		}
		text := docs[n].Content()
		for start, end := range words(text) {
			word := strings.ToLower(text[start:end])
			if v.counts[word]++; v.counts[word] == 1 {
				distinct = append(distinct, word)
			}
			v.tokens++
		}
	}
	for _, word := range distinct {
		if v.counts[word] == 1 {
			v.rare = append(v.rare, word)
		}
	}
	v.beta = usualBeta
	if 0 < halfTokens && halfTokens < v.tokens {
		growth := math.Log(float64(len(distinct)) / float64(halfDistinct))
		v.beta = min(growth/math.Log(float64(v.tokens)/float64(halfTokens)), maxBeta)
	}
	v.k = float64(len(distinct)) / math.Pow(float64(v.tokens), v.beta)
	return v
}

// renew returns a piece of the base with its rare words replaced.
func (v *vocabulary) renew(piece string) string {
	var out strings.Builder
	copied := 0
	for start, end := range words(piece) {
		v.tokens++
		if v.counts[strings.ToLower(piece[start:end])] == 1 {
			out.WriteString(piece[copied:start])
			out.WriteString(v.rareWord())
			copied = end
		}
	}
	return out.String() + piece[copied:]
}

func (v *vocabulary) rareWord() string {
	if len(v.rare) > 0 && float64(len(v.counts)) >= v.k*math.Pow(float64(v.tokens), v.beta) {
		return pick(v.random, v.rare)
	}
	// Halves of two rare words make one of the usual length and spelling.
	word := ""
	if len(v.rare) > 0 {
		head, tail := []rune(pick(v.random, v.rare)), []rune(pick(v.random, v.rare))
		word = string(head[:len(head)/2]) + string(tail[len(tail)/2:])
	}
	for _, known := v.counts[word]; known || word == ""; _, known = v.counts[word] {
		word += string('a' + v.random.Int32N(26))
	}
	v.counts[word] = 0
	v.rare = append(v.rare, word)
	return word
}
