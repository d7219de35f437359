package ingest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"lexchain/ingest/format"
	"lexchain/store"
)

// AddDocuments adds documents that are already in memory, as one source. Each
// needs a Key, and may have a Title, Label, Meta and Text. One with the key of
// an earlier document of that source replaces it, and keeps the user's edits;
// one with another source's key gives [store.ErrKeyTaken]. After an error,
// some of the documents before the faulty one may have been added.
func AddDocuments(ctx context.Context, db *store.DB, source string, docs iter.Seq[store.Document]) error {
	return db.Job(ctx, "add", func(w *store.Writer) error {
		err := db.Read(ctx, func(s *store.Snapshot) error {
			sources, err := s.Sources()
			if slices.ContainsFunc(sources, func(s store.Source) bool { return s.Name == source && s.Root != "" }) {
				return fmt.Errorf("%w: the source %q is a file or folder; choose another name", ErrUsage, source)
			}
			return err
		})
		if err != nil {
			return err
		}
		p, err := startAdding(ctx, db, commitEach(w, func(*store.Batch) {}))
		if err != nil {
			return err
		}
		if err := p.then(func(tx *store.Tx) error { return tx.PutSource(store.Source{Name: source}) }); err != nil {
			return p.close(err)
		}
		for d := range docs {
			if err := checkDocument(&d); err != nil {
				return p.close(fmt.Errorf("document %q: %w", d.Key, err))
			}
			d.Source, d.Title, d.Text = source, withoutNUL(d.Title), withoutNUL(d.Text)
			d.Origin = originOf(&d, "")
			if err := p.add(d); err != nil {
				return p.close(err)
			}
		}
		return p.close(nil)
	})
}

// checkDocument holds a caller's document to what the format readers ensure.
func checkDocument(d *store.Document) error {
	switch {
	case d.Key == "":
		return errors.New("it has no key")
	case len(d.Title)+len(d.Text) > format.MaxText:
		return format.ErrTooLarge
	case !utf8.ValidString(d.Key+" "+d.Title+" "+d.Label) || !utf8.ValidString(d.Text) || !utf8.Valid(d.Meta):
		return format.ErrEncoding
	case len(d.Meta) > 0 && (!json.Valid(d.Meta) || bytes.TrimSpace(d.Meta)[0] != '{'):
		return errors.New("its meta is not a JSON object")
	}
	return nil
}

func withoutNUL(text string) string { return strings.ReplaceAll(text, "\x00", " ") }

// originOf notes what a source has given, for the next add to compare with.
func originOf(d *store.Document, path string) store.Origin {
	return store.Origin{Path: path, Hash: int64(hashOf(d.Title, d.Text)), Label: d.Label, Meta: d.Meta}
}
