package postings

import (
	"bytes"
	"encoding/binary"
	"math"
)

// blockSize keeps a lookup to a short scan, and several blocks in a page.
const blockSize = 1900

// A Block holds consecutive terms and their lists.
type Block struct {
	First []byte // its lowest term
	Data  []byte
}

// An Entry is one term of a block. Its slices are good until the next entry.
type Entry struct {
	Term      []byte
	Documents int
	Data      []byte
}

// blockWriter packs entries, given in order, into blocks.
type blockWriter struct {
	blocks   []Block
	open     Block
	previous []byte
}

func (w *blockWriter) add(e Entry) {
	if len(w.open.Data)+len(e.Term)+len(e.Data) > blockSize {
		w.flush()
	}
	shared := 0
	if len(w.open.Data) == 0 {
		w.open = Block{First: bytes.Clone(e.Term), Data: make([]byte, 0, max(blockSize, len(e.Data))+32)}
	} else {
		for shared < min(len(e.Term), len(w.previous)) && e.Term[shared] == w.previous[shared] {
			shared++
		}
	}
	data := binary.AppendUvarint(w.open.Data, uint64(shared))
	data = binary.AppendUvarint(data, uint64(len(e.Term)-shared))
	data = append(data, e.Term[shared:]...)
	data = binary.AppendUvarint(data, uint64(e.Documents))
	data = binary.AppendUvarint(data, uint64(len(e.Data)))
	w.open.Data = append(data, e.Data...)
	w.previous = append(w.previous[:0], e.Term...)
}

func (w *blockWriter) flush() []Block {
	if len(w.open.Data) > 0 {
		w.blocks = append(w.blocks, w.open)
		w.open = Block{}
	}
	return w.blocks
}

// A Scanner reads the entries of consecutive blocks, in order.
type Scanner struct {
	Entry
	blocks []Block
	rest   decoder
}

// Scan returns a Scanner that stands before the first entry of blocks.
func Scan(blocks ...Block) *Scanner { return &Scanner{blocks: blocks} }

// Next moves to the next entry. It returns false at the end or at an error.
func (s *Scanner) Next() bool {
	for len(s.rest.data) == 0 {
		if len(s.blocks) == 0 || s.rest.bad {
			return false
		}
		s.rest.data, s.blocks, s.Term = s.blocks[0].Data, s.blocks[1:], s.Term[:0]
	}
	shared := int(s.rest.number())
	if shared > len(s.Term) {
		s.rest.fail()
		return false
	}
	s.Term = append(s.Term[:shared], s.rest.bytes()...)
	s.Documents = int(s.rest.number())
	s.Data = s.rest.bytes()
	if s.Documents > len(s.Data) {
		s.rest.fail()
	}
	return !s.rest.bad
}

// Err returns [ErrDamaged] if Next stopped before the end.
func (s *Scanner) Err() error { return s.rest.err() }

// Find returns the entry for term in a block's data, or one with no documents.
func Find(block, term []byte) (Entry, error) {
	s := Scanner{rest: decoder{data: block}}
	for s.Next() {
		if order := bytes.Compare(s.Term, term); order == 0 {
			return s.Entry, nil
		} else if order > 0 {
			break
		}
	}
	return Entry{}, s.Err()
}

// decoder reads varints. After a fault it stays empty and returns zeros, so
// that a loop needs only one check, at its end.
type decoder struct {
	data []byte
	bad  bool
}

func (d *decoder) number() int32 {
	if len(d.data) > 0 && d.data[0] < 0x80 {
		n := d.data[0]
		d.data = d.data[1:]
		return int32(n)
	}
	return d.long()
}

func (d *decoder) long() int32 {
	n, size := binary.Uvarint(d.data)
	if size <= 0 || n > math.MaxInt32 {
		d.fail()
		return 0
	}
	d.data = d.data[size:]
	return int32(n)
}

func (d *decoder) bytes() []byte {
	n := int(d.number())
	if n > len(d.data) {
		d.fail()
		return nil
	}
	b := d.data[:n]
	d.data = d.data[n:]
	return b
}

func (d *decoder) fail() { d.data, d.bad = nil, true }

func (d *decoder) err() error {
	if d.bad {
		return ErrDamaged
	}
	return nil
}
