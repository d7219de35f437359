package query

import (
	"context"
	"fmt"
	"slices"

	"lexchain/semantic/cluster"
	"lexchain/store"
)

// A Placement says where [Assign] put a document.
type Placement struct {
	Key     string  `json:"key"`
	Cluster int     `json:"cluster"` // 0 if it fits none
	Label   string  `json:"label"`
	Score   float64 `json:"score"`
}

// Assign puts the documents that were added after a run into its clusters, which
// keep their numbers and labels. It heeds the run's Where, and leaves out the
// documents that fit no cluster; a later call tries those again. An id of 0 is
// the latest run.
func Assign(ctx context.Context, db *store.DB, id int64) (placements []Placement, err error) {
	// The whole job holds the writer's turn, so that neither the run nor the
	// corpus can change under it.
	err = db.Job(ctx, "cluster", func(w *store.Writer) error {
		var a assignment
		if err := db.Read(ctx, func(s *store.Snapshot) error { return a.read(s, id) }); err != nil {
			return err
		}
		if err := a.place(ctx, db); err != nil {
			return err
		}
		placements = a.placements
		return w.Commit(a.write)
	})
	return placements, err
}

// An assignment is the work of one call of Assign.
type assignment struct {
	run        *Clustering
	members    []store.Member
	newcomers  []int64 // in the order of their keys
	placements []Placement
	placed     []store.Member
}

func (a *assignment) read(s *store.Snapshot, id int64) (err error) {
	if a.run, err = readClustering(s, id); err != nil {
		return err
	}
	if a.members, err = s.Members(a.run.ID); err != nil {
		return err
	}
	wanted, err := s.Roster(a.run.Params.Where)
	if err != nil {
		return err
	}
	belongs := map[int64]bool{}
	for _, m := range a.members {
		belongs[m.Doc] = true
	}
	a.newcomers = slices.DeleteFunc(wanted.IDs, func(id int64) bool { return id <= a.run.Params.LastID || belongs[id] })
	keys, err := s.Keys(a.newcomers)
	for _, key := range keys {
		a.placements = append(a.placements, Placement{Key: key})
	}
	return err
}

// place measures the newcomers against the clusters' members as they are now, so
// that a run stores no centres, and outlives a refit and a reindex.
func (a *assignment) place(ctx context.Context, db *store.DB) error {
	if len(a.newcomers) == 0 {
		return nil
	}
	vectors := a.run.Recipe
	if vectors == synonymRecipe {
		vectors = latentRecipe // raw chain lengths would match on the commonest nouns
	}
	c, err := loadCorpus(ctx, db, "", vectors)
	if err != nil {
		return err
	}
	rows, indexes := c.Rows(), map[int]int{}
	for i, named := range a.run.Clusters {
		indexes[named.Number] = i
	}
	groups := make([][]int, len(a.run.Clusters))
	for _, m := range a.members {
		row, exists := rows[m.Doc]
		if i, ok := indexes[m.Cluster]; ok && exists {
			groups[i] = append(groups[i], row)
		}
	}
	nearest, cosines, err := cluster.Place(cluster.Sparse(c.sparse), groups)
	if err != nil {
		return fmt.Errorf("%w: run %d has too many clusters to assign to; cluster afresh", err, a.run.ID)
	}
	for i, id := range a.newcomers {
		if row := rows[id]; nearest[row] >= 0 {
			p, named := &a.placements[i], a.run.Clusters[nearest[row]]
			p.Cluster, p.Label, p.Score = named.Number, named.Label, float64(cosines[row])
			a.placed = append(a.placed, store.Member{Cluster: p.Cluster, Doc: id, Score: p.Score})
		}
	}
	return nil
}

// write stores the new members. The documents that it has seen no longer count
// as changes since the run.
func (a *assignment) write(tx *store.Tx) error {
	all, err := tx.Roster("")
	if err != nil {
		return err
	}
	run, params := a.run.Run, a.run.Params
	seen := max(params.LastID, params.AssignedID)
	for _, id := range all.IDs {
		if id > seen && run.Revision < tx.Revision() {
			run.Revision, params.AssignedID = run.Revision+1, max(params.AssignedID, id)
		}
	}
	run.Params = params.encode()
	return tx.ExtendRun(run, a.placed)
}
