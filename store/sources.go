package store

// A Source is a row of sources.
type Source struct {
	Name    string
	Root    string // relative to the database's folder, with slashes; "" if it has none
	Options string // JSON
}

// PutSource adds a source, or replaces the one with its name.
func (tx *Tx) PutSource(s Source) error {
	_, err := tx.conn.ExecContext(tx.ctx, `INSERT INTO sources VALUES (?, nullif(?, ''), coalesce(nullif(?, ''), '{}'))
		ON CONFLICT DO UPDATE SET root = excluded.root, options = excluded.options`, s.Name, s.Root, s.Options)
	return err
}
