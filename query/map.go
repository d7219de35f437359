package query

import (
	"cmp"
	"context"
	"errors"
	"math"

	"lexchain/semantic/layout"
	"lexchain/semantic/matrix"
	"lexchain/store"
)

// mapDigits rounds places on a map. It is a tenth of a pixel on a large screen.
const mapDigits = 1e5

// A DocumentMap has a place on a plane for each document, in the order of their
// keys. Its lists are columns of one table, which keeps it small as JSON.
type DocumentMap struct {
	// Run is the cluster run that shaped the map, or 0 if the file has none.
	Run  int64    `json:"run"`
	Keys []string `json:"keys"`
	// X and Y are from 0 to 1. Only nearness has a meaning; the axes have none.
	X []float32 `json:"x"`
	Y []float32 `json:"y"`
	// Clusters has the cluster that each document fits best, or 0 for none.
	Clusters []int `json:"clusters"`
	// Labels has each document's label. They have no part in the layout.
	Labels []string `json:"labels"`
}

// Map lays out all documents by their latent vectors, so that like ones are close
// and each cluster of a run is one region. A run of 0 is the latest, if there is any.
func Map(ctx context.Context, db *store.DB, run int64) (*DocumentMap, error) {
	m := new(DocumentMap)
	var vectors *matrix.Dense
	err := db.Read(ctx, func(s *store.Snapshot) error {
		roster, err := s.Roster("")
		if err != nil {
			return err
		}
		if m.Run, m.Clusters, err = bestClusters(s, roster, run); err != nil {
			return err
		}
		keys, err := s.Keys(roster.IDs)
		if err != nil {
			return err
		}
		m.Keys, m.Labels = append([]string{}, keys...), append([]string{}, roster.Labels...)
		vectors, err = latentRows(s, roster)
		return err
	})
	if err != nil {
		return nil, err
	}
	points, err := layout.Embed(ctx, vectors, groupsOf(m.Clusters))
	if err != nil {
		return nil, err
	}
	round := func(v float32) float32 { return float32(math.Round(float64(v)*mapDigits) / mapDigits) }
	m.X, m.Y = make([]float32, len(points)), make([]float32, len(points))
	for i, p := range points {
		m.X[i], m.Y[i] = round(p.X), round(p.Y)
	}
	return m, nil
}

// bestClusters returns the id of a run and, for each document of a roster, the
// cluster in which it has its highest score.
func bestClusters(s *store.Snapshot, roster store.Roster, id int64) (int64, []int, error) {
	clusters, scores := make([]int, len(roster.IDs)), make([]float64, len(roster.IDs))
	run, err := s.Run(id)
	if id == 0 && errors.Is(err, store.ErrNoRun) {
		return 0, clusters, nil
	} else if err != nil {
		return 0, nil, err
	}
	members, err := s.Members(run.ID)
	rows := roster.Rows()
	for _, m := range members {
		if row, ok := rows[m.Doc]; ok && (clusters[row] == 0 || m.Score > scores[row]) {
			clusters[row], scores[row] = m.Cluster, m.Score
		}
	}
	return run.ID, clusters, err
}

// groupsOf numbers clusters from 0, with no gaps and with −1 for none.
func groupsOf(clusters []int) []int {
	groups, seen := make([]int, len(clusters)), map[int]int{0: -1}
	for i, cluster := range clusters {
		if _, ok := seen[cluster]; !ok {
			seen[cluster] = len(seen) - 1
		}
		groups[i] = seen[cluster]
	}
	return groups
}

// latentRows returns the latent vector of each document of a roster.
func latentRows(s *store.Snapshot, roster store.Roster) (*matrix.Dense, error) {
	index, err := s.Index()
	if err != nil {
		return nil, err
	}
	latent, err := index.Latent()
	if err != nil {
		return nil, err
	}
	vectors, rows := matrix.NewDense(len(roster.IDs), cmp.Or(latent.Dimensions, 1)), roster.Rows()
	for number, d := range index.Documents {
		if row, ok := rows[d.ID]; ok && latent.Dimensions > 0 {
			latent.AddTo(vectors.Row(row), 1, number)
		}
	}
	return vectors, nil
}
