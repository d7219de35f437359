package store

import (
	"cmp"
	"database/sql/driver"
	"errors"
	"fmt"
	"math"
	"path/filepath"

	"lexchain/semantic/recipe"
	"lexchain/semantic/wordnet"
)

// A histogram is one document's bins under a stored recipe; doc is an index
// into a batch.
type histogram struct {
	doc    int
	recipe string
	bins   []recipe.Bin
}

// Recipes returns the paper recipes that the file stores, by name.
func (s *Snapshot) Recipes() ([]recipe.Recipe, error) {
	names, err := column[string](s.conn.QueryContext(s.ctx, `SELECT name FROM _recipes ORDER BY name`))
	if err != nil {
		return nil, err
	}
	recipes := make([]recipe.Recipe, len(names))
	for i, name := range names {
		if recipes[i], err = recipe.Parse(name); err != nil {
			return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
		}
	}
	return recipes, nil
}

func (tx *Tx) putHistograms(b *Batch) error {
	if len(b.histograms) == 0 {
		return nil
	}
	ids := map[string]int64{}
	rows, err := tx.conn.QueryContext(tx.ctx, `SELECT name, id FROM _recipes`)
	err = eachRow(rows, err, func() error {
		var name string
		var id int64
		err := rows.Scan(&name, &id)
		ids[name] = id
		return err
	})
	if err != nil {
		return err
	}
	bins := tx.insert("_histograms", "recipe_id, doc_id, feature, bin, count")
	norms := tx.insert("_histogram_norms", "recipe_id, doc_id, squares")
	for _, h := range b.histograms {
		id, doc, squares := ids[h.recipe], b.Documents[h.doc].ID, 0
		for _, bin := range h.bins {
			if bins.id(id).id(doc); bin.Synset == wordnet.None {
				bins.text(bin.Term)
			} else {
				bins.id(b.model.Lexicon().ID(bin.Synset))
			}
			bins.int(bin.Bin).int(bin.Count)
			squares += bin.Count * bin.Count
		}
		norms.id(id).id(doc).int(squares)
	}
	return errors.Join(bins.close(), norms.close())
}

func (tx *Tx) dropHistograms(ids []int64) error {
	_, err := tx.conn.ExecContext(tx.ctx, `
		DELETE FROM _histograms
		WHERE recipe_id IN (SELECT id FROM _recipes) AND doc_id IN (SELECT value FROM json_each(?1));
		DELETE FROM _histogram_norms
		WHERE recipe_id IN (SELECT id FROM _recipes) AND doc_id IN (SELECT value FROM json_each(?1))`, jsonList(ids))
	return err
}

// ErrNoRecipe reports a recipe that the file does not store.
var ErrNoRecipe = errors.New("the recipe is not stored")

// HistogramCosines returns, by id, the cosine between bins and each document
// that shares one of them under a stored recipe. It is worked out from whole
// numbers, so that it equals the same sum over the histograms view.
func (s *Snapshot) HistogramCosines(r recipe.Recipe, bins []recipe.Bin) (map[int64]float64, error) {
	ids, err := column[int64](s.conn.QueryContext(s.ctx, `SELECT id FROM _recipes WHERE name = ?`, r.String()))
	if err != nil {
		return nil, err
	} else if len(ids) == 0 {
		return nil, fmt.Errorf("%w: store it with `lexchain vectors %s %s`", ErrNoRecipe, filepath.Base(s.db.path), r)
	}
	model, err := s.Model()
	if err != nil {
		return nil, err
	}
	statement, err := s.conn.prepared(`SELECT doc_id, count FROM _histograms WHERE recipe_id = ? AND feature = ? AND bin = ?`)
	if err != nil {
		return nil, err
	}
	dots, squares := map[int64]int64{}, 0
	for _, bin := range bins {
		feature := driver.Value(bin.Term)
		if bin.Synset != wordnet.None {
			feature = model.Lexicon().ID(bin.Synset)
		}
		squares += bin.Count * bin.Count
		rows, err := statement.QueryContext(s.ctx, ids[0], feature, bin.Bin)
		err = eachRow(rows, err, func() error {
			var doc, count int64
			err := rows.Scan(&doc, &count)
			dots[doc] += count * int64(bin.Count)
			return err
		})
		if err = cmp.Or(err, s.caller.Err()); err != nil {
			return nil, err
		}
	}
	cosines := make(map[int64]float64, len(dots))
	rows, err := s.conn.QueryContext(s.ctx, `SELECT doc_id, squares FROM _histogram_norms WHERE recipe_id = ? AND squares > 0`, ids[0])
	return cosines, eachRow(rows, err, func() error {
		var doc, own int64
		err := rows.Scan(&doc, &own)
		if dot := dots[doc]; dot > 0 {
			cosines[doc] = float64(dot) / math.Sqrt(float64(own)*float64(squares))
		}
		return err
	})
}
