package store

import (
	"fmt"
	"path/filepath"
)

// A Source is a row of sources: something that add was pointed at.
type Source struct {
	Name    string
	Root    string // the absolute path of its file or folder; "" if it has none
	Options string // JSON
}

// Sources returns the sources in order of name.
func (s *Snapshot) Sources() ([]Source, error) {
	var sources []Source
	rows, err := s.conn.QueryContext(s.ctx, `SELECT name, coalesce(root, ''), options FROM sources ORDER BY name`)
	err = eachRow(rows, err, func() error {
		var source Source
		err := rows.Scan(&source.Name, &source.Root, &source.Options)
		source.Root = s.sourceFile(source.Root, "")
		sources = append(sources, source)
		return err
	})
	return sources, err
}

// PutSource adds a source, or replaces the one with its name. The root is kept
// relative to the database's folder, so that the two can move together.
func (tx *Tx) PutSource(s Source) error {
	// There is no relative path to another Windows drive.
	if relative, err := filepath.Rel(filepath.Dir(tx.db.path), s.Root); err == nil {
		s.Root = relative
	}
	_, err := tx.conn.ExecContext(tx.ctx, `INSERT INTO sources VALUES (?, nullif(?, ''), coalesce(nullif(?, ''), '{}'))
		ON CONFLICT DO UPDATE SET root = excluded.root, options = excluded.options`,
		s.Name, filepath.ToSlash(s.Root), s.Options)
	return err
}

// MergeSource gives the documents of one source to another, and deletes it.
// Its root is at a path within the other's.
func (tx *Tx) MergeSource(from, into, at string) error {
	_, err := tx.conn.ExecContext(tx.ctx, `
		UPDATE documents SET source = ?2 WHERE id IN (SELECT doc_id FROM _origins WHERE source = ?1);
		UPDATE _origins SET source = ?2, path = trim(?3 || '/' || path, '/') WHERE source = ?1;
		DELETE FROM _files WHERE source = ?1;
		DELETE FROM skipped WHERE source = ?1;
		DELETE FROM sources WHERE name = ?1`, from, into, at)
	return err
}

// ChangePrefix renames the documents of one file, whose keys start with from.
// It returns [ErrKeyTaken] if another document has one of the new keys.
func (tx *Tx) ChangePrefix(source, path, from, to string) error {
	// The keys go by way of blobs, which equal no text, so that 1 can become 11
	// while 11 is still to become 111.
	const ofFile = `id IN (SELECT doc_id FROM _origins WHERE source = ?1 AND path = ?2)`
	_, err := tx.conn.ExecContext(tx.ctx, `
		UPDATE documents SET key = CAST(?4 || substr(key, length(?3) + 1) AS BLOB)
		WHERE `+ofFile+` AND substr(key, 1, length(?3)) = ?3;
		UPDATE OR IGNORE documents SET key = CAST(key AS TEXT) WHERE `+ofFile, source, path, from, to)
	if err != nil {
		return err
	}
	taken, err := column[string](tx.conn.QueryContext(tx.ctx,
		`SELECT CAST(key AS TEXT) FROM documents WHERE key >= x'' LIMIT 1`))
	if len(taken) > 0 {
		return fmt.Errorf("%q: %w; choose another --prefix", taken[0], ErrKeyTaken)
	}
	return err
}
