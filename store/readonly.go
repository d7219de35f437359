package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"strings"

	"modernc.org/sqlite"
)

// maxSQL bounds the text of a user's statement, in bytes.
const maxSQL = 64 << 10

// ErrSQL reports a fault in SQL that a user wrote, or SQL that would write.
var ErrSQL = errors.New("SQL")

var (
	errWrites  = fmt.Errorf("%w: only reading is allowed here; edit labels, meta and your own tables in sqlite3", ErrSQL)
	errSeveral = fmt.Errorf("%w: give one statement at a time", ErrSQL)
	errEmpty   = fmt.Errorf("%w: there is no statement", ErrSQL)
	errLong    = fmt.Errorf("%w: the statement is longer than %d KiB", ErrSQL, maxSQL>>10)
)

// Select runs one statement that a user wrote, and refuses any that could change
// the file, another file or the connection. It calls head with the names of the
// columns, and then visit with each row, which is good until visit returns.
// Cancelling ctx stops it at any point.
func (s *Snapshot) Select(ctx context.Context, text string, head func(columns []string) error, visit func([]Value) error) error {
	return s.conn.selectRows(ctx, text, head, visit)
}

func (c *conn) selectRows(ctx context.Context, text string, head func(columns []string) error, visit func([]Value) error) error {
	switch {
	case len(text) > maxSQL:
		return errLong
	case strings.Contains(text, "\x00"):
		return fmt.Errorf("%w: the statement has a NUL character", ErrSQL)
	}
	return c.Raw(func(driverConn any) (err error) {
		guard := driverConn.(sqlite.AuthorizerRegisterer)
		if err := guard.RegisterAuthorizer(allowReading); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, guard.RegisterAuthorizer(nil)) }()
		defer interruptWhenDone(ctx, handleOf(driverConn.(driver.Conn)))()
		st, err := prepareReading(ctx, driverConn.(driver.Conn), text)
		if err != nil {
			return err
		}
		defer st.close()
		columns := st.columns()
		if err := head(columns); err != nil {
			return err
		}
		row := make([]Value, len(columns))
		for {
			if more, err := st.next(row); !more {
				return err
			}
			if err := visit(row); err != nil {
				return err
			}
		}
	})
}

// allowReading is asked about each thing that a statement would do, while it is
// compiled. That is early enough for pragmas, many of which act at that time.
func allowReading(action sqlite.AuthorizerActionCode, name, argument, _, _ string) sqlite.AuthorizerReturnCode {
	switch action {
	case sqlite.AuthSelect, sqlite.AuthRead, sqlite.AuthFunction, sqlite.AuthRecursive:
		return sqlite.AuthorizerOK
	case sqlite.AuthPragma:
		if pragmaReads(strings.ToLower(name), argument) {
			return sqlite.AuthorizerOK
		}
	}
	return sqlite.AuthorizerDeny
}

func pragmaReads(name, argument string) bool {
	switch name {
	case "table_info", "table_xinfo", "table_list", "index_info", "index_xinfo", "index_list",
		"foreign_key_list", "foreign_key_check", "integrity_check", "quick_check",
		"function_list", "collation_list", "module_list", "pragma_list", "compile_options":
		return true
	case "application_id", "user_version", "schema_version", "data_version", "encoding",
		"page_size", "page_count", "freelist_count", "auto_vacuum", "secure_delete", "foreign_keys":
		return argument == ""
	}
	return false
}
