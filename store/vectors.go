package store

import (
	"database/sql"
	"errors"
	"sort"

	"lexchain/semantic/vector"
	"lexchain/store/postings"
)

// Space returns the weights and basis fitted to the corpus, which it reads as
// they are needed. Before the first fit it is the zero Space.
func (ix *Index) Space() (*vector.Space, error) {
	if ix.space != nil {
		return ix.space, nil
	}
	space := &vector.Space{
		Weights: ix.buckets(ix.weights, `SELECT weights FROM _features WHERE bucket = ?`),
		Basis:   ix.buckets(ix.basis, `SELECT rows FROM _basis WHERE bucket = ?`),
	}
	statement, err := ix.s.conn.prepared(`SELECT header FROM _space`)
	if err != nil {
		return nil, err
	}
	var header blob
	if err = statement.QueryRowContext(ix.s.ctx).Scan(&header); err == nil {
		err = space.SetHeader(header)
	}
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return nil, err
	}
	ix.space = space
	return space, nil
}

// buckets returns a reader of one of the Space's tables. Several goroutines may
// call it, while the snapshot does nothing else.
func (ix *Index) buckets(cache map[int][]byte, query string) func(int) ([]byte, error) {
	return func(bucket int) ([]byte, error) {
		ix.mu.Lock()
		defer ix.mu.Unlock()
		if data, ok := cache[bucket]; ok {
			return data, nil
		}
		statement, err := ix.s.conn.prepared(query)
		if err != nil {
			return nil, err
		}
		var data blob
		if err := statement.QueryRowContext(ix.s.ctx, bucket).Scan(&data); err != nil && !errors.Is(err, sql.ErrNoRows) {
			return nil, err
		}
		cache[bucket] = data
		return data, nil
	}
}

// segmentVectors are the vectors of a segment's documents.
type segmentVectors struct {
	norms  []vector.Norms
	latent vector.Latent
}

// embed turns counts into vectors. The counts are used up.
func embed(space *vector.Space, counts *vector.Counts) (segmentVectors, error) {
	norms, err := space.Weigh(counts)
	if err != nil {
		return segmentVectors{}, err
	}
	latent, err := space.Project(counts)
	if err != nil {
		return segmentVectors{}, err
	}
	return segmentVectors{norms, vector.Pack(latent)}, nil
}

// unstoredVectors works out the vectors of a segment that has none yet, as
// happens while an add is running or after one was interrupted.
func (ix *Index) unstoredVectors(segment segmentInfo) (segmentVectors, error) {
	space, err := ix.Space()
	if err != nil {
		return segmentVectors{}, err
	}
	counts, err := ix.counts(segment)
	if err != nil {
		return segmentVectors{}, err
	}
	return embed(space, counts)
}

// storedColumn returns norms or latent from each segment's row of _vectors, or
// nil where there is none.
func (ix *Index) storedColumn(name string) ([]blob, error) {
	var values []blob
	rows, err := ix.s.conn.QueryContext(ix.s.ctx,
		`SELECT v.`+name+` FROM _segments s LEFT JOIN _vectors v ON v.segment = s.id ORDER BY s.id`)
	err = eachRow(rows, err, func() error {
		values = append(values, nil)
		return rows.Scan(&values[len(values)-1])
	})
	if err == nil && len(values) != len(ix.segments) {
		err = vector.ErrDamaged
	}
	return values, err
}

// Norms returns the norms of each document, by number. They must not be changed.
func (ix *Index) Norms() ([]vector.Norms, error) {
	ix.mu.Lock()
	norms := ix.norms
	ix.mu.Unlock()
	if norms != nil {
		return norms, nil
	}
	stored, err := ix.storedColumn("norms")
	norms = make([]vector.Norms, 0, len(ix.Documents))
	for i := 0; i < len(stored) && err == nil; i++ {
		if stored[i] != nil {
			norms, err = vector.AppendNorms(norms, stored[i], ix.segments[i].size)
			continue
		}
		var v segmentVectors
		v, err = ix.unstoredVectors(ix.segments[i])
		norms = append(norms, v.norms...)
	}
	if err != nil {
		return nil, err
	}
	ix.mu.Lock()
	defer ix.mu.Unlock()
	ix.norms = norms
	return norms, nil
}

// Latent is the latent vectors of all documents, by number. Each has length 1,
// to within rounding, or is all zeros. It stays good after its snapshot ends.
type Latent struct {
	Dimensions int
	segments   []segmentInfo
	parts      []vector.Latent
}

// Latent returns the latent vectors.
func (ix *Index) Latent() (Latent, error) {
	space, err := ix.Space()
	if err != nil || space.Dimensions() == 0 {
		return Latent{}, err
	}
	ix.mu.Lock()
	l := Latent{space.Dimensions(), ix.segments, ix.latent}
	ix.mu.Unlock()
	if l.parts != nil {
		return l, nil
	}
	stored, err := ix.storedColumn("latent")
	for i := 0; i < len(stored) && err == nil; i++ {
		v := segmentVectors{latent: vector.Latent{Dimensions: l.Dimensions, Data: stored[i]}}
		if stored[i] == nil {
			v, err = ix.unstoredVectors(ix.segments[i])
		} else if v.latent.Len() != ix.segments[i].size {
			err = vector.ErrDamaged
		}
		l.parts = append(l.parts, v.latent)
	}
	if err != nil {
		return Latent{}, err
	}
	ix.mu.Lock()
	defer ix.mu.Unlock()
	ix.latent = l.parts
	return l, nil
}

// AddTo adds weight × a document's vector to sum, which has Dimensions elements.
func (l Latent) AddTo(sum []float32, weight float32, doc int) {
	if i := sort.Search(len(l.parts), func(i int) bool { return l.segments[i].base > doc }) - 1; i >= 0 {
		l.parts[i].AddTo(sum, weight, doc-l.segments[i].base)
	}
}

// Dots sets each element of dots to the dot product of v and that document's vector.
func (l Latent) Dots(dots, v []float32) {
	for i, part := range l.parts {
		part.Dots(dots[l.segments[i].base:][:l.segments[i].size], v)
	}
}

func (tx *Tx) putVectors(segment int64, v segmentVectors) error {
	_, err := tx.conn.ExecContext(tx.ctx, `INSERT OR REPLACE INTO _vectors VALUES (?, ?, ?)`,
		segment, vector.EncodeNorms(v.norms), v.latent.Data)
	return err
}

// keptVectors returns the vectors of the live documents of segments that are
// being merged, or none if any of the segments lacks them.
func (tx *Tx) keptVectors(ids []int64, segments []*postings.Segment) (kept segmentVectors, err error) {
	for i, id := range ids {
		var norms, latent blob
		err := tx.conn.QueryRowContext(tx.ctx, `SELECT norms, latent FROM _vectors WHERE segment = ?`, id).Scan(&norms, &latent)
		if errors.Is(err, sql.ErrNoRows) {
			return segmentVectors{}, nil
		} else if err != nil {
			return kept, err
		}
		docs := segments[i].Documents
		all, err := vector.AppendNorms(nil, norms, len(docs))
		if err != nil {
			return kept, err
		}
		for doc, d := range docs {
			if size := len(latent) / len(docs); d.ID != 0 {
				kept.norms = append(kept.norms, all[doc])
				kept.latent.Data = append(kept.latent.Data, latent[doc*size:][:size]...)
			}
		}
	}
	return kept, nil
}
