package vector

import (
	"lexchain/semantic"
	"lexchain/semantic/matrix"
	"lexchain/semantic/wordnet"
)

// A Feature names a stem or a concept by a 37-bit hash, so that a fitted
// [Space] holds no text and has records of one size.
type Feature uint64

// StemFeature returns the feature of a stem.
func StemFeature[T string | []byte](stem T) Feature {
	h := uint64(14695981039346656037) // FNV-1a
	for i := range len(stem) {
		h = (h ^ uint64(stem[i])) * 1099511628211
	}
	return mix(h)
}

// ConceptFeature returns the feature of a synset.
func ConceptFeature(s wordnet.Synset) Feature { return mix(uint64(s) + 1) }

// mix spreads h over all the bits that are kept.
func mix(h uint64) Feature {
	h = (h ^ h>>32) * 0x9e3779b97f4a7c15
	h = (h ^ h>>29) * 0xbf58476d1ce4e5b9
	return Feature(h >> 27)
}

// Counts says how often some documents use each stem and concept. Stop words
// are left out.
type Counts struct {
	Stems    []string
	Concepts []wordnet.Synset
	// Matrix has a row for each of Stems, then one for each of Concepts, and a
	// column for each document. A concept's values are in mentions.
	Matrix *matrix.Sparse
}

// Feature returns the feature of a row of the matrix.
func (c *Counts) Feature(row int) Feature {
	if row < len(c.Stems) {
		return StemFeature(c.Stems[row])
	}
	return ConceptFeature(c.Concepts[row-len(c.Stems)])
}

// Count returns the Counts of one document, which an has just analysed.
func (e *Expander) Count(an *semantic.Analyzer, a *semantic.Analysis) *Counts {
	c := &Counts{Matrix: &matrix.Sparse{Columns: 1}}
	rows := map[semantic.TermID]int{}
	for _, t := range a.Tokens {
		if t.Stop {
			continue
		}
		if row, ok := rows[t.Term]; ok {
			c.Matrix.Values[row]++
			continue
		}
		rows[t.Term] = len(c.Stems)
		c.Stems = append(c.Stems, an.Term(t.Term))
		c.Matrix.Append([]int32{0}, []float32{1})
	}
	for _, concept := range e.Concepts(a) {
		c.Concepts = append(c.Concepts, concept.Synset)
		c.Matrix.Append([]int32{0}, []float32{float32(concept.Count) / Unit})
	}
	return c
}
