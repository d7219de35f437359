package store

import (
	"database/sql"
	"errors"
)

// HasDocuments reports whether there are any.
func (s *Snapshot) HasDocuments() (has bool, err error) {
	err = s.conn.QueryRowContext(s.ctx, `SELECT EXISTS (SELECT 1 FROM documents)`).Scan(&has)
	return has, err
}

// Origins returns, for each key, the ID, Source and Origin of the document
// that has it, or an ID of 0. It reads no text.
func (s *Snapshot) Origins(keys []string) ([]Document, error) {
	statement, err := s.conn.prepared(`
		SELECT j.key, o.doc_id, o.source, o.path, o.hash, coalesce(o.label, ''), coalesce(o.meta, '{}'), o.marks
		FROM json_each(?) j CROSS JOIN documents d ON d.key = j.value CROSS JOIN _origins o ON o.doc_id = d.id`)
	if err != nil {
		return nil, err
	}
	docs := make([]Document, len(keys))
	rows, err := statement.QueryContext(s.ctx, jsonList(keys))
	return docs, eachRow(rows, err, func() error {
		var i int
		var d Document
		var meta string
		var marks blob
		o := &d.Origin
		if err := rows.Scan(&i, &d.ID, &d.Source, &o.Path, &o.Hash, &o.Label, &meta, &marks); err != nil {
			return err
		}
		o.Meta = []byte(meta)
		o.Marks, err = decodeMarks(marks)
		docs[i] = d
		return err
	})
}

// Amend stores the Label, Meta and Origin of documents that have an ID and
// whose title and text are as before, which needs no analysis.
func (tx *Tx) Amend(docs []Document) error {
	if err := tx.keepEdits(docs); err != nil {
		return err
	}
	ids := make([]int64, len(docs))
	for i := range docs {
		ids[i] = docs[i].ID
		if err := tx.putLabelAndMeta(&docs[i]); err != nil {
			return err
		}
	}
	return tx.putOrigins(docs, ids)
}

func (tx *Tx) putLabelAndMeta(d *Document) error {
	statement, err := tx.conn.prepared(`
		UPDATE documents SET label = nullif(?2, ''), meta = ?3, updated_at = strftime('%Y-%m-%dT%H:%M:%SZ', 'now')
		WHERE id = ?1 AND (coalesce(label, ''), coalesce(meta, '{}')) <> (?2, ?3)`)
	if err == nil {
		_, err = statement.ExecContext(tx.ctx, d.ID, d.Label, metaText(d.Meta))
	}
	return err
}

// SetMeta sets the fields of the JSON object meta in a document's own, and its
// label unless that is "", as a user's edit would. It returns [ErrNoDocument]
// if no document has the key.
func (tx *Tx) SetMeta(key, label, meta string) error {
	statement, err := tx.conn.prepared(
		`SELECT id, coalesce(nullif(?2, ''), label, ''), coalesce(meta, '{}') FROM documents WHERE key = ?1`)
	if err != nil {
		return err
	}
	var d Document
	var current string
	if err = statement.QueryRowContext(tx.ctx, key, label).Scan(&d.ID, &d.Label, &current); errors.Is(err, sql.ErrNoRows) {
		return ErrNoDocument
	} else if err != nil {
		return err
	}
	if d.Meta, err = mergeMeta("{}", meta, current); err != nil {
		return err
	}
	return tx.putLabelAndMeta(&d)
}
