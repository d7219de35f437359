package wordnet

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
)

// A Topic is a dense vector over the same stems: a weighted sum of profiles.
type Topic [stemLimit]float32

// Profile returns the profile of s.
func (l *Lexicon) Profile(s Synset) Profile {
	span := int(l.profileSpans.at(int(s)))
	return Profile(l.profiles[span>>8*stemBytes:][:span&255*stemBytes])
}

// Len returns the number of stems in p.
func (p Profile) Len() int { return len(p) / stemBytes }

// At returns the number and the weight of p's i-th heaviest stem.
func (p Profile) At(i int) (stem uint16, weight float32) {
	b := p[i*stemBytes:][:stemBytes]
	return uint16(b[0]) | uint16(b[1])<<8, float32(b[2]) * (1.0 / 255)
}

// Dot returns the dot product of p and t.
func (p Profile) Dot(t *Topic) float32 {
	var even, odd float32
	for ; len(p) >= 2*stemBytes; p = p[2*stemBytes:] {
		even += t[uint16(p[0])|uint16(p[1])<<8] * float32(p[2])
		odd += t[uint16(p[3])|uint16(p[4])<<8] * float32(p[5])
	}
	if len(p) >= stemBytes {
		even += t[uint16(p[0])|uint16(p[1])<<8] * float32(p[2])
	}
	return (even + odd) * (1.0 / 255)
}
