package ingest

import (
	"context"
	"iter"
	"sync"

	"lexchain/semantic"
	"lexchain/semantic/recipe"
	"lexchain/store"
)

// Remove removes the documents with these keys, overwrites all that the file
// held of their text, and returns how many they were. If a key has no document
// it returns [store.ErrNoDocument] and removes none.
func Remove(ctx context.Context, db *store.DB, keys ...string) (removed int, err error) {
	err = db.Write(ctx, "remove", func(tx *store.Tx) (err error) {
		removed, err = tx.RemoveKeys(keys)
		return err
	})
	if err != nil {
		return 0, err
	}
	return removed, nil
}

// StoreRecipe stores the histograms of a recipe of the paper, for search and for
// SQL, and has later adds keep them current. It reports false if they were there.
func StoreRecipe(ctx context.Context, db *store.DB, r recipe.Recipe) (stored bool, err error) {
	err = db.Write(ctx, "vectors", func(tx *store.Tx) (err error) {
		stored, err = tx.StoreRecipe(r)
		return err
	})
	return stored && err == nil, err
}

// DropRecipe undoes [StoreRecipe], or returns [store.ErrNoRecipe].
func DropRecipe(ctx context.Context, db *store.DB, r recipe.Recipe) error {
	return db.Write(ctx, "vectors", func(tx *store.Tx) error { return tx.DropRecipe(r) })
}

// ReindexOptions control [Reindex]. The zero value keeps the settings.
type ReindexOptions struct {
	// Settings, if set, is given the file's settings and returns the new ones.
	Settings func(semantic.Settings) (semantic.Settings, error)
	// OnProgress, if set, is told how many of the documents have been analysed.
	OnProgress func(done, total int)
}

// Reindexed is what [Reindex] did.
type Reindexed struct {
	store.Rebuilt
	Documents int
}

// Reindex analyses every document again from its stored text, and makes all that
// is derived from it afresh, damaged or not. Ids, glosses, stored recipes, cluster
// runs and users' own tables stay. It is one transaction.
func Reindex(ctx context.Context, db *store.DB, o ReindexOptions) (r Reindexed, err error) {
	if o.Settings == nil {
		o.Settings = func(s semantic.Settings) (semantic.Settings, error) { return s, nil }
	}
	if o.OnProgress == nil {
		o.OnProgress = func(int, int) {}
	}
	err = db.Job(ctx, "reindex", func(w *store.Writer) (err error) {
		r.Rebuilt, err = w.Rebuild(o.Settings, func(tx *store.Tx) (err error) {
			r.Documents, err = refill(ctx, tx, o.OnProgress)
			return err
		})
		return err
	})
	if err != nil {
		return Reindexed{}, err
	}
	return r, nil
}

// refill sends the file's documents through the pipeline, and counts them.
func refill(ctx context.Context, tx *store.Tx, onProgress func(done, total int)) (int, error) {
	model, err := tx.Model()
	if err != nil {
		return 0, err
	}
	recipes, err := tx.Recipes()
	if err != nil {
		return 0, err
	}
	summary, err := tx.Summary()
	if err != nil {
		return 0, err
	}
	var turn sync.Mutex // the feeder and the writer share the transaction
	done := 0
	p := startPipeline(ctx, model, recipes, func(b *store.Batch, _ func(*store.Tx) error) error {
		turn.Lock()
		defer turn.Unlock()
		done += len(b.Documents)
		defer onProgress(done, summary.Documents)
		return tx.PutAnalysis(b)
	})
	next, stop := iter.Pull2(tx.Texts())
	defer stop()
	for more := true; more && err == nil; {
		var page []store.Document
		turn.Lock()
		page, err, more = next()
		turn.Unlock()
		for i := 0; i < len(page) && err == nil; i++ {
			err = p.add(page[i])
		}
	}
	return summary.Documents, p.close(err)
}
