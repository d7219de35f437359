package postings

import "bytes"

// Merge joins segments into one, in order, without their removed documents.
func Merge(segments ...*Segment) (*Segment, error) {
	merged := &Segment{}
	numbers := make([][]int32, len(segments)) // in merged; -1 if removed
	for i, s := range segments {
		numbers[i] = make([]int32, len(s.Documents))
		for doc, d := range s.Documents {
			numbers[i][doc] = -1
			if d.ID != 0 {
				numbers[i][doc] = int32(len(merged.Documents))
				merged.Documents = append(merged.Documents, d)
			}
		}
	}
	for _, f := range []Field{Text, Title, Concepts} {
		var w fieldWriter
		if err := mergeField(&w, segments, numbers, f); err != nil {
			return nil, err
		}
		w.finish(merged, f)
	}
	return merged, nil
}

func mergeField(w *fieldWriter, segments []*Segment, numbers [][]int32, f Field) error {
	cursors := make([]*Cursor, len(segments))
	for i, s := range segments {
		cursors[i] = s.Cursor(f, true)
		cursors[i].Next()
	}
	var (
		term      []byte
		list      []Posting
		positions []int32
	)
	for {
		var lowest *Cursor
		for _, c := range cursors {
			if c.err != nil {
				return c.err
			}
			if !c.done && (lowest == nil || bytes.Compare(c.Term, lowest.Term) < 0) {
				lowest = c
			}
		}
		if lowest == nil {
			return nil
		}
		term, list, positions = append(term[:0], lowest.Term...), list[:0], positions[:0]
		for i, c := range cursors {
			if !c.done && bytes.Equal(c.Term, term) {
				list, positions = c.appendRenumbered(list, positions, numbers[i])
				c.Next()
			}
		}
		w.add(term, list, positions)
	}
}

func (c *Cursor) appendRenumbered(list []Posting, positions, numbers []int32) ([]Posting, []int32) {
	rest := c.Positions
	for _, p := range c.List {
		own := rest[:min(int(p.Frequency), len(rest))] // empty in a field without positions
		rest = rest[len(own):]
		if doc := numbers[p.Doc]; doc >= 0 {
			list, positions = append(list, Posting{doc, p.Frequency}), append(positions, own...)
		}
	}
	return list, positions
}

// A Cursor decodes each term of a segment's field in turn. Its slices are good
// until the next term.
type Cursor struct {
	Term      []byte
	List      []Posting
	Positions []int32

	frequencies, positions *Scanner
	size                   int
	done                   bool
	err                    error
}

// Cursor returns a Cursor that stands before the first term of f.
func (s *Segment) Cursor(f Field, withPositions bool) *Cursor {
	c := &Cursor{frequencies: Scan(s.Blocks[f]...), size: len(s.Documents)}
	if p, ok := f.Positions(); ok && withPositions {
		c.positions = Scan(s.Blocks[p]...)
	}
	return c
}

// Next moves to the next term. It returns false at the end or at an error.
func (c *Cursor) Next() bool {
	if !c.frequencies.Next() {
		c.done, c.err = true, c.frequencies.Err()
		return false
	}
	c.Term = c.frequencies.Term
	c.List, c.err = c.frequencies.AppendPostings(c.List[:0], 0, c.size)
	if c.err == nil && c.positions != nil {
		if c.positions.Next() && bytes.Equal(c.positions.Term, c.Term) {
			c.Positions, c.err = c.positions.AppendPositions(c.Positions[:0], c.List)
		} else {
			c.err = ErrDamaged
		}
	}
	c.done = c.err != nil
	return !c.done
}

// Err returns [ErrDamaged] if Next stopped before the end.
func (c *Cursor) Err() error { return c.err }
