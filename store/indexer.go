package store

import (
	"lexchain/semantic"
	"lexchain/semantic/recipe"
	"lexchain/semantic/vector"
	"lexchain/store/postings"
)

// lookahead is how many analyses may wait between an Indexer's two halves.
const lookahead = 64

// An Indexer makes batches. It touches no database, so that several can work
// while one goroutine writes. Each is for one goroutine.
//
// Inside, one goroutine finds the terms and senses while another makes chains
// and concepts of them. That uses a second core without a second analyzer,
// whose memory of words is large and slow to fill.
type Indexer struct {
	model   *semantic.Model
	recipes []recipe.Recipe

	analyzer *semantic.Analyzer
	text     postings.Builder
	// terms has 1 + the builder's number for a term, or 0. A stop word is at twice
	// its TermID + 1, and any other at twice its TermID.
	terms []postings.Term
	epoch int

	chains   chainer
	expander *vector.Expander
	meanings postings.Builder
	concepts []postings.Term // as terms, by synset
}

// NewIndexer returns an Indexer for a file with this model and these stored recipes.
func NewIndexer(model *semantic.Model, recipes []recipe.Recipe) *Indexer {
	return &Indexer{
		model: model, recipes: recipes, analyzer: model.NewAnalyzer(),
		chains: newChainer(model), expander: vector.NewExpander(model.Lexicon()),
		concepts: make([]postings.Term, model.Lexicon().Len()),
	}
}

// Index analyses documents, which have distinct keys. It gives up, and returns
// nil, once stop is closed.
func (ix *Indexer) Index(docs []Document, stop <-chan struct{}) *Batch {
	b := &Batch{Documents: docs, model: ix.model}
	analyses, derived := make(chan *semantic.Analysis, lookahead), make(chan *postings.Segment)
	go func() { derived <- ix.derive(b, analyses) }()
	stopped := false
	for i := 0; i < len(docs) && !stopped; i++ {
		a := ix.analyzer.Analyze(docs[i].Title, docs[i].Text)
		analyses <- a
		b.Foreign = append(b.Foreign, !a.English())
		b.wordCounts = append(b.wordCounts, len(a.Tokens)-a.TitleTokens)
		ix.text.EndDocument(postings.Document{Terms: ix.addTerms(a)})
		select {
		case <-stop:
			stopped = true
		default:
		}
	}
	close(analyses)
	b.segment = ix.text.Segment()
	clear(ix.terms)

	meanings := <-derived
	if stopped {
		return nil
	}
	b.segment.Blocks[postings.Concepts] = meanings.Blocks[postings.Concepts]
	for i, d := range meanings.Documents {
		b.segment.Documents[i].Concepts = d.Concepts
	}
	return b
}

// derive gives b its words, counts and histograms, and returns a segment of its concepts.
func (ix *Indexer) derive(b *Batch, analyses <-chan *semantic.Analysis) *postings.Segment {
	for a := range analyses {
		doc := len(b.words)
		b.words = append(b.words, ix.chains.rows(a.Words))
		for _, r := range ix.recipes {
			b.histograms = append(b.histograms, histogram{doc, r.String(), r.Histogram(ix.model, a)})
		}
		ix.meanings.EndDocument(postings.Document{Concepts: ix.addConcepts(a)})
	}
	b.counts = ix.chains.conceptCounts(b.words)
	clear(ix.concepts)
	return ix.meanings.Segment()
}

// addTerms indexes every token, and returns how many are not stop words.
func (ix *Indexer) addTerms(a *semantic.Analysis) (length int32) {
	if epoch := ix.analyzer.Epoch(); epoch != ix.epoch {
		ix.epoch = epoch
		clear(ix.terms)
	}
	if missing := 2*ix.analyzer.Terms() - len(ix.terms); missing > 0 {
		ix.terms = append(ix.terms, make([]postings.Term, missing)...)
	}
	for i, t := range a.Tokens {
		slot := 2 * t.Term
		if t.Stop {
			slot++
		} else {
			length++
		}
		if ix.terms[slot] == 0 {
			ix.terms[slot] = 1 + ix.text.Term(TermKey(ix.analyzer.Term(t.Term), t.Stop))
		}
		term, position := ix.terms[slot]-1, int32(i)
		if i < a.TitleTokens {
			ix.text.Add(postings.Title, term, position)
		} else {
			position++ // no phrase runs from the title into the text
		}
		ix.text.Add(postings.Text, term, position)
	}
	return length
}

// addConcepts indexes the concepts, and returns the sum of their counts.
func (ix *Indexer) addConcepts(a *semantic.Analysis) (length int32) {
	for _, c := range ix.expander.Concepts(a) {
		if ix.concepts[c.Synset] == 0 {
			ix.concepts[c.Synset] = 1 + ix.meanings.Term(ConceptKey(c.Synset))
		}
		ix.meanings.Add(postings.Concepts, ix.concepts[c.Synset]-1, c.Count)
		length += c.Count
	}
	return length
}
