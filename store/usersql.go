package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"sync"
	"time"

	"modernc.org/libc"
	lib "modernc.org/sqlite/lib"
)

// A userStatement is a user's SQL. The driver will not do for it: it runs every
// statement of a text, cannot be interrupted after the first row, and rewrites
// the values of columns declared as dates.
type userStatement struct {
	statement
	ctx context.Context
}

// prepareReading compiles text, which must be one statement that only reads.
func prepareReading(ctx context.Context, c driver.Conn, text string) (userStatement, error) {
	first, rest, err := compile(c, text)
	st := userStatement{first, ctx}
	if err != nil {
		return st, st.failure(err)
	}
	second, _, err := compile(c, rest)
	if err == nil {
		defer second.close()
	}
	switch {
	case st.handle == 0:
		err = errEmpty
	case err != nil || second.handle != 0:
		err = errSeveral
	case lib.Xsqlite3_stmt_readonly(st.tls, st.handle) == 0: // VACUUM asks no authorizer
		err = errWrites
	default:
		return st, nil
	}
	st.close()
	return st, err
}

// interruptWhenDone interrupts db from when ctx ends until stop is called. Once
// would not do, as SQLite forgets an interrupt that comes before the first step.
func interruptWhenDone(ctx context.Context, db uintptr) (stop func()) {
	stopped := make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() {
		select {
		case <-stopped:
			return
		case <-ctx.Done():
		}
		tls := libc.NewTLS()
		defer tls.Close()
		for {
			lib.Xsqlite3_interrupt(tls, db)
			select {
			case <-stopped:
				return
			case <-time.After(10 * time.Millisecond):
			}
		}
	})
	return func() { close(stopped); watcher.Wait() }
}

func (st userStatement) columns() []string {
	names := make([]string, lib.Xsqlite3_column_count(st.tls, st.handle))
	for i := range names {
		names[i] = libc.GoString(lib.Xsqlite3_column_name(st.tls, st.handle, int32(i)))
	}
	return names
}

// next reads the next row, if there is one.
func (st userStatement) next(row []Value) (more bool, err error) {
	if st.ctx.Err() != nil {
		return false, context.Cause(st.ctx)
	}
	if more, err := st.step(); !more {
		return false, st.failure(err)
	}
	for i := range int32(len(row)) {
		switch kind := lib.Xsqlite3_column_type(st.tls, st.handle, i); kind {
		case lib.SQLITE_NULL:
			row[i] = Value{}
		case lib.SQLITE_INTEGER:
			row[i] = integerValue(st.integer(i))
		case lib.SQLITE_FLOAT:
			row[i] = Value{Kind: RealKind, Real: lib.Xsqlite3_column_double(st.tls, st.handle, i)}
		default:
			data := st.bytes(i)
			if data == nil && lib.Xsqlite3_errcode(st.tls, st.db) == lib.SQLITE_NOMEM {
				return false, st.failure(st.check(lib.SQLITE_NOMEM))
			}
			if row[i] = textValue(string(data)); kind == lib.SQLITE_BLOB {
				row[i].Kind = BlobKind
			}
		}
	}
	return true, nil
}

// failure words an error, which may be nil, for the statement's author.
func (st userStatement) failure(err error) error {
	switch code := code(err); {
	case err == nil:
		return nil
	case st.ctx.Err() != nil:
		return context.Cause(st.ctx)
	case code == lib.SQLITE_AUTH:
		return errWrites
	case code == lib.SQLITE_NOMEM:
		return fmt.Errorf("%w: the statement needs more memory than it may use", ErrSQL)
	case code == lib.SQLITE_CORRUPT:
		return fmt.Errorf("%w: %s", ErrDamaged, err.Error())
	}
	return fmt.Errorf("%w: %s", ErrSQL, err.Error())
}

// LimitMemory bounds the memory that SQLite may use in this whole process; a
// statement that needs more fails. A program that runs others' SQL calls it once,
// before it opens any database. 256 MiB is enough to read any lexchain file.
func LimitMemory(bytes int64) error {
	tls := libc.NewTLS()
	defer tls.Close()
	on := libc.NewVaList(int32(1))
	defer libc.Xfree(tls, on)
	if lib.Xsqlite3_config(tls, lib.SQLITE_CONFIG_MEMSTATUS, on) != lib.SQLITE_OK {
		return errors.New("SQLite's memory can be limited only before a database is opened")
	}
	lib.Xsqlite3_hard_heap_limit64(tls, bytes)
	return nil
}
