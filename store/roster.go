package store

import (
	"fmt"

	"lexchain/semantic/matrix"
	"lexchain/semantic/vector"
	"lexchain/store/postings"
)

// A Roster lists documents in the order of their keys, which does not depend on
// the order in which they were added.
type Roster struct {
	IDs    []int64
	Labels []string // "" for none
}

// Roster lists the documents for which an SQL condition holds, or all for "".
func (s *Snapshot) Roster(condition string) (r Roster, err error) {
	query := `SELECT id, coalesce(label, '') FROM documents`
	if condition != "" {
		wanted, err := s.Where(condition)
		if err != nil {
			return r, err
		}
		query += ` WHERE id IN (SELECT value FROM json_each('` + jsonList(wanted) + `'))`
	}
	rows, err := s.conn.QueryContext(s.ctx, query+` ORDER BY key`)
	err = eachRow(rows, err, func() error {
		var id int64
		var label string
		err := rows.Scan(&id, &label)
		r.IDs, r.Labels = append(r.IDs, id), append(r.Labels, label)
		return err
	})
	return r, err
}

// Rows returns the place of each id in the roster.
func (r Roster) Rows() map[int64]int {
	rows := make(map[int64]int, len(r.IDs))
	for row, id := range r.IDs {
		rows[id] = row
	}
	return rows
}

// SynonymChains returns a row for each document of a roster and a column for
// each wordnet.Synset, with the sizes of the document's synonym chains.
func (s *Snapshot) SynonymChains(r Roster) (*matrix.Sparse, error) {
	model, err := s.Model()
	if err != nil {
		return nil, err
	}
	lexicon, places := model.Lexicon(), r.Rows()
	bySynset := make([]struct {
		docs  []int32
		sizes []float32
	}, lexicon.Nouns())
	var id, doc int64
	var size int
	rows, err := s.conn.QueryContext(s.caller, `SELECT synset_id, doc_id, count FROM _concept_counts`)
	err = eachRow(rows, err, func() error {
		if err := rows.Scan(&id, &doc, &size); err != nil {
			return err
		}
		synset, ok := lexicon.ByID(id)
		if !ok || int(synset) >= len(bySynset) || size < 1 {
			return fmt.Errorf("%w: concept_counts has %d uses of synset %d", ErrDamaged, size, id)
		}
		if row, ok := places[doc]; ok {
			chain := &bySynset[synset]
			chain.docs, chain.sizes = append(chain.docs, int32(row)), append(chain.sizes, float32(size))
		}
		return nil
	})
	m := &matrix.Sparse{Columns: len(r.IDs)}
	for _, chain := range bySynset {
		m.Append(chain.docs, chain.sizes)
	}
	return m.Transpose(), err
}

// EachStemCounts is [Index.EachCounts] without the concepts, which are most of
// its time and memory.
func (ix *Index) EachStemCounts(visit func(first int, counts *vector.Counts) error) error {
	for _, info := range ix.segments {
		segment, err := ix.s.loadSegment(info.id, postings.Text)
		if err != nil {
			return err
		}
		counts, err := countsOf(segment, nil)
		if err != nil {
			return err
		}
		if err := visit(info.base, counts); err != nil {
			return err
		}
	}
	return nil
}

// An Excerpt is a document's title and the start of its text.
type Excerpt struct{ Title, Text string }

// Excerpts returns an excerpt of up to so many characters for each id, in order.
// That of a document that has been removed is empty.
func (s *Snapshot) Excerpts(ids []int64, length int) (excerpts []Excerpt, err error) {
	rows, err := s.conn.QueryContext(s.ctx, `
		SELECT coalesce(substr(d.title, 1, ?2), ''), coalesce(substr(d.text, 1, ?2), '')
		FROM json_each(?1) j LEFT JOIN documents d ON d.id = j.value ORDER BY j.key`, jsonList(ids), length)
	err = eachRow(rows, err, func() error {
		var e Excerpt
		err := rows.Scan(&e.Title, &e.Text)
		excerpts = append(excerpts, e)
		return err
	})
	return excerpts, err
}
