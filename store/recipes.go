package store

import (
	"fmt"

	"lexchain/semantic/recipe"
)

// StoreRecipe stores every document's histogram under r, and has later adds keep
// it current. It reports false if r was stored already.
func (tx *Tx) StoreRecipe(r recipe.Recipe) (bool, error) {
	added, err := column[int64](tx.conn.QueryContext(tx.ctx,
		`INSERT INTO _recipes (name) VALUES (?) ON CONFLICT DO NOTHING RETURNING id`, r.String()))
	if err != nil || len(added) == 0 {
		return false, err
	}
	model, err := tx.Model()
	if err != nil {
		return false, err
	}
	return true, tx.EachHistograms(r, func(docs []Document, bins [][]recipe.Bin) error {
		b := &Batch{Documents: docs, model: model}
		for i := range docs {
			b.histograms = append(b.histograms, histogram{i, r.String(), bins[i]})
		}
		return tx.putHistograms(b)
	})
}

// EachHistograms analyses all documents, and calls visit with some at a time, in
// order of id, and their bins under r.
func (s *Snapshot) EachHistograms(r recipe.Recipe, visit func(docs []Document, bins [][]recipe.Bin) error) error {
	model, err := s.Model()
	if err != nil {
		return err
	}
	analyzer := model.NewAnalyzer()
	for page, err := range s.Texts() {
		if err != nil {
			return err
		}
		bins := make([][]recipe.Bin, len(page))
		for i, d := range page {
			bins[i] = r.Histogram(model, analyzer.Analyze(d.Title, d.Text))
		}
		if err := visit(page, bins); err != nil {
			return err
		}
	}
	return nil
}

// DropRecipe deletes a stored recipe, or returns [ErrNoRecipe].
func (tx *Tx) DropRecipe(r recipe.Recipe) error {
	ids, err := column[int64](tx.conn.QueryContext(tx.ctx, `DELETE FROM _recipes WHERE name = ? RETURNING id`, r.String()))
	if err != nil {
		return err
	} else if len(ids) == 0 {
		return fmt.Errorf("%s: %w", r, ErrNoRecipe)
	}
	_, err = tx.conn.ExecContext(tx.caller, `
		DELETE FROM _histograms WHERE recipe_id = ?1; DELETE FROM _histogram_norms WHERE recipe_id = ?1`, ids[0])
	return err
}
