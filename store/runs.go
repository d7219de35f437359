package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// Errors for a cluster run, and a cluster of one, that the file does not have.
var (
	ErrNoRun     = errors.New("no such cluster run")
	ErrNoCluster = errors.New("no such cluster")
)

// A Run is a row of cluster_runs, with a few counts.
type Run struct {
	ID     int64           `json:"id"`
	Method string          `json:"method"`
	Recipe string          `json:"recipe"`
	K      int             `json:"k"`
	Seed   int64           `json:"seed"`
	Params json.RawMessage `json:"params"`
	// The scores are nil where they do not apply.
	Silhouette *float64 `json:"silhouette"`
	ARI        *float64 `json:"ari"`
	NMI        *float64 `json:"nmi"`
	CreatedAt  string   `json:"created_at"`
	// Revision is the [Snapshot.Revision] that the run accounts for.
	Revision int64 `json:"-"`

	// Documents counts those in its clusters, and Changes the documents that have
	// been added, changed or removed since. The store sets both.
	Documents int   `json:"documents"`
	Changes   int64 `json:"changes"`
}

// A Cluster is a row of clusters. Clusters are numbered from 1. A parent has a
// row too, after all the others, and no members but those of its children.
type Cluster struct {
	Number   int      `json:"cluster"`
	Parent   int      `json:"parent,omitempty"`
	Label    string   `json:"label"`
	Size     int      `json:"size"`     // set by the store
	Concepts []string `json:"concepts"` // names of synsets
	Words    []string `json:"words"`
}

// A Member is a row of cluster_members.
type Member struct {
	Cluster int
	Doc     int64
	Score   float64
}

// A Typical is a member as people know it.
type Typical struct {
	Key   string  `json:"key"`
	Title string  `json:"title"` // or else the first line of its text
	Score float64 `json:"score"`
}

// Runs returns all cluster runs, oldest first.
func (s *Snapshot) Runs() ([]Run, error) { return s.runs(`true`) }

// Run returns a cluster run, or the latest if id is 0.
func (s *Snapshot) Run(id int64) (Run, error) {
	runs, err := s.runs(fmt.Sprintf(`id = (SELECT max(id) FROM cluster_runs WHERE %d IN (0, id))`, id))
	switch {
	case err != nil:
		return Run{}, err
	case len(runs) == 0 && id == 0:
		return Run{}, fmt.Errorf("%w; `lexchain cluster` makes the first", ErrNoRun)
	case len(runs) == 0:
		return Run{}, fmt.Errorf("%w: %d; `lexchain runs` lists them", ErrNoRun, id)
	}
	return runs[0], nil
}

func (s *Snapshot) runs(condition string) (runs []Run, err error) {
	rows, err := s.conn.QueryContext(s.ctx, `
		SELECT id, method, recipe, k, seed, iif(json_valid(params), params, '{}'), silhouette, ari, nmi, created_at,
		       revision, CASE method
		         WHEN 'kmeans' THEN (SELECT count(*) FROM cluster_members WHERE run_id = r.id)
		         ELSE (SELECT count(DISTINCT doc_id) FROM cluster_members WHERE run_id = r.id) END
		FROM cluster_runs r WHERE `+condition+` ORDER BY id`)
	err = eachRow(rows, err, func() error {
		var r Run
		var params string
		err := rows.Scan(&r.ID, &r.Method, &r.Recipe, &r.K, &r.Seed, &params, &r.Silhouette, &r.ARI, &r.NMI,
			&r.CreatedAt, &r.Revision, &r.Documents)
		r.Params, r.Changes = json.RawMessage(params), s.revision-r.Revision
		runs = append(runs, r)
		return err
	})
	return runs, err
}

// RunWith returns the id of a run, or of the latest for 0, after checking that it
// has a cluster or parent with the given number.
func (s *Snapshot) RunWith(id int64, cluster int) (int64, error) {
	found, err := column[int64](s.conn.QueryContext(s.ctx, `SELECT run_id FROM clusters
		WHERE run_id = (SELECT max(id) FROM cluster_runs WHERE ? IN (0, id)) AND cluster = ?`, id, cluster))
	if err != nil {
		return 0, err
	} else if len(found) > 0 {
		return found[0], nil
	}
	run, err := s.Run(id)
	if err != nil {
		return 0, err
	}
	return 0, fmt.Errorf("%w: %d in run %d; `lexchain runs DB %[3]d` lists its clusters", ErrNoCluster, cluster, run.ID)
}

// Clusters returns the clusters of a run and then their parents, by number.
func (s *Snapshot) Clusters(run int64) (clusters []Cluster, err error) {
	rows, err := s.conn.QueryContext(s.ctx, `SELECT cluster, coalesce(parent, 0), label, size, concepts, words
		FROM clusters WHERE run_id = ? ORDER BY cluster`, run)
	err = eachRow(rows, err, func() error {
		var c Cluster
		var concepts, words []byte
		if err := rows.Scan(&c.Number, &c.Parent, &c.Label, &c.Size, &concepts, &words); err != nil {
			return err
		}
		if err := errors.Join(json.Unmarshal(concepts, &c.Concepts), json.Unmarshal(words, &c.Words)); err != nil {
			return fmt.Errorf("run %d, cluster %d: concepts and words must be JSON arrays of text: %w", run, c.Number, err)
		}
		clusters = append(clusters, c)
		return nil
	})
	return clusters, err
}

// Members returns the members of a run, by cluster and document.
func (s *Snapshot) Members(run int64) (members []Member, err error) {
	rows, err := s.conn.QueryContext(s.ctx,
		`SELECT cluster, doc_id, score FROM cluster_members WHERE run_id = ? ORDER BY cluster, doc_id`, run)
	err = eachRow(rows, err, func() error {
		var m Member
		err := rows.Scan(&m.Cluster, &m.Doc, &m.Score)
		members = append(members, m)
		return err
	})
	return members, err
}

// Typical returns the n members of a cluster, or of a parent's clusters, that
// have the highest scores. An n of -1 is all of them.
func (s *Snapshot) Typical(run int64, cluster, n int) ([]Typical, error) {
	statement, err := s.conn.prepared(`
		SELECT d.key, coalesce(d.title, ltrim(substr(d.text, 1, 200), char(9, 10, 13, 32))), m.score
		FROM (SELECT doc_id, max(score) AS score FROM cluster_members
		      WHERE run_id = ?1 AND cluster IN (SELECT cluster FROM clusters WHERE run_id = ?1 AND ?2 IN (cluster, parent))
		      GROUP BY doc_id ORDER BY 2 DESC, 1 LIMIT ?3) m
		CROSS JOIN documents d ON d.id = m.doc_id ORDER BY m.score DESC, m.doc_id`)
	if err != nil {
		return nil, err
	}
	typical := []Typical{}
	rows, err := statement.QueryContext(s.ctx, run, cluster, n)
	err = eachRow(rows, err, func() error {
		var t Typical
		err := rows.Scan(&t.Key, &t.Title, &t.Score)
		t.Title, _, _ = strings.Cut(t.Title, "\n")
		typical = append(typical, t)
		return err
	})
	return typical, err
}

// PutRun stores a new run and returns its id.
func (tx *Tx) PutRun(r Run, clusters []Cluster, members []Member) (id int64, err error) {
	err = tx.conn.QueryRowContext(tx.ctx, `
		INSERT INTO cluster_runs (method, recipe, k, seed, params, silhouette, ari, nmi, created_at, revision)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, strftime('%Y-%m-%dT%H:%M:%SZ'), ?) RETURNING id`,
		r.Method, r.Recipe, r.K, r.Seed, string(r.Params), r.Silhouette, r.ARI, r.NMI, r.Revision).Scan(&id)
	if err != nil {
		return 0, err
	}
	in := tx.insert("clusters", "run_id, cluster, parent, label, size, concepts, words")
	for _, c := range clusters {
		in.id(id).int(c.Number).intOrNull(int32(c.Parent)).text(c.Label).int(0)
		in.text(jsonList(c.Concepts)).text(jsonList(c.Words))
	}
	if err := in.close(); err != nil {
		return 0, err
	}
	return id, tx.putMembers(id, members)
}

// ExtendRun adds members to a run, and stores its new Params and Revision.
func (tx *Tx) ExtendRun(r Run, members []Member) error {
	_, err := tx.conn.ExecContext(tx.ctx,
		`UPDATE cluster_runs SET params = ?, revision = ? WHERE id = ?`, string(r.Params), r.Revision, r.ID)
	if err != nil {
		return err
	}
	return tx.putMembers(r.ID, members)
}

func (tx *Tx) putMembers(run int64, members []Member) error {
	in := tx.insert("cluster_members", "run_id, cluster, doc_id, score")
	for _, m := range members {
		in.id(run).int(m.Cluster).id(m.Doc).real(m.Score)
	}
	if err := in.close(); err != nil {
		return err
	}
	_, err := tx.conn.ExecContext(tx.ctx, `UPDATE clusters AS c SET size = (
		SELECT count(*) FROM cluster_members WHERE run_id = ?1 AND cluster = c.cluster) WHERE run_id = ?1`, run)
	if err != nil {
		return err
	}
	return tx.tidyClusters(run)
}

// tidyClusters follows a change of members, in one run or, for 0, in all. It
// counts the documents under each parent, and drops the clusters that have none
// left, whose labels would be a trace of them.
func (tx *Tx) tidyClusters(run int64) error {
	_, err := tx.conn.ExecContext(tx.ctx, `
		UPDATE clusters AS p SET size = (
			SELECT count(DISTINCT m.doc_id) FROM clusters c CROSS JOIN cluster_members m USING (run_id, cluster)
			WHERE c.run_id = p.run_id AND c.parent = p.cluster)
		WHERE (run_id, cluster) IN (SELECT run_id, parent FROM clusters WHERE ?1 IN (0, run_id));
		DELETE FROM clusters WHERE size = 0 AND ?1 IN (0, run_id)`, run)
	return err
}

// DeleteRun deletes a run with its clusters and members.
func (tx *Tx) DeleteRun(id int64) error {
	_, err := tx.conn.ExecContext(tx.ctx, `
		DELETE FROM cluster_members WHERE run_id = ?1;
		DELETE FROM clusters WHERE run_id = ?1;
		DELETE FROM cluster_runs WHERE id = ?1`, id)
	return err
}
