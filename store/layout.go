package store

import (
	"context"
	"errors"
	"slices"
	"strings"

	"lexchain"
)

// An object is a table, index, view or trigger: a row of sqlite_schema.
type object struct{ kind, name, table, sql string }

// quoted returns a name as an SQL identifier.
func quoted(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// primaryTables hold what cannot be worked out again. All the other objects of
// the schema follow from these and from WordNet, but for the glosses in synsets.
var primaryTables = []string{
	"documents", "sources", "skipped", "_files", "_origins", "settings", "_blobs", "_recipes", "_state",
	"cluster_runs", "clusters", "cluster_members",
}

func (o object) primary() bool { return o.kind == "table" && slices.Contains(primaryTables, o.name) }

// A layout is the objects of a database, in the order in which they were made.
type layout []object

func (l layout) find(name string) (object, bool) {
	i := slices.IndexFunc(l, func(o object) bool { return strings.EqualFold(o.name, name) })
	if i < 0 {
		return object{}, false
	}
	return l[i], true
}

// layout leaves out what SQLite makes for itself.
func (c *conn) layout(ctx context.Context) (l layout, err error) {
	rows, err := c.QueryContext(ctx, `SELECT type, name, tbl_name, sql FROM sqlite_schema
		WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite\_%' ESCAPE '\' ORDER BY rowid`)
	err = eachRow(rows, err, func() error {
		var o object
		err := rows.Scan(&o.kind, &o.name, &o.table, &o.sql)
		l = append(l, o)
		return err
	})
	return l, err
}

// standardLayout returns the objects of schema.sql.
func standardLayout(ctx context.Context) (l layout, err error) {
	err = withConn(ctx, "file::memory:", func(c *conn) error {
		if _, err = c.ExecContext(ctx, lexchain.Schema); err == nil {
			l, err = c.layout(ctx)
		}
		return err
	})
	return l, err
}

// withConn calls fn on a connection of its own, outside any transaction.
func withConn(ctx context.Context, uri string, fn func(*conn) error) error {
	p, err := newPool(uri)
	if err != nil {
		return err
	}
	c, err := p.get(ctx)
	if err == nil {
		err = fn(c)
		c.close()
	}
	return errors.Join(explain(err), p.close())
}
