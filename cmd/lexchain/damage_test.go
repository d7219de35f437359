package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"
)

var damages = flag.Int("damages", 12, "how many damaged files TestDamagedFiles tries")

// Check finds each change to a derived object, and reindex undoes it.
func TestCheckAndMend(t *testing.T) {
	base := newStockedWorkshop(t)
	base.same("check", base.must("check", "x.db"), "ok\n")
	state := func(w *workshop) string {
		return w.contents("x.db") + w.must("search", "x.db", "dog", "--format", "trec") +
			w.rows("x.db", "SELECT * FROM cluster_members") +
			w.rows("x.db", "SELECT type, name FROM sqlite_schema ORDER BY 2")
	}
	want := state(base)
	cases := map[string]string{
		"DELETE FROM _words WHERE id = 7":                               "do not add up",
		"UPDATE _words SET start = start + 1 WHERE id = 7":              "not in its text",
		"UPDATE _concept_counts SET count = count + 1 WHERE doc_id = 2": `"d1" has concept counts`,
		"DELETE FROM _blocks":                                           "has concept counts",
		"DELETE FROM _spans WHERE doc_id = 3":                           "no record of its words",
		"DELETE FROM _histograms WHERE doc_id = 3":                      "stored histogram",
		"DELETE FROM _origins WHERE doc_id = 3":                         "no record of its source",
		"DELETE FROM _chain_kinds WHERE name = 'flex'":                  "_chain_kinds",
		"DELETE FROM _postings WHERE field < 2":                         "differ from its text",
		"DELETE FROM _postings WHERE field = 4":                         "differ from its text",
		"UPDATE _postings SET block = x'ffff' WHERE field = 0":          "index is damaged",
		"UPDATE _postings SET first = CAST(first || 'z' AS BLOB)":       "index is damaged",
		"DELETE FROM _segments":                                         "not in the index",
		"UPDATE _latent SET vectors = zeroblob(length(vectors))":        "has vectors",
		"DELETE FROM _latent":                                           "vectors are damaged",
		"UPDATE _norms SET norms = x'00'":                               "vectors are damaged",
		"DELETE FROM _features":                                         "has vectors",
		"UPDATE hypernym_closure SET distance = 9 WHERE distance = 2":   "hypernym_closure has been changed",
		"DELETE FROM synsets WHERE name = 'dog.n.01'":                   "synsets has been changed",
		"DELETE FROM _state":                                            "_state",
		"UPDATE _state SET writing = 1":                                 "_state",
		"DROP VIEW words; CREATE TABLE words (x)":                       "not as lexchain makes it",
		"UPDATE _state SET writing = 1; UPDATE documents SET word_count = 0; UPDATE _state SET writing = 0": "word_count",
	}
	for _, object := range strings.Fields(base.rows("x.db", `SELECT type || ':' || name FROM sqlite_schema
		WHERE name IN ('_state', '_words', '_postings', '_origins', 'sources', 'senses', 'synsets', '_histograms',
			'chains', '_placed', '_guard_delete', '_closure_by_synset', '_members_by_document')`)) {
		cases["DROP "+strings.Replace(object, ":", " ", 1)] = "is missing"
	}
	for change, finding := range cases {
		t.Run(change, func(t *testing.T) {
			w := base.sub(t)
			w.ok(w.edit("x.db", change))
			o := w.run("check", "x.db")
			if o.status != 1 || !strings.Contains(o.stdout, finding) || !strings.Contains(o.stderr, "lexchain reindex x.db") {
				t.Errorf("check: status %d, want %q in\n%s%s", o.status, finding, o.stdout, o.stderr)
			}
			w.must("reindex", "x.db")
			w.must("check", "x.db")
			w.same("after reindex", state(w), want)
		})
	}
}

func TestReindexSaysWhatIsLost(t *testing.T) {
	w := newStockedWorkshop(t)
	w.ok(w.edit("x.db", "DROP TABLE settings; DROP TABLE clusters"))
	w.fails(1, "damaged", "search", "x.db", "dog")
	w.fails(0, "clusters, settings", "reindex", "x.db", "--wordnet", "wn")
	w.must("check", "x.db")

	w.ok(w.edit("x.db", "DROP TABLE documents"))
	before := w.read("x.db")
	w.fails(1, "no text to rebuild from", "reindex", "x.db")
	w.same("the file", w.read("x.db"), before)
}

// What cannot be done with a changed schema or an old analysis names the cure.
func TestCommandsAskForReindex(t *testing.T) {
	base := newStockedWorkshop(t)
	base.writeInputsOfEveryCommand()
	for _, change := range []string{
		"DROP TABLE _words", "DROP TABLE _postings", "ALTER TABLE _spans RENAME COLUMN block TO other",
		"UPDATE _state SET writing = 1; UPDATE settings SET value = '0:0' WHERE name = 'digest'",
	} {
		w := base.sub(t)
		w.ok(w.edit("x.db", change))
		w.fails(1, "lexchain reindex", "add", "x.db", "more.jsonl")
		w.fails(1, "lexchain reindex", "remove", "x.db", "d1")
		w.must("reindex", "x.db")
		w.must("add", "x.db", "more.jsonl")
		w.must("check", "x.db")
	}
}

func TestCheckFindsLostBytes(t *testing.T) {
	w := newStockedWorkshop(t)
	whole := w.read("x.db")
	for finding, data := range map[string]string{
		"middle of a page": whole[:len(whole)-1],
		"has damaged text": strings.ReplaceAll(whole, "é no7. ", "\x00\x00 no7. "),
	} {
		w.write("x.db", data)
		if o := w.run("check", "x.db"); o.status != 1 || !strings.Contains(o.stdout, finding) {
			t.Errorf("status %d, want %q in\n%s", o.status, finding, o.stdout)
		}
	}
}

// Without its record of origins, add reads a folder again and doubles nothing.
func TestAddAfterLostOrigins(t *testing.T) {
	w := newWorkshop(t)
	w.write("notes/a.txt", "A dog.")
	w.write("notes/b/c.txt", "A cat.")
	w.must("add", "x.db", "notes", "--wordnet", "wn")
	w.ok(w.edit("x.db", "DROP TABLE _origins"))
	w.fails(0, "_origins", "reindex", "x.db")
	w.must("add", "x.db", "notes", "--prune")
	w.same("documents", w.rows("x.db", "SELECT id, key FROM documents ORDER BY 1"), "1,notes/a.txt\n2,notes/b/c.txt")
	w.same("next add", w.must("add", "x.db"), "0 added, 0 updated, 2 unchanged, 0 missing.\n")
}

// overwrite puts bytes into the first page of a table or index.
func (w *workshop) overwrite(db, object, junk string) {
	page, err := strconv.Atoi(w.rows(db, "SELECT rootpage FROM sqlite_schema WHERE name = '"+object+"'"))
	w.ok(err)
	size, err := strconv.Atoi(w.rows(db, "PRAGMA page_size"))
	w.ok(err)
	data := []byte(w.read(db))
	copy(data[(page-1)*size:], junk)
	w.write(db, string(data))
}

func TestReindexMendsPages(t *testing.T) {
	base := newStockedWorkshop(t)
	base.ok(base.edit("x.db", "CREATE TABLE mine AS SELECT 7 AS n"))
	want := base.contents("x.db")
	for _, object := range []string{"_words", "_postings", "synsets", "_closure_by_synset", "_origins_by_file"} {
		t.Run(object, func(t *testing.T) {
			w := base.sub(t)
			w.overwrite("x.db", object, strings.Repeat("junk", 50))
			w.fails(1, "has faults", "check", "x.db")
			w.must("reindex", "x.db")
			w.must("check", "x.db")
			w.same("contents", w.contents("x.db"), want)
			w.same("mine", w.rows("x.db", "SELECT n FROM mine"), "7")
		})
	}
	for _, object := range []string{"documents", "mine"} {
		t.Run(object, func(t *testing.T) {
			w := base.sub(t)
			w.overwrite("x.db", object, strings.Repeat("junk", 50))
			before := w.read("x.db")
			w.fails(1, object+" is damaged and cannot be worked out again", "reindex", "x.db")
			w.same("the file", w.read("x.db"), before)
		})
	}
}

// everyCommand has a use of each command that opens x.db and ends by itself.
var everyCommand = [][]string{
	{"info"}, {"check"}, {"search", "beagle car", "--explain"}, {"search", `"the dog" ca*`, "--syntax"},
	{"search", "dog", "--vectors", "flex-3"}, {"similar", "d1"}, {"show", "d1"}, {"concordance", "dog"},
	{"sql", "SELECT count(*) FROM chains"}, {"runs", "1"}, {"vectors", "latent", "--export"}, {"compare"},
	{"pack", "out.db"}, {"cluster", "-k", "2"}, {"cluster", "--assign", "1"}, {"vectors", "bow-raw"},
	{"glosses", "wn"}, {"meta", "labels.csv", "--key", "key"}, {"add", "more.jsonl"}, {"remove", "d2"}, {"reindex"},
}

func onDatabase(db string, command []string) []string {
	return append([]string{command[0], db}, command[1:]...)
}

func (w *workshop) writeInputsOfEveryCommand() {
	w.write("more.jsonl", `{"id": "new", "text": "A dog."}`)
	w.write("labels.csv", "key,year\nd1,1999\n")
}

// No command panics or hangs on a file that is cut short or has wrong bytes.
func TestDamagedFiles(t *testing.T) {
	base := newStockedWorkshop(t)
	base.writeInputsOfEveryCommand()
	whole := base.read("x.db")
	for seed := range *damages {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w, random, data := base.sub(t), rand.New(rand.NewPCG(uint64(seed), 1)), []byte(whole)
			const header = 100
			switch at := header + random.IntN(len(data)-header); seed % 4 {
			case 0:
				data = data[:at]
			case 1:
				clear(data[at:min(at+20_000, len(data))])
			default: // most of a small file is the unused part of its pages
				for changed := 0; changed < 1<<random.IntN(7); at = header + random.IntN(len(data)-header) {
					if data[at] != 0 {
						data[at], changed = byte(random.Uint32()), changed+1
					}
				}
			}
			w.write("x.db", string(data))
			for _, command := range everyCommand {
				o := w.run(onDatabase("x.db", command)...)
				if o.status != 0 && (o.status != 1 || !strings.Contains(o.stderr, "lexchain: ")) {
					t.Errorf("%q: status %d: %s", command, o.status, o.stderr)
				}
				if seed%4 == 0 && o.status == 0 && command[0] == "check" {
					t.Error("check passed a truncated file")
				}
			}
		})
	}
}

// A file that is missing, foreign or newer gets a clear error and is not touched.
func TestWrongFiles(t *testing.T) {
	w := newStockedWorkshop(t)
	w.writeInputsOfEveryCommand()
	w.write("text.db", strings.Repeat("These are my notes.\n", 40))
	w.ok(w.edit("other.db", "PRAGMA journal_mode = WAL; CREATE TABLE documents (id)"))
	w.write("newer.db", w.read("x.db"))
	w.ok(w.edit("newer.db", "PRAGMA user_version = 99"))
	for db, message := range map[string]string{
		"text.db": "not a lexchain database", "other.db": "not a lexchain database", "newer.db": "newer lexchain",
	} {
		before := w.read(db)
		for _, command := range everyCommand {
			w.fails(1, message, onDatabase(db, command)...)
		}
		w.same(db, w.read(db), before)
		w.tidy(db)
	}
	for _, command := range everyCommand {
		if command[0] != "add" {
			w.fails(1, "no such database", onDatabase("missing.db", command)...)
		}
	}
	if w.tidy("missing.db"); w.exists("missing.db") || w.exists("out.db") {
		t.Error("a file was created")
	}
}

func TestOddPaths(t *testing.T) {
	w := newWorkshop(t)
	w.write("docs.jsonl", madeUpRecords(1, 6, 0))
	names := []string{"a b.db", "#1.db", "100%25.db", "é 'x';&mode=ro.db", "no-extension"}
	if os.PathSeparator == '/' {
		names = append(names, "what?mode=memory", ":memory:", "file:x.db")
	}
	for _, name := range names {
		w.write("dir "+name+"/keep", "")
		w.must("add", name, "docs.jsonl", "--wordnet", "wn")
		w.must("reindex", name)
		packed := "dir " + name + "/" + name
		w.must("pack", name, packed)
		w.must("check", packed)
		if w.tidy(name); w.read(name) == "" || w.read(packed) == "" {
			t.Errorf("%s is empty", name)
		}
	}
}

// The names of our lock and draft are not those that a user's own file may have.
func TestNeighboursSurvive(t *testing.T) {
	w := newWorkshop(t)
	w.write("docs.jsonl", madeUpRecords(1, 3, 0))
	w.write("x.db-new", "mine")
	w.write("x.db-lock", "mine")
	w.must("add", "x.db", "docs.jsonl", "--wordnet", "wn")
	w.same("neighbours", w.read("x.db-new")+w.read("x.db-lock"), "minemine")
}
