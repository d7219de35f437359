package query

import (
	"context"
	"fmt"
	"strings"

	"lexchain/semantic/recipe"
	"lexchain/store"
)

// MaxQuery is the most bytes that a query may have.
const MaxQuery = 64 << 10

// ErrLongQuery reports a query over MaxQuery.
var ErrLongQuery = fmt.Errorf("the query is over the limit of %d KiB; `lexchain similar --file` takes a whole document", MaxQuery>>10)

// Search returns the documents that best match a query.
//
// A "quoted phrase" must occur, and a synset's name, such as bank.n.01, pins a
// sense. All else is plain words, unless Options.Syntax is set.
func Search(ctx context.Context, db *store.DB, text string, o Options) (results Results, err error) {
	o, paper, err := o.checked()
	if err != nil {
		return results, err
	}
	if len(text) > MaxQuery {
		return results, ErrLongQuery
	}
	err = withSession(ctx, db, func(s *session) (err error) {
		results, err = s.search(ctx, strings.ToValidUTF8(text, " "), o, paper)
		return err
	})
	return results, err
}

func (s *session) search(ctx context.Context, text string, o Options, paper *recipe.Recipe) (results Results, err error) {
	allowed, err := s.filter(o)
	if err != nil {
		return results, err
	}
	r := s.newRanking()
	if o.Syntax {
		if err := s.rankBySyntax(ctx, r, text); err != nil {
			return results, err
		}
		results.Hits, err = s.hits(r, allowed, o)
		return results, err
	}

	q := s.parse(text, o.Mode)
	required, err := s.requirements(ctx, q)
	if err != nil {
		return results, err
	}
	switch {
	case o.Mode == Text:
		err = s.rankByWords(r, q)
	case paper != nil:
		err = s.rankByRecipe(r, *paper, s.analyzer.Analyze("", q.text))
	case o.Mode == Semantic:
		err = s.rankByConcepts(r, q)
	default:
		err = s.rankHybrid(r, q, required, allowed)
	}
	if err != nil {
		return results, err
	}
	if results.Hits, err = s.hits(r, allowed.and(required), o); err != nil || o.KeysOnly {
		return results, err
	}
	if o.Mode != Text {
		results.Words = s.queryWords(q)
	}
	if len(results.Hits) == 0 && len(q.pins) == 0 {
		results.Suggestion, err = s.suggest(q)
	}
	return results, err
}

// requirements returns the documents that have all of the query's phrases and
// pinned senses, or nil if it has none.
func (s *session) requirements(ctx context.Context, q *request) (required mask, err error) {
	for _, phrase := range q.phrases {
		m, err := s.withPhrase(ctx, phrase)
		if err != nil {
			return nil, err
		}
		required = required.and(m)
	}
	for _, pin := range q.pins {
		m, err := s.withoutRivals(pin, len(q.terms)+len(q.pins) == 1)
		if err != nil {
			return nil, err
		}
		required = required.and(m)
	}
	return required, nil
}
