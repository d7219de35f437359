package store

import (
	"encoding/binary"
	"errors"
	"strings"

	"lexchain/semantic"
	"lexchain/semantic/recipe"
	"lexchain/semantic/vector"
	"lexchain/semantic/wordnet"
	"lexchain/store/postings"
)

// A Batch is documents with all that is derived from them, ready to be written.
type Batch struct {
	Documents []Document
	// Foreign says, for each document, whether it does not look like English.
	Foreign []bool

	model      *semantic.Model
	wordCounts []int
	words      [][]wordRow
	counts     []conceptCount
	histograms []histogram
	segment    *postings.Segment
}

// An Indexer makes batches. It touches no database, so that several can work
// while one goroutine writes. Each is for one goroutine.
type Indexer struct {
	model    *semantic.Model
	recipes  []recipe.Recipe
	analyzer *semantic.Analyzer
	expander *vector.Expander
	chains   chainer
	builder  postings.Builder
	// terms and concepts hold 1 + the builder's number for a term, or 0. A stop
	// word is at twice its TermID + 1, and any other at twice its TermID.
	terms, concepts []postings.Term
	epoch           int
}

// NewIndexer returns an Indexer for a file with this model and these stored recipes.
func NewIndexer(model *semantic.Model, recipes []recipe.Recipe) *Indexer {
	return &Indexer{
		model: model, recipes: recipes, analyzer: model.NewAnalyzer(),
		expander: vector.NewExpander(model.Lexicon()), chains: newChainer(model),
		concepts: make([]postings.Term, model.Lexicon().Len()),
	}
}

// Index analyses documents, which have distinct keys. It gives up, and returns
// nil, once stop is closed.
func (ix *Indexer) Index(docs []Document, stop <-chan struct{}) *Batch {
	b := &Batch{Documents: docs, model: ix.model}
	for i, d := range docs {
		select {
		case <-stop:
			return nil
		default:
		}
		a := ix.analyzer.Analyze(d.Title, d.Text)
		b.Foreign = append(b.Foreign, !a.English())
		b.wordCounts = append(b.wordCounts, len(a.Tokens)-a.TitleTokens)
		b.words = append(b.words, ix.chains.rows(a.Words))
		b.counts = appendCounts(b.counts, i, b.words[i])
		for _, r := range ix.recipes {
			b.histograms = append(b.histograms, histogram{i, r.String(), r.Histogram(ix.model, ix.analyzer, a)})
		}
		ix.builder.EndDocument(postings.Document{Terms: ix.addTerms(a), Concepts: ix.addConcepts(a)})
	}
	b.counts = sortCounts(b.counts)
	b.segment = ix.builder.Segment()
	clear(ix.terms)
	clear(ix.concepts)
	return b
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
			ix.terms[slot] = 1 + ix.builder.Term(TermKey(ix.analyzer.Term(t.Term), t.Stop))
		}
		term, position := ix.terms[slot]-1, int32(i)
		if i < a.TitleTokens {
			ix.builder.Add(postings.Title, term, position)
		} else {
			position++ // no phrase runs from the title into the text
		}
		ix.builder.Add(postings.Text, term, position)
	}
	return length
}

// addConcepts indexes the concepts, and returns the sum of their counts.
func (ix *Indexer) addConcepts(a *semantic.Analysis) (length int32) {
	for _, c := range ix.expander.Concepts(a) {
		if ix.concepts[c.Synset] == 0 {
			ix.concepts[c.Synset] = 1 + ix.builder.Term(ConceptKey(c.Synset))
		}
		ix.builder.Add(postings.Concepts, ix.concepts[c.Synset]-1, c.Count)
		length += c.Count
	}
	return length
}

// stopMark sets stop words apart in the index. They are there for phrases, and
// must not be taken for a word with the same stem, as "can" for "cans".
const stopMark = " "

// TermKey returns the index's key for a term.
func TermKey(term string, stop bool) string {
	if stop {
		return stopMark + term
	}
	return term
}

// TermOf is the inverse of [TermKey].
func TermOf(key string) string { return strings.TrimPrefix(key, stopMark) }

// ConceptKey returns the index's key for a concept.
func ConceptKey(s wordnet.Synset) string {
	return string(binary.BigEndian.AppendUint32(nil, uint32(s)))
}

// Put writes a batch. A document replaces the one that has its key, and keeps
// that one's id. Put sets the ID of each of the batch's Documents.
func (tx *Tx) Put(b *Batch) error {
	replaced, err := tx.putDocuments(b.Documents, b.wordCounts)
	if err != nil {
		return err
	}
	tx.revision += int64(len(b.Documents))
	if err := tx.dropAnalysis(replaced); err != nil {
		return err
	}
	return tx.putAnalysis(b)
}

// putAnalysis writes what is derived from the batch's documents, which have IDs.
func (tx *Tx) putAnalysis(b *Batch) error {
	if len(b.Documents) == 0 {
		return nil
	}
	for i, d := range b.Documents {
		b.segment.Documents[i].ID = d.ID
	}
	return errors.Join(tx.putWords(b), tx.putHistograms(b), tx.putSegment(b.segment), tx.mergeSegments())
}

// dropAnalysis deletes what is derived from documents. Their postings are only
// marked, until [Tx.Settle].
func (tx *Tx) dropAnalysis(ids []int64) error {
	if len(ids) == 0 {
		return nil
	}
	return errors.Join(tx.dropWords(ids), tx.dropHistograms(ids), tx.markRemoved(ids))
}
