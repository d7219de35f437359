package query

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"lexchain/semantic/cluster"
	"lexchain/semantic/matrix"
	"lexchain/store"
)

const (
	// A small corpus gets latent vectors of its own with at least ownDimensions,
	// since the stored ones have only a third as many dimensions as documents.
	ownDimensions, smallCorpus = 10, 30
	// maxOwnDimensions is as many as the stored vectors have at most.
	maxOwnDimensions = 100
)

// byKMeans partitions the corpus into k clusters, or a number that it chooses.
// Under the default recipe it smooths the latent vectors first, and polishes
// the result with the words; under any other it is plain spherical k-means.
func (c *corpus) byKMeans(ctx context.Context, k int, seed int64) (found grouping, err error) {
	switch n := len(c.IDs); {
	case n == 0:
		return found, fmt.Errorf("%w: none has anything to cluster by under this recipe", ErrTooFew)
	case k > n:
		return found, fmt.Errorf("%w: -k is %d, and %d can be clustered; lower -k or leave it out", ErrTooFew, k, n)
	}
	sparse := cluster.Sparse(c.sparse)
	points, judged := sparse, sparse
	if c.latent != nil {
		if points, err = c.smoothed(ctx, sparse); err != nil {
			return found, err
		}
		if c.latent.Columns > 0 {
			judged = cluster.Dense(c.latent)
		}
	}
	if k == 0 {
		choice, err := cluster.ChooseK(ctx, points, uint64(seed))
		if err != nil {
			return found, adviseOnSize(err)
		}
		k, found.choice = choice.K, &choice
	}
	if found.partition, err = cluster.KMeans(ctx, points, k, uint64(seed)); err != nil {
		return found, adviseOnSize(err)
	}
	if c.latent != nil {
		if err := cluster.Polish(ctx, points, sparse, found.partition, k); err != nil {
			return found, err
		}
	}
	if k > 1 {
		found.silhouette = new(cluster.Silhouette(judged, found.partition, k))
	}
	found.groups = cluster.Groups(sparse, found.partition, k)
	return found, nil
}

func adviseOnSize(err error) error {
	if errors.Is(err, cluster.ErrTooLarge) {
		return fmt.Errorf("%w: so many clusters of so many features would not fit in memory; "+
			"lower -k, use fewer bins, or leave out --vectors", err)
	}
	return err
}

// smoothed returns the points of the default method, or else those of the words,
// if the documents are too few or too alike to have latent vectors.
func (c *corpus) smoothed(ctx context.Context, words cluster.Points) (cluster.Points, error) {
	latent, n := c.latent, len(c.IDs)
	// The stored vectors spend their dimensions on the topics of the whole file,
	// and tell little apart within a part of it.
	if n < smallCorpus || 2*n < c.live || latent.Columns == 0 {
		basis, _ := matrix.SVD(c.sparse, min(max(n/3, ownDimensions), maxOwnDimensions), 1)
		latent = c.sparse.Mul(basis)
		latent.Centre()
	}
	if latent.Columns == 0 {
		return words, nil
	}
	return cluster.Smooth(ctx, c.sparse, latent)
}

// checkExact refuses too many documents before any of their chains is read.
func checkExact(ctx context.Context, db *store.DB, where string) error {
	return db.Read(ctx, func(s *store.Snapshot) error {
		roster, err := s.Roster(where)
		if err == nil && len(roster.IDs) > cluster.MaxExact {
			return fmt.Errorf("%w: --exact takes up to %d documents, and there are %d; "+
				"leave it out, or choose some with --where", cluster.ErrTooLarge, cluster.MaxExact, len(roster.IDs))
		}
		return err
	})
}

// byChains finds the clusters of Jayarajan et al.
func (c *corpus) byChains(ctx context.Context, options ClusterOptions) (found grouping, err error) {
	if options.Exact {
		found.groups, err = cluster.Exact(ctx, c.sparse, options.Threshold)
	} else {
		found.groups, err = cluster.Overlapping(ctx, c.sparse, options.Threshold)
	}
	switch {
	case err != nil:
		return found, err
	case len(found.groups) == 0:
		return found, fmt.Errorf("%w: no two share enough chains; try --exact or --method kmeans", ErrTooFew)
	}

	// The silhouette takes each document in the cluster that it fits best.
	best, scores := slices.Repeat([]int{-1}, len(c.IDs)), make([]float32, len(c.IDs))
	overlap := false
	for number, group := range found.groups {
		for i, row := range group.Members {
			if overlap = overlap || best[row] >= 0; group.Scores[i] > scores[row] {
				best[row], scores[row] = number, group.Scores[i]
			}
		}
	}
	if !overlap {
		found.partition = best
	}
	var rows, partition []int
	for row, number := range best {
		if number >= 0 {
			rows, partition = append(rows, row), append(partition, number)
		}
	}
	found.leftOut = len(best) - len(rows)
	if partition = cluster.Number(partition); slices.Contains(partition, 1) {
		points := cluster.Sparse(c.sparse.Select(rows).Compact())
		found.silhouette = new(cluster.Silhouette(points, partition, slices.Max(partition)+1))
	}
	return found, nil
}
