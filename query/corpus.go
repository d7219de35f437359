package query

import (
	"context"
	"slices"

	"lexchain/semantic"
	"lexchain/semantic/matrix"
	"lexchain/semantic/recipe"
	"lexchain/semantic/vector"
	"lexchain/store"
)

const (
	// Among manyDocuments, stems alone find neighbours as good as stems and
	// concepts do, in half the time. The latent vectors still have the concepts.
	manyDocuments = 1000
	// leastConcept drops the concepts that are too small a part of a document's
	// vector to change its neighbours, which is most of them.
	leastConcept = 0.02
)

// A corpus is the documents to be clustered, with a row for each in every matrix.
type corpus struct {
	store.Roster
	model    *semantic.Model
	revision int64
	lastID   int64 // the highest in the whole file
	live     int   // the documents in the whole file
	// sparse holds their words, concepts, chains or histograms.
	sparse *matrix.Sparse
	// latent holds their stored latent vectors, under the default recipe.
	latent *matrix.Dense
}

// loadCorpus reads the documents that meet a condition, under a recipe. An empty
// condition is all of them.
func loadCorpus(ctx context.Context, db *store.DB, where, name string) (*corpus, error) {
	c := new(corpus)
	err := db.Read(ctx, func(s *store.Snapshot) (err error) {
		if c.model, err = s.Model(); err != nil {
			return err
		}
		if c.Roster, err = s.Roster(where); err != nil {
			return err
		}
		ix, err := s.Index()
		if err != nil {
			return err
		}
		c.revision, c.live = s.Revision(), ix.Live
		for _, d := range ix.Documents {
			c.lastID = max(c.lastID, d.ID)
		}
		switch name {
		case latentRecipe, conceptsRecipe:
			err = c.loadVectors(ix, name)
		case synonymRecipe:
			c.sparse, err = s.SynonymChains(c.Roster)
		}
		return err
	})
	if err != nil || c.sparse != nil {
		return c, err
	}
	// Histograms take seconds to make, so no transaction stays open meanwhile.
	r, err := recipe.Parse(name)
	if err != nil {
		return nil, err
	}
	matrices, err := histograms(ctx, db, c.model, c.IDs, []recipe.Recipe{r})
	if err != nil {
		return nil, err
	}
	c.sparse = matrices[0]
	return c, nil
}

// loadVectors reads the default vectors, or their concepts alone.
func (c *corpus) loadVectors(ix *store.Index, name string) (err error) {
	places, rows := c.Rows(), make([]int, len(ix.Documents)) // rows is by number, with -1 for none
	for number, d := range ix.Documents {
		row, ok := places[d.ID]
		if rows[number] = row; !ok {
			rows[number] = -1
		}
	}
	least := leastWeights{stem: 0, concept: leastConcept}
	if name == conceptsRecipe {
		least = leastWeights{stem: never, concept: 0}
	} else if len(c.IDs) >= manyDocuments {
		least.concept = never
	}
	if c.sparse, err = readWeights(ix, rows, len(c.IDs), least); err != nil || name == conceptsRecipe {
		return err
	}
	latent, err := ix.Latent()
	c.latent = matrix.NewDense(len(c.IDs), latent.Dimensions)
	for number, row := range rows {
		if row >= 0 {
			latent.AddTo(c.latent.Row(row), 1, number)
		}
	}
	return err
}

// leastWeights are what the weight of a stem and of a concept must pass to be kept.
type leastWeights struct{ stem, concept float32 }

// never is more than any weight in a unit vector.
const never = 2

// readWeights returns the weighted stems and concepts of n documents, given the
// row of each of the index's. The columns are in the order of their features, so
// that how the index happens to be split cannot change a result.
func readWeights(ix *store.Index, rows []int, n int, least leastWeights) (*matrix.Sparse, error) {
	space, err := ix.Space()
	if err != nil {
		return nil, err
	}
	type part struct {
		first    int
		byDoc    *matrix.Sparse
		features []vector.Feature
	}
	var parts []part
	var features []vector.Feature
	m := &matrix.Sparse{Offsets: make([]int, n+1)}
	each := ix.EachCounts
	if least.concept == never {
		each = ix.EachStemCounts
	}
	err = each(func(first int, counts *vector.Counts) error {
		if _, err := space.Weigh(counts); err != nil {
			return err
		}
		own := keepWeights(counts, rows[first:], least)
		p := part{first, counts.Matrix.Transpose(), own}
		for doc, row := range rows[first:][:p.byDoc.Rows()] {
			if row >= 0 {
				m.Offsets[row+1] = p.byDoc.Offsets[doc+1] - p.byDoc.Offsets[doc]
			}
		}
		parts, features = append(parts, p), append(features, own...)
		return nil
	})
	if err != nil {
		return nil, err
	}

	slices.Sort(features)
	features = slices.Compact(features)
	for row := range n {
		m.Offsets[row+1] += m.Offsets[row]
	}
	m.Columns, m.Indices, m.Values = len(features), make([]int32, m.Offsets[n]), make([]float32, m.Offsets[n])
	matrix.Parallel(len(parts), 1, func(i, _ int) {
		p := parts[i]
		columns := make([]int32, len(p.features))
		for j, f := range p.features {
			column, _ := slices.BinarySearch(features, f)
			columns[j] = int32(column)
		}
		for doc, row := range rows[p.first:][:p.byDoc.Rows()] {
			if row >= 0 {
				from, weights := p.byDoc.Row(doc)
				to, values := m.Row(row)
				copy(values, weights)
				for j, local := range from {
					to[j] = columns[local]
				}
			}
		}
	})
	return m, nil
}

// keepWeights thins out weighed counts, in place, to what clustering uses of the
// documents that have a row. It returns the features of the rows that remain.
func keepWeights(counts *vector.Counts, rows []int, least leastWeights) (features []vector.Feature) {
	m := counts.Matrix
	kept := matrix.Sparse{Columns: m.Columns, Offsets: []int{0}, Indices: m.Indices[:0], Values: m.Values[:0]}
	for feature := range m.Rows() {
		bar := least.concept
		if feature < len(counts.Stems) {
			bar = least.stem
		}
		docs, values := m.Row(feature)
		for i, doc := range docs {
			if values[i] > bar && rows[doc] >= 0 {
				kept.Indices, kept.Values = append(kept.Indices, doc), append(kept.Values, values[i])
			}
		}
		if len(kept.Indices) > kept.Offsets[len(features)] {
			kept.Offsets, features = append(kept.Offsets, len(kept.Indices)), append(features, counts.Feature(feature))
		}
	}
	*m = kept
	return features
}

// dropEmpty leaves out the documents that have no feature, and counts them.
func (c *corpus) dropEmpty() int {
	var rows []int
	var kept store.Roster
	for row, id := range c.IDs {
		if c.sparse.Offsets[row+1] > c.sparse.Offsets[row] {
			rows, kept.IDs, kept.Labels = append(rows, row), append(kept.IDs, id), append(kept.Labels, c.Labels[row])
		}
	}
	dropped := len(c.IDs) - len(rows)
	if dropped > 0 {
		c.Roster, c.sparse.Offsets = kept, slices.Compact(c.sparse.Offsets)
		if c.latent != nil {
			c.latent = c.latent.Select(rows)
		}
	}
	return dropped
}
