package ingest_test

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"lexchain/ingest"
	"lexchain/semantic"
	"lexchain/store"
)

// A workspace is a database beside a folder named docs.
type workspace struct {
	*testing.T
	db     *store.DB
	folder string
}

func newWorkspace(t *testing.T) workspace {
	dir := t.TempDir()
	db, err := store.Create(t.Context(), filepath.Join(dir, "a.db"), semantic.Settings{})
	w := workspace{t, db, filepath.Join(dir, "docs")}
	w.check(err)
	t.Cleanup(func() { w.check(db.Close()) })
	w.check(os.Mkdir(w.folder, 0o777))
	return w
}

func (w workspace) check(err error) {
	if w.Helper(); err != nil {
		w.Fatal(err)
	}
}

func (w workspace) write(name, content string) {
	w.check(os.WriteFile(filepath.Join(w.folder, name), []byte(content), 0o666))
}

func (w workspace) add(opts ingest.AddOptions) ingest.Counts {
	w.Helper()
	report, err := ingest.Add(w.Context(), w.db, []string{w.folder}, opts)
	w.check(err)
	return report.Counts
}

// awaitCommit reports whether a document is committed in good time.
func (w workspace) awaitCommit() (found bool) {
	for tries := 0; !found && tries < 2400; tries++ {
		time.Sleep(50 * time.Millisecond)
		w.check(w.db.Read(w.Context(), func(s *store.Snapshot) (err error) {
			found, err = s.HasDocuments()
			return err
		}))
	}
	return found
}

// sql runs a statement as another program would, and returns its two columns.
func (w workspace) sql(query string) map[string]string {
	w.Helper()
	conn, err := sql.Open("sqlite", w.db.Path())
	w.check(err)
	defer func() { w.check(conn.Close()) }()
	rows, err := conn.Query(query)
	w.check(err)
	result := map[string]string{}
	for rows.Next() {
		var key, value string
		w.check(rows.Scan(&key, &value))
		result[key] = value
	}
	w.check(rows.Err())
	return result
}

// Records are rewritten, dropped and dealt anew among files. The counts and the
// stored texts must be those of a plain map, in a dry run as in a real one.
func TestUpdatesFollowAModel(t *testing.T) {
	w := newWorkspace(t)
	random := rand.New(rand.NewPCG(1, 2))
	stored, written := map[string]string{}, map[string]string{}
	type record struct {
		file int
		text string
	}
	source := map[string]record{"fixed": {0, "A fixed record."}}
	for round := range 40 {
		for range random.IntN(4) {
			key := fmt.Sprint(random.IntN(10))
			if source[key] = (record{random.IntN(3), fmt.Sprint("Dog number ", random.IntN(2))}); random.IntN(3) == 0 {
				delete(source, key)
			}
		}
		prune := random.IntN(3) == 0
		var want ingest.Counts
		files := map[string]string{}
		for _, key := range slices.Sorted(maps.Keys(source)) {
			r := source[key]
			files[fmt.Sprint(r.file, ".jsonl")] += fmt.Sprintf("{\"id\":%q,\"text\":%q}\n", key, r.text)
			switch text, ok := stored[key]; {
			case !ok:
				want.Added++
			case text != r.text:
				want.Updated++
			default:
				want.Unchanged++
			}
			stored[key] = r.text
		}
		for key := range stored {
			if _, ok := source[key]; !ok && prune {
				want.Removed++
				delete(stored, key)
			} else if !ok {
				want.Missing++
			}
		}
		for name := range written {
			if files[name] == "" {
				w.check(os.Remove(filepath.Join(w.folder, name)))
			}
		}
		for name, content := range files {
			if written[name] != content {
				w.write(name, content)
			}
		}
		written = files
		for _, dryRun := range []bool{true, false} {
			if got := w.add(ingest.AddOptions{Prune: prune, DryRun: dryRun}); got != want {
				t.Fatalf("round %d, dry run %v: got %+v, want %+v", round, dryRun, got, want)
			}
		}
		if got := w.sql(`SELECT key, text FROM documents`); !maps.Equal(got, stored) {
			t.Fatalf("round %d: got %v, want %v", round, got, stored)
		}
	}
}

func TestOnlyChangedFilesAreRead(t *testing.T) {
	w := newWorkspace(t)
	w.write("a.txt", "A dog.")
	w.write("b.txt", "A large cat.")
	toRead := func() (bytes int64) {
		w.add(ingest.AddOptions{OnProgress: func(_, total int64) { bytes = total }})
		return bytes
	}
	// A file is read again for as long as a write could leave its times the same.
	for tries := 0; toRead() != 0; tries++ {
		if time.Sleep(100 * time.Millisecond); tries == 50 {
			t.Fatal("unchanged files are read every time")
		}
	}
	w.write("a.txt", "A hog.")
	if got := toRead(); got != int64(len("A hog.")) {
		t.Errorf("read %d bytes", got)
	}
}

func TestAnInterruptedAddIsFinishedByTheNext(t *testing.T) {
	w := newWorkspace(t)
	const records = 60_000 // more than one batch
	var file strings.Builder
	for i := range records {
		fmt.Fprintf(&file, "{\"id\":%d,\"text\":\"dog\"}\n", i)
	}
	w.write("a.jsonl", file.String())
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	found := 0
	_, err := ingest.Add(ctx, w.db, []string{w.folder}, ingest.AddOptions{OnChange: func(ingest.Change, string) {
		if found++; found == records {
			w.awaitCommit()
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if got := w.add(ingest.AddOptions{}); got.Added == 0 || got.Unchanged == 0 || got.Added+got.Unchanged != records {
		t.Errorf("got %+v", got)
	}
	if got := w.sql(`SELECT 'n', count(*) FROM documents`)["n"]; got != fmt.Sprint(records) {
		t.Errorf("%s documents", got)
	}
}

func TestEditsSurviveUnlessTheSourceChangesTheField(t *testing.T) {
	w := newWorkspace(t)
	w.write("a.jsonl", `{"id":1,"text":"A dog.","label":"x","kept":1,"cut":1,"changed":1,"dropped":1}`)
	w.add(ingest.AddOptions{})
	w.write("a.jsonl", `{"id":1,"text":"A cat.","label":"x","kept":1,"cut":1,"changed":2,"new":"<2>"}`)
	// The edit comes after the document has been looked up, and before it is written.
	w.add(ingest.AddOptions{OnChange: func(ingest.Change, string) {
		w.sql(`UPDATE documents SET label = 'mine', meta = '{"kept":9,"changed":9,"dropped":9,"own":9}'`)
	}})
	want := map[string]string{"mine": `{"changed":2,"kept":9,"new":"<2>","own":9}`}
	if got := w.sql(`SELECT label, meta FROM documents`); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAPrefixRenamesKeysOrNothing(t *testing.T) {
	w := newWorkspace(t)
	w.write("a.csv", "id,text\n1,One.\n11,Eleven.\n")
	w.add(ingest.AddOptions{})
	_, err := ingest.Add(t.Context(), w.db, []string{"-"}, ingest.AddOptions{Stdin: strings.NewReader(`{"id":"x1","text":"X."}`)})
	w.check(err)
	if _, err := ingest.Add(t.Context(), w.db, []string{w.folder}, ingest.AddOptions{Prefix: "x"}); !errors.Is(err, store.ErrKeyTaken) {
		t.Errorf("got %v", err)
	}
	if got := w.add(ingest.AddOptions{Prefix: "1"}); got != (ingest.Counts{Unchanged: 2}) {
		t.Errorf("got %+v", got)
	}
	if got, want := w.sql(`SELECT id, key FROM documents`), map[string]string{"1": "11", "2": "111", "3": "x1"}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAPausedStreamIsCommitted(t *testing.T) {
	w := newWorkspace(t)
	w.add(ingest.AddOptions{})
	in, out := io.Pipe()
	done := make(chan error)
	go func() {
		_, err := ingest.Add(t.Context(), w.db, []string{"-"}, ingest.AddOptions{Stdin: in})
		done <- err
	}()
	_, err := io.WriteString(out, `{"id":"a","text":"A walrus."}`+"\n")
	w.check(err)
	found := w.awaitCommit()
	if w.check(errors.Join(out.Close(), <-done)); !found {
		t.Error("nothing was committed while the stream was open")
	}
}

func TestAddDocumentsRefusesWhatTheFileCannotHold(t *testing.T) {
	w := newWorkspace(t)
	for _, d := range []store.Document{{Text: "no key"}, {Key: "a", Text: "caf\xe9"}, {Key: "a", Meta: []byte("[1]")}} {
		if ingest.AddDocuments(t.Context(), w.db, "memory", slices.Values([]store.Document{d})) == nil {
			t.Errorf("%+v was added", d)
		}
	}
	w.check(ingest.AddDocuments(t.Context(), w.db, "memory", slices.Values([]store.Document{{Key: "a", Text: "x\x00y"}})))
	if got := w.sql(`SELECT key, text FROM documents`); !maps.Equal(got, map[string]string{"a": "x y"}) {
		t.Errorf("got %v", got)
	}
}
