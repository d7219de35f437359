package ingest

import (
	"context"
	"iter"

	"lexchain/store"
)

// AddDocuments adds documents that are already in memory, as one source.
func AddDocuments(ctx context.Context, db *store.DB, source string, docs iter.Seq[store.Document]) error {
	return db.Job(ctx, "add", func(w *store.Writer) error {
		p, err := startAdding(ctx, db, commitEach(w, func(*store.Batch) {}))
		if err != nil {
			return err
		}
		err = p.then(func(tx *store.Tx) error { return tx.PutSource(store.Source{Name: source}) })
		for d := range docs {
			if d.Source = source; err == nil {
				err = p.add(d)
			}
			if err != nil {
				break
			}
		}
		return p.close(err)
	})
}
