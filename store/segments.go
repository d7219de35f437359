package store

import (
	"errors"
	"slices"

	"lexchain/store/postings"
)

const (
	// Segments are merged mergeWidth at a time, when the largest of them is at
	// most mergeWidth times the smallest. Each posting is then rewritten a few
	// times in all, and a search meets few segments however they were added.
	mergeWidth = 8
	// Segments under minSegment bytes count as that size, so that single adds do
	// not make tiers of their own.
	minSegment = 32 << 10
	// No merge makes a segment over maxSegment bytes. That bounds the memory of a
	// merge, and the cost of purging a removed document.
	maxSegment = 64 << 20
	// vectorSize is what a document's vectors add to its segment, as floats in memory.
	vectorSize = 400
)

func (tx *Tx) putSegment(segment *postings.Segment) error {
	id, err := tx.newSegment(segment.Documents)
	if err != nil {
		return err
	}
	return tx.putBlocks(id, segment)
}

// newSegment makes a segment that has no postings yet.
func (tx *Tx) newSegment(docs []postings.Document) (id int64, err error) {
	tx.index = nil
	err = tx.conn.QueryRowContext(tx.ctx, `INSERT INTO _segments VALUES (NULL, ?, 0, ?) RETURNING id`,
		vectorSize*len(docs), postings.EncodeDocuments(docs)).Scan(&id)
	return id, err
}

// putBlocks adds some fields to a segment.
func (tx *Tx) putBlocks(id int64, fields *postings.Segment) error {
	in := tx.insert("_postings", "segment, field, first, block")
	for field, blocks := range fields.Blocks {
		for _, b := range blocks {
			in.id(id).int(field).blob(b.First).blob(b.Data)
		}
	}
	_, err := tx.conn.ExecContext(tx.ctx, `UPDATE _segments SET size = size + ? WHERE id = ?`, fields.Size(), id)
	return errors.Join(in.close(), err)
}

// loadSegment reads a segment's documents and the given fields.
func (s *Snapshot) loadSegment(id int64, fields ...postings.Field) (*postings.Segment, error) {
	if err := s.caller.Err(); err != nil {
		return nil, err
	}
	var table []byte
	err := s.conn.QueryRowContext(s.ctx, `SELECT documents FROM _segments WHERE id = ?`, id).Scan(&table)
	if err != nil {
		return nil, err
	}
	segment := &postings.Segment{}
	if segment.Documents, err = postings.AppendDocuments(nil, table); err != nil {
		return nil, err
	}
	for _, f := range fields {
		rows, err := s.conn.QueryContext(s.ctx,
			`SELECT first, block FROM _postings WHERE segment = ? AND field = ? ORDER BY first`, id, int(f))
		err = eachRow(rows, err, func() error {
			var first, data blob
			err := rows.Scan(&first, &data)
			segment.Blocks[f] = append(segment.Blocks[f], postings.Block{First: first, Data: data})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return segment, nil
}

// allFields are the fields of a whole segment.
var allFields = []postings.Field{
	postings.Text, postings.TextPositions, postings.Title, postings.TitlePositions, postings.Concepts,
}

// markRemoved takes documents out of their segments' tables. Searches then pass
// over their postings, until rewrite drops those too.
func (tx *Tx) markRemoved(ids []int64) error {
	index, err := tx.Index()
	if err != nil {
		return err
	}
	tx.index = nil
	gone := index.Mask(ids)
	for _, segment := range index.segments {
		docs, n := slices.Clone(index.Documents[segment.base:][:segment.size]), 0
		for i := range docs {
			if gone[segment.base+i] {
				docs[i], n = postings.Document{}, n+1
			}
		}
		if n == 0 {
			continue
		}
		_, err := tx.conn.ExecContext(tx.ctx, `UPDATE _segments SET removed = removed + ?, documents = ? WHERE id = ?`,
			n, postings.EncodeDocuments(docs), segment.id)
		if err != nil {
			return err
		}
	}
	return nil
}

// purge rewrites every segment that has removed documents, so that no word of
// theirs stays in the file.
func (tx *Tx) purge() error {
	ids, err := column[int64](tx.conn.QueryContext(tx.ctx, `SELECT id FROM _segments WHERE removed > 0`))
	for i := 0; i < len(ids) && err == nil; i++ {
		err = tx.rewrite(ids[i : i+1])
	}
	return err
}

// mergeSegments merges until the policy is content.
func (tx *Tx) mergeSegments() error {
	for {
		var ids, sizes []int64
		rows, err := tx.conn.QueryContext(tx.ctx, `SELECT id, size FROM _segments ORDER BY size, id`)
		err = eachRow(rows, err, func() error {
			var id, size int64
			err := rows.Scan(&id, &size)
			ids, sizes = append(ids, id), append(sizes, size)
			return err
		})
		if err != nil {
			return err
		}
		start, ok := chooseMerge(sizes)
		if !ok {
			return nil
		}
		if err := tx.rewrite(slices.Sorted(slices.Values(ids[start:][:mergeWidth]))); err != nil {
			return err
		}
	}
}

// chooseMerge returns where in sizes, which ascend, mergeWidth segments are due.
func chooseMerge(sizes []int64) (start int, ok bool) {
	for start := 0; start+mergeWidth <= len(sizes); start++ {
		window, total := sizes[start:][:mergeWidth], int64(0)
		for _, size := range window {
			total += size
		}
		if total <= maxSegment && window[mergeWidth-1] <= mergeWidth*max(window[0], minSegment) {
			return start, true
		}
	}
	return 0, false
}

// rewrite replaces segments with one that has their live documents, if any. It
// goes a field at a time, to hold less of them in memory. ids must ascend, as
// that is the order in which their vectors are kept.
func (tx *Tx) rewrite(ids []int64) error {
	kept, err := tx.keptVectors(ids)
	if err != nil {
		return err
	}
	var id int64
	for _, fields := range [][]postings.Field{
		{postings.Text, postings.TextPositions}, {postings.Title, postings.TitlePositions}, {postings.Concepts},
	} {
		merged, err := tx.takeMerged(ids, fields)
		if err == nil && len(merged.Documents) > 0 && id == 0 {
			id, err = tx.newSegment(merged.Documents)
		}
		if err == nil && id != 0 {
			err = tx.putBlocks(id, merged)
		}
		if err != nil {
			return err
		}
	}
	tx.index = nil
	_, err = tx.conn.ExecContext(tx.ctx, `
		DELETE FROM _norms WHERE segment IN (SELECT value FROM json_each(?1));
		DELETE FROM _latent WHERE segment IN (SELECT value FROM json_each(?1));
		DELETE FROM _segments WHERE id IN (SELECT value FROM json_each(?1))`, jsonList(ids))
	if err != nil || len(kept.norms) == 0 {
		return err
	}
	return tx.putVectors(id, kept)
}

// takeMerged deletes consecutive fields of segments, and returns them as one segment.
func (tx *Tx) takeMerged(ids []int64, fields []postings.Field) (_ *postings.Segment, err error) {
	segments := make([]*postings.Segment, len(ids))
	for i, id := range ids {
		if segments[i], err = tx.loadSegment(id, fields...); err != nil {
			return nil, err
		}
	}
	_, err = tx.conn.ExecContext(tx.ctx, `DELETE FROM _postings WHERE segment IN (SELECT value FROM json_each(?)) AND field BETWEEN ? AND ?`,
		jsonList(ids), int(fields[0]), int(fields[len(fields)-1]))
	if err != nil {
		return nil, err
	}
	return postings.Merge(segments...)
}
