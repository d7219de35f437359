package store

import (
	"slices"
	"sort"

	"lexchain/semantic/vector"
)

// latentPerRow vectors fill a page. In rows of that size a search can scan them
// all, or pick a few, and never has them in memory at once.
const latentPerRow = 76

// Latent returns a copy of the latent vectors of all documents, by number. Each
// has length 1, to within rounding, or is all zeros.
func (ix *Index) Latent() (vector.Latent, error) { return ix.latentOf(ix.segments) }

func (ix *Index) latentOf(segments []segmentInfo) (all vector.Latent, err error) {
	for _, segment := range segments {
		err := ix.eachLatent(segment, 0, segment.size, func(first int, part vector.Latent) {
			if first == 0 {
				all.Data = slices.Grow(all.Data, segment.size*len(part.Data)/part.Len())
			}
			all.Dimensions, all.Data = part.Dimensions, append(all.Data, part.Data...)
		})
		if err != nil {
			return vector.Latent{}, err
		}
	}
	return all, nil
}

// AddLatent adds weight × a document's latent vector to sum, which has the
// dimensions of the Space.
func (ix *Index) AddLatent(sum []float32, weight float32, doc int) error {
	segment := ix.segments[sort.Search(len(ix.segments), func(i int) bool { return ix.segments[i].base > doc })-1]
	doc -= segment.base
	return ix.eachLatent(segment, doc, doc+1, func(first int, part vector.Latent) { part.AddTo(sum, weight, doc-first) })
}

// LatentDots sets each element of dots to the dot product of v and that
// document's latent vector.
func (ix *Index) LatentDots(dots []float64, v []float32) error {
	probe := vector.NewProbe(v)
	for _, segment := range ix.segments {
		err := ix.eachLatent(segment, 0, segment.size, func(first int, part vector.Latent) {
			probe.Dots(dots[segment.base+first:], part)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// eachLatent lends visit the rows that hold a segment's vectors from one up to
// another, each with the number in the segment of its first.
func (ix *Index) eachLatent(segment segmentInfo, from, to int, visit func(first int, part vector.Latent)) error {
	space, err := ix.Space()
	if err != nil {
		return err
	}
	if !segment.embedded {
		v, err := ix.unstoredVectors(segment)
		if err == nil {
			visit(0, v.latent)
		}
		return err
	}
	next := from - from%latentPerRow
	err = ix.s.scan(`SELECT first, vectors FROM _latent WHERE segment = ? AND first >= ? AND first < ? ORDER BY first`,
		func(row statement) error {
			part := vector.Latent{Dimensions: space.Dimensions(), Data: row.bytes(1)}
			if n := min(latentPerRow, segment.size-next); row.integer(0) != int64(next) || len(part.Data) != n*part.RecordSize() {
				return vector.ErrDamaged
			}
			visit(next, part)
			next += latentPerRow
			return nil
		}, integerValue(segment.id), integerValue(int64(next)), integerValue(int64(to)))
	if err == nil && next < to {
		return vector.ErrDamaged
	}
	return err
}

func (tx *Tx) putLatent(segment int64, latent vector.Latent) error {
	in, first := tx.insert("_latent", "segment, first, vectors"), 0
	for data := range slices.Chunk(latent.Data, latentPerRow*latent.RecordSize()) {
		in.id(segment).int(first).blob(data)
		first += latentPerRow
	}
	return in.close()
}
