package store

import (
	"bytes"
	"fmt"
	"hash/maphash"

	"lexchain/semantic/matrix"
	"lexchain/store/postings"
)

// postings indexes the text again, and compares each document's terms and
// positions with the stored ones. Concepts are only checked against their sum:
// they come of floating-point work, which may round otherwise on this machine.
func (c *checker) postings() error {
	index, err := c.Index()
	if err != nil {
		return err
	}
	seed, stored := maphash.MakeSeed(), make(map[int64]uint64, index.Live)
	for _, info := range index.segments {
		segment, err := c.loadSegment(info.id, allFields...)
		if err != nil {
			return err
		}
		sums, err := fingerprints(seed, segment)
		if err != nil {
			return fmt.Errorf("segment %d: %w", info.id, err)
		}
		for i, d := range segment.Documents {
			if d.ID != 0 {
				stored[d.ID] += sums[i] // twice is wrong too
			}
		}
	}
	indexer := NewIndexer(c.model, nil)
	for page, err := range c.Texts() {
		if err != nil {
			return err
		}
		b := indexer.Index(page, c.caller.Done())()
		if b == nil {
			return c.caller.Err()
		}
		sums, err := fingerprints(seed, b.segment)
		if err != nil {
			return err
		}
		counts, err := c.integers(fmt.Sprintf(`SELECT word_count FROM documents WHERE id BETWEEN %d AND %d ORDER BY id`,
			page[0].ID, page[len(page)-1].ID))
		if err != nil {
			return err
		}
		for i, d := range page {
			if i >= len(counts) || counts[i] != int64(b.wordCounts[i]) {
				c.found(fmt.Sprintf("%q has the wrong word_count", d.Key))
			}
			if sum, ok := stored[d.ID]; !ok {
				c.found(fmt.Sprintf("%q is not in the index", d.Key))
			} else if sum != sums[i] {
				c.found(fmt.Sprintf("%q has postings that differ from its text", d.Key))
			}
			delete(stored, d.ID)
		}
	}
	if len(stored) > 0 {
		c.found(fmt.Sprintf("the index has %d documents that the table lacks", len(stored)))
	}
	return c.vectors(index)
}

// fingerprints returns, for each document of a segment, a sum of the hashes of
// its terms with their positions, and of what its concepts lack of their total.
func fingerprints(seed maphash.Seed, segment *postings.Segment) ([]uint64, error) {
	type occurrence struct {
		term     uint64
		position int32
	}
	sums := make([]uint64, len(segment.Documents))
	for i, d := range segment.Documents {
		sums[i] = maphash.Comparable(seed, d.Terms) - uint64(d.Concepts)
	}
	var list []postings.Posting
	var positions []int32
	for _, f := range []postings.Field{postings.Text, postings.Title, postings.Concepts} {
		if err := checkOrder(segment.Blocks[f]); err != nil {
			return nil, err
		}
		var places *postings.Scanner
		if p, ok := f.Positions(); ok {
			if err := checkOrder(segment.Blocks[p]); err != nil {
				return nil, err
			}
			places = postings.Scan(segment.Blocks[p]...)
		}
		for terms := postings.Scan(segment.Blocks[f]...); terms.Next(); {
			var err error
			if list, err = terms.AppendPostings(list[:0], 0, len(sums)); err != nil {
				return nil, err
			}
			if places == nil {
				for _, p := range list {
					sums[p.Doc] += uint64(p.Frequency)
				}
				continue
			}
			if !places.Next() || !bytes.Equal(places.Term, terms.Term) {
				return nil, postings.ErrDamaged
			}
			if positions, err = places.AppendPositions(positions[:0], list); err != nil {
				return nil, err
			}
			term, rest := maphash.Bytes(seed, terms.Term)+uint64(f), positions
			for _, p := range list {
				for _, position := range rest[:p.Frequency] {
					sums[p.Doc] += maphash.Comparable(seed, occurrence{term, position})
				}
				rest = rest[p.Frequency:]
			}
		}
	}
	return sums, nil
}

// checkOrder verifies what a lookup relies on: that terms ascend, and that each
// block is filed under its first.
func checkOrder(blocks []postings.Block) error {
	var previous []byte
	for i, block := range blocks {
		terms := postings.Scan(block)
		for first := true; terms.Next(); first = false {
			if first && !bytes.Equal(terms.Term, block.First) || (i > 0 || !first) && bytes.Compare(previous, terms.Term) >= 0 {
				return postings.ErrDamaged
			}
			previous = append(previous[:0], terms.Term...)
		}
		if err := terms.Err(); err != nil {
			return err
		}
	}
	return nil
}

// vectors works out each segment's vectors again from the fitted weights, and
// compares them with the stored ones, to within rounding.
func (c *checker) vectors(index *Index) error {
	norms, err := index.Norms()
	if err != nil {
		return err
	}
	latent, err := index.Latent()
	if err != nil {
		return err
	}
	near := func(a, b float32) bool { return max(a-b, b-a) <= 1e-3*max(a, b) }
	difference := make([]float32, latent.Dimensions)
	for _, info := range index.segments {
		fresh, err := index.freshVectors(info)
		if err != nil {
			return err
		}
		for i, want := range fresh.norms {
			number := info.base + i
			if clear(difference); latent.Dimensions > 0 {
				latent.AddTo(difference, 1, number)
				fresh.latent.AddTo(difference, -1, i)
			}
			id, have := index.Documents[number].ID, norms[number]
			// A feature at the very edge of counting may fall either way, and turn a vector a little.
			if id == 0 || near(have.Stems, want.Stems) && near(have.Concepts, want.Concepts) && matrix.Dot(difference, difference) < 0.1 {
				continue
			}
			if err := c.foundIn(id, "has vectors that differ from its postings"); err != nil {
				return err
			}
		}
	}
	return nil
}
