package store

import (
	"encoding/binary"

	"lexchain/semantic/matrix"
	"lexchain/semantic/vector"
	"lexchain/semantic/wordnet"
	"lexchain/store/postings"
)

// EachCounts calls visit with the counts of the whole corpus, a part at a time.
// A part's columns are the documents numbered from first on; those of removed
// documents are empty. visit may keep or change the counts.
func (ix *Index) EachCounts(visit func(first int, counts *vector.Counts) error) error {
	for _, segment := range ix.segments {
		counts, err := ix.counts(segment)
		if err != nil {
			return err
		}
		if err := visit(segment.base, counts); err != nil {
			return err
		}
	}
	return nil
}

func (ix *Index) counts(info segmentInfo) (*vector.Counts, error) {
	model, err := ix.s.Model()
	if err != nil {
		return nil, err
	}
	segment, err := ix.s.loadSegment(info.id, postings.Text, postings.Concepts)
	if err != nil {
		return nil, err
	}
	return countsOf(segment, model.Lexicon())
}

// countsOf decodes a segment's stems and concepts.
func countsOf(segment *postings.Segment, lexicon *wordnet.Lexicon) (*vector.Counts, error) {
	total := 0
	if err := eachFeature(segment, func(_ postings.Field, e postings.Entry) error {
		total += e.Documents
		return nil
	}); err != nil {
		return nil, err
	}
	m := &matrix.Sparse{
		Columns: len(segment.Documents), Offsets: []int{0},
		Indices: make([]int32, 0, total), Values: make([]float32, 0, total),
	}
	counts := &vector.Counts{Matrix: m}
	var list []postings.Posting
	return counts, eachFeature(segment, func(f postings.Field, e postings.Entry) (err error) {
		unit := float32(1)
		if f == postings.Text {
			counts.Stems = append(counts.Stems, string(e.Term))
		} else if s := synsetOf(e.Term); s >= 0 && int(s) < lexicon.Len() {
			counts.Concepts, unit = append(counts.Concepts, s), 1.0/vector.Unit
		} else {
			return postings.ErrDamaged
		}
		list, err = e.AppendPostings(list[:0], 0, m.Columns)
		for _, p := range list {
			if segment.Documents[p.Doc].ID != 0 {
				m.Indices, m.Values = append(m.Indices, p.Doc), append(m.Values, unit*float32(p.Frequency))
			}
		}
		m.Offsets = append(m.Offsets, len(m.Indices))
		return err
	})
}

// eachFeature visits a segment's stems, but for stop words, and then its concepts.
func eachFeature(segment *postings.Segment, visit func(postings.Field, postings.Entry) error) error {
	for _, f := range []postings.Field{postings.Text, postings.Concepts} {
		scanner := postings.Scan(segment.Blocks[f]...)
		for scanner.Next() {
			if f == postings.Text && hasPrefix(scanner.Term, stopMark) {
				continue
			}
			if err := visit(f, scanner.Entry); err != nil {
				return err
			}
		}
		if err := scanner.Err(); err != nil {
			return err
		}
	}
	return nil
}

// synsetOf is the inverse of ConceptKey.
func synsetOf(key []byte) wordnet.Synset {
	if len(key) != 4 {
		return wordnet.None
	}
	return wordnet.Synset(binary.BigEndian.Uint32(key))
}
