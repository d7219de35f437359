package query

import (
	"context"
	"errors"
	"fmt"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/mapping"
	"github.com/blevesearch/bleve/v2/search"
	blevequery "github.com/blevesearch/bleve/v2/search/query"
	bleve "github.com/blevesearch/bleve_index_api"

	"lexchain/semantic"
	"lexchain/semantic/wordnet"
	"lexchain/store"
)

// ErrSyntax reports a query that Bleve cannot parse, under Options.Syntax.
var ErrSyntax = errors.New("not a Bleve query string; without --syntax any text is plain words")

// rankBySyntax scores the matches of a Bleve query string with Bleve's BM25.
func (s *session) rankBySyntax(ctx context.Context, r *ranking, text string) error {
	q, err := blevequery.NewQueryStringQuery(text).Parse()
	if err != nil {
		return fmt.Errorf("%w: %w", ErrSyntax, err)
	}
	scores := s.newScores()
	reader := termRecorder{s.index.Bleve(), func(key string, documents int) {
		r.terms[key] = &clue{concept: wordnet.None, weight: s.idf(documents)}
	}}
	err = s.eachMatch(ctx, reader, q, func(doc int, score float64) {
		scores[doc] = max(score, 1e-9) // a query of only exclusions scores nothing
	})
	r.add(part{name: partWords, scores: scores, weight: 1})
	return err
}

// withPhrase returns the documents that have these stems in a row.
func (s *session) withPhrase(ctx context.Context, stems []string) (mask, error) {
	places := make([][]string, len(stems))
	for i, stem := range stems {
		places[i] = []string{store.TermKey(stem, false), store.TermKey(stem, true)}
	}
	found := make(mask, len(s.index.Documents))
	return found, s.eachMatch(ctx, s.index.Bleve(), blevequery.NewMultiPhraseQuery(places, "text"),
		func(doc int, _ float64) { found[doc] = true })
}

// eachMatch runs one of Bleve's searchers to its end.
func (s *session) eachMatch(ctx context.Context, reader bleve.IndexReader, q blevequery.Query, visit func(doc int, score float64)) (err error) {
	ctx = context.WithValue(ctx, search.GetScoringModelCallbackKey,
		search.GetScoringModelCallbackFn(func() string { return bleve.BM25Scoring }))
	searcher, err := q.Searcher(ctx, reader, fieldMapping{mapping.NewIndexMapping(), s.analyzer}, search.SearcherOptions{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, searcher.Close()) }()
	state := &search.SearchContext{
		DocumentMatchPool: search.NewDocumentMatchPool(searcher.DocumentMatchPoolSize(), 0), IndexReader: reader,
	}
	for ctx.Err() == nil {
		match, err := searcher.Next(state)
		if err != nil || match == nil {
			return err
		}
		visit(int(match.IndexInternalID.Value()), match.Score)
		state.DocumentMatchPool.Put(match)
	}
	return ctx.Err()
}

// fieldMapping has Bleve analyse a query as the documents were.
type fieldMapping struct {
	mapping.IndexMapping
	analyzer *semantic.Analyzer
}

func (fieldMapping) DefaultSearchField() string               { return "text" }
func (m fieldMapping) AnalyzerNamed(string) analysis.Analyzer { return m }

func (m fieldMapping) Analyze(text []byte) analysis.TokenStream {
	var stream analysis.TokenStream
	for i, t := range m.analyzer.Tokenize(string(text)) {
		stream = append(stream, &analysis.Token{
			Term: []byte(store.TermKey(m.analyzer.Term(t.Term), t.Stop)), Position: i + 1, Start: int(t.Start), End: int(t.End),
		})
	}
	return stream
}

// A termRecorder reports the terms that searchers read, which for a prefix or a
// fuzzy word are known only then, so that they can be marked.
type termRecorder struct {
	bleve.BM25Reader
	record func(key string, documents int)
}

func (t termRecorder) TermFieldReader(ctx context.Context, term []byte, field string, freq, norm, vectors bool) (bleve.TermFieldReader, error) {
	reader, err := t.BM25Reader.TermFieldReader(ctx, term, field, freq, norm, vectors)
	if err == nil && reader.Count() > 0 {
		t.record(string(term), int(reader.Count()))
	}
	return reader, err
}
