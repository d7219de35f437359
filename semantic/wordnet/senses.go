package wordnet

import (
	"fmt"
	"iter"
	"strings"
)

// A Sense is one meaning of one lemma.
type Sense struct {
	Lemma    string // in lower case, with underscores for spaces
	Synset   Synset
	Rank     int  // from 1, among the lemma's senses of this part of speech
	TagCount int  // its uses in WordNet's tagged texts
	Case     Case // how the synset spells the lemma
}

// A Case says which letters of a word are capitals.
type Case uint8

// The cases, as in china, China and AIDS.
const (
	Lower Case = iota
	Capitalised
	Upper
)

// CaseOf returns the case of a word. One capital alone is Capitalised.
func CaseOf(word string) Case {
	switch {
	case word == strings.ToLower(word):
		return Lower
	case len(word) > 1 && word == strings.ToUpper(word):
		return Upper
	}
	return Capitalised
}

func (l *Lexicon) entries() int { return l.senseStarts.len() - 1 }

func (l *Lexicon) sense(i int) (Synset, senseInfo) {
	return Synset(l.senses.at(2 * i)), senseInfo(l.senses.at(2*i + 1))
}

// senseRange returns the rows of an entry's senses in one part of speech.
func (l *Lexicon) senseRange(entry int, pos POS) (from, to int) {
	if entry < 0 {
		return 0, 0
	}
	from, end := l.senseStarts.span(entry)
	for to = from; to < end; to++ {
		if _, info := l.sense(to); info.pos() < pos {
			from = to + 1
		} else if info.pos() > pos {
			break
		}
	}
	return from, to
}

// Senses returns the senses of a lemma, most frequent first. The lemma is in
// lower case, with underscores for spaces.
func (l *Lexicon) Senses(lemma string, pos POS) []Sense {
	return l.appendSenses(nil, l.find(lemma), pos)
}

func (l *Lexicon) appendSenses(dst []Sense, entry int, pos POS) []Sense {
	from, to := l.senseRange(entry, pos)
	if dst == nil && from < to {
		dst = make([]Sense, 0, to-from)
	}
	for i := from; i < to; i++ {
		s, info := l.sense(i)
		dst = append(dst, Sense{l.str(entry), s, i - from + 1, info.tagCount(), info.spelling()})
	}
	return dst
}

// AllSenses yields every sense, by lemma, part of speech (n, v, a, r) and rank.
func (l *Lexicon) AllSenses() iter.Seq[Sense] {
	return func(yield func(Sense) bool) {
		var senses []Sense
		for entry := range l.entries() {
			senses = senses[:0]
			for pos := Noun; pos <= Adverb; pos++ {
				senses = l.appendSenses(senses, entry, pos)
			}
			for _, sense := range senses {
				if !yield(sense) {
					return
				}
			}
		}
	}
}

// firstSense returns the lemma and rank of the first synonym of s.
func (l *Lexicon) firstSense(s Synset) Sense {
	lemma := strings.ToLower(l.str(int(l.members.at(int(l.memberStarts.at(int(s)))))))
	rank, _ := l.rankOf(lemma, s)
	return Sense{Lemma: lemma, Synset: s, Rank: rank}
}

// rankOf finds s among the senses of lemma. The rank is 0 if it is not there.
func (l *Lexicon) rankOf(lemma string, s Synset) (int, senseInfo) {
	from, to := l.senseRange(l.find(lemma), l.POS(s))
	for i := from; i < to; i++ {
		if synset, info := l.sense(i); synset == s {
			return i - from + 1, info
		}
	}
	return 0, 0
}

// SenseKey returns WordNet's key for a sense, such as dog%1:05:00::, which
// stays the same from release to release.
func (l *Lexicon) SenseKey(s Sense) string {
	_, info := l.rankOf(s.Lemma, s.Synset)
	key := senseKey{lemma: s.Lemma, pos: info.pos(), lexfile: l.shape(s.Synset).lexfile(), lexID: info.lexID()}
	if l.shape(s.Synset)&shapeSatellite != 0 {
		if heads := l.Related(nil, s.Synset, SimilarTo); len(heads) > 0 {
			key.head = l.firstSense(heads[0]).Lemma
			_, info = l.rankOf(key.head, heads[0])
			key.headID = info.lexID()
		}
	}
	return key.String()
}

// A senseKey has the fields of senseidx(5WN). Only satellites have a head.
type senseKey struct {
	lemma, head            string
	pos                    POS
	lexfile, lexID, headID int
}

const satelliteType = 5

func (k senseKey) String() string {
	if k.head != "" {
		return fmt.Sprintf("%s%%%d:%02d:%02d:%s:%02d", k.lemma, satelliteType, k.lexfile, k.lexID, k.head, k.headID)
	}
	return k.lemma + string([]byte{
		'%', '0' + byte(k.pos),
		':', '0' + byte(k.lexfile/10), '0' + byte(k.lexfile%10),
		':', '0' + byte(k.lexID/10), '0' + byte(k.lexID%10),
		':', ':',
	})
}
