package store

import (
	"bytes"
	"errors"
	"slices"

	"lexchain/semantic/vector"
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
	if err := ix.s.scan(`SELECT header FROM _space`, func(row statement) error { return space.SetHeader(row.bytes(0)) }); err != nil {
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
		var data []byte
		err := ix.s.scan(query, func(row statement) error {
			data = bytes.Clone(row.bytes(0))
			return nil
		}, integerValue(int64(bucket)))
		if err != nil {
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

// freshVectors works out a segment's vectors from its postings.
func (ix *Index) freshVectors(segment segmentInfo) (segmentVectors, error) {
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

// unstoredVectors returns the vectors of a segment that has none stored, as
// happens while an add is running or after one was interrupted.
func (ix *Index) unstoredVectors(segment segmentInfo) (v segmentVectors, err error) {
	ix.mu.Lock()
	v, ok := ix.unstored[segment.id]
	ix.mu.Unlock()
	if ok {
		return v, nil
	}
	if v, err = ix.freshVectors(segment); err == nil {
		ix.mu.Lock()
		defer ix.mu.Unlock()
		ix.unstored[segment.id] = v
	}
	return v, err
}

// Norms returns the norms of each document, by number. They must not be changed.
func (ix *Index) Norms() (norms []vector.Norms, err error) {
	ix.mu.Lock()
	norms = ix.norms
	ix.mu.Unlock()
	if norms != nil {
		return norms, nil
	}
	norms = make([]vector.Norms, 0, len(ix.Documents))
	for _, segment := range ix.segments {
		if norms, err = ix.appendNorms(norms, segment); err != nil {
			return nil, err
		}
	}
	ix.mu.Lock()
	defer ix.mu.Unlock()
	ix.norms = norms
	return norms, nil
}

func (ix *Index) appendNorms(norms []vector.Norms, segment segmentInfo) ([]vector.Norms, error) {
	if !segment.embedded {
		v, err := ix.unstoredVectors(segment)
		return append(norms, v.norms...), err
	}
	err := ix.s.scan(`SELECT (SELECT norms FROM _norms WHERE segment = ?)`, func(row statement) (err error) {
		norms, err = vector.AppendNorms(norms, row.bytes(0), segment.size)
		return err
	}, integerValue(segment.id))
	return norms, err
}

func (tx *Tx) putVectors(segment int64, v segmentVectors) error {
	_, err := tx.conn.ExecContext(tx.ctx, `DELETE FROM _latent WHERE segment = ?1; INSERT INTO _norms VALUES (?1, ?2)`,
		segment, vector.EncodeNorms(v.norms))
	return errors.Join(err, tx.putLatent(segment, v.latent))
}

// keptVectors returns the vectors of the live documents of segments that are
// being merged, or none if any of the segments lacks them.
func (tx *Tx) keptVectors(ids []int64) (kept segmentVectors, err error) {
	index, err := tx.Index()
	if err != nil {
		return kept, err
	}
	segments := slices.DeleteFunc(slices.Clone(index.segments), func(s segmentInfo) bool { return !slices.Contains(ids, s.id) })
	if slices.ContainsFunc(segments, func(s segmentInfo) bool { return !s.embedded }) {
		return kept, nil
	}
	for i, segment := range segments {
		norms, err := index.appendNorms(nil, segment)
		if err != nil {
			return kept, err
		}
		latent, err := index.latentOf(segments[i : i+1])
		if err != nil {
			return kept, err
		}
		kept.latent.Dimensions = latent.Dimensions
		for doc, d := range index.Documents[segment.base:][:segment.size] {
			if size := latent.RecordSize(); d.ID != 0 {
				kept.norms = append(kept.norms, norms[doc])
				kept.latent.Data = append(kept.latent.Data, latent.Data[doc*size:][:size]...)
			}
		}
	}
	return kept, nil
}
