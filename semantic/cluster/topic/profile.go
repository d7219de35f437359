// Package topic names clusters by the words and concepts that set them apart,
// and groups them under the hypernyms that they share, as Jayarajan et al.
// propose in the conclusion of "Document Clustering using Lexical Chains".
//
// It works from a sample of each cluster's texts, so it names the clusters of
// any method alike, at a cost that does not grow with the corpus.
package topic

import (
	"cmp"
	"strings"
	"unicode"

	"lexchain/semantic"
	"lexchain/semantic/wordnet"
)

const (
	// minDepth leaves out entity, object, abstraction and their like.
	minDepth = 4
	// A sense counts only if it is at least this probable. A wrong one in a label
	// misleads more than a missing one.
	sureSense = 0.6
	// Longer tokens are codes or encoded files, and no use in a label.
	maxWordBytes = 30
	// A line of mail is no longer than this; a paragraph on one line usually is.
	shortLine = 140
)

// A Profile says how much of a cluster uses each word and concept.
type Profile struct {
	lexicon   *wordnet.Lexicon
	size      int // the cluster's documents
	documents int // those in the sample

	words  map[string]*word // by term
	senses map[wordnet.Synset]*usage
	kinds  map[wordnet.Synset]*usage // a sense counts for its first hypernyms too
}

// NewProfile returns an empty profile for a cluster of so many documents.
func NewProfile(lexicon *wordnet.Lexicon, size int) *Profile {
	return &Profile{
		lexicon: lexicon, size: size,
		words: map[string]*word{}, senses: map[wordnet.Synset]*usage{}, kinds: map[wordnet.Synset]*usage{},
	}
}

// usage is how much some documents use a thing. Each adds up to 1: a half for
// one use, and more for more, since a topic's words come back and a signature's do not.
type usage struct {
	weight    float64
	documents int
	last      int // the latest document to use it, from 1
	uses      int // in that one
}

func (u *usage) add(document int) {
	if u.last != document {
		u.last, u.uses, u.documents = document, 0, u.documents+1
	}
	saturated := func(uses int) float64 { return float64(uses) / float64(uses+1) }
	u.weight += saturated(u.uses+1) - saturated(u.uses)
	u.uses++
}

// A word is a term, with how it is written and what it means in a cluster.
type word struct {
	usage
	count    int
	mentions int // its uses that were given a sense, alone or in a compound
	notNouns int // its uses as a verb, adjective or adverb
	forms    map[string]int
	senses   map[wordnet.Synset]int
	next     map[pair]int
}

// A pair is a word and the one that follows it after one space or hyphen.
type pair struct {
	second string // its term
	form   string // both, as written
}

// entry returns the value for a key, which it makes if there is none.
func entry[K comparable, V word | usage](m map[K]*V, key K) *V {
	v := m[key]
	if v == nil {
		v = new(V)
		m[key] = v
	}
	return v
}

// Add counts one document of the sample, or its beginning.
func (p *Profile) Add(an *semantic.Analyzer, title, text string) {
	p.documents++
	a := an.Analyze(title, text)
	words := make([]*word, len(a.Tokens)) // nil for a token that is no use in a label
	p.addWords(an, title, a.Tokens[:a.TitleTokens], words)
	p.addWords(an, text, a.Tokens[a.TitleTokens:], words[a.TitleTokens:])

	sure := make([]bool, len(a.Tokens))
	for i, m := range a.Mentions {
		if i > 0 && a.Mentions[i-1].Token == m.Token {
			continue // not the likeliest sense
		}
		sure[m.Token] = m.Weight >= sureSense
		for _, w := range words[m.Token:][:m.Tokens] {
			if w == nil {
				continue
			}
			if w.mentions++; p.lexicon.POS(m.Synset) != wordnet.Noun {
				w.notNouns++
			}
		}
	}
	for _, nouns := range [][]semantic.Word{a.TitleWords, a.Words} {
		for _, noun := range nouns {
			w := words[noun.Token+noun.Tokens-1]
			if w == nil || !sure[noun.Token] {
				continue
			}
			if noun.Tokens == 1 {
				w.senses[noun.BSID]++
			}
			entry(p.senses, noun.BSID).add(p.documents)
			for s := noun.BSID; p.lexicon.Depth(s) >= minDepth; s = p.lexicon.Hypernym(s) {
				entry(p.kinds, s).add(p.documents)
			}
		}
	}
}

// Trim forgets all but the n most used words, senses and hypernyms, so that
// thousands of profiles fit in memory. It comes after the last Add.
func (p *Profile) Trim(n int) {
	p.words = mostUsed(p.words, n, func(w *word) float64 { return w.weight })
	p.senses = mostUsed(p.senses, n, func(u *usage) float64 { return u.weight })
	p.kinds = mostUsed(p.kinds, n, func(u *usage) float64 { return u.weight })
}

func mostUsed[K cmp.Ordered, V word | usage](all map[K]*V, n int, weight func(*V) float64) map[K]*V {
	if len(all) <= n {
		return all
	}
	list := make([]ranked[K], 0, len(all))
	for thing, v := range all {
		list = append(list, ranked[K]{thing, weight(v)})
	}
	kept := make(map[K]*V, n)
	for _, r := range bestFirst(list)[:n] {
		kept[r.thing] = all[r.thing]
	}
	return kept
}

// addWords counts the tokens of one text, and sets their places in words.
func (p *Profile) addWords(an *semantic.Analyzer, text string, tokens []semantic.Token, words []*word) {
	hidden := addresses(text)
	for i, token := range tokens {
		form := text[token.Start:token.End]
		for len(hidden) > 0 && hidden[0].end <= int(token.Start) {
			hidden = hidden[1:]
		}
		if token.Stop || !readable(form) || len(hidden) > 0 && hidden[0].start <= int(token.Start) {
			continue
		}
		term := an.Term(token.Term)
		w := entry(p.words, term)
		if w.count == 0 {
			w.forms, w.senses, w.next = map[string]int{}, map[wordnet.Synset]int{}, map[pair]int{}
		}
		w.add(p.documents)
		w.count++
		w.forms[withoutPossessive(form)]++
		if words[i] = w; i > 0 && words[i-1] != nil && token.Start == tokens[i-1].End+1 &&
			strings.IndexByte(" -\n", text[token.Start-1]) >= 0 {
			words[i-1].next[pair{term, withoutPossessive(text[tokens[i-1].Start:token.End])}]++
		}
	}
}

func withoutPossessive(form string) string {
	return strings.TrimSuffix(strings.TrimSuffix(form, "'s"), "’s")
}

// readable reports whether a token is a word: not a number, an initial, a code
// or a title of address.
func readable(form string) bool {
	switch strings.TrimSuffix(form, ".") {
	case "Mr", "MR", "Mrs", "Ms", "Dr":
		return false
	}
	letters := 0
	for _, r := range form {
		if unicode.IsLetter(r) {
			letters++
		}
	}
	return letters >= 2 && len(form) <= maxWordBytes
}

// A span is a range of bytes.
type span struct{ start, end int }

// addresses returns the web and e-mail addresses of a text, in order. An e-mail
// address takes a short line with it, as that says who wrote and not about what.
func addresses(text string) (spans []span) {
	offset := 0
	for line := range strings.Lines(text) {
		at := 0
		for field := range strings.FieldsSeq(line) {
			start := at + strings.Index(line[at:], field)
			at = start + len(field)
			mail := strings.IndexByte(field, '@') > 0
			if mail && len(line) <= shortLine {
				spans = append(spans, span{offset, offset + len(line)})
				break
			} else if mail || strings.Contains(field, "://") {
				spans = append(spans, span{offset + start, offset + at})
			}
		}
		offset += len(line)
	}
	return spans
}
