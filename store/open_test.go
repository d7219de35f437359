package store_test

import (
	"database/sql"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lexchain/semantic"
	"lexchain/store"
)

func TestOpenFails(t *testing.T) {
	need := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	writing := func(content string) func(string) {
		return func(path string) { need(os.WriteFile(path, []byte(content), 0o666)) }
	}
	// running copies the files while the connection is open, as a crash would leave them.
	running := func(statements string) func(string) {
		return func(path string) {
			live := t.TempDir()
			other, err := sql.Open("sqlite", filepath.Join(live, filepath.Base(path)))
			need(err)
			_, err = other.Exec(statements)
			need(errors.Join(err, os.CopyFS(filepath.Dir(path), os.DirFS(live)), other.Close()))
		}
	}
	for _, c := range []struct {
		name    string
		prepare func(path string)
		want    error
	}{
		{"missing", func(string) {}, store.ErrNotFound},
		{"empty", writing(""), store.ErrNotFound},
		{"folder", func(path string) { need(os.Mkdir(path, 0o777)) }, store.ErrForeign},
		{"one byte", writing("x"), store.ErrForeign},
		{"text", writing(strings.Repeat("Some notes.\n", 100)), store.ErrForeign},
		{"half a header", writing("SQLite format 3\x00\x20\x00\x01\x01"), store.ErrForeign},
		{"another program's", running("CREATE TABLE t (x)"), store.ErrForeign},
		{"with a WAL", running("PRAGMA journal_mode = WAL; CREATE TABLE t (x)"), store.ErrForeign},
		{"with a hot journal", running(
			"CREATE TABLE t (x); PRAGMA cache_size = 1; BEGIN; INSERT INTO t VALUES (zeroblob(1e6))"), store.ErrForeign},
		{"newer", running("PRAGMA application_id = 0x4c584348; PRAGMA user_version = 2"), store.ErrNewer},
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, "x.db")
		files := func() map[string]string {
			entries, err := os.ReadDir(dir)
			need(err)
			contents := map[string]string{}
			for _, entry := range entries {
				data, _ := os.ReadFile(filepath.Join(dir, entry.Name())) // a folder has none
				contents[entry.Name()] = string(data)
			}
			return contents
		}
		c.prepare(path)
		before := files()
		if _, err := store.Open(t.Context(), path); !errors.Is(err, c.want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: Open: got %v, want %v", c.name, err, c.want)
		}
		if !errors.Is(c.want, store.ErrNotFound) {
			if _, err := store.Create(t.Context(), path, semantic.Settings{}); !errors.Is(err, store.ErrExists) {
				t.Errorf("%s: Create: got %v", c.name, err)
			}
		}
		if !maps.Equal(files(), before) {
			t.Errorf("%s: the folder has changed", c.name)
		}
	}
}
