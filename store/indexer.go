package store

import (
	"lexchain/semantic"
	"lexchain/semantic/recipe"
	"lexchain/semantic/vector"
	"lexchain/store/postings"
)

// lookahead is how many analyses may wait between an Indexer's two halves: enough
// to keep the first busy while the second sorts a batch.
const lookahead = 1024

// An Indexer makes batches. It touches no database, so that several can work
// while one goroutine writes. Each is for one goroutine.
//
// Its caller finds the terms and senses, while another goroutine makes rows and
// postings of them. That uses a second core without a second analyzer, whose
// memory of words is large and slow to fill.
type Indexer struct {
	model    *semantic.Model
	analyzer *semantic.Analyzer
	idle     chan *deriver // holds the second half between batches
}

// A deriver is the second half of an Indexer.
type deriver struct {
	recipes  []recipe.Recipe
	chains   chainer
	expander *vector.Expander
	builder  postings.Builder
	// terms has 1 + the builder's number for a term, or 0. A stop word is at twice
	// its TermID + 1, and any other at twice its TermID.
	terms    []postings.Term
	epoch    int
	concepts []postings.Term // as terms, by synset
}

// An analysed document passes between the halves, with what its TermIDs mean.
type analysed struct {
	*semantic.Analysis
	terms []string
	epoch int
}

// NewIndexer returns an Indexer for a file with this model and these stored recipes.
func NewIndexer(model *semantic.Model, recipes []recipe.Recipe) *Indexer {
	ix := &Indexer{model: model, analyzer: model.NewAnalyzer(), idle: make(chan *deriver, 1)}
	ix.idle <- &deriver{
		recipes: recipes, chains: newChainer(model), expander: vector.NewExpander(model.Lexicon()),
		concepts: make([]postings.Term, model.Lexicon().Len()),
	}
	return ix
}

// Index analyses documents, which have distinct keys, and returns a function that
// waits for their batch. Index may be called again meanwhile. It gives up once
// stop is closed, and the batch is then nil.
func (ix *Indexer) Index(docs []Document, stop <-chan struct{}) (wait func() *Batch) {
	analyses, done := make(chan analysed, lookahead), make(chan *Batch, 1)
	defer close(analyses)
	go func() {
		d := <-ix.idle
		done <- d.derive(&Batch{Documents: docs, model: ix.model}, analyses)
		ix.idle <- d
	}()
	wait = func() *Batch { return <-done }
	for i := range docs {
		select {
		case <-stop:
			return wait
		default:
			a := ix.analyzer.Analyze(docs[i].Title, docs[i].Text)
			analyses <- analysed{a, ix.analyzer.Terms(), ix.analyzer.Epoch()}
		}
	}
	return wait
}

// derive fills in b and returns it, or nil if some of its analyses do not come.
func (d *deriver) derive(b *Batch, analyses <-chan analysed) *Batch {
	for a := range analyses {
		for _, r := range d.recipes {
			b.histograms = append(b.histograms, histogram{len(b.words), r.String(), r.Histogram(b.model, a.Analysis)})
		}
		b.words = append(b.words, d.chains.rows(a.Words))
		b.Foreign = append(b.Foreign, !a.English())
		b.wordCounts = append(b.wordCounts, len(a.Tokens)-a.TitleTokens)
		d.builder.EndDocument(postings.Document{Terms: d.addTerms(a), Concepts: d.addConcepts(a.Analysis)})
	}
	b.counts, b.segment = d.chains.conceptCounts(b.words), d.builder.Segment()
	clear(d.terms)
	clear(d.concepts)
	if len(b.words) < len(b.Documents) {
		return nil
	}
	return b
}

// addTerms indexes every token, and returns how many are not stop words.
func (d *deriver) addTerms(a analysed) (length int32) {
	if a.epoch != d.epoch {
		d.epoch = a.epoch
		clear(d.terms)
	}
	if missing := 2*len(a.terms) - len(d.terms); missing > 0 {
		d.terms = append(d.terms, make([]postings.Term, missing)...)
	}
	for i, t := range a.Tokens {
		slot := 2 * t.Term
		if t.Stop {
			slot++
		} else {
			length++
		}
		if d.terms[slot] == 0 {
			d.terms[slot] = 1 + d.builder.Term(TermKey(a.terms[t.Term], t.Stop))
		}
		term, position := d.terms[slot]-1, int32(i)
		if i < a.TitleTokens {
			d.builder.Add(postings.Title, term, position)
		} else {
			position++ // no phrase runs from the title into the text
		}
		d.builder.Add(postings.Text, term, position)
	}
	return length
}

// addConcepts indexes the concepts, and returns the sum of their counts.
func (d *deriver) addConcepts(a *semantic.Analysis) (length int32) {
	for _, c := range d.expander.Concepts(a) {
		if d.concepts[c.Synset] == 0 {
			d.concepts[c.Synset] = 1 + d.builder.Term(ConceptKey(c.Synset))
		}
		d.builder.Add(postings.Concepts, d.concepts[c.Synset]-1, c.Count)
		length += c.Count
	}
	return length
}
