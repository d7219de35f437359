package store

import (
	"errors"
	"fmt"
	"strings"

	codes "modernc.org/sqlite/lib"

	"lexchain/semantic/vector"
	"lexchain/store/postings"
)

// Errors that callers may test for with [errors.Is].
var (
	ErrNotFound   = errors.New("no such database; `lexchain add` creates one")
	ErrExists     = errors.New("the file already exists")
	ErrForeign    = errors.New("not a lexchain database; the database comes first, before other arguments")
	ErrNewer      = errors.New("made by a newer lexchain; upgrade to open it")
	ErrStale      = errors.New("analysed by another version of lexchain; run `lexchain reindex`")
	ErrDamaged    = errors.New("the database is damaged; `lexchain check` says how, and `lexchain reindex` may mend it")
	ErrBusy       = errors.New("another program is holding the database; try again when it has finished")
	ErrReadOnly   = errors.New("the database or its folder is read-only")
	ErrNoSpace    = errors.New("cannot write, as when the disk is full; make room and run the command again")
	ErrNoDocument = errors.New("no such document")
)

// explain gives a low-level error the sentinel that says what to do about it.
func explain(err error) error {
	kind := kindOf(err)
	if kind == nil || errors.Is(err, kind) {
		return err
	}
	return fmt.Errorf("%w: %w", kind, err)
}

// damageIfSQL is for our own SQL, where it has been run as a user's would be.
func damageIfSQL(err error) error {
	if errors.Is(err, ErrSQL) {
		return fmt.Errorf("%w: %s", ErrDamaged, err.Error())
	}
	return err
}

// A codedError is one of SQLite's, from the driver or from a statement.
type codedError interface {
	error
	Code() int
}

func kindOf(err error) error {
	// database/sql has no sentinel for a value of the wrong type.
	if err != nil && strings.Contains(err.Error(), "sql: Scan error") {
		return ErrDamaged
	}
	if errors.Is(err, postings.ErrDamaged) || errors.Is(err, vector.ErrDamaged) {
		return ErrDamaged
	}
	failure, ok := errors.AsType[codedError](err)
	if !ok {
		return nil
	}
	if failure.Code() == codes.SQLITE_IOERR_WRITE {
		return ErrNoSpace
	}
	switch code(err) {
	case codes.SQLITE_ERROR: // users' SQL fails with ErrSQL, so this is ours
		if message := failure.Error(); strings.Contains(message, "no such table") ||
			strings.Contains(message, "no such column") || strings.Contains(message, "has no column") {
			return ErrDamaged
		}
	case codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB:
		return ErrDamaged
	case codes.SQLITE_BUSY:
		return ErrBusy
	case codes.SQLITE_READONLY:
		return ErrReadOnly
	case codes.SQLITE_FULL:
		return ErrNoSpace
	}
	return nil
}

// code returns SQLite's primary code for an error, or 0.
func code(err error) int {
	if failure, ok := errors.AsType[codedError](err); ok {
		return failure.Code() & 0xff
	}
	return 0
}
