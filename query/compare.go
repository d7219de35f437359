package query

import (
	"context"
	"fmt"
	"slices"

	"lexchain/semantic"
	"lexchain/semantic/cluster"
	"lexchain/semantic/recipe"
	"lexchain/store"
)

// CompareOptions say what [Compare] clusters, and into how many.
type CompareOptions struct {
	K     int    // 0 is the number of labels or, without labels, the default method's choice
	Where string // an SQL condition on documents
	Seed  int64
}

// A Comparison is one row of Ruas & Grosky's Table 3, on another corpus.
type Comparison struct {
	Row    string `json:"row"` // A to M as in the paper, and "default"
	Recipe string `json:"recipe"`
	K      int    `json:"k"`
	// ARI and NMI are nil unless the documents have labels.
	ARI        *float64 `json:"ari"`
	NMI        *float64 `json:"nmi"`
	Silhouette float64  `json:"silhouette"`
	// Pareto is true if no other row is as good in ARI and silhouette, and better
	// in one of them.
	Pareto bool `json:"pareto"`
}

// Compare reruns the experiment of Ruas & Grosky (section 4): spherical k-means
// over each of their thirteen recipes, under their analysis whatever the file's
// is, and last the default method. It changes nothing in the file. All rows
// cluster the same documents: all that are not empty.
func Compare(ctx context.Context, db *store.DB, options CompareOptions) ([]Comparison, error) {
	if options.K < 0 || options.K == 1 {
		return nil, fmt.Errorf("%w: -k must be at least 2", ErrOptions)
	}
	c, err := loadCorpus(ctx, db, options.Where, latentRecipe)
	if err != nil {
		return nil, err
	}
	if len(c.IDs) == 0 {
		return nil, errNoDocuments(options.Where)
	}
	c.dropEmpty()
	k := options.K
	labels := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(c.Labels))), func(l string) bool { return l == "" })
	if k == 0 && len(labels) > 1 {
		k = len(labels)
	}
	ours, err := c.compare(ctx, "default", latentRecipe, k, options.Seed)
	if err != nil {
		return nil, err
	}

	settings := semantic.Paper()
	settings.WordNet, settings.Stopwords = c.model.Settings().WordNet, c.model.Settings().Stopwords
	model, err := semantic.NewModel(settings)
	if err != nil {
		return nil, err
	}
	c.sparse, c.latent = nil, nil
	recipes := recipe.Paper()
	matrices, err := histograms(ctx, db, model, c.IDs, recipes)
	if err != nil {
		return nil, err
	}
	rows := make([]Comparison, len(recipes), len(recipes)+1)
	for i, r := range recipes {
		c.sparse, matrices[i] = matrices[i], nil
		if rows[i], err = c.compare(ctx, string(rune('A'+i)), r.String(), ours.K, options.Seed); err != nil {
			return nil, err
		}
	}
	return markFront(append(rows, ours)), nil
}

// compare clusters the corpus by the vectors that it holds.
func (c *corpus) compare(ctx context.Context, row, name string, k int, seed int64) (Comparison, error) {
	found, err := c.byKMeans(ctx, k, seed)
	if err != nil {
		return Comparison{}, err
	}
	if found.silhouette == nil {
		return Comparison{}, fmt.Errorf("%w: they make only one cluster; add more, or give -k", ErrTooFew)
	}
	result := Comparison{Row: row, Recipe: name, K: len(found.groups), Silhouette: *found.silhouette}
	result.ARI, result.NMI = agreement(found.partition, c.Labels)
	return result, nil
}

// markFront sets Pareto, if the rows have an ARI.
func markFront(rows []Comparison) []Comparison {
	if rows[0].ARI == nil {
		return rows
	}
	scores := make([][2]float64, len(rows))
	for i, row := range rows {
		scores[i] = [2]float64{*row.ARI, row.Silhouette}
	}
	for i, onFront := range cluster.ParetoFront(scores) {
		rows[i].Pareto = onFront
	}
	return rows
}
