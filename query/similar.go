package query

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"lexchain/semantic/vector"
	"lexchain/semantic/wordnet"
	"lexchain/store"
)

const (
	// A document is compared by its strongest stems and concepts. The rest are
	// most of the work and little of the cosine.
	similarStems    = 40
	similarConcepts = 12
	// Beside the stems' part of the sparse cosine, these are the weights of the
	// concepts' part and of the latent cosine, which has concepts in it too.
	sparseConcepts, latentWeight = 0.5, 0.45
)

// Similar returns the documents most like the one with a key, leaving out that
// one. Hybrid compares words, concepts and latent vectors; Text only words; and
// Semantic only concepts, or the histograms of Options.Vectors.
func Similar(ctx context.Context, db *store.DB, key string, o Options) (Results, error) {
	return similar(ctx, db, o, func(s *session) (store.Document, error) { return s.snapshot.DocumentByKey(key) })
}

// SimilarTo is [Similar] for a document that is not in the file.
func SimilarTo(ctx context.Context, db *store.DB, title, text string, o Options) (Results, error) {
	return similar(ctx, db, o, func(*session) (store.Document, error) { return store.Document{Title: title, Text: text}, nil })
}

func similar(ctx context.Context, db *store.DB, o Options, get func(*session) (store.Document, error)) (results Results, err error) {
	o, paper, err := o.checked()
	if err != nil {
		return results, err
	} else if o.Syntax {
		return results, fmt.Errorf("%w: --syntax is for a query, not a document", ErrOptions)
	}
	err = withSession(ctx, db, func(s *session) error {
		d, err := get(s)
		if err != nil {
			return err
		}
		allowed, err := s.filter(o)
		if err != nil {
			return err
		}
		r, self := s.newRanking(), -1
		if d.ID != 0 {
			self = s.index.Number(d.ID)
		}
		if r.compares = true; paper != nil {
			err = s.rankByRecipe(r, *paper, s.analyzer.Analyze(d.Title, d.Text))
		} else {
			err = s.rankByLikeness(r, &d, self, o.Mode)
		}
		if err != nil {
			return err
		}
		if self >= 0 {
			r.total[self] = 0
		}
		results.Hits, err = s.hits(r, allowed, o)
		return err
	})
	return results, err
}

// rankByLikeness scores documents by their cosine with d. self is its number, or
// -1 if it is not in the file.
func (s *session) rankByLikeness(r *ranking, d *store.Document, self int, mode Mode) error {
	space, err := s.index.Space()
	if err != nil {
		return err
	}
	var c *vector.Counts
	var counting sync.WaitGroup
	counting.Go(func() { c = s.expander.Count(s.analyzer, s.analyzer.Analyze(d.Title, d.Text)) })
	// A stored vector needs neither the analysis nor the basis, so it goes meanwhile.
	var latent []float64
	if mode == Hybrid && self >= 0 {
		v := make([]float32, space.Dimensions())
		if err = s.index.AddLatent(v, 1, self); err == nil {
			latent, err = s.latentScores(v)
		}
	}
	if counting.Wait(); err != nil {
		return err
	}
	norms, err := space.Weigh(c)
	if err != nil {
		return err
	}
	// Under Hybrid the two parts are shares of one unit vector; alone, each is one.
	stemScale := func(n vector.Norms) float32 { stems, _ := n.Scales(); return stems }
	conceptScale := func(n vector.Norms) float32 { _, concepts := n.Scales(); return concepts }
	stemWeight, conceptWeight := 1.0, sparseConcepts
	switch own := norms[0]; mode {
	case Text:
		stemWeight, conceptWeight = float64(inverse(own.Stems*stemScale(own))), 0
		stemScale = func(n vector.Norms) float32 { return inverse(n.Stems) }
	case Semantic:
		stemWeight, conceptWeight = 0, float64(inverse(own.Concepts*conceptScale(own)))
		conceptScale = func(n vector.Norms) float32 { return inverse(n.Concepts) }
	}

	if stemWeight > 0 {
		scores, err := s.dotStrongest(r, space, c, 0, len(c.Stems), similarStems)
		if err = cmp.Or(err, s.divide(scores, stemScale)); err != nil {
			return err
		}
		r.add(part{name: partWords, scores: scores, weight: stemWeight})
	}
	if conceptWeight > 0 {
		most := similarConcepts
		if mode == Semantic {
			most += similarStems
		}
		scores, err := s.dotStrongest(r, space, c, len(c.Stems), c.Matrix.Rows(), most)
		if err = cmp.Or(err, s.divide(scores, conceptScale)); err != nil {
			return err
		}
		r.add(part{name: partConcepts, scores: scores, weight: conceptWeight})
	}
	if mode != Hybrid {
		return nil
	}
	if self < 0 {
		projected, err := space.Project(c)
		if err != nil {
			return err
		}
		if latent, err = s.latentScores(projected.Row(0)); err != nil {
			return err
		}
	}
	r.add(part{name: partLatent, scores: latent, weight: latentWeight})
	return nil
}

// dotStrongest returns each document's dot product, before its norm, with the
// most strongest of the rows from first to end of one weighed document.
func (s *session) dotStrongest(r *ranking, space *vector.Space, c *vector.Counts, first, end, most int) ([]float64, error) {
	weights := c.Matrix.Values // one a row
	rows := make([]int, end-first)
	for i := range rows {
		rows[i] = first + i
	}
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(weights[b], weights[a]) })
	scores := s.newScores()
	for _, row := range rows[:min(most, len(rows))] {
		idf, _, err := space.IDF(c.Feature(row))
		if err != nil {
			return scores, err
		}
		found := &clue{concept: wordnet.None, weight: float64(weights[row] * idf)}
		if row < len(c.Stems) {
			r.terms[c.Stems[row]] = found
			err = s.dotStem(scores, c.Stems[row], found.weight)
		} else {
			found.concept = c.Concepts[row-len(c.Stems)]
			found.from, r.concepts[found.concept] = s.lexicon.Name(found.concept), found
			err = s.dotConcept(scores, found.concept, found.weight)
		}
		if err != nil {
			return scores, err
		}
	}
	return scores, nil
}
