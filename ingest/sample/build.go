package sample

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"lexchain/ingest"
	"lexchain/semantic"
	"lexchain/store"
)

// ErrTaken reports a file that [Build] will not touch.
var ErrTaken = errors.New("it is left as it is; give another name, as in `lexchain demo sample.db`")

// Build returns a database of the sample documents at path, which the caller
// closes. If a file is there already, it must be one that Build made, with no
// documents or tables added since.
func Build(ctx context.Context, path string) (*store.DB, error) {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return rebuild(ctx, path)
	}
	db, err := store.Create(ctx, path, semantic.Settings{})
	if err != nil {
		return nil, err
	}
	// Once the file is there it must get its documents, or it could not be told for the demo's.
	if err := ingest.AddDocuments(context.WithoutCancel(ctx), db, Source, Documents()); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func rebuild(ctx context.Context, path string) (*store.DB, error) {
	db, err := store.Open(ctx, path)
	if errors.Is(err, store.ErrForeign) || errors.Is(err, store.ErrNotFound) {
		return nil, fmt.Errorf("%s was not made by the demo, so %w", path, ErrTaken)
	} else if err != nil {
		return nil, err
	}
	err = db.Read(ctx, func(s *store.Snapshot) error { return checkUnchanged(s, path) })
	if err == nil {
		err = ingest.AddDocuments(ctx, db, Source, Documents())
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// checkUnchanged returns [ErrTaken] if the file has anything of the user's own.
func checkUnchanged(s *store.Snapshot, path string) error {
	sources, err := s.Sources()
	if err != nil {
		return err
	}
	made := false
	for _, source := range sources {
		made = made || source.Name == Source && source.Root == ""
	}
	if !made {
		return fmt.Errorf("%s was not made by the demo, so %w", path, ErrTaken)
	}

	samples := map[string]store.Document{}
	for d := range Documents() {
		samples[d.Key] = d
	}
	keys, err := s.KeysFrom("", len(samples)+1)
	if err != nil {
		return err
	}
	for _, key := range keys {
		d, err := s.DocumentByKey(key)
		if err != nil {
			return err
		}
		if sample, ok := samples[key]; !ok || d.Source != Source || d.Title != sample.Title || d.Text != sample.Text {
			return fmt.Errorf("%s has the document %q, which is not the demo's, so %w", path, key, ErrTaken)
		}
	}
	additions, err := s.Additions()
	if len(additions) > 0 {
		return fmt.Errorf("%s has the %s, which is not the demo's, so %w", path, additions[0], ErrTaken)
	}
	return err
}
