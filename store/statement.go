package store

import (
	"database/sql/driver"
	"reflect"

	"modernc.org/libc"
	lib "modernc.org/sqlite/lib"
)

// A statement is SQL that is run through SQLite's C interface, beside the driver.
//
// The driver copies each value into fresh memory, and to a process that lives for
// 20 ms, page faults are half of a search. A statement lends its values instead,
// and takes the millions of parameters of an add without boxing them.
type statement struct {
	tls        *libc.TLS
	db, handle uintptr
}

// A sqliteError is the failure of a statement.
type sqliteError struct {
	code    int32
	message string
}

func (e sqliteError) Error() string { return e.message }

// Code is as on the driver's errors.
func (e sqliteError) Code() int { return int(e.code) }

// compile prepares the first statement of text on a connection of the driver, and
// returns the text after it. If there is no statement, handle is 0.
func compile(c driver.Conn, text string) (st statement, rest string, err error) {
	source, err := libc.CString(text)
	if err != nil {
		return st, "", err
	}
	st = statement{tls: libc.NewTLS(), db: handleOf(c)}
	const pointerSize = 8
	out := st.tls.Alloc(2 * pointerSize)
	if err = st.check(lib.Xsqlite3_prepare_v2(st.tls, st.db, source, -1, out, out+pointerSize)); err == nil {
		st.handle, rest = libc.AtomicLoadPUintptr(out), text[libc.AtomicLoadPUintptr(out+pointerSize)-source:]
	}
	st.tls.Free(2 * pointerSize)
	libc.Xfree(st.tls, source)
	if err != nil {
		st.close()
	}
	return st, rest, err
}

// handleOf returns a connection's sqlite3*, which the driver does not export.
func handleOf(c driver.Conn) uintptr {
	return uintptr(reflect.ValueOf(c).Elem().FieldByName("db").Uint())
}

// keepPlans stops a connection from compiling a statement again whenever it gets
// new parameters, in case they allow a better plan. That would be a quarter of a search.
func keepPlans(c driver.Conn) error {
	st := statement{tls: libc.NewTLS(), db: handleOf(c)}
	defer st.close()
	arguments := libc.NewVaList(int32(1), uintptr(0))
	defer libc.Xfree(st.tls, arguments)
	return st.check(lib.Xsqlite3_db_config(st.tls, st.db, lib.SQLITE_DBCONFIG_ENABLE_QPSG, arguments))
}

func (st statement) check(code int32) error {
	if code == lib.SQLITE_OK || code == lib.SQLITE_ROW || code == lib.SQLITE_DONE {
		return nil
	}
	return sqliteError{code, libc.GoString(lib.Xsqlite3_errmsg(st.tls, st.db))}
}

func (st statement) close() {
	lib.Xsqlite3_finalize(st.tls, st.handle) // it only repeats the error of a step
	st.tls.Close()
}

// run gives the statement its parameters, and calls visit on each row.
func (st statement) run(parameters []Value, visit func(row statement) error) error {
	size := 1 // an empty string needs an address too
	for i := range parameters {
		size += len(parameters[i].Text)
	}
	texts := st.tls.Alloc(size)
	defer st.tls.Free(size)
	defer lib.Xsqlite3_clear_bindings(st.tls, st.handle)
	defer lib.Xsqlite3_reset(st.tls, st.handle)
	for i := range parameters {
		if err := st.bind(int32(i+1), &parameters[i], texts); err != nil {
			return err
		}
		texts += uintptr(len(parameters[i].Text))
	}
	for {
		if more, err := st.step(); !more {
			return err
		}
		if err := visit(st); err != nil {
			return err
		}
	}
}

// bind sets a parameter that is NULL. Text goes into room, which SQLite then uses.
func (st statement) bind(i int32, v *Value, room uintptr) error {
	switch v.Kind {
	case NullKind:
		return nil
	case IntegerKind:
		return st.check(lib.Xsqlite3_bind_int64(st.tls, st.handle, i, v.Integer))
	case RealKind:
		return st.check(lib.Xsqlite3_bind_double(st.tls, st.handle, i, v.Real))
	}
	size := int32(copy(libc.GoBytes(room, len(v.Text)), v.Text))
	if v.Kind == TextKind {
		return st.check(lib.Xsqlite3_bind_text(st.tls, st.handle, i, room, size, lib.SQLITE_STATIC))
	}
	return st.check(lib.Xsqlite3_bind_blob(st.tls, st.handle, i, room, size, lib.SQLITE_STATIC))
}

// step moves to the next row, if there is one.
func (st statement) step() (more bool, err error) {
	code := lib.Xsqlite3_step(st.tls, st.handle)
	return code == lib.SQLITE_ROW, st.check(code)
}

func (st statement) integer(column int32) int64 {
	return lib.Xsqlite3_column_int64(st.tls, st.handle, column)
}

// bytes lends a value until the next step. It is nil if the value is NULL or empty.
func (st statement) bytes(column int32) []byte {
	data := lib.Xsqlite3_column_blob(st.tls, st.handle, column)
	return libc.GoBytes(data, int(lib.Xsqlite3_column_bytes(st.tls, st.handle, column)))
}

func (st statement) text(column int32) string { return string(st.bytes(column)) }

func integerValue(n int64) Value { return Value{Kind: IntegerKind, Integer: n} }
func textValue(s string) Value   { return Value{Kind: TextKind, Text: s} }
func blobValue(s string) Value   { return Value{Kind: BlobKind, Text: s} }

// scan calls visit on each row of a query that searches depend on, and keeps the
// statement for the next time. visit must not use the snapshot.
func (s *Snapshot) scan(query string, visit func(row statement) error, parameters ...Value) error {
	return s.conn.Raw(func(c any) (err error) {
		st, ok := s.conn.direct[query]
		if !ok {
			if st, _, err = compile(c.(driver.Conn), query); err != nil {
				return err
			}
			s.conn.direct[query] = st
		}
		return st.run(parameters, visit)
	})
}
