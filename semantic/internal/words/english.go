package words

import (
	"lexchain/semantic/internal/token"
	"lexchain/semantic/wordnet"
)

// Evidence counts what tells English from other languages.
type Evidence struct{ tokens, function, foreign, plain, known int }

// Add counts prepared items. Plain words are those that any prose has: long,
// in lower case and after a space or comma, which names, code and addresses are not.
func (e *Evidence) Add(items []Item) {
	e.tokens += len(items)
	for i := range items {
		it := &items[i]
		f := it.Form
		if f.function && len(f.Text) > 2 { // a, in, on and me are words of many languages
			e.function++
		}
		if it.letters != wordnet.Lower || it.Gap != token.Space && it.Gap != token.Comma {
			continue
		}
		if f.foreign {
			e.foreign++
		}
		if len(f.Text) < 3 {
			continue
		}
		if f.entry != nil || f.function {
			if len(f.Text) > 3 {
				e.plain, e.known = e.plain+1, e.known+1
			}
		} else if !f.code {
			e.plain++
		}
	}
}

// English is false if English function words are rare, and either those of its
// neighbours are common or too few of the plain words are English for chance.
func (e *Evidence) English() bool {
	const functionShare, foreignShare, knownShare, byChance = 0.08, 0.1, 0.35, 3
	tokens := float64(e.tokens)
	return float64(e.function) >= functionShare*tokens ||
		float64(e.foreign-byChance) < foreignShare*tokens && float64(e.known+byChance) >= knownShare*float64(e.plain)
}

// isForeign reports whether a folded word is one of the commonest in a language
// that shares many of its longer words with English.
func isForeign(word string) bool {
	switch word {
	case "de", "la", "le", "les", "des", "du", "et", "un", "une", "que", "qui", "dans", "pour", "est",
		"el", "los", "las", "del", "y", "en", "una", "por", "para", "da", "em", "um", "il", "di", "che",
		"der", "das", "und", "ist", "nicht", "ein", "eine", "zu", "mit", "het", "een", "dat":
		return true
	}
	return false
}
