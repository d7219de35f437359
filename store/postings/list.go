package postings

import (
	"encoding/binary"
	"slices"
)

// A Posting says that a term is in a document.
type Posting struct {
	Doc       int32
	Frequency int32
}

// AppendPostings decodes the entry's list onto dst. The segment has size
// documents, and base is added to their numbers.
func (e Entry) AppendPostings(dst []Posting, base, size int) ([]Posting, error) {
	start := len(dst)
	dst = slices.Grow(dst, e.Documents)[:start+e.Documents]
	d, doc := decoder{data: e.Data}, -1
	for i := range dst[start:] {
		code, frequency := d.number(), int32(1)
		if code&1 == 0 {
			frequency = d.number()
		}
		doc += int(code >> 1)
		if code < 2 || frequency == 0 || doc >= size {
			return dst[:start], ErrDamaged
		}
		dst[start+i] = Posting{int32(base + doc), frequency}
	}
	if len(d.data) > 0 {
		return dst[:start], ErrDamaged
	}
	return dst, nil
}

// AppendPositions decodes the entry's positions onto dst: for each posting of
// list, which is the same term's, as many as its frequency.
func (e Entry) AppendPositions(dst []int32, list []Posting) ([]int32, error) {
	d := decoder{data: e.Data}
	for _, p := range list {
		if int(p.Frequency) > len(d.data) {
			return dst, ErrDamaged
		}
		position := int32(0)
		for range p.Frequency {
			if position += d.number(); position < 0 {
				return dst, ErrDamaged
			}
			dst = append(dst, position)
		}
	}
	if len(d.data) > 0 {
		return dst, ErrDamaged
	}
	return dst, d.err()
}

// fieldWriter encodes the lists of a field and of its positions.
type fieldWriter struct {
	frequencies, positions blockWriter
	scratch                []byte
}

// add writes a term. positions is nil in a field that has none.
func (w *fieldWriter) add(term []byte, list []Posting, positions []int32) {
	if len(list) == 0 {
		return
	}
	data, previous := w.scratch[:0], int32(-1)
	for _, p := range list {
		code := uint64(p.Doc-previous) << 1
		if previous = p.Doc; p.Frequency == 1 {
			data = binary.AppendUvarint(data, code|1)
		} else {
			data = binary.AppendUvarint(binary.AppendUvarint(data, code), uint64(p.Frequency))
		}
	}
	w.frequencies.add(Entry{term, len(list), data})
	if len(positions) > 0 {
		data = data[:0]
		for _, p := range list {
			previous = 0
			for _, position := range positions[:p.Frequency] {
				data = binary.AppendUvarint(data, uint64(position-previous))
				previous = position
			}
			positions = positions[p.Frequency:]
		}
		w.positions.add(Entry{term, len(list), data})
	}
	w.scratch = data
}

func (w *fieldWriter) finish(s *Segment, f Field) {
	s.Blocks[f] = w.frequencies.flush()
	if p, ok := f.Positions(); ok {
		s.Blocks[p] = w.positions.flush()
	}
}
