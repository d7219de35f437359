package store

import (
	"context"
	"errors"
	"fmt"
	"os"
)

// Pack writes a compact copy of the file to a new path, or returns [ErrExists].
// The copy appears whole or not at all. It has the documents as they are now,
// with their index, runs and users' tables, and nothing of their past: no removed
// text or weights fitted to it, no earlier labels or meta, no list of skipped
// inputs, no path to any source, and none of the options that name files.
func (db *DB) Pack(ctx context.Context, path string) error {
	if err := db.creation.wait(ctx); err != nil {
		return err
	}
	full, err := realPath(path)
	if err != nil {
		return err
	}
	lock := newLock(full)
	if err := lock.claim(ctx, "pack", full); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	defer lock.release()
	return publish(full, func(draft string) error {
		if err := db.copyTo(ctx, draft); err != nil {
			return err
		}
		// A draft that fails is thrown away, so it needs no journal.
		uri := fileURI(draft, readWrite+"&_pragma=journal_mode(OFF)")
		p, err := newPool(uri)
		if err != nil {
			return err
		}
		packed := &DB{path: draft, pool: p}
		if err := errors.Join((&Writer{packed, ctx}).Commit((*Tx).forgetPast), packed.Close()); err != nil {
			return err
		}
		return withConn(ctx, uri, func(c *conn) error {
			_, err := c.ExecContext(ctx, `VACUUM`)
			return err
		})
	})
}

// copyTo copies one state of the file. No one who cannot read it can read the copy.
func (db *DB) copyTo(ctx context.Context, path string) error {
	info, err := os.Stat(db.path)
	if err != nil {
		return err
	}
	if err := os.WriteFile(path, nil, info.Mode().Perm()|0o600); err != nil {
		return err
	}
	return withConn(ctx, fileURI(db.path, readWrite), func(c *conn) error {
		_, err := c.ExecContext(ctx, `VACUUM INTO ?`, fileURI(path, ""))
		return err
	})
}

func (tx *Tx) forgetPast() error {
	index, err := tx.Index()
	if err != nil {
		return err
	}
	space, err := index.Space()
	if err != nil {
		return err
	}
	// If every change since the fit has added a document, the weights know of no
	// other text. They then stay, and the copy ranks exactly as the original.
	_, err = tx.conn.ExecContext(tx.ctx, `
		DELETE FROM _space WHERE ?1 - revision <> ?2;
		DELETE FROM _norms WHERE NOT EXISTS (SELECT 1 FROM _space);
		DELETE FROM _latent WHERE NOT EXISTS (SELECT 1 FROM _space);
		DELETE FROM _features WHERE NOT EXISTS (SELECT 1 FROM _space);
		DELETE FROM _basis WHERE NOT EXISTS (SELECT 1 FROM _space);
		DELETE FROM skipped;
		DELETE FROM _files;
		DELETE FROM sources WHERE name NOT IN (SELECT source FROM _origins UNION SELECT source FROM documents);
		UPDATE sources SET root = NULL, options = json_remove(options, '$.include', '$.exclude', '$.paths');
		UPDATE _origins SET (label, meta) = (SELECT label, meta FROM documents WHERE id = doc_id)`,
		tx.revision, index.Live-space.Documents)
	if err != nil {
		return err
	}
	tx.index = nil
	if err := tx.Settle(); err != nil {
		return err
	}
	return tx.forgetInClusters()
}
