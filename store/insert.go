package store

import (
	"database/sql/driver"
	"strings"
)

// valuesPerInsert is about how many values go into one statement. Many rows at
// a time are more than twice as fast as one; beyond this nothing is gained.
const valuesPerInsert = 600

// An inserter writes many rows into a table. Give it each row's values in turn,
// and close it; it keeps its first error until then.
type inserter struct {
	tx        *Tx
	into      string
	columns   int
	values    []Value
	n         int
	statement *statement // for len(values)
	err       error
}

// insert starts on a table, with the columns that values will be given for.
func (tx *Tx) insert(table, columns string) *inserter {
	n := strings.Count(columns, ",") + 1
	return &inserter{tx: tx, into: table + " (" + columns + ")", columns: n, values: make([]Value, valuesPerInsert/n*n)}
}

func (in *inserter) value(v Value) *inserter {
	in.values[in.n] = v
	if in.n++; in.n == len(in.values) {
		in.flush()
	}
	return in
}

func (in *inserter) null() *inserter         { return in.value(Value{}) }
func (in *inserter) id(v int64) *inserter    { return in.value(integerValue(v)) }
func (in *inserter) int(v int) *inserter     { return in.id(int64(v)) }
func (in *inserter) text(v string) *inserter { return in.value(textValue(v)) }
func (in *inserter) blob(v []byte) *inserter { return in.value(blobValue(string(v))) }
func (in *inserter) real(v float64)          { in.value(Value{Kind: RealKind, Real: v}) }

// intOrNull writes NULL for 0.
func (in *inserter) intOrNull(v int32) *inserter {
	if v == 0 {
		return in.null()
	}
	return in.id(int64(v))
}

// textOrNull writes NULL for "".
func (in *inserter) textOrNull(v string) *inserter {
	if v == "" {
		return in.null()
	}
	return in.text(v)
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
			st, _, err := compile(c.(driver.Conn),
				"INSERT OR FAIL INTO "+in.into+" VALUES "+strings.Repeat(row, len(values)/in.columns)[1:])
			if err != nil {
				return err
			}
			in.statement = &st
		}
		return in.statement.run(values, nil)
	})
}

func (in *inserter) close() error {
	in.closeStatement() // the last rows need a shorter one
	in.flush()
	in.closeStatement()
	return in.err
}

func (in *inserter) closeStatement() {
	if in.statement != nil {
		in.statement.close()
		in.statement = nil
	}
}
