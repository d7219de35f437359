package main

import (
	"os"
	"strings"
	"testing"
)

// TestReleasedFormat1 opens a file that the first release wrote, on the workshop's
// WordNet. Never write that file again: a change that fails here needs a migration.
func TestReleasedFormat1(t *testing.T) {
	w := &workshop{t, t.TempDir()}
	w.ok(os.CopyFS(w.dir, os.DirFS("testdata/released")))
	const db = "format-1.db"
	best := func(args ...string) string {
		return strings.Fields(w.must(append(args, "--format", "trec")...))[2]
	}
	whole := func() {
		t.Helper()
		w.must("check", db)
		w.same("a hyponym", best("search", db, "dog", "--where", "meta->>'year' = 1851"), "notes/animals/hunt.md")
		w.same("a phrase", best("search", db, `"the cafe"`, "--mode", "text"), "notes/plants/garden.txt")
		w.same("a stored recipe", best("similar", db, "d0", "--vectors", "flex-3"), "d9")
		w.same("rows", w.rows(db, `SELECT (SELECT count(*) FROM words WHERE doc_id <= 14), (SELECT count(*) FROM cluster_members),
			(SELECT label FROM clusters WHERE cluster = 1), (SELECT label FROM documents WHERE key = 'd0'), (SELECT note FROM mine)`),
			"285,14,my label,edited,kept")
	}
	whole()

	w.write("more.jsonl", `{"id": "new", "text": "A quokka."}`)
	w.must("add", db, "more.jsonl")
	w.same("a new document", best("search", db, "quokka"), "new")
	whole()
	w.must("reindex", db)
	whole()
}
