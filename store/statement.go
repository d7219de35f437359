package store

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"sync"
	"time"

	"modernc.org/libc"
	"modernc.org/sqlite"
	lib "modernc.org/sqlite/lib"
)

// A userStatement is a user's SQL, run through SQLite's C interface. The driver
// will not do for it: it runs every statement of a text, cannot be interrupted
// after the first row, and rewrites the values of columns declared as dates.
type userStatement struct {
	ctx        context.Context
	tls        *libc.TLS
	db, handle uintptr
	unwatch    func()
}

// prepareReading compiles text, which must be one statement that only reads, on
// a connection of the driver.
func prepareReading(ctx context.Context, c sqlite.AuthorizerRegisterer, text string) (_ *userStatement, err error) {
	db := uintptr(reflect.ValueOf(c).Elem().FieldByName("db").Uint())
	st := &userStatement{ctx: ctx, tls: libc.NewTLS(), db: db, unwatch: interruptWhenDone(ctx, db)}
	defer func() {
		if err != nil {
			st.close()
		}
	}()
	source, err := libc.CString(text)
	if err != nil {
		return nil, err
	}
	defer libc.Xfree(st.tls, source)
	var rest uintptr
	if st.handle, rest, err = st.compile(source); err != nil {
		return nil, err
	} else if st.handle == 0 {
		return nil, errEmpty
	}
	second, _, err := st.compile(rest)
	if lib.Xsqlite3_finalize(st.tls, second); err != nil || second != 0 {
		return nil, errSeveral
	}
	if lib.Xsqlite3_stmt_readonly(st.tls, st.handle) == 0 { // VACUUM asks no authorizer
		return nil, errWrites
	}
	return st, nil
}

// compile returns the first statement of source, or 0, and the text after it.
func (st *userStatement) compile(source uintptr) (handle, rest uintptr, err error) {
	const pointerSize = 8
	out := st.tls.Alloc(2 * pointerSize)
	defer st.tls.Free(2 * pointerSize)
	if code := lib.Xsqlite3_prepare_v2(st.tls, st.db, source, -1, out, out+pointerSize); code != lib.SQLITE_OK {
		return 0, 0, st.failure(code)
	}
	return libc.AtomicLoadPUintptr(out), libc.AtomicLoadPUintptr(out + pointerSize), nil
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

func (st *userStatement) columns() []string {
	names := make([]string, lib.Xsqlite3_column_count(st.tls, st.handle))
	for i := range names {
		names[i] = libc.GoString(lib.Xsqlite3_column_name(st.tls, st.handle, int32(i)))
	}
	return names
}

// step reads the next row, if there is one.
func (st *userStatement) step(row []Value) (more bool, err error) {
	if st.ctx.Err() != nil {
		return false, context.Cause(st.ctx)
	}
	if code := lib.Xsqlite3_step(st.tls, st.handle); code == lib.SQLITE_DONE {
		return false, nil
	} else if code != lib.SQLITE_ROW {
		return false, st.failure(code)
	}
	for i := range int32(len(row)) {
		switch kind := lib.Xsqlite3_column_type(st.tls, st.handle, i); kind {
		case lib.SQLITE_NULL:
			row[i] = Value{}
		case lib.SQLITE_INTEGER:
			row[i] = Value{Kind: IntegerKind, Integer: lib.Xsqlite3_column_int64(st.tls, st.handle, i)}
		case lib.SQLITE_FLOAT:
			row[i] = Value{Kind: RealKind, Real: lib.Xsqlite3_column_double(st.tls, st.handle, i)}
		default:
			data := lib.Xsqlite3_column_blob(st.tls, st.handle, i)
			if data == 0 && lib.Xsqlite3_errcode(st.tls, st.db) == lib.SQLITE_NOMEM {
				return false, st.failure(lib.SQLITE_NOMEM)
			}
			size := int(lib.Xsqlite3_column_bytes(st.tls, st.handle, i))
			if row[i] = (Value{Kind: TextKind, Text: string(libc.GoBytes(data, size))}); kind == lib.SQLITE_BLOB {
				row[i].Kind = BlobKind
			}
		}
	}
	return true, nil
}

func (st *userStatement) failure(code int32) error {
	message := libc.GoString(lib.Xsqlite3_errmsg(st.tls, st.db))
	switch {
	case st.ctx.Err() != nil:
		return context.Cause(st.ctx)
	case code&0xff == lib.SQLITE_AUTH:
		return errWrites
	case code&0xff == lib.SQLITE_NOMEM:
		return fmt.Errorf("%w: the statement needs more memory than it may use", ErrSQL)
	case code&0xff == lib.SQLITE_CORRUPT:
		return fmt.Errorf("%w: %s", ErrDamaged, message)
	}
	return fmt.Errorf("%w: %s", ErrSQL, message)
}

func (st *userStatement) close() {
	st.unwatch()
	lib.Xsqlite3_finalize(st.tls, st.handle) // it only repeats the error of a step
	st.tls.Close()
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
