package semantic

import (
	"math"
	"strings"
	"unicode/utf8"

	"lexchain/semantic/internal/token"
)

// A TermSet is terms to look for with [Analyzer.Find]. The zero value is empty.
type TermSet struct {
	terms map[string]bool
	// starts has, by first byte, how the ASCII words with these terms begin.
	starts [utf8.RuneSelf][]string
	// pairs has a bit for the first two bytes of each start, by their low five bits.
	// Few places in a text pass that test, so its branch is well predicted.
	pairs [32]uint32
}

// Add adds a term, as [Analyzer.Term] gives them.
func (s *TermSet) Add(term string) {
	if s.terms == nil {
		s.terms = map[string]bool{}
	}
	s.terms[term] = true
	// The stemmer rewrites at most the last two letters that it keeps, and in a
	// short stem only the last, but for dying, lying and tying.
	keep := len(term) - 1
	if len(term) > 4 || strings.HasSuffix(term, "ie") {
		keep--
	}
	if term != "" && term[0] < utf8.RuneSelf {
		s.starts[term[0]] = append(s.starts[term[0]], term[:max(keep, 1)])
		if keep > 1 {
			s.pairs[term[0]%32] |= 1 << (term[1] % 32)
		} else {
			s.pairs[term[0]%32] = math.MaxUint32
		}
	}
}

// mayStart reports whether a word that has one of the terms could start text.
func (s *TermSet) mayStart(text string) bool {
	for _, start := range s.starts[lower(text[0])] {
		i := 1
		for i < len(start) && i < len(text) && lower(text[i]) == start[i] {
			i++
		}
		if i == len(start) {
			return true
		}
	}
	return false
}

// next returns the first place, from an offset on, that may start a word with one
// of the terms or that is not ASCII, or else the length of text.
func (s *TermSet) next(text string, from int) int {
	for i := from; i < len(text); i++ {
		for i+1 < len(text) && s.pairs[text[i]%32]&(1<<(text[i+1]%32)) == 0 && text[i] < utf8.RuneSelf {
			i++
		}
		if text[i] >= utf8.RuneSelf || (i == from || (text[i-1]|0x20)-'a' >= 26) && s.mayStart(text[i:]) {
			return i
		}
	}
	return len(text)
}

func lower(b byte) byte {
	if b-'A' < 26 {
		return b + 'a' - 'A'
	}
	return b
}

// Find returns the tokens of text whose terms are in set. It stems only the words
// that begin as one of them does, and so is several times quicker than Tokenize.
func (a *Analyzer) Find(text string, set *TermSet) (found []Token) {
	a.vocabulary.Trim()
	from := 0 // no token straddles from
	for i := set.next(text, 0); i < len(text); i = set.next(text, from) {
		from += max(strings.LastIndexByte(text[from:i], ' '), 0)
		for from <= i {
			start, end := token.Next(text, from)
			if from = end; end <= i {
				continue
			}
			a.items, _ = a.vocabulary.Scan(a.items[:0], text[start:end], 0)
			for _, it := range a.items {
				if t := (Token{TermID(it.Form.Term), int32(start), int32(end), it.Form.Stop}); set.terms[a.Term(t.Term)] {
					found = append(found, t)
				}
			}
		}
	}
	return found
}
