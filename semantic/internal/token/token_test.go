package token

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"
)

func split(text string) []string {
	var tokens []string
	for start, end := Next(text, 0); start < end; start, end = Next(text, end) {
		tokens = append(tokens, text[start:end])
	}
	return tokens
}

func terms(text string) []string {
	var terms []string
	for _, raw := range split(text) {
		folded, _ := Fold(raw)
		terms = append(terms, Stem(folded))
	}
	return terms
}

func TestNext(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "",
		" ... -- ":                         "",
		"real-time a/b":                    "real time a b",
		"snake_case __init__ a__b x_":      "snake_case init a__b x",
		"what's 'this' dogs’ o’clock?":     "what's this dogs o’clock",
		"2026.4.10. v1.2 3,000 end.Go":     "2026.4.10 v1.2 3 000 end Go",
		"U.S. U.S.A e.g., J.Smith a.":      "U.S. U.S.A e.g. J Smith a",
		"C++ C#, g++11 count++ a#b F# a#À": "C++ C# g++ 11 count a b F# a À",
		"bank.n.01":                        "bank n 01",
		"東京に住む Go語":                        "東 京 に 住 む Go 語",
		"hy\u00adphen \u0301x 🙂y":          "hy\u00adphen x y",
		"bad\xffbyte\x00nul":               "bad byte nul",
	} {
		if got := strings.Join(split(text), " "); got != want {
			t.Errorf("%q: %q, want %q", text, got, want)
		}
	}
}

func TestTerms(t *testing.T) {
	for want, spellings := range map[string]string{
		"cafe":   "café CAFÉS cafe\u0301 Cafe's café’s",
		"financ": "ﬁnance finan\u00adces ＦＩＮＡＮＣＥ financing",
		"strass": "Straße STRASSE",
		"u.s.":   "U.S. u.s U.S.",
		"c++":    "C++ c++",
		"οδοσ":   "οδός ΟΔΟΣ",
		"हिंदी":  "हिंदी",
	} {
		for i, got := range terms(spellings) {
			if got != want {
				t.Errorf("%s: %q, want %q", split(spellings)[i], got, want)
			}
		}
	}
	if folded, _ := Fold(strings.Repeat("語", 200)); len(folded) > maxFolded || !utf8.ValidString(folded) {
		t.Errorf("a long token is folded to %q", folded)
	}
}

func TestCompositionDoesNotMatter(t *testing.T) {
	letters := rapid.OneOf(rapid.RuneFrom([]rune("ac.+#_' s1")), rapid.RuneFrom(nil, unicode.Latin, unicode.Greek, unicode.Cyrillic))
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(letters).Draw(t, "text")
		if composed, decomposed := terms(norm.NFC.String(text)), terms(norm.NFD.String(text)); !slices.Equal(composed, decomposed) {
			t.Fatalf("%+q composed, %+q decomposed", composed, decomposed)
		}
	})
}

func TestGapOf(t *testing.T) {
	for want, gaps := range map[Gap][]string{
		Hyphen:   {"-", "\u2011"},
		Space:    {" ", "  \t", "\u00a0"},
		Line:     {"\n", "\r\n", " \r "},
		Comma:    {", ", ";\n", ") "},
		Symbol:   {" - ", "/", ": ", ".", ", “", "\n> "},
		Sentence: {". ", "?” ", "\n\n", "\r\n \r\n", ".\r\n"},
	} {
		for _, gap := range gaps {
			if got := GapOf(gap); got != want {
				t.Errorf("GapOf(%q) = %d, want %d", gap, got, want)
			}
		}
	}
}
