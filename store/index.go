package store

import (
	"slices"
	"strings"
	"sync"

	"lexchain/semantic/vector"
	"lexchain/store/postings"
)

// An Index is the search index of a [Snapshot], and lasts as long as it does.
// It numbers documents from 0, in no useful order.
type Index struct {
	*catalog
	s     *Snapshot
	space *vector.Space
}

// A catalog is what all the snapshots of one generation share.
type catalog struct {
	// Documents is the table of documents, by number. It must not be changed.
	Documents []postings.Document
	// Live counts the documents that are not removed, and the means are of those.
	Live                    int
	MeanTerms, MeanConcepts float64

	generation int64
	segments   []segmentInfo

	mu             sync.Mutex // for the rest, which is read when first wanted
	weights, basis map[int][]byte
	norms          []vector.Norms
	unstored       map[int64]segmentVectors // by segment
}

type segmentInfo struct {
	id         int64
	base, size int  // its documents' numbers
	embedded   bool // its vectors are stored
}

// Index returns the search index.
func (s *Snapshot) Index() (*Index, error) {
	if s.index != nil {
		return s.index, nil
	}
	s.db.mu.Lock()
	c := s.db.catalog
	s.db.mu.Unlock()
	if c == nil || c.generation != s.generation || s.private {
		var err error
		if c, err = s.loadCatalog(); err != nil {
			return nil, err
		}
		if !s.private {
			s.db.mu.Lock()
			s.db.catalog = c
			s.db.mu.Unlock()
		}
	}
	s.index = &Index{catalog: c, s: s}
	return s.index, nil
}

func (s *Snapshot) loadCatalog() (*catalog, error) {
	c := &catalog{generation: s.generation, weights: map[int][]byte{}, basis: map[int][]byte{}, unstored: map[int64]segmentVectors{}}
	err := s.scan(`SELECT id, documents, id IN (SELECT segment FROM _norms), (SELECT sum(length(documents)) FROM _segments)
		FROM _segments ORDER BY id`, func(row statement) (err error) {
		if c.Documents == nil {
			c.Documents = make([]postings.Document, 0, row.integer(3)/postings.DocumentSize)
		}
		base := len(c.Documents)
		c.Documents, err = postings.AppendDocuments(c.Documents, row.bytes(1))
		c.segments = append(c.segments, segmentInfo{row.integer(0), base, len(c.Documents) - base, row.integer(2) != 0})
		return err
	})
	if err != nil {
		return nil, err
	}
	var terms, concepts int64
	for _, d := range c.Documents {
		if d.ID != 0 {
			c.Live, terms, concepts = c.Live+1, terms+int64(d.Terms), concepts+int64(d.Concepts)
		}
	}
	c.MeanTerms = float64(max(terms, 1)) / float64(max(c.Live, 1))
	c.MeanConcepts = float64(max(concepts, 1)) / float64(max(c.Live, 1))
	return c, nil
}

// Mask returns, for each document's number, whether its id is among ids.
func (ix *Index) Mask(ids []int64) []bool {
	ids = slices.Sorted(slices.Values(ids))
	mask := make([]bool, len(ix.Documents))
	for i, d := range ix.Documents {
		_, mask[i] = slices.BinarySearch(ids, d.ID)
	}
	return mask
}

// Number returns the number of the document with an id, or -1.
func (ix *Index) Number(id int64) int {
	return slices.IndexFunc(ix.Documents, func(d postings.Document) bool { return d.ID == id })
}

// eachEntry lends visit each segment's entry for a key, which may be empty.
func (ix *Index) eachEntry(f postings.Field, key string, visit func(segmentInfo, postings.Entry) error) error {
	if err := ix.s.caller.Err(); err != nil {
		return err
	}
	term, rest := []byte(key), ix.segments
	return ix.s.scan(`SELECT (
		SELECT block FROM _postings WHERE segment = s.id AND field = ? AND first <= ? ORDER BY first DESC LIMIT 1
	) FROM _segments s ORDER BY s.id`, func(row statement) error {
		entry, err := postings.Find(row.bytes(0), term)
		if err != nil || len(rest) == 0 {
			return postings.ErrDamaged
		}
		segment := rest[0]
		rest = rest[1:]
		return visit(segment, entry)
	}, integerValue(int64(f)), blobValue(key))
}

// Postings returns the documents that have a key, in order, reusing buffer. Keys
// come from [TermKey] and [ConceptKey].
func (ix *Index) Postings(buffer []postings.Posting, f postings.Field, key string) ([]postings.Posting, error) {
	list, err := ix.allPostings(buffer[:0], f, key)
	if ix.Live < len(ix.Documents) {
		list = slices.DeleteFunc(list, func(p postings.Posting) bool { return ix.Documents[p.Doc].ID == 0 })
	}
	return list, err
}

// allPostings includes removed documents.
func (ix *Index) allPostings(list []postings.Posting, f postings.Field, key string) ([]postings.Posting, error) {
	err := ix.eachEntry(f, key, func(segment segmentInfo, e postings.Entry) (err error) {
		if e.Documents > cap(list)-len(list) { // the other segments will have about as large a share
			list = slices.Grow(list, e.Documents*min((len(ix.Documents)-segment.base)/max(segment.size, 1), len(ix.segments))*5/4)
		}
		list, err = e.AppendPostings(list, segment.base, segment.size)
		return err
	})
	return list, err
}

// Positions returns the postings of a key in Text or Title, and for each of them
// in turn its Frequency positions.
func (ix *Index) Positions(f postings.Field, key string) (list []postings.Posting, positions []int32, err error) {
	all, err := ix.allPostings(nil, f, key)
	if err != nil || len(all) == 0 {
		return nil, nil, err
	}
	field, _ := f.Positions()
	rest, total := all, 0
	for _, p := range all {
		total += min(int(p.Frequency), 1<<10) // a damaged count must not take all memory
	}
	positions = make([]int32, 0, total)
	err = ix.eachEntry(field, key, func(_ segmentInfo, e postings.Entry) (err error) {
		n := min(e.Documents, len(rest))
		positions, err = e.AppendPositions(positions, rest[:n])
		rest = rest[n:]
		return err
	})
	if err != nil {
		return nil, nil, err
	} else if len(rest) > 0 {
		return nil, nil, postings.ErrDamaged
	} else if ix.Live == len(ix.Documents) {
		return all, positions, nil
	}
	list, live := all[:0], positions[:0]
	for _, p := range all {
		if ix.Documents[p.Doc].ID != 0 {
			list, live = append(list, p), append(live, positions[:p.Frequency]...)
		}
		positions = positions[p.Frequency:]
	}
	return list, live, nil
}

// A Term is an entry of the dictionary.
type Term struct {
	Text      string
	Documents int
}

// Terms returns the terms of Text or Title that start with prefix and that keep
// accepts, in order and without stop words. Until the index is settled, it still
// counts removed documents.
func (ix *Index) Terms(f postings.Field, prefix string, keep func(term []byte) bool) ([]Term, error) {
	counts := map[string]int{}
	// No term has the byte 0xff, as terms are UTF-8.
	rows, err := ix.s.conn.QueryContext(ix.s.ctx, `SELECT p.block FROM _segments s CROSS JOIN _postings p
		ON p.segment = s.id AND p.field = ?1 AND p.first < ?3 AND p.first >= coalesce(
			(SELECT max(first) FROM _postings WHERE segment = s.id AND field = ?1 AND first <= ?2), ?2)`,
		int64(f), append([]byte{}, prefix...), []byte(prefix+"\xff"))
	err = eachRow(rows, err, func() error {
		var block blob
		if err := rows.Scan(&block); err != nil {
			return err
		}
		scanner := postings.Scan(postings.Block{Data: block})
		for scanner.Next() {
			if term := scanner.Term; hasPrefix(term, prefix) && !hasPrefix(term, stopMark) && keep(term) {
				counts[string(term)] += scanner.Documents
			}
		}
		return scanner.Err()
	})
	terms := make([]Term, 0, len(counts))
	for text, n := range counts {
		terms = append(terms, Term{text, n})
	}
	slices.SortFunc(terms, func(a, b Term) int { return strings.Compare(a.Text, b.Text) })
	return terms, err
}

func hasPrefix(term []byte, prefix string) bool {
	return len(term) >= len(prefix) && string(term[:len(prefix)]) == prefix
}
