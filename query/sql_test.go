package query_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"lexchain/ingest"
	"lexchain/ingest/sample"
	"lexchain/query"
	"lexchain/semantic/recipe"
	"lexchain/store"
)

var updateCookbook = flag.Bool("update-cookbook", false, "rewrite the cookbook in docs/sql.md")

func TestSQL(t *testing.T) {
	db, err := sample.Build(t.Context(), filepath.Join(t.TempDir(), "x.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	flex3, err := recipe.Parse("flex-3")
	if err == nil {
		_, err = ingest.StoreRecipe(t.Context(), db, flex3)
	}
	if err == nil {
		_, err = query.Cluster(t.Context(), db, query.ClusterOptions{K: 5})
	}
	if err != nil {
		t.Fatal(err)
	}
	s := sqlSuite{db}
	t.Run("values", s.values)
	t.Run("refusals", s.refusals)
	t.Run("limits", s.limits)
	t.Run("cookbook", s.cookbook)
	t.Run("cosine", s.cosine)
	t.Run("plans", s.plans)
}

type sqlSuite struct{ db *store.DB }

func (s sqlSuite) rows(t *testing.T, text string) [][]store.Value {
	t.Helper()
	result, err := query.SQL(t.Context(), s.db, text, query.SQLOptions{})
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return result.Rows
}

func (s sqlSuite) values(t *testing.T) {
	for text, want := range map[string]string{
		`SELECT 1, -2.0, NULL, '', 'é' || char(0) || ';', x'', x'0aff', -1e999;; -- end`: `[[1,-2.0,null,"","é\u0000;","x''","x'0aff'",-9e999]]`,
		`SELECT 1 WHERE 0`:                                    `[]`,
		`/* ; */ VALUES (1), (2)`:                             `[[1],[2]]`,
		`SELECT value FROM json_each('["a"]')`:                `[["a"]]`,
		`SELECT name FROM pragma_table_info('words') LIMIT 1`: `[["doc_id"]]`,
		`PRAGMA USER_VERSION`:                                 `[[1]]`,
	} {
		if got, err := json.Marshal(s.rows(t, text)); err != nil || string(got) != want {
			t.Errorf("%s: got %s, %v; want %s", text, got, err, want)
		}
	}
}

func (s sqlSuite) refusals(t *testing.T) {
	before, err := os.ReadFile(s.db.Path())
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	other := "'" + filepath.Join(dir, "other.db") + "'"
	for _, text := range []string{
		"UPDATE documents SET label = 'x'", "WITH x AS (SELECT 1) DELETE FROM clusters RETURNING 1",
		"CREATE TEMP TABLE t (x)", "CREATE TEMP VIEW documents AS SELECT 1", "DROP VIEW words", "ANALYZE", "REINDEX",
		"ATTACH " + other + " AS other", "VACUUM INTO " + other, "VACUUM", "COMMIT", "SAVEPOINT s",
		"UPDATE sqlite_dbpage SET data = data", "PRAGMA user_version = 9", "PRAGMA main.secure_delete(0)",
		"PRAGMA journal_mode = WAL", "PRAGMA writable_schema = 1", "PRAGMA hard_heap_limit = 1",
		"EXPLAIN PRAGMA secure_delete = 0", "SELECT 1; PRAGMA secure_delete = 0", "SELECT * FROM pragma_optimize",
		"SELECT 1; SELECT 2", "SELECT 1\x00; SELECT 2", "", "-- nothing", "SELEC 1", "SELECT * FROM nothing_here",
		"SELECT 1" + strings.Repeat(" ", 64<<10),
	} {
		if _, err := query.SQL(t.Context(), s.db, text, query.SQLOptions{}); !errors.Is(err, store.ErrSQL) || errors.Is(err, store.ErrDamaged) {
			t.Errorf("%.60q: got %v", text, err)
		}
	}
	after, err := os.ReadFile(s.db.Path())
	if made, _ := os.ReadDir(dir); err != nil || !bytes.Equal(before, after) || len(made) > 0 {
		t.Errorf("something was written: %v, %v", made, err)
	}
}

func (s sqlSuite) limits(t *testing.T) {
	const counting = "WITH c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c) SELECT x, 'four' FROM c "
	for _, c := range []struct {
		text      string
		o         query.SQLOptions
		rows      int
		truncated bool
		err       error
	}{
		{counting, query.SQLOptions{MaxRows: 3}, 3, true, nil},
		{counting + "LIMIT 3", query.SQLOptions{MaxRows: 3}, 3, false, nil},
		{counting, query.SQLOptions{MaxBytes: 59}, 2, true, nil},
		{counting, query.SQLOptions{MaxBytes: 19}, 0, false, store.ErrSQL},
		{counting + "WHERE x = 0", query.SQLOptions{Timeout: 20 * time.Millisecond}, 0, false, query.ErrTimeout},
		{counting + "WHERE x = 1", query.SQLOptions{Timeout: 20 * time.Millisecond}, 0, false, query.ErrTimeout},
		{counting, query.SQLOptions{MaxRows: -1}, 0, false, query.ErrOptions},
	} {
		r, err := query.SQL(t.Context(), s.db, c.text, c.o)
		if len(r.Rows) != c.rows || r.Truncated != c.truncated || !errors.Is(err, c.err) {
			t.Errorf("%+v: got %d rows, %v, %v", c, len(r.Rows), r.Truncated, err)
		}
	}
}

// cookbook runs each example here and, if there is one, in the stock sqlite3.
func (s sqlSuite) cookbook(t *testing.T) {
	_, noShell := exec.LookPath("sqlite3")
	for _, example := range query.Cookbook() {
		rows := s.rows(t, example.SQL)
		if len(rows) == 0 || example.About == "" {
			t.Errorf("%s: no rows or no description", example.Title)
		}
		if noShell != nil {
			continue
		}
		out, err := exec.CommandContext(t.Context(), "sqlite3", "-readonly", "-json", s.db.Path(), example.SQL).CombinedOutput()
		var theirs []json.RawMessage
		if err := errors.Join(err, json.Unmarshal(out, &theirs)); err != nil || len(theirs) != len(rows) {
			t.Errorf("%s: sqlite3 gives %d rows for our %d: %v: %.200s", example.Title, len(theirs), len(rows), err, out)
		}
	}
}

// cosine holds the cookbook's cosine to the scores of Similar, for every document.
func (s sqlSuite) cosine(t *testing.T) {
	var text string
	for _, example := range query.Cookbook() {
		if strings.Contains(example.Title, "cosine") {
			text = strings.ReplaceAll(example.SQL, "'concepts'", "'flex-3'")
		}
	}
	compared := 0
	for _, row := range s.rows(t, "SELECT key FROM documents") {
		key := row[0].Text
		want := s.rows(t, strings.Replace(text, "(SELECT min(key) FROM documents)", "'"+key+"'", 1))
		hits, err := query.Similar(t.Context(), s.db, key, query.Options{Mode: query.Semantic, Vectors: "flex-3", Limit: 30})
		if err != nil {
			t.Fatal(err)
		}
		scores := map[string]float64{}
		for _, hit := range hits.Hits {
			scores[hit.Key] = hit.Score
		}
		if min(len(scores), 10) != len(want) {
			t.Errorf("%s: %d hits, and %d rows", key, len(scores), len(want))
		}
		for _, w := range want {
			if compared++; math.Abs(scores[w[0].Text]-w[1].Real) > 1e-12 {
				t.Errorf("%s and %s: similar has %v, SQL %v", key, w[0].Text, scores[w[0].Text], w[1].Real)
			}
		}
	}
	if compared < 100 {
		t.Errorf("only %d pairs were compared", compared)
	}
}

// plans holds that queries about one document or concept scan no large table. The
// planner's statistics are fixed, so a small file has the plans of a large one.
func (s sqlSuite) plans(t *testing.T) {
	const byKey = " v JOIN documents d ON d.id = v.doc_id WHERE d.key = 'k' "
	texts := []string{
		"SELECT lemma, count(*) FROM words" + byKey + "GROUP BY 1",
		"SELECT kind, count(*) FROM synsets y JOIN chains" + strings.Replace(byKey, "v JOIN", "v ON v.synset_id = y.id JOIN", 1) + "GROUP BY 1",
		"SELECT * FROM histograms" + byKey,
		"SELECT sum(count) FROM histograms WHERE doc_id = 1 AND recipe = 'flex-3'",
		"SELECT doc_id FROM concept_counts JOIN hypernym_closure USING (synset_id) WHERE ancestor_id = 1",
	}
	for _, example := range query.Cookbook() {
		if !strings.Contains(example.About, "whole corpus") {
			texts = append(texts, example.SQL)
		}
	}
	for _, text := range texts {
		for _, row := range s.rows(t, "EXPLAIN QUERY PLAN "+text) {
			step := row[3].Text + " "
			for _, scan := range []string{"SCAN s ", "SCAN w ", "SCAN h ", "SCAN y ", "(block=?)", "(recipe_id=?)"} {
				if strings.Contains(step, scan) {
					t.Errorf("%s\nhas the step %s", text, step)
				}
			}
		}
	}
}

func TestCookbookIsInTheDocs(t *testing.T) {
	const path, heading = "../docs/sql.md", "\n## Cookbook\n"
	doc, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	have := strings.ReplaceAll(string(doc), "\r\n", "\n")
	want, _, _ := strings.Cut(have, heading)
	want += heading
	for _, e := range query.Cookbook() {
		want += fmt.Sprintf("\n### %s\n\n%s\n\n```sql\n%s\n```\n", e.Title, e.About, e.SQL)
	}
	if *updateCookbook {
		if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if have != want {
		t.Error("docs/sql.md differs from cookbook.sql; run go test ./query -run Cookbook -update-cookbook")
	}
}
