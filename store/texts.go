package store

import (
	"errors"
	"iter"
)

// textPage is about how many bytes of documents are read at a time.
const textPage = 4 << 20

// Texts returns all documents in order of id, a few megabytes at a time, with
// only their ID, Key, Title and Text. No statement is open between pages, so the
// transaction may be written to meanwhile.
func (s *Snapshot) Texts() iter.Seq2[[]Document, error] {
	return func(yield func([]Document, error) bool) {
		for last := int64(0); ; {
			page, err := s.textsAfter(last)
			if len(page) == 0 && err == nil || !yield(page, err) || err != nil {
				return
			}
			last = page[len(page)-1].ID
		}
	}
}

func (s *Snapshot) textsAfter(id int64) (page []Document, err error) {
	if err := s.caller.Err(); err != nil {
		return nil, err
	}
	rows, err := s.conn.QueryContext(s.ctx, `SELECT id, key, coalesce(title, ''), text FROM documents WHERE id > ? ORDER BY id`, id)
	if err != nil {
		return nil, err
	}
	const overhead = 200 // bounds a page of one-liners
	for size := 0; size < textPage && err == nil && rows.Next(); {
		var d Document
		if err = rows.Scan(&d.ID, &d.Key, &d.Title, &d.Text); err == nil && d.ID <= id {
			err = ErrDamaged // and the pages might never end
		}
		page, size, id = append(page, d), size+len(d.Title)+len(d.Text)+overhead, d.ID
	}
	return page, errors.Join(err, rows.Err(), rows.Close())
}
