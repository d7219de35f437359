package store

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"sort"
	"strings"
)

// An Origin says where a document came from.
type Origin struct {
	Path  string // of its file within the source's root, with slashes; "" if the root is the file
	Marks []Mark // by Offset

	// File is set on reading: the absolute path of its file, or "" if it has none.
	File string

	// These are for writing: what the source gave, before any edits.
	Hash  int64 // of title and text
	Label string
	Meta  json.RawMessage
}

// A Mark ties a document's text, from Offset on, to a place in its file.
type Mark struct {
	Offset     int  // in bytes
	Line, Page int  // from 1; 0 if there is none
	Flows      bool // each newline of the text is one of the file
}

// Locate returns the line and page of the file at which a byte of the text
// stands. Either is 0 if it is not known.
func (d *Document) Locate(offset int) (line, page int) {
	marks := d.Origin.Marks
	i := sort.Search(len(marks), func(i int) bool { return marks[i].Offset > offset })
	if i == 0 {
		return 0, 0
	}
	m := marks[i-1]
	if m.Flows && m.Line > 0 && m.Offset <= offset && offset <= len(d.Text) {
		m.Line += strings.Count(d.Text[m.Offset:offset], "\n")
	}
	return m.Line, m.Page
}

// sourceFile returns the absolute path of a file of a source, if that has a root.
func (s *Snapshot) sourceFile(root, path string) string {
	if root == "" {
		return ""
	}
	if root = filepath.FromSlash(root); !filepath.IsAbs(root) {
		root = filepath.Join(filepath.Dir(s.db.path), root)
	}
	return filepath.Join(root, filepath.FromSlash(path))
}

// encodeMarks writes three varints a mark: its offset, its line, and twice its
// page plus 1 if it flows.
func encodeMarks(marks []Mark) []byte {
	var data []byte
	for _, m := range marks {
		page := uint64(m.Page) << 1
		if m.Flows {
			page++
		}
		data = binary.AppendUvarint(binary.AppendUvarint(data, uint64(m.Offset)), uint64(m.Line))
		data = binary.AppendUvarint(data, page)
	}
	return data
}

func decodeMarks(data []byte) ([]Mark, error) {
	var marks []Mark
	for len(data) > 0 {
		var numbers [3]int
		for i := range numbers {
			n, size := binary.Uvarint(data)
			if size <= 0 || n >= 1<<31 {
				return nil, fmt.Errorf("%w: a document's marks", ErrDamaged)
			}
			numbers[i], data = int(n), data[size:]
		}
		marks = append(marks, Mark{numbers[0], numbers[1], numbers[2] >> 1, numbers[2]&1 == 1})
	}
	return marks, nil
}

func (tx *Tx) putOrigins(docs []Document, replaced []int64) error {
	_, err := tx.conn.ExecContext(tx.ctx,
		`DELETE FROM _origins WHERE doc_id IN (SELECT value FROM json_each(?))`, jsonList(replaced))
	in := tx.insert("_origins", "doc_id, source, path, hash, label, meta, marks")
	for i := range docs {
		d, o := &docs[i], &docs[i].Origin
		in.id(d.ID).text(d.Source).text(o.Path).id(o.Hash)
		in.textOrNull(o.Label).textOrNull(string(o.Meta)).blob(encodeMarks(o.Marks))
	}
	return errors.Join(err, in.close())
}
