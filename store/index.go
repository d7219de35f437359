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
	s       *Snapshot
	space   *vector.Space
	entries []postings.Entry // by segment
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
	latent         []vector.Latent // by segment
}

type segmentInfo struct {
	id         int64
	base, size int // its documents' numbers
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
	c := &catalog{generation: s.generation, weights: map[int][]byte{}, basis: map[int][]byte{}}
	var tables []blob
	size := 0
	rows, err := s.conn.QueryContext(s.ctx, `SELECT id, documents FROM _segments ORDER BY id`)
	err = eachRow(rows, err, func() error {
		var id int64
		var table blob
		err := rows.Scan(&id, &table)
		c.segments, tables, size = append(c.segments, segmentInfo{id: id}), append(tables, table), size+len(table)
		return err
	})
	if err != nil {
		return nil, err
	}
	c.Documents = make([]postings.Document, 0, size/postings.DocumentSize)
	for i, table := range tables {
		c.segments[i].base = len(c.Documents)
		if c.Documents, err = postings.AppendDocuments(c.Documents, table); err != nil {
			return nil, err
		}
		c.segments[i].size = len(c.Documents) - c.segments[i].base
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

// find returns each segment's entry for a key. They are good until the next call.
func (ix *Index) find(f postings.Field, key string) ([]postings.Entry, error) {
	if err := ix.s.caller.Err(); err != nil {
		return nil, err
	}
	statement, err := ix.s.conn.prepared(`SELECT (
		SELECT block FROM _postings WHERE segment = s.id AND field = ? AND first <= ? ORDER BY first DESC LIMIT 1
	) FROM _segments s ORDER BY s.id`)
	if err != nil {
		return nil, err
	}
	term := append([]byte{}, key...)
	ix.entries = ix.entries[:0]
	rows, err := statement.QueryContext(ix.s.ctx, int64(f), term)
	err = eachRow(rows, err, func() error {
		var block blob
		if err := rows.Scan(&block); err != nil {
			return err
		}
		entry, err := postings.Find(block, term)
		ix.entries = append(ix.entries, entry)
		return err
	})
	if err == nil && len(ix.entries) != len(ix.segments) {
		err = postings.ErrDamaged
	}
	return ix.entries, err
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
	entries, err := ix.find(f, key)
	total := 0
	for _, e := range entries {
		total += e.Documents
	}
	list = slices.Grow(list, total)
	for i := 0; i < len(entries) && err == nil; i++ {
		list, err = entries[i].AppendPostings(list, ix.segments[i].base, ix.segments[i].size)
	}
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
	entries, err := ix.find(field, key)
	rest := all
	for i := 0; i < len(entries) && err == nil; i++ {
		n := min(entries[i].Documents, len(rest))
		positions, err = entries[i].AppendPositions(positions, rest[:n])
		rest = rest[n:]
	}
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
