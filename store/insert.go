package store

import (
	"database/sql/driver"
	"errors"
	"strings"
)

// valuesPerInsert is about how many values go into one statement. Many rows at
// a time are more than twice as fast as one; beyond this nothing is gained.
const valuesPerInsert = 600

// An inserter writes many rows into a table. Give it each row's values in turn,
// and close it; it keeps its first error until then.
//
// It talks to the driver directly, because database/sql would convert and copy
// every one of the millions of values.
type inserter struct {
	tx        *Tx
	into      string
	columns   int
	values    []driver.NamedValue
	n         int
	statement driver.Stmt // for len(values)
	err       error
}

// insert starts on a table, with the columns that values will be given for.
func (tx *Tx) insert(table, columns string) *inserter {
	n := strings.Count(columns, ",") + 1
	in := &inserter{tx: tx, into: table + " (" + columns + ")", columns: n}
	in.values = make([]driver.NamedValue, valuesPerInsert/n*n)
	for i := range in.values {
		in.values[i].Ordinal = i + 1
	}
	return in
}

func (in *inserter) value(v driver.Value) *inserter {
	in.values[in.n].Value = v
	if in.n++; in.n == len(in.values) {
		in.flush()
	}
	return in
}

func (in *inserter) null() *inserter         { return in.value(nil) }
func (in *inserter) id(v int64) *inserter    { return in.value(v) }
func (in *inserter) int(v int) *inserter     { return in.value(int64(v)) }
func (in *inserter) text(v string) *inserter { return in.value(v) }

// blob writes v, and an empty blob for nil.
func (in *inserter) blob(v []byte) *inserter {
	if v == nil {
		v = []byte{}
	}
	return in.value(v)
}

// intOrNull writes NULL for 0.
func (in *inserter) intOrNull(v int32) *inserter {
	if v == 0 {
		return in.null()
	}
	return in.value(int64(v))
}

// textOrNull writes NULL for "".
func (in *inserter) textOrNull(v string) *inserter {
	if v == "" {
		return in.null()
	}
	return in.value(v)
}

func (in *inserter) flush() {
	values := in.values[:in.n]
	if in.n = 0; in.err != nil || len(values) == 0 {
		return
	}
	if in.err = in.tx.caller.Err(); in.err != nil {
		return
	}
	in.err = in.tx.conn.Raw(func(c any) (err error) {
		if in.statement == nil {
			// OR FAIL spares SQLite a statement journal; we roll back on any error.
			row := ",(?" + strings.Repeat(",?", in.columns-1) + ")"
			statement, err := c.(driver.Conn).Prepare(
				"INSERT OR FAIL INTO " + in.into + " VALUES " + strings.Repeat(row, len(values)/in.columns)[1:])
			if err != nil {
				return err
			}
			in.statement = statement
		}
		_, err = in.statement.(driver.StmtExecContext).ExecContext(in.tx.ctx, values)
		return err
	})
}

func (in *inserter) close() error {
	err := in.closeStatement() // the last rows need a shorter one
	in.flush()
	return errors.Join(in.err, err, in.closeStatement())
}

func (in *inserter) closeStatement() error {
	statement := in.statement
	if in.statement = nil; statement == nil {
		return nil
	}
	return statement.Close()
}
