package vector

import (
	"cmp"
	"encoding/binary"
	"slices"

	"lexchain/semantic/matrix"
)

const (
	// maxDimensions is the length of a latent vector in a corpus of three times
	// as many documents or more.
	maxDimensions = 100
	// sampleSize bounds the documents that the basis is fitted to, and
	// maxBasisRows the features: those in the most documents. With these two,
	// the cost of a fit does not grow with the corpus.
	sampleSize   = 8000
	maxBasisRows = 30000
)

// A Fit makes a Space in three steps: [NewFit] sets the weights, [Fit.Sample]
// takes vectors weighed by them, and [Fit.Finish] finds their latent basis.
type Fit struct {
	Space
	columns map[Feature]int32 // of the sample
	rows    [Buckets][]int32  // each bucket's basis rows, as columns of the sample
}

// NewFit starts a Space for n documents. frequencies says how many of them have
// each feature.
func NewFit(n int, frequencies map[Feature]int32) *Fit {
	var shared []Feature
	for f, documents := range frequencies {
		if documents > 1 {
			shared = append(shared, f)
		}
	}
	slices.Sort(shared)
	byFrequency := make([]uint64, len(shared))
	for i, f := range shared {
		byFrequency[i] = uint64(frequencies[f])<<32 | uint64(i)
	}
	slices.SortFunc(byFrequency, func(a, b uint64) int { return cmp.Compare(b, a) })

	fit := &Fit{columns: map[Feature]int32{}}
	for column, key := range byFrequency[:min(len(shared), maxBasisRows)] {
		fit.columns[shared[uint32(key)]] = int32(column)
	}
	var weights [Buckets][]byte
	for _, f := range shared {
		bucket, row := f>>32, 0
		if column, ok := fit.columns[f]; ok {
			fit.rows[bucket] = append(fit.rows[bucket], column)
			row = len(fit.rows[bucket])
		}
		data := binary.LittleEndian.AppendUint32(weights[bucket], uint32(f))
		data = binary.LittleEndian.AppendUint32(data, uint32(frequencies[f]))
		weights[bucket] = binary.LittleEndian.AppendUint16(data, uint16(row))
	}
	fit.Space = Space{Documents: n, Weights: func(bucket int) ([]byte, error) { return weights[bucket], nil }}
	return fit
}

// Sample returns the rows to fit to from weighed counts: an even share of their
// documents, which are numbered from first. Several goroutines may call it.
func (fit *Fit) Sample(c *Counts, first int) *matrix.Sparse {
	chosen, n := make([]int32, c.Matrix.Columns), 0
	for doc := range chosen {
		chosen[doc] = -1
		// Documents are picked by hash, as a stride can fall in step with their order.
		if int(mix(uint64(first+doc)+1)%Feature(fit.Documents)) < sampleSize {
			chosen[doc] = int32(n)
			n++
		}
	}
	byRow := &matrix.Sparse{Columns: n, Offsets: []int{0}}
	var columns []int32
	for row := range c.Matrix.Rows() {
		column, ok := fit.columns[c.Feature(row)]
		if !ok {
			continue
		}
		docs, values := c.Matrix.Row(row)
		for i, doc := range docs {
			if chosen[doc] >= 0 && values[i] >= leastShare {
				byRow.Indices, byRow.Values = append(byRow.Indices, chosen[doc]), append(byRow.Values, values[i])
			}
		}
		byRow.Offsets, columns = append(byRow.Offsets, len(byRow.Indices)), append(columns, column)
	}
	sample := byRow.Transpose()
	for i, row := range sample.Indices {
		sample.Indices[i] = columns[row]
	}
	return sample
}

// Finish returns the Space, with the basis of the samples.
func (fit *Fit) Finish(samples []*matrix.Sparse) *Space {
	all := &matrix.Sparse{Columns: len(fit.columns)}
	for _, sample := range samples {
		for i := range sample.Rows() {
			all.Append(sample.Row(i))
		}
	}
	basis, offset := matrix.SVD(all, min(maxDimensions, fit.Documents/3), 1)
	var buckets [Buckets][]byte
	for bucket, columns := range fit.rows {
		for _, column := range columns {
			buckets[bucket] = appendPacked(buckets[bucket], basis.Row(int(column)))
		}
	}
	space := fit.Space
	space.Offset = offset
	space.Basis = func(bucket int) ([]byte, error) { return buckets[bucket], nil }
	return &space
}
