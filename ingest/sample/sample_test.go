package sample_test

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"lexchain/ingest/sample"
)

func TestDocuments(t *testing.T) {
	avoided := regexp.MustCompile(`(?i)dog|automobile|vehicle`)
	labels, keys := map[string]int{}, map[string]bool{}
	for d := range sample.Documents() {
		labels[d.Label]++
		keys[d.Key] = true
		if word := avoided.FindString(d.Title + d.Text + d.Key); word != "" {
			t.Errorf("%s says %q, which the demo claims that no document does", d.Key, word)
		}
		var meta struct {
			Author string
			Year   int
		}
		if err := json.Unmarshal(d.Meta, &meta); err != nil || meta.Author == "" || meta.Year == 0 || d.Title == "" || d.Text == "" {
			t.Errorf("%s is incomplete: %+v, %v", d.Key, d, err)
		}
	}
	if len(labels) != 5 || len(keys) != 30 {
		t.Errorf("%d keys under the labels %v, want 30 under 5", len(keys), labels)
	}
}

func TestBuildSparesTheUsersTables(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(t.TempDir(), "demo.db")
	db, err := sample.Build(t.Context(), path)
	check(err)
	check(db.Close())
	own, err := sql.Open("sqlite", path)
	check(err)
	defer func() { check(own.Close()) }()

	for _, object := range []struct{ create, drop string }{
		{`CREATE TABLE notes (note)`, `DROP TABLE notes`},
		{`CREATE VIEW word AS SELECT 1`, `DROP VIEW word`},
	} {
		_, err = own.Exec(object.create)
		check(err)
		before, err := os.ReadFile(path)
		check(err)
		if _, err := sample.Build(t.Context(), path); !errors.Is(err, sample.ErrTaken) {
			t.Fatalf("after %s: got %v, want ErrTaken", object.create, err)
		}
		if after, err := os.ReadFile(path); err != nil || !bytes.Equal(before, after) {
			t.Errorf("after %s the file was changed: %v", object.create, err)
		}
		_, err = own.Exec(object.drop)
		check(err)
	}

	_, err = own.Exec(`UPDATE documents SET label = 'mine' WHERE key = 'sky/mars'`)
	check(err)
	db, err = sample.Build(t.Context(), path)
	check(err)
	check(db.Close())
	var label string
	if check(own.QueryRow(`SELECT label FROM documents WHERE key = 'sky/mars'`).Scan(&label)); label != "mine" {
		t.Errorf("an edited label became %q", label)
	}
}
