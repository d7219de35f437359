package wordnet

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// An IC gives nouns and verbs their information content, −ln(count ÷ the count
// of the roots), where a synset's count includes those of its hyponyms. It
// never changes, so goroutines may share it.
type IC struct {
	lexicon *Lexicon
	counts  []float64
	values  []float64 // negative where there is none
}

// ErrIC reports an information content file that cannot be used.
var ErrIC = errors.New("not a usable information content file")

// SemCorIC counts WordNet's own tags, with add more for each synset. For 3.0's
// nouns, 0 gives WordNet::Similarity's ic-semcor.dat and 1 its ic-semcor-add1.dat.
// As there, a synset counts once for each path that leads up from it.
func (l *Lexicon) SemCorIC(add int) *IC {
	counts := make([]float64, l.Len())
	for i := range l.senses.len() / 2 {
		s, info := l.sense(i)
		counts[s] += float64(info.tagCount())
	}
	// Deepest first, so that each count is whole before it is passed up.
	var levels [deepest + 1][]Synset
	for s := Synset(0); int(s) < l.Len() && l.POS(s) <= Verb; s++ {
		level := l.shape(s).maxDepth()
		levels[level] = append(levels[level], s)
	}
	var parents []Synset
	for level := deepest; level >= 0; level-- {
		for _, s := range levels[level] {
			counts[s] += float64(add)
			parents = l.Related(parents[:0], s, Hypernym)
			for _, parent := range parents {
				if l.shape(parent).maxDepth() < level { // or the pointer closes a cycle
					counts[parent] += counts[s]
				}
			}
		}
	}
	return l.newIC(counts)
}

// ParseIC reads a file of WordNet::Similarity: a line that begins "wnver::",
// and then lines such as "1740n 128767 ROOT". A file made for another WordNet
// is refused, since its offsets would name other synsets or none.
func (l *Lexicon) ParseIC(file []byte) (*IC, error) {
	counts := make([]float64, l.Len())
	text, ok := strings.CutPrefix(strings.TrimPrefix(string(file), "\ufeff"), "wnver::")
	if !ok {
		return nil, fmt.Errorf(`%w: it must begin with "wnver::", as those of WordNet::Similarity do`, ErrIC)
	}
	number, counted := 0, false
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		if number++; number == 1 || len(words) == 0 {
			continue
		}
		id, count, ok := parseICLine(words)
		if !ok {
			return nil, fmt.Errorf(`%w: line %d is not like "1740n 128767"`, ErrIC, number)
		}
		s, ok := l.ByID(id)
		if !ok {
			return nil, fmt.Errorf("%w: it was made for another WordNet: %s has no synset %s (line %d)",
				ErrIC, l.Version(), words[0], number)
		}
		counts[s] = count
		counted = counted || count > 0 && l.POS(s) == Noun && l.Hypernym(s) == None
	}
	if !counted {
		return nil, fmt.Errorf("%w: it has no count for the root of the nouns", ErrIC)
	}
	return l.newIC(counts), nil
}

// maxICCount is far above any corpus, and keeps sums of counts finite.
const maxICCount = 1e30

func parseICLine(words []string) (id int64, count float64, ok bool) {
	if len(words) < 2 {
		return 0, 0, false
	}
	last := len(words[0]) - 1
	pos, known := parsePOS(words[0][last:])
	offset, offsetErr := strconv.ParseUint(words[0][:last], 10, 32)
	count, countErr := strconv.ParseFloat(words[1], 64)
	ok = known && offsetErr == nil && offset < idsPerPOS && countErr == nil && count >= 0 && count <= maxICCount
	return int64(pos)*idsPerPOS + int64(offset), count, ok
}

func (l *Lexicon) newIC(counts []float64) *IC {
	var roots [Adverb + 1]float64
	for s, count := range counts {
		if pos := l.POS(Synset(s)); pos <= Verb && l.Hypernym(Synset(s)) == None {
			roots[pos] += count
		}
	}
	values := make([]float64, len(counts))
	for s, count := range counts {
		values[s] = -1
		if root := roots[l.POS(Synset(s))]; count > 0 && root > 0 {
			values[s] = max(0, math.Log(root)-math.Log(count))
		}
	}
	return &IC{l, counts, values}
}

// Of returns the information content of s. It is false for a synset that was
// never counted, and for adjectives and adverbs, which have no hierarchy.
func (ic *IC) Of(s Synset) (float64, bool) { return max(0, ic.values[s]), ic.values[s] >= 0 }

// Count returns the count behind [IC.Of].
func (ic *IC) Count(s Synset) float64 { return ic.counts[s] }
