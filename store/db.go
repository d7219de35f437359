// Package store is the lexchain file: creating and opening it, its
// transactions, its rows and its search index. All of lexchain's SQL is here.
//
// A [DB] is safe for concurrent use. Closures own transactions: [DB.Read] sees
// one state of the file, and [DB.Write] changes it wholly or not at all.
package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	codes "modernc.org/sqlite/lib"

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
	lock     *writerLock
	creation *creation // nil unless Create made the file

	mu      sync.Mutex
	model   *semantic.Model
	digest  string   // of the settings behind model
	current int64    // the latest generation that model is known to be right for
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
	full, err := realPath(path)
	if err != nil {
		return nil, err
	}
	p, err := newPool(fileURI(full, readWrite))
	if err != nil {
		return nil, err
	}
	return &DB{path: full, pool: p, lock: newLock(full)}, nil
}

// realPath gives every name of a file, which need not exist, the same absolute
// path, and so the same lock and the same source roots.
func realPath(path string) (string, error) {
	full, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	if target, err := filepath.EvalSymlinks(full); err == nil {
		return target, nil
	} else if folder, err := filepath.EvalSymlinks(filepath.Dir(full)); err == nil {
		return filepath.Join(folder, filepath.Base(full)), nil
	}
	return full, nil
}

// identify checks that the file is ours and of a version that we know.
func (db *DB) identify(ctx context.Context) error {
	switch info, err := os.Stat(db.path); {
	case errors.Is(err, fs.ErrNotExist), err == nil && info.Mode().IsRegular() && info.Size() == 0:
		return ErrNotFound
	case err != nil:
		return errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return ErrForeign
	}
	// An ordinary connection would recover another program's journal, or give it
	// a WAL file, so the first look is through one that cannot. It reads only the
	// header, which is the same in the middle of a commit and in a truncated file.
	var id, version int
	err := withConn(ctx, fileURI(db.path, "mode=ro&immutable=1"+tolerant), func(c *conn) error {
		return cmp.Or(
			c.QueryRowContext(ctx, `PRAGMA application_id`).Scan(&id),
			c.QueryRowContext(ctx, `PRAGMA user_version`).Scan(&version))
	})
	switch code(err) {
	case codes.SQLITE_NOTADB:
		return ErrForeign
	case codes.SQLITE_CANTOPEN:
		return fs.ErrPermission
	}
	return cmp.Or(err, checkVersion(id, version))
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
