package token

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/char/asciifolding"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
	"golang.org/x/text/unicode/norm"
)

const (
	// maxFolded is the most bytes of a token that count: a SHA-512 in hex.
	maxFolded = 128
	// MaxRaw is enough of any token to give maxFolded bytes.
	MaxRaw = 8 * maxFolded
)

// IsASCII reports whether s is all ASCII.
func IsASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Fold returns a token in lower case, without accents, ligatures, invisible
// characters or a possessive 's, and whether it had the last.
func Fold(raw string) (folded string, possessive bool) {
	if !IsASCII(raw) {
		raw = foldUnicode(raw)
	}
	folded = strings.ToLower(raw)
	if len(folded) > maxFolded {
		folded = strings.ToValidUTF8(folded[:maxFolded], "")
	}
	for len(folded) > len("'s") && strings.HasSuffix(folded, "'s") {
		folded, possessive = folded[:len(folded)-len("'s")], true
	}
	// U.S and U.S. are one word.
	if n := len(folded); n >= 3 && folded[1] == '.' && folded[n-2] == '.' && isASCIILetter(folded[n-1]) {
		folded += "."
	}
	return folded, possessive
}

func foldUnicode(raw string) string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case isApostrophe(r):
			return '\''
		case r >= '\u0300' && r <= '\u036f', invisible(r), unicode.IsSpace(r):
			// Accents go. The marks of Indic scripts and the like are letters to their readers.
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(r)) // which makes one letter of σ and ς
	}, norm.NFKD.String(raw))
	if plain == "" {
		return raw
	}
	return string(asciifolding.New().Filter([]byte(norm.NFC.String(plain))))
}

// Stem returns the Snowball English stem of a folded token.
func Stem(folded string) string {
	if folded == "" || !isASCIILetter(folded[len(folded)-1]) {
		return folded // every suffix ends in a letter
	}
	stream := analysis.TokenStream{{Term: []byte(folded)}}
	if stem := en.NewEnglishStemmerFilter().Filter(stream)[0].Term; string(stem) != folded && len(stem) > 0 {
		return string(stem)
	}
	return folded
}

// StopWords returns Snowball's English stop words, as Bleve has them.
func StopWords() []string {
	var words []string
	for line := range strings.Lines(string(en.EnglishStopWords)) {
		word, _, _ := strings.Cut(line, "|") // the rest is a comment
		if word = strings.TrimSpace(word); word != "" {
			words = append(words, word)
		}
	}
	return words
}
