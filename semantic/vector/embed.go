package vector

import (
	"math"

	"lexchain/semantic/matrix"
)

// ConceptShare is the length of the concept part of a document's vector, where
// the stems have length 1.
const ConceptShare = 0.5

// leastShare leaves out of the latent form the features that are too small a
// part of a document's vector to turn it. They are most of its features.
const leastShare = 0.02

// Norms are the lengths of the two parts of a document's weighted counts.
type Norms struct{ Stems, Concepts float32 }

// Scales returns what to multiply the weighted counts of stems and of concepts
// by, to get the document's unit vector.
func (n Norms) Scales() (stems, concepts float32) {
	switch {
	case n.Stems > 0 && n.Concepts > 0:
		whole := float32(math.Sqrt(float64(1 + ConceptShare*ConceptShare)))
		return 1 / (n.Stems * whole), ConceptShare / (n.Concepts * whole)
	case n.Stems > 0:
		return 1 / n.Stems, 0
	case n.Concepts > 0:
		return 0, 1 / n.Concepts
	}
	return 0, 0
}

// EncodeNorms returns the stored form of norms.
func EncodeNorms(norms []Norms) []byte {
	data := make([]byte, 0, 8*len(norms))
	for _, n := range norms {
		data = appendFloats(data, n.Stems, n.Concepts)
	}
	return data
}

// AppendNorms decodes the norms of n documents onto dst.
func AppendNorms(dst []Norms, data []byte, n int) ([]Norms, error) {
	if len(data) != 8*n {
		return dst, ErrDamaged
	}
	for ; len(data) > 0; data = data[8:] {
		norms := Norms{floatAt(data), floatAt(data[4:])}
		if !finite(norms.Stems) || !finite(norms.Concepts) {
			return dst, ErrDamaged
		}
		dst = append(dst, norms)
	}
	return dst, nil
}

// dampedCounts holds damp for the counts that nearly all stems have.
var dampedCounts = func() (table [32]float32) {
	for i := range table {
		table[i] = damp(float32(i))
	}
	return table
}()

// StemWeight returns the damped count of a stem: 1 + ln count.
func StemWeight(count int32) float32 {
	if int(count) < len(dampedCounts) {
		return dampedCounts[count]
	}
	return damp(float32(count))
}

// Weigh turns c's counts into the documents' unit vectors, in place: TF-IDF
// stems of length 1 joined with TF-IDF concepts of length ConceptShare. It
// returns the lengths that the two parts had.
func (s *Space) Weigh(c *Counts) ([]Norms, error) {
	m := c.Matrix
	parts := [2][]float32{make([]float32, m.Columns), make([]float32, m.Columns)}
	for row := range m.Rows() {
		idf, _, err := s.IDF(c.Feature(row))
		if err != nil {
			return nil, err
		}
		docs, values := m.Row(row)
		squares := parts[c.part(row)]
		for i, doc := range docs {
			if row < len(c.Stems) {
				values[i] = StemWeight(int32(min(values[i], 1<<30)))
			}
			values[i] *= idf
			squares[doc] += values[i] * values[i]
		}
	}
	norms := make([]Norms, m.Columns)
	for doc := range norms {
		norms[doc] = Norms{float32(math.Sqrt(float64(parts[0][doc]))), float32(math.Sqrt(float64(parts[1][doc])))}
		parts[0][doc], parts[1][doc] = norms[doc].Scales()
	}
	for row := range m.Rows() {
		docs, values := m.Row(row)
		scales := parts[c.part(row)]
		for i, doc := range docs {
			values[i] *= scales[doc]
		}
	}
	return norms, nil
}

// part returns 0 for the row of a stem and 1 for that of a concept.
func (c *Counts) part(row int) int {
	if row < len(c.Stems) {
		return 0
	}
	return 1
}

// Project returns the latent vectors of weighed documents, of unit length. A
// document with less in the basis than the mean that is taken from it gets zeros:
// all such would point away from the mean, and so seem to have one topic.
func (s *Space) Project(c *Counts) (*matrix.Dense, error) {
	latent := matrix.NewDense(c.Matrix.Columns, s.Dimensions())
	basis := make([]float32, latent.Columns)
	for row := range c.Matrix.Rows() {
		f := c.Feature(row)
		e, err := s.lookup(f)
		if err != nil {
			return nil, err
		}
		if e.row == 0 || len(basis) == 0 {
			continue
		}
		if err := s.basisRow(basis, f, e); err != nil {
			return nil, err
		}
		docs, values := c.Matrix.Row(row)
		for i, doc := range docs {
			if values[i] >= leastShare {
				matrix.AddScaled(latent.Row(int(doc)), values[i], basis)
			}
		}
	}
	least := matrix.Dot(s.Offset, s.Offset)
	for doc := range latent.Rows {
		if v := latent.Row(doc); matrix.Dot(v, v) > least {
			matrix.AddScaled(v, -1, s.Offset)
			matrix.Normalise(v)
		} else {
			clear(v)
		}
	}
	return latent, nil
}
