// Package store is the lexchain file: creating and opening it, its
// transactions, its rows and its search index. All of lexchain's SQL is here.
//
// A [DB] is safe for concurrent use. Closures own transactions: [DB.Read] sees
// one state of the file, and [DB.Write] changes it wholly or not at all.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"lexchain/semantic"
)

const (
	applicationID = 0x4c584348 // "LXCH"
	// FormatVersion is the layout of the files that this package writes.
	FormatVersion = 1
)

// A DB is an open lexchain file.
type DB struct {
	// OnWait, if set, is told who is writing to the file when a writer has to
	// wait for them. Set it before the first write.
	OnWait func(holder string)

	path     string
	pool     *pool
	lock     writerLock
	creation *creation // nil unless Create made the file

	mu      sync.Mutex
	model   *semantic.Model
	digest  string   // of the settings behind model
	catalog *catalog // of the latest generation seen
}

// Open opens an existing file, for writing too if the file system allows it.
// It returns [ErrNotFound], [ErrForeign] or [ErrNewer], and touches nothing,
// if path is not a file that it can use.
func Open(ctx context.Context, path string) (*DB, error) {
	db, err := newDB(path)
	if err != nil {
		return nil, err
	}
	if err := db.identify(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), db.Close())
	}
	return db, nil
}

func newDB(path string) (*DB, error) {
	full, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// Every name of a file must lead to the same lock and the same source roots.
	if target, err := filepath.EvalSymlinks(full); err == nil {
		full = target
	} else if folder, err := filepath.EvalSymlinks(filepath.Dir(full)); err == nil {
		full = filepath.Join(folder, filepath.Base(full))
	}
	p, err := newPool(fileURI(full, readWrite))
	if err != nil {
		return nil, err
	}
	return &DB{path: full, pool: p, lock: writerLock{path: full + "-lock", turn: make(chan struct{}, 1)}}, nil
}

// identify checks that the file is ours and of a version that we know.
func (db *DB) identify(ctx context.Context) error {
	switch info, err := os.Stat(db.path); {
	case errors.Is(err, fs.ErrNotExist), err == nil && info.Mode().IsRegular() && info.Size() == 0:
		return ErrNotFound
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return ErrForeign
	}
	// An ordinary connection would recover another program's journal, or give it
	// a WAL file, so the first look is through one that cannot. To that one, our
	// own file looks damaged in the middle of a commit.
	probe, err := sql.Open("sqlite", fileURI(db.path, "mode=ro&immutable=1"))
	if err != nil {
		return err
	}
	var id, version int
	err = errors.Join(
		probe.QueryRowContext(ctx, `PRAGMA application_id`).Scan(&id),
		probe.QueryRowContext(ctx, `PRAGMA user_version`).Scan(&version))
	if err = errors.Join(explain(err), probe.Close()); errors.Is(err, ErrDamaged) {
		err = db.Read(ctx, func(s *Snapshot) error {
			return s.conn.QueryRowContext(ctx, `SELECT * FROM pragma_application_id, pragma_user_version`).Scan(&id, &version)
		})
	}
	if err != nil {
		return err
	}
	return checkVersion(id, version)
}

func checkVersion(id, version int) error {
	switch {
	case id != applicationID:
		return ErrForeign
	case version > FormatVersion:
		return fmt.Errorf("%w (format %d; this one reads up to %d)", ErrNewer, version, FormatVersion)
	}
	return nil
}

// Path returns the absolute path of the file.
func (db *DB) Path() string { return db.path }

// Close closes the file. If [Create] is still at work, Close waits for it and
// returns its error.
func (db *DB) Close() error {
	return errors.Join(db.creation.close(), db.pool.close())
}
