package store

import "fmt"

// A Heading is what names a document.
type Heading struct{ Key, Title string }

// Headings returns the keys and titles of documents, in the same order.
func (s *Snapshot) Headings(ids []int64) (headings []Heading, err error) {
	rows, err := s.conn.QueryContext(s.ctx,
		`SELECT d.key, coalesce(d.title, '') FROM json_each(?) j CROSS JOIN documents d ON d.id = j.value`, jsonList(ids))
	err = eachRow(rows, err, func() error {
		var h Heading
		err := rows.Scan(&h.Key, &h.Title)
		headings = append(headings, h)
		return err
	})
	if err == nil && len(headings) != len(ids) {
		err = fmt.Errorf("%w: concept_counts has a document that the table lacks", ErrDamaged)
	}
	return headings, err
}

// KeysFrom returns, in order, at most limit keys that start with prefix.
func (s *Snapshot) KeysFrom(prefix string, limit int) ([]string, error) {
	return column[string](s.conn.QueryContext(s.ctx,
		`SELECT key FROM documents WHERE key >= ?1 AND key < ?1 || char(1114111) ORDER BY key LIMIT ?2`, prefix, limit))
}

// LastKeyFrom returns the last key in order that starts with prefix, or "".
func (s *Snapshot) LastKeyFrom(prefix string) (key string, err error) {
	err = s.conn.QueryRowContext(s.ctx,
		`SELECT coalesce(max(key), '') FROM documents WHERE key >= ?1 AND key < ?1 || char(1114111)`, prefix).Scan(&key)
	return key, err
}
