package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"lexchain/query"
)

const seedCorpus = `{"id": "a", "label": "pets", "text": "The beagle chased a rabbit. Dogs need a walk each day. A puppy chews shoes."}
{"id": "b", "label": "pets", "text": "Cats sleep in the sun. The kitten drank its milk. A vet treats sick animals."}
{"id": "c", "label": "money", "text": "The bank raised its interest rate. Loans cost more this year. Savers earn little."}
{"id": "-d", "label": "money", "title": "Markets", "text": "Shares fell on Monday. Investors bought bonds and gold."}
`

func lexbench(t *testing.T, args ...string) ([]byte, error) {
	var out bytes.Buffer
	cmd := rootCommand()
	cmd.SetArgs(args)
	cmd.SetOut(&out)
	cmd.SetErr(io.Discard)
	err := cmd.ExecuteContext(t.Context())
	return out.Bytes(), err
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// TestRun runs the real programs on a tiny corpus. It asserts no time.
func TestRun(t *testing.T) {
	if testing.Short() {
		t.Skip("builds four programs")
	}
	work := t.TempDir()
	path := filepath.Join(work, "corpus.jsonl")
	must(t, os.WriteFile(path, []byte(seedCorpus), 0o600))
	grown, err := lexbench(t, "generate", path, "--scale", "10")
	must(t, errors.Join(err, os.WriteFile(path, grown, 0o600)))

	run := func(want string, flags ...string) []row {
		t.Helper()
		out, err := lexbench(t, append(flags, path, "--work", work, "--repeat=1", "--queries=2", "--adds=2", "--format=json")...)
		if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		var r report
		must(t, json.Unmarshal(out, &r))
		var names []string
		for _, row := range r.Rows {
			if row.Note != notInstalled && (row.Ours == figure{} || (row.Peer != "" && row.Theirs == figure{})) {
				t.Errorf("a figure is missing from %+v", row)
			}
			name := row.Name
			if strings.HasPrefix(name, "cookbook") {
				name = "cookbook"
			}
			names = append(names, name)
		}
		if got := strings.Join(slices.Compact(names), " "); got != want || r.Documents != 40 {
			t.Fatalf("%d documents, and rows\n%s, want\n%s", r.Documents, got, want)
		}
		return r.Rows
	}

	ballast := bytes.Repeat([]byte{1}, 200*megabyte)
	rows := run("add add-fts5 text-short text-long library-short library-long search-short search-long similar " +
		"cluster cluster-auto size add-one new-file folder cookbook aged-short aged-long")
	if peak := rows[2].Theirs.PeakBytes; runtime.GOOS != "windows" && (peak < megabyte || peak >= int64(len(ballast))) {
		t.Errorf("a search peaked at %d bytes; lexbench's own memory must not count", peak)
	}
	runtime.KeepAlive(ballast)

	built, err := filepath.Glob(filepath.Join(work, "*", database))
	must(t, err)
	before, err := os.Stat(built[0])
	must(t, err)
	run("text-short text-long similar", "--scale=2", "--only=similar,text")
	after, err := os.Stat(built[0])
	must(t, err)
	if !after.ModTime().Equal(before.ModTime()) {
		t.Error("the database in the work folder was built again")
	}

	if kept, err := os.ReadFile(path); err != nil || !bytes.Equal(kept, grown) {
		t.Errorf("the corpus in the work folder changed: %v", err)
	}
}

func TestCookbookMarksWholeCorpusQueries(t *testing.T) {
	if !slices.ContainsFunc(query.Cookbook(), func(e query.Example) bool { return strings.Contains(e.About, wholeCorpus) }) {
		t.Errorf("no example says %q", wholeCorpus)
	}
}

func TestWrongUsage(t *testing.T) {
	for args, want := range map[string]string{
		"a b":                           "give one JSONL file",
		"c.jsonl --only serach":         `no "serach"`,
		"c.jsonl --only aged --scale 2": `no "aged"`,
		"c.jsonl --repeat 0":            "at least 1",
		"c.jsonl --format xml":          "markdown or json",
		"c.jsonl --python ./none":       "--python",
		"missing.jsonl":                 "missing.jsonl",
		"generate c.jsonl":              "--scale, --books or --lines",
	} {
		if _, err := lexbench(t, strings.Fields(args)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", args, err, want)
		}
	}
}
