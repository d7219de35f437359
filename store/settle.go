package store

import (
	"cmp"
	"database/sql"
	"errors"
	"runtime"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"lexchain/semantic/matrix"
	"lexchain/semantic/vector"
	"lexchain/store/postings"
)

const (
	// refitShare is how much of the corpus must have changed since the weights
	// and the basis were fitted for them to be fitted again. Until then new
	// documents are folded in, and fitting costs a constant for each of them.
	refitShare = 0.25
	// maxEmbedding bounds the bytes of the segments that are decoded at once, which
	// take four times as much memory. A larger segment goes alone.
	maxEmbedding = 16 << 20
)

// unsettled reports whether Settle has work to do.
func (s *Snapshot) unsettled() (yes bool, err error) {
	err = s.conn.QueryRowContext(s.ctx, `SELECT
		EXISTS (SELECT 1 FROM _segments WHERE removed > 0 OR id NOT IN (SELECT segment FROM _norms))`).Scan(&yes)
	return yes, err
}

// Settle finishes what puts and removals leave for later: it purges removed
// documents from the index, refits if that is due, and gives new documents
// their vectors. Searches are right without it, but slower.
func (tx *Tx) Settle() error {
	if work, err := tx.unsettled(); err != nil || !work {
		return err
	}
	if err := cmp.Or(tx.purge(), tx.mergeSegments()); err != nil {
		return err
	}
	index, err := tx.Index()
	if err != nil {
		return err
	}
	space, err := index.Space()
	if err != nil {
		return err
	}
	var fitted int64
	err = tx.conn.QueryRowContext(tx.ctx, `SELECT revision FROM _space`).Scan(&fitted)
	if errors.Is(err, sql.ErrNoRows) || err == nil && float64(tx.revision-fitted) > refitShare*float64(space.Documents) {
		space, err = tx.fit(index)
	}
	if err != nil {
		return err
	}
	defer func() { tx.index = nil }()
	return tx.embedNew(space)
}

// fit replaces the Space with one fitted to the corpus, and drops all vectors.
func (tx *Tx) fit(index *Index) (*vector.Space, error) {
	ids := make([]int64, len(index.segments))
	frequencies := map[vector.Feature]int32{}
	for i, info := range index.segments {
		ids[i] = info.id
		segment, err := tx.loadSegment(info.id, postings.Text, postings.Concepts)
		if err != nil {
			return nil, err
		}
		err = eachFeature(segment, func(f postings.Field, e postings.Entry) error {
			if f == postings.Text {
				frequencies[vector.StemFeature(e.Term)] += int32(e.Documents)
			} else {
				frequencies[vector.ConceptFeature(synsetOf(e.Term))] += int32(e.Documents)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	fit := vector.NewFit(index.Live, frequencies)
	samples := make([]*matrix.Sparse, len(ids))
	err := tx.eachInParallel(ids, func(i int, counts *vector.Counts) error {
		_, err := fit.Weigh(counts)
		samples[i] = fit.Sample(counts, index.segments[i].base)
		return err
	})
	if err != nil {
		return nil, err
	}
	space := fit.Finish(samples)
	return space, tx.putSpace(space)
}

func (tx *Tx) putSpace(space *vector.Space) error {
	_, err := tx.conn.ExecContext(tx.ctx, `DELETE FROM _norms; DELETE FROM _latent; DELETE FROM _features; DELETE FROM _basis;
		DELETE FROM _space; INSERT INTO _space VALUES (?, ?)`, tx.revision, space.Header())
	return errors.Join(err,
		putBuckets(tx.insert("_features", "bucket, weights"), space.Weights),
		putBuckets(tx.insert("_basis", "bucket, rows"), space.Basis))
}

func putBuckets(in *inserter, read func(int) ([]byte, error)) error {
	for bucket := range vector.Buckets {
		data, err := read(bucket)
		if err != nil {
			return errors.Join(err, in.close())
		}
		if len(data) > 0 {
			in.int(bucket).blob(data)
		}
	}
	return in.close()
}

// embedNew stores vectors for the segments that have none.
func (tx *Tx) embedNew(space *vector.Space) error {
	ids, err := column[int64](tx.conn.QueryContext(tx.ctx,
		`SELECT id FROM _segments WHERE id NOT IN (SELECT segment FROM _norms)`))
	if err != nil {
		return err
	}
	return tx.eachInParallel(ids, func(i int, counts *vector.Counts) error {
		vectors, err := embed(space, counts)
		if err != nil {
			return err
		}
		return tx.putVectors(ids[i], vectors)
	})
}

// eachInParallel calls work with the counts of each segment. database/sql lets
// the goroutines share the connection, a statement at a time.
func (tx *Tx) eachInParallel(ids []int64, work func(i int, counts *vector.Counts) error) error {
	model, err := tx.Model()
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	room := semaphore.NewWeighted(maxEmbedding)
	for i, id := range ids {
		segment, err := tx.loadSegment(id, postings.Text, postings.Concepts)
		if err != nil {
			return errors.Join(err, group.Wait())
		}
		size := int64(min(segment.Size()+vectorSize/4*len(segment.Documents), maxEmbedding))
		_ = room.Acquire(tx.ctx, size) // that context has no end
		group.Go(func() error {
			defer room.Release(size)
			counts, err := countsOf(segment, model.Lexicon())
			if err != nil {
				return err
			}
			return work(i, counts)
		})
	}
	return group.Wait()
}
