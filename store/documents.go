package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// ErrKeyTaken reports a document whose key belongs to another source.
var ErrKeyTaken = errors.New("the key belongs to another source")

// A Document is a row of documents, with where it came from.
type Document struct {
	ID     int64 // set by the store
	Key    string
	Source string
	Title  string
	Label  string
	Meta   json.RawMessage // an object; nil means {}
	Text   string          // UTF-8 with no NUL
	Origin Origin
}

const selectDocument = `
	SELECT d.id, d.key, d.source, d.title, d.label, coalesce(d.meta, '{}'), d.text, s.root, o.path, o.marks
	FROM documents d LEFT JOIN _origins o ON o.doc_id = d.id LEFT JOIN sources s ON s.name = d.source `

func (s *Snapshot) findDocument(query string, parameter Value) (d Document, err error) {
	found := false
	err = s.scan(query, func(row statement) (err error) {
		d = Document{
			ID: row.integer(0), Key: row.text(1), Source: row.text(2), Title: row.text(3), Label: row.text(4),
			Meta: bytes.Clone(row.bytes(5)), Text: row.text(6), Origin: Origin{Path: row.text(8)},
		}
		found, d.Origin.File = true, s.sourceFile(row.text(7), d.Origin.Path)
		d.Origin.Marks, err = decodeMarks(row.bytes(9))
		return err
	}, parameter)
	if err == nil && !found {
		err = ErrNoDocument
	}
	return d, err
}

// Document returns the document with an id, or [ErrNoDocument].
func (s *Snapshot) Document(id int64) (Document, error) {
	return s.findDocument(selectDocument+`WHERE d.id = ?`, integerValue(id))
}

// DocumentByKey returns the document with a key, or [ErrNoDocument].
func (s *Snapshot) DocumentByKey(key string) (Document, error) {
	d, err := s.findDocument(selectDocument+`WHERE d.key = ?`, textValue(key))
	if errors.Is(err, ErrNoDocument) {
		err = fmt.Errorf("%w: %q; search prints keys, and so does SELECT key FROM documents", err, key)
	}
	return d, err
}

// Keys returns the keys of the documents with these ids, in the same order.
func (s *Snapshot) Keys(ids []int64) ([]string, error) {
	keys := make([]string, 0, len(ids))
	err := s.scan(`SELECT d.key FROM json_each(?) j CROSS JOIN documents d ON d.id = j.value`, func(row statement) error {
		keys = append(keys, row.text(0))
		return nil
	}, textValue(jsonList(ids)))
	if err == nil && len(keys) != len(ids) {
		err = fmt.Errorf("%w: the index has a document that the table lacks", ErrDamaged)
	}
	return keys, err
}

// putDocuments writes the rows of docs and sets their IDs. It returns the ids
// of those that were there before.
func (tx *Tx) putDocuments(docs []Document, wordCounts []int) (replaced []int64, err error) {
	if err := tx.findExisting(docs); err != nil {
		return nil, err
	}
	if err := tx.keepEdits(docs); err != nil {
		return nil, err
	}
	var last int64
	err = tx.conn.QueryRowContext(tx.ctx,
		`SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'documents'`).Scan(&last)
	if err != nil {
		return nil, err
	}
	update, err := tx.conn.prepared(`UPDATE documents SET title = nullif(?, ''), label = nullif(?, ''),
		word_count = ?, updated_at = ?, meta = ?, text = ? WHERE id = ?`)
	if err != nil {
		return nil, err
	}
	now := time.Now().UTC().Format(time.RFC3339)
	in := tx.insert("documents", "id, key, source, title, label, word_count, updated_at, meta, text")
	for i := 0; i < len(docs) && err == nil; i++ {
		d := &docs[i]
		if d.ID != 0 {
			replaced = append(replaced, d.ID)
			_, err = update.ExecContext(tx.ctx, d.Title, d.Label, wordCounts[i], now, metaText(d.Meta), d.Text, d.ID)
			continue
		}
		last++
		d.ID = last
		in.id(d.ID).text(d.Key).text(d.Source).textOrNull(d.Title).textOrNull(d.Label)
		in.int(wordCounts[i]).text(now).text(metaText(d.Meta)).text(d.Text)
	}
	if err := errors.Join(err, in.close()); err != nil {
		return nil, err
	}
	return replaced, tx.putOrigins(docs, replaced)
}

// findExisting sets the ID of each document to that of its key, or to 0.
func (tx *Tx) findExisting(docs []Document) error {
	keys := make([]string, len(docs))
	for i := range docs {
		keys[i], docs[i].ID = docs[i].Key, 0
	}
	rows, err := tx.conn.QueryContext(tx.ctx,
		`SELECT j.key, d.id, d.source FROM json_each(?) j CROSS JOIN documents d ON d.key = j.value`, jsonList(keys))
	return eachRow(rows, err, func() error {
		var i int
		var id int64
		var source string
		if err := rows.Scan(&i, &id, &source); err != nil {
			return err
		}
		if docs[i].ID = id; source != docs[i].Source {
			return fmt.Errorf("%q: %w, %q", docs[i].Key, ErrKeyTaken, source)
		}
		return nil
	})
}

func metaText(meta json.RawMessage) string {
	if len(meta) == 0 {
		return "{}"
	}
	return string(meta)
}

// Remove deletes the documents with these ids, all that is derived from them,
// and their places in cluster runs.
func (tx *Tx) Remove(ids []int64) error {
	if len(ids) == 0 {
		return nil
	}
	tx.revision += int64(len(ids))
	if err := tx.dropAnalysis(ids); err != nil {
		return err
	}
	// A file that has lost a document must be read again by the next add.
	_, err := tx.conn.ExecContext(tx.ctx, `
		UPDATE clusters SET size = size - lost.n FROM (
			SELECT run_id, cluster, count(*) AS n FROM cluster_members
			WHERE doc_id IN (SELECT value FROM json_each(?1)) GROUP BY 1, 2) AS lost
		WHERE (clusters.run_id, clusters.cluster) = (lost.run_id, lost.cluster);
		DELETE FROM cluster_members WHERE doc_id IN (SELECT value FROM json_each(?1));
		DELETE FROM _files WHERE (source, path) IN (
			SELECT source, path FROM _origins WHERE doc_id IN (SELECT value FROM json_each(?1)));
		DELETE FROM _origins WHERE doc_id IN (SELECT value FROM json_each(?1));
		DELETE FROM documents WHERE id IN (SELECT value FROM json_each(?1))`, jsonList(ids))
	if err != nil {
		return err
	}
	return tx.tidyClusters(0)
}
