package main

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// A workshop is a folder in which a test runs the real program. It has a WordNet
// of a few nouns in wn, with which a database takes milliseconds to make or check.
type workshop struct {
	*testing.T
	dir string
}

// smallNouns lists each noun after its hypernym.
var smallNouns = [][2]string{
	{"entity", ""}, {"object", "entity"}, {"whole", "object"}, {"being", "whole"}, {"life", "being"},
	{"organism", "life"}, {"animal", "organism"}, {"dog", "animal"}, {"beagle", "dog"}, {"cat", "animal"},
	{"horse", "animal"}, {"plant", "organism"}, {"tree", "plant"}, {"oak", "tree"}, {"rose", "plant"},
	{"artifact", "whole"}, {"device", "artifact"}, {"vehicle", "device"}, {"car", "vehicle"}, {"truck", "vehicle"},
	{"bicycle", "vehicle"}, {"quokka", "animal"},
}

func newWorkshop(t *testing.T) *workshop {
	w := &workshop{t, t.TempDir()}
	data, index := "  1 WordNet 0.1 Copyright, for tests\n", ""
	for i, noun := range smallNouns {
		pointers := "000"
		if above := slices.IndexFunc(smallNouns, func(n [2]string) bool { return n[0] == noun[1] }); above >= 0 {
			pointers = fmt.Sprintf("001 @ %08d n 0000", above+1)
		}
		data += fmt.Sprintf("%08d 05 n 01 %s 0 %s | one that is called so\n", i+1, noun[0], pointers)
		index += fmt.Sprintf("%s n 1 0 1 0 %08d\n", noun[0], i+1)
	}
	for _, pos := range []string{"noun", "verb", "adj", "adv"} {
		w.write("wn/data."+pos, data)
		w.write("wn/index."+pos, index)
		w.write("wn/"+pos+".exc", "")
		data, index = "", ""
	}
	w.write("wn/index.sense", "")
	return w
}

// newStockedWorkshop also has x.db: the 60 records of docs.jsonl, a stored recipe
// and a cluster run.
func newStockedWorkshop(t *testing.T) *workshop {
	w := newWorkshop(t)
	w.write("docs.jsonl", madeUpRecords(1, 60, 0))
	w.must("add", "x.db", "docs.jsonl", "--wordnet", "wn")
	w.must("vectors", "x.db", "flex-3")
	w.must("cluster", "x.db", "-k", "3")
	return w
}

// madeUpRecords returns n records, d0 and on, about animals, plants or vehicles.
// Each has padding bytes of meta, which fill batches and take no time to analyse.
func madeUpRecords(seed uint64, n, padding int) string {
	topics := [][]string{{"dog", "beagle", "cat", "horse"}, {"tree", "oak", "rose", "plant"}, {"car", "truck", "bicycle"}}
	random := rand.New(rand.NewPCG(seed, 0))
	var lines strings.Builder
	for i := range n {
		topic, text := topics[i%3], ""
		for range 3 + random.IntN(12) {
			other := topics[random.IntN(3)]
			text += fmt.Sprintf("The %s was near the %s and a %s at café no%d. ", topic[random.IntN(len(topic))],
				topic[random.IntN(len(topic))], other[random.IntN(len(other))], random.IntN(300))
		}
		line, _ := json.Marshal(map[string]string{
			"id": fmt.Sprint("d", i), "title": "The " + topic[0], "label": topic[0], "text": text, "pad": strings.Repeat("x", padding),
		})
		lines.WriteString(string(line) + "\n")
	}
	return lines.String()
}

// sub returns a copy of the workshop for a subtest.
func (w *workshop) sub(t *testing.T) *workshop {
	other := &workshop{t, t.TempDir()}
	other.ok(os.CopyFS(other.dir, os.DirFS(w.dir)))
	return other
}

func (w *workshop) ok(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *workshop) path(name string) string { return filepath.Join(w.dir, filepath.FromSlash(name)) }

func (w *workshop) write(name, content string) {
	w.Helper()
	w.ok(os.MkdirAll(filepath.Dir(w.path(name)), 0o777))
	w.ok(os.WriteFile(w.path(name), []byte(content), 0o666))
}

func (w *workshop) read(name string) string {
	w.Helper()
	data, err := os.ReadFile(w.path(name))
	w.ok(err)
	return string(data)
}

func (w *workshop) exists(name string) bool {
	_, err := os.Stat(w.path(name))
	return err == nil
}

// tidy checks that a database has no journal, lock or draft beside it.
func (w *workshop) tidy(db string) {
	w.Helper()
	entries, err := os.ReadDir(w.dir)
	w.ok(err)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), db+"-") {
			w.Errorf("%s was left behind", entry.Name())
		}
	}
}

// An outcome is how a process ended.
type outcome struct {
	status         int // -1 after a signal
	stdout, stderr string
}

// A launch is a process that has not been waited for.
type launch struct {
	*exec.Cmd
	w              *workshop
	stdout, stderr bytes.Buffer
}

// program prepares a process, which is killed if it seems to hang.
func (w *workshop) program(name string, args ...string) *launch {
	ctx, cancel := context.WithTimeout(w.Context(), 3*time.Minute)
	w.Cleanup(cancel)
	l := &launch{Cmd: exec.CommandContext(ctx, name, args...), w: w}
	l.Dir, l.Stdout, l.Stderr = w.dir, &l.stdout, &l.stderr
	return l
}

// finish starts the process if need be, and waits for it. A panic fails the test.
func (l *launch) finish() outcome {
	l.w.Helper()
	if l.Process == nil {
		l.w.ok(l.Start())
	}
	if err := l.Wait(); !errors.As(err, new(*exec.ExitError)) {
		l.w.ok(err)
	}
	if strings.Contains(l.stderr.String(), "goroutine ") {
		l.w.Fatalf("%q panicked:\n%.3000s", l.Args, &l.stderr)
	}
	return outcome{l.ProcessState.ExitCode(), l.stdout.String(), l.stderr.String()}
}

func (w *workshop) run(args ...string) outcome {
	w.Helper()
	return w.program("lexchain", args...).finish()
}

// must runs a command that has to succeed, and returns its output.
func (w *workshop) must(args ...string) string {
	w.Helper()
	o := w.run(args...)
	if o.status != 0 {
		w.Fatalf("%q: status %d\n%s%s", args, o.status, o.stdout, o.stderr)
	}
	return o.stdout
}

// fails runs a command that has to end with this status and message.
func (w *workshop) fails(status int, message string, args ...string) {
	w.Helper()
	if o := w.run(args...); o.status != status || !strings.Contains(o.stderr, message) {
		w.Errorf("%q: status %d, %q; want %d, %q", args, o.status, o.stderr, status, message)
	}
}

// rows returns the result of a query as CSV, with no header or final newline.
func (w *workshop) rows(db, query string) string {
	w.Helper()
	_, rows, _ := strings.Cut(w.must("sql", db, query, "--format", "csv"), "\n")
	return strings.TrimSuffix(rows, "\n")
}

// edit runs statements as another SQLite program would.
func (w *workshop) edit(db, statements string) error {
	other, err := sql.Open("sqlite", w.path(db))
	if err != nil {
		return err
	}
	_, err = other.Exec(statements)
	return errors.Join(err, other.Close())
}

// contents returns all that a user can read of a database's documents.
func (w *workshop) contents(db string) string {
	w.Helper()
	return w.rows(db, `SELECT json_array(id, key, title, label, word_count, length(meta), text) FROM documents
		UNION ALL SELECT json_array(doc_id, position, start, form, lemma, bsid) FROM words
		UNION ALL SELECT json_array(doc_id, kind, number, synset_id, first_position, last_position, size) FROM chains
		UNION ALL SELECT json_array(doc_id, recipe, synset_id, term, bin, count) FROM histograms
		UNION ALL SELECT json_array(doc_id, synset_id, count) FROM concept_counts ORDER BY 1`) +
		w.must("search", db, "beagle no7", "--mode", "text", "--format", "trec")
}

func (w *workshop) same(what, got, want string) {
	w.Helper()
	if got != want {
		w.Errorf("%s: got\n%.600s\nwant\n%.600s", what, got, want)
	}
}
