package corpus

import (
	"fmt"
	"hash/fnv"
	"iter"
	"math/rand/v2"
	"strings"
)

const (
	// usualBeta is Heaps' exponent for English, for a base too small to fit.
	usualBeta = 0.5
	// maxBeta caps the fit: in a very small base nearly every word is new.
	maxBeta = 0.8
	// maxRun is the most sentences taken in a row. Runs keep some of the
	// cohesion that chains are made of, without copying whole documents.
	maxRun = 4
	// bookBytes is about 170,000 words, a long novel.
	bookBytes = 1_000_000
	// halfLineWords makes one-liners of about ten words.
	halfLineWords = 5
)

// A Generator makes documents from the sentences of a base corpus. Each keeps
// to one label, and is a copy of no document of the base and of no earlier one.
type Generator struct {
	base       []Document
	random     *rand.Rand
	vocabulary *vocabulary
	sentences  map[string][]string // by label, in the order of the base
	titles     map[string][]string // by label
	lengths    []int               // of each document of the base, in sentences
	ids        map[string]bool     // of the base
	contents   map[uint64]bool     // hashes of all documents so far
	serial     int
}

// NewGenerator returns a generator for a base that has at least one word.
func NewGenerator(base []Document, seed uint64) *Generator {
	random := newRandom(seed)
	g := &Generator{
		base: base, random: random, vocabulary: newVocabulary(base, random),
		sentences: map[string][]string{}, titles: map[string][]string{},
		ids: map[string]bool{}, contents: map[uint64]bool{},
	}
	for _, d := range base {
		sentences := splitSentences(d.Text)
		g.sentences[d.Label] = append(g.sentences[d.Label], sentences...)
		g.titles[d.Label] = append(g.titles[d.Label], d.Title)
		g.lengths = append(g.lengths, len(sentences))
		g.ids[d.ID] = true
		g.contents[contentHash(d)] = true
	}
	return g
}

// Grown yields the base, and then times-1 new documents for each of its own.
func (g *Generator) Grown(times int) iter.Seq[Document] {
	return func(yield func(Document) bool) {
		for _, d := range g.base {
			if !yield(d) {
				return
			}
		}
		g.Similar((times - 1) * len(g.base))(yield)
	}
}

// Similar yields n documents, with the labels, meta and numbers of sentences
// of the base's documents in turn.
func (g *Generator) Similar(n int) iter.Seq[Document] {
	return g.generate(n, func(model int) Document {
		d := g.base[model]
		d.Title = g.vocabulary.renew(pick(g.random, g.titles[d.Label]))
		var text strings.Builder
		for left := g.lengths[model]; left > 0; {
			left -= g.writeRun(&text, d.Label, min(left, (g.lengths[model]+1)/2))
		}
		d.Text = text.String()
		return d
	})
}

// Books yields n documents of a megabyte each.
func (g *Generator) Books(n int) iter.Seq[Document] {
	return g.generate(n, func(model int) Document {
		label := g.base[model].Label
		var text strings.Builder
		for text.Len() < bookBytes {
			g.writeRun(&text, label, maxRun)
		}
		return Document{Label: label, Text: text.String()}
	})
}

// Lines yields n one-liners, each the start of one sentence and the end of another.
func (g *Generator) Lines(n int) iter.Seq[Document] {
	return g.generate(n, func(model int) Document {
		label := g.base[model].Label
		head := strings.Fields(pick(g.random, g.sentences[label]))
		tail := strings.Fields(pick(g.random, g.sentences[label]))
		line := append(head[:min(len(head), halfLineWords)], tail[max(len(tail)-halfLineWords, 0):]...)
		return Document{Label: label, Text: g.vocabulary.renew(strings.Join(line, " "))}
	})
}

// generate gives each document that compose makes an id and a content of its own.
func (g *Generator) generate(n int, compose func(model int) Document) iter.Seq[Document] {
	return func(yield func(Document) bool) {
		for i := range n {
			d := compose(i % len(g.base))
			for strings.TrimSpace(d.Content()) == "" || g.contents[contentHash(d)] {
				d.Text += " " + g.vocabulary.rareWord()
			}
			g.contents[contentHash(d)] = true
			for d.ID = ""; d.ID == "" || g.ids[d.ID]; g.serial++ {
				d.ID = fmt.Sprint("generated-", g.serial)
			}
			if !yield(d) {
				return
			}
		}
	}
}

// writeRun writes from one to most sentences that follow each other in a label,
// and returns how many.
func (g *Generator) writeRun(text *strings.Builder, label string, most int) int {
	sentences := g.sentences[label]
	start, n := g.random.IntN(len(sentences)), 1+g.random.IntN(min(most, maxRun))
	for i := range n {
		text.WriteString(g.vocabulary.renew(sentences[(start+i)%len(sentences)]))
	}
	return n
}

// splitSentences cuts text after each sentence and paragraph, into pieces that
// end in white space. A lone sentence is cut in two, to leave something to mix.
func splitSentences(text string) []string {
	text = strings.TrimSpace(text) + "\n"
	var pieces []string
	start := 0
	for i := 1; i < len(text)-1; i++ {
		sentence := strings.IndexByte(".?!", text[i-1]) >= 0 && (text[i] == ' ' || text[i] == '\n')
		if i > start && (sentence || text[i-1:i+1] == "\n\n") {
			pieces, start = append(pieces, text[start:i+1]), i+1
		}
	}
	if space := strings.LastIndexByte(text[:len(text)/2+1], ' '); len(pieces) == 0 && space > 0 {
		pieces, start = append(pieces, text[:space+1]), space+1
	}
	return append(pieces, text[start:])
}

func contentHash(d Document) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(strings.TrimSpace(d.Content()))) // never fails
	return hash.Sum64()
}
