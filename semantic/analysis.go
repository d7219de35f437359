// Package semantic analyses English text: its tokens and terms, its WordNet
// nouns, and the senses of its words. It computes and nothing else; its
// sub-packages build chains, vectors and clusters from what it finds.
//
// A [Model] holds the settings, and each goroutine takes an [Analyzer] from it.
package semantic

import (
	"lexchain/semantic/internal/words"
	"lexchain/semantic/wordnet"
)

//go:generate go run ./internal/fit internal

// A TermID numbers a term, which is a token folded and stemmed. The numbers
// run from 0, and belong to one [Analyzer] and one [Analyzer.Epoch].
type TermID int32

// A Token is a word, number or code of a text.
type Token struct {
	Term       TermID
	Start, End int32 // in bytes, of the title or the text
	Stop       bool  // it is a stop word
}

// A Word is a noun of WordNet, single or compound.
type Word struct {
	Start, Length int32  // in code points, from 1, as SQL's substr counts
	Token, Tokens int32  // the index of its first token, and how many it has
	Form          string // as written, without a possessive 's
	Lemma         string // in lower case, with underscores for spaces
	// BSID is its chosen sense, or under BSD perhaps a hypernym of two of its
	// senses. First is sense 1 of its lemma.
	BSID, First wordnet.Synset
}

// A Mention is a likely sense of a content word of any part of speech.
type Mention struct {
	Token, Tokens int32 // as in Word
	Synset        wordnet.Synset
	Weight        float32 // its probability: those of one word sum to at most 1
}

// An Analysis is what an [Analyzer] found in a document or a query.
type Analysis struct {
	Title, Text string // as given
	// Tokens has all tokens, stop words too. The first TitleTokens are the title's.
	Tokens      []Token
	TitleTokens int
	// TitleWords and Words are the nouns of the title and of the text. They
	// never overlap.
	TitleWords, Words []Word
	// Mentions are in the order of their tokens, a word's likeliest sense first.
	// A noun's BSID is always among them, and is the only one unless senses are
	// chosen by context. Then the modifiers of a compound, such as lung in "lung
	// cancer", follow it with mentions of their own, at half weight.
	Mentions []Mention

	evidence words.Evidence
}

// English is false when the text is long enough to judge and plainly in
// another language. Keywords, code and titles get the benefit of the doubt.
func (a *Analysis) English() bool { return a.evidence.English() }
