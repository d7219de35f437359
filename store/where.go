package store

import "fmt"

// Where returns the ids of the documents for which a user's SQL condition on the
// columns of documents holds. Like [Snapshot.Select], it can only read.
func (s *Snapshot) Where(condition string) ([]int64, error) {
	var ids []int64
	text := "SELECT id FROM documents WHERE (\n" + condition + "\n)"
	err := s.Select(s.caller, text, func([]string) error { return nil }, func(row []Value) error {
		ids = append(ids, row[0].Integer)
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("--where: %w", err)
	}
	return ids, nil
}

// ClusterMembers returns the ids of the documents in a cluster of a run, or of
// the latest run if that is 0.
func (s *Snapshot) ClusterMembers(run int64, cluster int) ([]int64, error) {
	id, err := s.RunWith(run, cluster)
	if err != nil {
		return nil, err
	}
	return column[int64](s.conn.QueryContext(s.ctx, `
		WITH RECURSIVE below(cluster) AS (
			SELECT ?2 UNION SELECT c.cluster FROM below b JOIN clusters c ON c.run_id = ?1 AND c.parent = b.cluster)
		SELECT DISTINCT doc_id FROM cluster_members WHERE run_id = ?1 AND cluster IN below`, id, cluster))
}

// Mentioning returns the ids of the documents in which a noun has the sense of
// a synset, or of any kind of it.
func (s *Snapshot) Mentioning(synset int64) ([]int64, error) {
	return column[int64](s.conn.QueryContext(s.caller, `SELECT DISTINCT c.doc_id
		FROM hypernym_closure h CROSS JOIN concept_counts c ON c.synset_id = h.synset_id WHERE h.ancestor_id = ?`, synset))
}
