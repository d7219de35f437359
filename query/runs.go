package query

import (
	"context"
	"encoding/json"
	"fmt"

	"lexchain/semantic"
	"lexchain/semantic/cluster"
	"lexchain/store"
)

// typicalCount is how many of its most typical documents a cluster shows.
const typicalCount = 3

// A Clustering is a stored run with its clusters.
type Clustering struct {
	store.Run
	Params   RunParams      `json:"params"`
	Clusters []NamedCluster `json:"clusters"`
	// Parents group some of the clusters under a hypernym that they share.
	Parents []store.Cluster `json:"parents"`
}

// A NamedCluster is a cluster with its most typical documents.
type NamedCluster struct {
	store.Cluster
	Typical []store.Typical `json:"typical"`
}

// RunParams is what cluster_runs.params holds.
type RunParams struct {
	Where     string  `json:"where,omitempty"`
	Exact     bool    `json:"exact,omitempty"`
	Threshold float64 `json:"threshold,omitempty"`
	// Choice is nil if k was given.
	Choice *cluster.Choice `json:"choice,omitempty"`
	// LeftOut counts the documents that the run put in no cluster.
	LeftOut int `json:"left_out"`
	// LastID is the highest id of a document when the run was made, and AssignedID
	// the highest that [Assign] has seen.
	LastID     int64          `json:"last_id"`
	AssignedID int64          `json:"assigned_id,omitempty"`
	Analysis   AnalysisParams `json:"analysis"`
}

// AnalysisParams are the analysis settings under which a run was made.
type AnalysisParams struct {
	Senses       string `json:"senses"`
	Nouns        string `json:"nouns"`
	Measure      string `json:"measure"`
	IC           string `json:"ic"`
	MinDepth     int    `json:"min_depth"`
	Chunk        int    `json:"chunk"`
	WordNet      string `json:"wordnet"`
	OwnStopwords bool   `json:"own_stopwords,omitempty"`
}

func analysisParams(model *semantic.Model) AnalysisParams {
	s := model.Settings()
	return AnalysisParams{
		Senses: s.Senses, Nouns: s.Nouns, Measure: s.Measure, IC: s.IC, MinDepth: s.MinDepth, Chunk: s.Chunk,
		WordNet: model.Lexicon().Version(), OwnStopwords: s.Stopwords != nil,
	}
}

func (p RunParams) encode() json.RawMessage {
	data, _ := json.Marshal(p) // it has no value that can fail
	return data
}

// Runs returns all the stored runs, oldest first.
func Runs(ctx context.Context, db *store.DB) (runs []store.Run, err error) {
	err = db.Read(ctx, func(s *store.Snapshot) error {
		runs, err = s.Runs()
		return err
	})
	return runs, err
}

// Run returns a stored run, or the latest if id is 0, or [store.ErrNoRun].
func Run(ctx context.Context, db *store.DB, id int64) (run *Clustering, err error) {
	err = db.Read(ctx, func(s *store.Snapshot) error {
		run, err = readClustering(s, id)
		return err
	})
	return run, err
}

// Members returns the n most typical documents of a cluster, or of the clusters
// under a parent, the most typical first. An n of -1 is all of them.
func Members(ctx context.Context, db *store.DB, id int64, number, n int) (members []store.Typical, err error) {
	err = db.Read(ctx, func(s *store.Snapshot) error {
		run, err := s.RunWith(id, number)
		if err != nil {
			return err
		}
		members, err = s.Typical(run, number, n)
		return err
	})
	return members, err
}

// DeleteRun deletes a stored run, or the latest if id is 0.
func DeleteRun(ctx context.Context, db *store.DB, id int64) error {
	return db.Write(ctx, "runs", func(tx *store.Tx) error {
		run, err := tx.Run(id)
		if err != nil {
			return err
		}
		return tx.DeleteRun(run.ID)
	})
}

func readClustering(s *store.Snapshot, id int64) (*Clustering, error) {
	run, err := s.Run(id)
	if err != nil {
		return nil, err
	}
	c := &Clustering{Run: run, Clusters: []NamedCluster{}, Parents: []store.Cluster{}}
	if err := json.Unmarshal(run.Params, &c.Params); err != nil {
		return nil, fmt.Errorf("the params of run %d: %w", run.ID, err)
	}
	rows, err := s.Clusters(run.ID)
	if err != nil {
		return nil, err
	}
	isParent := map[int]bool{}
	for _, row := range rows {
		isParent[row.Parent] = true
	}
	for _, row := range rows {
		if isParent[row.Number] {
			c.Parents = append(c.Parents, row)
			continue
		}
		typical, err := s.Typical(run.ID, row.Number, typicalCount)
		if err != nil {
			return nil, err
		}
		c.Clusters = append(c.Clusters, NamedCluster{row, typical})
	}
	return c, nil
}
