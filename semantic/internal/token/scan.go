// Package token cuts text into tokens and turns a token into its term.
package token

import (
	"unicode"
	"unicode/utf8"
)

type class uint8

const (
	other     class = iota
	wordPart        // a letter or a digit
	follower        // a mark or an invisible character: continues a token, and begins none
	ideograph       // a token by itself
)

func isASCIILetter(b byte) bool { return (b|0x20)-'a' < 26 }
func isASCIIDigit(b byte) bool  { return b-'0' < 10 }

// invisible reports whether r only guides the typesetter, as a soft hyphen does.
func invisible(r rune) bool {
	switch r {
	case '\u00ad', '\u200c', '\u200d', '\u2060', '\ufeff':
		return true
	}
	return false
}

func isApostrophe(r rune) bool { return r == '\'' || r == '’' || r == 'ʼ' || r == '＇' }

// classAt returns the class and size of the character at text[i], if any.
func classAt(text string, i int) (class, int) {
	if i >= len(text) {
		return other, 0
	}
	if b := text[i]; isASCIILetter(b) || isASCIIDigit(b) {
		return wordPart, 1
	} else if b < utf8.RuneSelf {
		return other, 1
	}
	switch r, size := utf8.DecodeRuneInString(text[i:]); {
	case isApostrophe(r):
		return other, size
	case unicode.Is(unicode.Ideographic, r):
		return ideograph, size
	case unicode.IsLetter(r) || unicode.IsDigit(r):
		return wordPart, size
	case unicode.IsMark(r) || invisible(r):
		return follower, size
	default:
		return other, size
	}
}

func inWord(text string, i int) bool {
	c, _ := classAt(text, i)
	return c == wordPart || c == follower
}

// Next returns the bounds of the first token at or after byte from. Both are
// len(text) when there is none.
//
// A token is a run of letters, marks and digits. Apostrophes and underscores
// inside it stay, and so does a dot between digits (2026.4.10) or after single
// letters (U.S.). C++ and C# keep their signs. An ideograph is a token alone.
func Next(text string, from int) (start, end int) {
	for start = from; start < len(text); {
		if text[start] == ' ' {
			start++
			continue
		}
		switch c, size := classAt(text, start); c {
		case wordPart:
			return start, wordEnd(text, start)
		case ideograph:
			return start, start + size
		default:
			start += size
		}
	}
	return len(text), len(text)
}

func wordEnd(text string, start int) int {
	if end := initialsEnd(text, start); end > start {
		return end
	}
	for i := start; ; {
		for i < len(text) && isASCIILetter(text[i]) {
			i++
		}
		if i == len(text) || text[i] == ' ' {
			return i
		}
		if c, size := classAt(text, i); c == wordPart || c == follower {
			i += size
			continue
		}
		next := pastJoiner(text, i)
		if c, _ := classAt(text, next); next == i || c != wordPart {
			return i + signLength(text, start, i)
		}
		i = next
	}
}

// pastJoiner steps over what may join two parts of a token at text[i].
func pastJoiner(text string, i int) int {
	r, size := utf8.DecodeRuneInString(text[i:])
	switch {
	case isApostrophe(r):
		return i + size
	case r == '.' && isASCIIDigit(text[i-1]) && i+1 < len(text) && isASCIIDigit(text[i+1]):
		return i + 1
	}
	for i < len(text) && text[i] == '_' {
		i++
	}
	return i
}

// initialsEnd returns the end of two or more single letters parted by dots,
// with the last dot if there is one, or else start.
func initialsEnd(text string, start int) int {
	if start+2 >= len(text) || text[start+1] != '.' {
		return start
	}
	end, letters := start, 0
	for end < len(text) && isASCIILetter(text[end]) && !inWord(text, end+1) {
		end, letters = end+1, letters+1
		if end == len(text) || text[end] != '.' {
			break
		}
		end++
	}
	if letters < 2 {
		return start
	}
	return end
}

// signLength returns the length of the ++ or # that belongs to text[start:end].
// Only the shortest words take one, so that count++ is still count.
func signLength(text string, start, end int) int {
	if !isASCIILetter(text[start]) || !isASCIILetter(text[end-1]) {
		return 0
	}
	switch rest := text[end:]; {
	case end-start <= len("vc") && len(rest) >= 2 && rest[:2] == "++":
		return 2
	case end-start == 1 && rest[0] == '#' && (!inWord(rest, 1) || isASCIIDigit(rest[1])):
		return 1
	}
	return 0
}

// A Gap says what stands between two tokens.
type Gap uint8

// The gaps, from the tightest. A compound may span those up to Line.
const (
	Hyphen   Gap = iota
	Space        // any white space within a line
	Line         // white space with one line break
	Comma        // a comma or a closing bracket: what follows goes on with the sentence
	Symbol       // other punctuation, after which a capital may mean nothing
	Sentence     // a full stop, question mark, exclamation mark or blank line
)

// Joins reports whether the words on both sides may make one compound.
func (g Gap) Joins() bool { return g <= Line }

// GapOf classifies the text between two tokens.
func GapOf(between string) Gap {
	switch between {
	case " ":
		return Space
	case "-", "\u2010", "\u2011":
		return Hyphen
	}
	gap, lines, stopped := Space, 0, false
	for i, r := range between {
		switch {
		case r == '\r' && i+1 < len(between) && between[i+1] == '\n', invisible(r):
		case unicode.IsSpace(r):
			if r == '\n' || r == '\r' {
				gap, lines = max(gap, Line), lines+1
			}
			if stopped || lines > 1 || r == '\u2029' || r == '\f' {
				return Sentence
			}
		case r == '.' || r == '!' || r == '?' || r == '…':
			gap, stopped = Symbol, true
		case r == ',' || r == ';' || r == ')' || r == '&':
			gap = max(gap, Comma)
		default:
			gap = Symbol
		}
	}
	return gap
}
