package query

import (
	"context"

	"lexchain/store"
)

// Previews returns the title, label and opening of the documents that have these
// keys, by key. It passes over a key that no document has.
func Previews(ctx context.Context, db *store.DB, keys []string) (previews map[string]store.Preview, err error) {
	err = db.Read(ctx, func(s *store.Snapshot) error {
		previews, err = s.Previews(keys)
		return err
	})
	return previews, err
}
