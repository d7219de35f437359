package query

import (
	"context"
	"math"
	"slices"
	"sync"

	"lexchain/semantic"
	"lexchain/semantic/matrix"
	"lexchain/semantic/recipe"
	"lexchain/store"
)

// analysisChunk is how many documents are read and analysed at a time.
const analysisChunk = 256

// histograms analyses documents afresh, and returns their raw counts under each
// recipe.
func histograms(
	ctx context.Context, db *store.DB, model *semantic.Model, ids []int64, recipes []recipe.Recipe,
) ([]*matrix.Sparse, error) {
	matrices, columns := make([]*matrix.Sparse, len(recipes)), make([]map[recipe.Bin]int32, len(recipes))
	for i := range recipes {
		matrices[i], columns[i] = &matrix.Sparse{Offsets: []int{0}}, map[recipe.Bin]int32{}
	}
	analyzers := newAnalyzers(model)
	for chunk := range slices.Chunk(ids, analysisChunk) {
		var texts []store.Excerpt
		if err := db.Read(ctx, func(s *store.Snapshot) (err error) {
			texts, err = s.Excerpts(chunk, math.MaxInt32)
			return err
		}); err != nil {
			return nil, err
		}
		bins := make([][][]recipe.Bin, len(texts)) // by document and recipe
		analyzers.each(ctx, len(texts), func(an *semantic.Analyzer, doc int) {
			analysis := an.Analyze(texts[doc].Title, texts[doc].Text)
			for _, r := range recipes {
				bins[doc] = append(bins[doc], r.Histogram(model, analysis))
			}
		})
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		matrix.Parallel(len(recipes), 1, func(i, _ int) {
			for _, ofDocument := range bins {
				appendBins(matrices[i], columns[i], ofDocument[i])
			}
		})
	}
	return matrices, nil
}

// appendBins adds a row to m. columns has the column of each bin, with no count.
func appendBins(m *matrix.Sparse, columns map[recipe.Bin]int32, bins []recipe.Bin) {
	for _, bin := range bins {
		count := bin.Count
		bin.Count = 0
		column, ok := columns[bin]
		if !ok {
			column = int32(len(columns))
			columns[bin] = column
		}
		m.Indices, m.Values = append(m.Indices, column), append(m.Values, float32(count))
	}
	m.Columns, m.Offsets = len(columns), append(m.Offsets, len(m.Indices))
}

// analyzers lends out analyzers, which get faster the more they are used.
type analyzers struct {
	model *semantic.Model
	mu    sync.Mutex
	idle  []*semantic.Analyzer
}

func newAnalyzers(model *semantic.Model) *analyzers { return &analyzers{model: model} }

// each calls work for each number under n, on all cores, until ctx is cancelled.
func (a *analyzers) each(ctx context.Context, n int, work func(an *semantic.Analyzer, i int)) {
	matrix.Parallel(n, 1, func(i, _ int) {
		if ctx.Err() != nil {
			return
		}
		a.mu.Lock()
		if len(a.idle) == 0 {
			a.idle = append(a.idle, a.model.NewAnalyzer())
		}
		an := a.idle[len(a.idle)-1]
		a.idle = a.idle[:len(a.idle)-1]
		a.mu.Unlock()

		work(an, i)

		a.mu.Lock()
		defer a.mu.Unlock()
		a.idle = append(a.idle, an)
	})
}
