package wordnet

import "math"

// A Profile says what a synset is about: it is a sparse unit vector over the
// stems of WordNet's glosses, heaviest stem first. Two synsets whose profiles
// have a large dot product tend to occur in the same texts.
//
// Each stem takes three bytes: its number, and its weight in 255ths. Stems are
// numbered from the most common, and their spellings are not kept.
type Profile string

const (
	stemBytes = 3
	stemLimit = 1 << 16

	backgroundUnit = 1 << 24
)

// A Topic is a dense vector over the same stems: a weighted sum of profiles.
// It holds whole numbers, so that what was added can be taken away exactly.
type Topic [stemLimit]int32

// Profile returns the profile of s.
func (l *Lexicon) Profile(s Synset) Profile {
	span := int(l.profileSpans.at(int(s)))
	return Profile(l.profiles[span>>8*stemBytes:][:span&255*stemBytes])
}

// ContextWeight says how much a word with so many tags tells about its
// neighbours: the commoner it is, the less.
func ContextWeight(tags int) float64 { return 1 / math.Log(3+float64(tags)) }

// Background returns the dot product of p with ordinary text, which is the mean
// of the profiles of its content words, each times its [ContextWeight]. A sense
// with a vague profile agrees somewhat with any text, and this says how much.
func (l *Lexicon) Background(p Profile) float64 {
	var sum uint64
	for i := range p.Len() {
		if stem, weight := p.At(i); int(stem) < l.background.len() {
			sum += uint64(l.background.at(int(stem))) * uint64(weight)
		}
	}
	return float64(sum) / (backgroundUnit * ProfileUnit)
}

// Len returns the number of stems in p.
func (p Profile) Len() int { return len(p) / stemBytes }

// Top returns the n heaviest stems of p.
func (p Profile) Top(n int) Profile { return p[:min(n, p.Len())*stemBytes] }

// ProfileUnit is the weight that stands for 1 in a profile.
const ProfileUnit = 255

// At returns the number and the weight of p's i-th heaviest stem.
func (p Profile) At(i int) (stem uint16, weight uint8) {
	b := p[i*stemBytes:][:stemBytes]
	return uint16(b[0]) | uint16(b[1])<<8, b[2]
}

// Dot returns the dot product of p and t.
func (p Profile) Dot(t *Topic) int64 {
	var sum int64
	term := func(i int) int64 { return int64(t[uint16(p[i])|uint16(p[i+1])<<8]) * int64(p[i+2]) }
	for ; len(p) >= 4*stemBytes; p = p[4*stemBytes:] {
		sum += term(0) + term(stemBytes) + term(2*stemBytes) + term(3*stemBytes)
	}
	for ; len(p) >= stemBytes; p = p[stemBytes:] {
		sum += term(0)
	}
	return sum
}
