package store

import (
	"slices"
	"strings"

	"lexchain"
)

// Additions describes the tables, views, indexes and triggers that are not
// lexchain's own, such as "table notes".
func (s *Snapshot) Additions() ([]string, error) {
	objects, err := column[string](s.conn.QueryContext(s.ctx,
		`SELECT type || ' ' || name FROM sqlite_schema WHERE substr(name, 1, 7) <> 'sqlite_' ORDER BY name`))
	return slices.DeleteFunc(objects, func(object string) bool {
		kind, name, _ := strings.Cut(object, " ")
		return strings.Contains(lexchain.Schema, strings.ToUpper(kind)+" "+name+" ")
	}), err
}
