// Package postings is the format of the inverted index, with no SQL in it.
//
// The index is a set of immutable segments. A segment numbers its documents
// from 0 and, for each [Field], maps terms to lists. A row for every term would
// cost more than the lists themselves, as most terms occur once, so terms are
// packed in order into blocks of about 2 KB and a block is one row. A long list
// is a block by itself. All numbers below are unsigned varints.
//
//	block     = entry...
//	entry     = shared suffixLength suffix documents dataLength data
//
// shared counts the leading bytes that the term has in common with the one
// before it in the block. In a field of frequencies the data is, for each
// document, the gap from the previous one (from -1 at first), doubled, plus 1
// if the frequency is 1; any other frequency follows. In a field of positions
// it is, for each document of the same term's frequencies, that many gaps
// between positions.
//
// The table of a segment's documents has fixed-width, little-endian records:
// an 8-byte id, which is 0 once the document is removed, and 4 bytes each for
// its length in terms and in concepts.
//
// Files get damaged, so every decoder checks bounds and returns [ErrDamaged].
package postings

import (
	"encoding/binary"
	"errors"
	"slices"
)

// ErrDamaged reports bytes that this package did not write.
var ErrDamaged = errors.New("the search index is damaged")

// A Field is one of a segment's maps from terms to lists.
type Field int

// The fields. Their numbers are stored.
const (
	Text           Field = iota // the terms of the title and the text
	TextPositions               // their positions
	Title                       // the terms of the title alone
	TitlePositions              // their positions
	Concepts                    // synsets, with weights for frequencies
	Fields                      // how many there are
)

// Positions returns the field that holds the positions of f, if there is one.
func (f Field) Positions() (Field, bool) {
	return f + 1, f == Text || f == Title
}

// A Document is a segment's record of one document.
type Document struct {
	ID       int64 // 0 once removed
	Terms    int32 // tokens that are not stop words
	Concepts int32 // the sum of its frequencies in the Concepts field
}

// A Segment is a whole segment in memory.
type Segment struct {
	Documents []Document
	Blocks    [Fields][]Block
}

// Size returns the bytes in the segment's blocks.
func (s *Segment) Size() int {
	size := 0
	for _, blocks := range s.Blocks {
		for _, b := range blocks {
			size += len(b.Data)
		}
	}
	return size
}

// DocumentSize is the stored size of a Document.
const DocumentSize = 16

// EncodeDocuments returns the stored form of a table of documents.
func EncodeDocuments(docs []Document) []byte {
	data := make([]byte, 0, len(docs)*DocumentSize)
	for _, d := range docs {
		data = binary.LittleEndian.AppendUint64(data, uint64(d.ID))
		data = binary.LittleEndian.AppendUint32(data, uint32(d.Terms))
		data = binary.LittleEndian.AppendUint32(data, uint32(d.Concepts))
	}
	return data
}

// AppendDocuments decodes a table of documents onto dst.
func AppendDocuments(dst []Document, data []byte) ([]Document, error) {
	if len(data)%DocumentSize != 0 {
		return dst, ErrDamaged
	}
	dst = slices.Grow(dst, len(data)/DocumentSize)
	for ; len(data) > 0; data = data[DocumentSize:] {
		d := Document{
			ID:       int64(binary.LittleEndian.Uint64(data)),
			Terms:    int32(binary.LittleEndian.Uint32(data[8:])),
			Concepts: int32(binary.LittleEndian.Uint32(data[12:])),
		}
		if d.ID < 0 || d.Terms < 0 || d.Concepts < 0 {
			return dst, ErrDamaged
		}
		dst = append(dst, d)
	}
	return dst, nil
}
