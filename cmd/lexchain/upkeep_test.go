package main

import (
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"lexchain/query"
)

func (w *workshop) lacks(db string, traces ...string) {
	w.Helper()
	data := strings.ToLower(w.read(db))
	for _, trace := range traces {
		if strings.Contains(data, strings.ToLower(trace)) {
			w.Errorf("%s still has %q", db, trace)
		}
	}
}

func TestRemoveAllOrNone(t *testing.T) {
	w := newStockedWorkshop(t)
	w.fails(1, `"nope" and 1 more, so nothing was removed`, "remove", "x.db", "d1", "nope", "D2")
	w.same("count", w.rows("x.db", "SELECT count(*) FROM documents"), "60")
	w.same("output", w.must("remove", "x.db", "d59", "d1", "d1", "--format", "jsonl"), `{"removed":2}`+"\n")
	w.same("members", w.rows("x.db", "SELECT sum(size) FROM clusters WHERE cluster <= 3"), "58")
	w.must("check", "x.db")
	w.must("add", "x.db")
	w.same("ids are not reused", w.rows("x.db", "SELECT id FROM documents WHERE key IN ('d1', 'd59') ORDER BY 1"), "61\n62")

	w.must(append([]string{"remove", "x.db"}, strings.Fields(w.rows("x.db", "SELECT key FROM documents"))...)...)
	w.lacks("x.db", "café")
	for _, command := range [][]string{{"check"}, {"info"}, {"pack", "out.db"}, {"reindex"}, {"vectors", "latent", "--export"}} {
		w.must(onDatabase("x.db", command)...)
	}
}

// SQLite moves rows between pages as they fill and empty, which can leave copies.
func TestRemoveLeavesNoTrace(t *testing.T) {
	w := newWorkshop(t)
	const n = 900
	secret := func(i int) string { return fmt.Sprintf("zq%03dqz", i) }
	random := rand.New(rand.NewPCG(1, 1))
	for part := range 3 {
		var lines strings.Builder
		for i := part; i < n; i += 3 {
			fmt.Fprintf(&lines, `{"id": "k%[1]s", "title": "t%[1]s", "note": "m%[1]s", "text": "%[2]s"}`+"\n",
				secret(i), strings.Repeat("The dog saw "+secret(i)+". ", 1+random.IntN(30)))
		}
		w.write(fmt.Sprint(part, ".jsonl"), lines.String())
		w.must("add", "x.db", fmt.Sprint(part, ".jsonl"), "--wordnet", "wn")
		w.must("vectors", "x.db", "bow-raw")
	}
	w.ok(w.edit("x.db", "PRAGMA secure_delete = 0; UPDATE documents SET label = 'moved' WHERE id % 3 = 0;"+
		"CREATE TABLE copy AS SELECT text FROM documents; DROP TABLE copy"))
	for order := random.Perm(n); len(order) > 0; order = order[n/6:] {
		command, secrets := []string{"remove", "x.db"}, []string{}
		for _, i := range order[:n/6] {
			command, secrets = append(command, "k"+secret(i)), append(secrets, secret(i))
		}
		w.must(command...)
		w.lacks("x.db", secrets...)
		w.must("check", "x.db")
	}
}

func TestPruneLeavesNoTrace(t *testing.T) {
	w := newWorkshop(t)
	kept := madeUpRecords(1, 200, 0)
	w.write("docs.jsonl", strings.NewReplacer(`"id":"d`, `"id":"secret`, "café", "secret").Replace(kept)+kept)
	w.must("add", "x.db", "docs.jsonl", "--wordnet", "wn")
	w.ok(w.edit("x.db", "PRAGMA secure_delete = 0; UPDATE documents SET label = printf('%300s', 'longer')"))
	w.write("docs.jsonl", kept)
	w.must("add", "x.db", "docs.jsonl", "--prune")
	w.lacks("x.db", "secret")
	w.must("check", "x.db")
}

func TestClustersForgetRemovedWords(t *testing.T) {
	w := newWorkshop(t)
	docs := madeUpRecords(1, 30, 0)
	remove := []string{"remove", "x.db"}
	for i := range 8 {
		docs += fmt.Sprintf(`{"id": "s%d", "text": "The quokka of Zanzibarro met a dog, a cat and a beagle. The quokka left Zanzibarro."}`+"\n", i)
		remove = append(remove, fmt.Sprint("s", i))
	}
	w.write("docs.jsonl", docs)
	w.must("add", "x.db", "docs.jsonl", "--wordnet", "wn")
	w.must("cluster", "x.db", "-k", "2")
	w.ok(w.edit("x.db", `UPDATE clusters SET label = 'Zanzibarro, my own, quokka', words = '["Zanzibarro","dog"]',
		concepts = '["quokka.n.01","dog.n.01"]'`))
	w.must(remove...)
	w.lacks("x.db", "Zanzibarro")
	w.same("clusters", w.rows("x.db", "SELECT DISTINCT label, words ->> 0, concepts ->> 0 FROM clusters"), "my own,dog,dog.n.01")
}

func TestPack(t *testing.T) {
	w := newStockedWorkshop(t)
	w.ok(w.edit("x.db", "CREATE TABLE mine AS SELECT 7 AS n"))
	w.write("one.jsonl", `{"id": "one", "text": "A dog and an oak."}`)
	w.must("add", "x.db", "one.jsonl")
	w.must("pack", "x.db", "same.db")
	w.same("ranking", w.must("similar", "same.db", "d1", "--format", "trec"), w.must("similar", "x.db", "d1", "--format", "trec"))

	w.write("home/hiddenuser/letters/a.md", "---\nphone: privatenumber\n---\nA cat.")
	w.write("home/hiddenuser/letters/unreadablename.txt", "caf\xe9 au lait")
	w.write("secretfile.jsonl", `{"id": "s1", "text": "The xylophonix dog."}`+"\n"+`{"id": "s2", "text": "A xylophonix."}`)
	w.fails(3, "unreadablename", "add", "x.db", w.path("home/hiddenuser/letters"), "secretfile.jsonl")
	w.fails(3, "unreadablename", "add", "x.db", w.path("home/hiddenuser/letters"), "--exclude", "excludedname.md")
	w.must("reindex", "x.db") // the weights now know the word
	w.must("remove", "x.db", "s1", "s2")
	w.ok(w.edit("x.db", "UPDATE documents SET meta = json_remove(meta, '$.phone')"))
	before := w.read("x.db")
	w.must("pack", "x.db", "out.db")
	w.same("the original", w.read("x.db"), before)
	w.lacks("out.db", "xylophonix", "secretfile", "hiddenuser", "privatenumber", "unreadablename", "excludedname", filepath.Base(filepath.Dir(w.dir)))
	w.must("check", "out.db")
	w.same("contents", w.contents("out.db"), w.contents("x.db"))
	w.same("the rest", w.rows("out.db", "SELECT n, (SELECT count(*) FROM cluster_members), freelist_count FROM mine, pragma_freelist_count"), "7,60,0")

	const weights = "SELECT hex(weights) FROM _features ORDER BY bucket"
	stale := w.rows("x.db", weights)
	w.must("reindex", "x.db")
	if fresh := w.rows("x.db", weights); stale == fresh || w.rows("out.db", weights) != fresh {
		t.Error("the copy's weights are not those of its documents alone")
	}

	packed := w.read("out.db")
	w.fails(1, "already exists", "pack", "x.db", "out.db")
	w.fails(1, "already exists", "pack", "x.db", "x.db")
	w.fails(1, "already exists", "pack", "x.db", "wn")
	w.fails(1, "folder does not exist", "pack", "x.db", "no/out.db")
	w.same("the copy", w.read("out.db"), packed)
	w.tidy("out.db")
	w.same("adding to the copy", w.must("add", "out.db", "docs.jsonl", "--source", "docs.jsonl"), "0 added, 0 updated, 60 unchanged, 0 missing.\n")
}

func TestReindexKeeps(t *testing.T) {
	w := newStockedWorkshop(t)
	w.must("remove", "x.db", "d0")
	w.ok(w.edit("x.db", `
		UPDATE synsets SET gloss = 'barks' WHERE name = 'dog.n.01';
		UPDATE documents SET label = 'mine' WHERE key = 'd5';
		UPDATE clusters SET label = 'mine' WHERE cluster = 1;
		CREATE TABLE notes (doc_id REFERENCES documents, synset_id REFERENCES synsets ON DELETE CASCADE);
		INSERT INTO notes SELECT 2, id FROM synsets;
		CREATE INDEX notes_by_doc ON notes (doc_id);
		CREATE INDEX my_index ON synsets (lexname);
		CREATE VIEW my_view AS SELECT count(*) FROM words JOIN notes USING (doc_id);
		CREATE TRIGGER my_trigger AFTER UPDATE ON synsets BEGIN DELETE FROM notes; END;
		ALTER TABLE documents ADD COLUMN stars DEFAULT 3;`))
	state := func() string {
		return w.rows("x.db", `SELECT json_array(name, gloss) FROM synsets UNION ALL SELECT * FROM my_view
			UNION ALL SELECT json_array(id, key, label, stars, updated_at) FROM documents
			UNION ALL SELECT * FROM (SELECT name FROM sqlite_schema ORDER BY 1)
			UNION ALL SELECT DISTINCT recipe FROM histograms`) + w.must("runs", "x.db") + w.rows("x.db", "SELECT * FROM clusters")
	}
	want, contents := state(), w.contents("x.db")
	w.same("output", w.must("reindex", "x.db"), "Reindexed 59 documents.\n")
	w.same("contents", w.contents("x.db"), contents)
	w.must("reindex", "x.db", "--chunk", "2")
	w.same("what is kept", state(), want)
	w.must("check", "x.db")
}

// Reindexing under other settings gives what a new file would have under them.
func TestReindexSettings(t *testing.T) {
	w := newWorkshop(t)
	w.write("docs.jsonl", madeUpRecords(1, 30, 0))
	w.write("stop.txt", "# mine\nthe, a\nBeagle\n")
	w.write("ic.dat", "wnver::test\n1n 100 ROOT\n8n 10\n")
	var packed strings.Builder
	packer := gzip.NewWriter(&packed)
	_, err := packer.Write([]byte("wnver::test\r\n1n 100 ROOT\r\n8n 1\r\n"))
	w.ok(errors.Join(err, packer.Close()))
	w.write("ic.dat.gz", packed.String())
	w.must("add", "x.db", "docs.jsonl", "--wordnet", "wn")
	all := []string{"--wordnet", "wn"}
	for i, step := range []struct {
		flags       []string
		query, want string
	}{
		{[]string{"--chunk", "3"}, "SELECT max(size) FROM chains WHERE kind = 'fixed'", "3"},
		{[]string{"--paper"}, "SELECT value FROM settings WHERE name = 'senses'", "bsd"},
		{[]string{"--stopwords", "stop.txt"}, "SELECT count(*) FROM words WHERE lemma = 'beagle'", "0"},
		{[]string{"--ic", "ic.dat"}, "SELECT round(ic, 3) FROM synsets WHERE name = 'dog.n.01'", "2.303"},
		{[]string{"--ic", "ic.dat.gz"}, "SELECT round(ic, 3) FROM synsets WHERE name = 'dog.n.01'", "4.605"},
	} {
		all = append(all, step.flags...)
		w.fails(1, "lexchain reindex", append([]string{"add", "x.db", "docs.jsonl"}, step.flags...)...)
		w.must(append([]string{"reindex", "x.db"}, step.flags...)...)
		w.same(step.query, w.rows("x.db", step.query), step.want)
		fresh := fmt.Sprint(i, ".db")
		w.must(append([]string{"add", fresh, "docs.jsonl"}, all...)...)
		w.same("contents", w.contents("x.db"), w.contents(fresh))
		w.same("ranking", w.must("similar", "x.db", "d1", "--format", "trec"), w.must("similar", fresh, "d1", "--format", "trec"))
	}
	before := w.read("x.db")
	w.fails(1, "--ic", "reindex", "x.db", "--ic", "nothing")
	w.fails(1, "not a WordNet dict", "reindex", "x.db", "--wordnet", ".")
	w.fails(2, "at least 1", "reindex", "x.db", "--chunk", "0")
	w.same("the file", w.read("x.db"), before)

	w.ok(w.edit("x.db", "UPDATE synsets SET gloss = 'of the small WordNet'"))
	w.must("reindex", "x.db", "--wordnet", "", "--ic", "semcor-add1")
	w.same("built-in WordNet", w.rows("x.db", "SELECT count(*), count(gloss) FROM synsets"), "117659,0")
}

func TestTriggers(t *testing.T) {
	w := newStockedWorkshop(t)
	for change, message := range map[string]string{
		"UPDATE documents SET text = 'x'":                      "only label and meta",
		"UPDATE documents SET title = NULL":                    "only label and meta",
		"UPDATE OR REPLACE documents SET key = 'd1'":           "only label and meta",
		"UPDATE documents SET id = id + 100":                   "only label and meta",
		"UPDATE documents SET rowid = rowid + 100":             "only label and meta",
		"DELETE FROM documents":                                "lexchain remove",
		"REPLACE INTO documents SELECT * FROM documents":       "lexchain add",
		"UPDATE settings SET value = 'bsd'":                    "lexchain reindex",
		"DELETE FROM sources":                                  "still has documents",
		"UPDATE sources SET name = 'x'":                        "cannot be edited",
		"DELETE FROM words":                                    "view",
		"UPDATE documents SET meta = '{not json' WHERE id = 1": "json_valid",
	} {
		if err := w.edit("x.db", change); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%s: got %v, want %q", change, err, message)
		}
	}
	w.ok(w.edit("x.db", `UPDATE documents SET label = 5, meta = json_set(meta, '$.seen', 1), text = text;
		UPDATE documents SET label = NULL, meta = NULL WHERE id = 1; UPDATE documents SET meta = '[1]' WHERE id = 2;
		UPDATE documents SET meta = 7, label = x'ff' WHERE id = 3; UPDATE clusters SET label = ''`))
	w.writeInputsOfEveryCommand()
	for _, command := range everyCommand {
		w.must(onDatabase("x.db", command)...)
	}
}

func TestVectors(t *testing.T) {
	w := newStockedWorkshop(t)
	w.fails(1, "lexchain vectors x.db fixed-2", "similar", "x.db", "d1", "--vectors", "fixed-2")
	w.fails(1, "not stored", "vectors", "x.db", "fixed-2", "--drop")
	w.fails(2, "cannot be dropped", "vectors", "x.db", "concepts", "--drop")
	w.fails(2, "no such recipe", "vectors", "x.db", "flex-9")
	w.fails(2, "no such recipe", "vectors", "x.db", "flex-9", "--export")
	w.same("again", w.must("vectors", "x.db", "flex-3"), "flex-3 is stored already.\n")

	// A stored recipe follows adds, changes and removals.
	recipes := []string{"flex-3", "flex-3@16", "bow-raw", "bow-bsid"}
	for _, name := range recipes {
		w.must("vectors", "x.db", name)
	}
	w.write("docs.jsonl", madeUpRecords(2, 70, 0))
	w.must("add", "x.db")
	w.must("remove", "x.db", "d3")
	for _, name := range recipes {
		_, exported, _ := strings.Cut(w.must("vectors", "x.db", name, "--export"), "\n")
		w.same(name, exported, w.rows("x.db", `SELECT key, coalesce(term, name) || iif(recipe LIKE 'bow%', '', ':' || bin), count
			FROM histograms JOIN documents d ON d.id = doc_id LEFT JOIN synsets s ON s.id = synset_id
			WHERE recipe = '`+name+`' ORDER BY doc_id, synset_id, term, bin`)+"\n")
	}
	w.must("vectors", "x.db", "bow-raw", "--drop")
	w.same("dropped", w.rows("x.db", "SELECT count(*) FROM histograms WHERE term NOT NULL"), "0")
	if list := w.must("vectors", "x.db", "--format", "csv"); !strings.Contains(list, "bow-raw,false") || !strings.Contains(list, "flex-3@16,true") {
		t.Errorf("the list is\n%s", list)
	}
	w.must("check", "x.db")

	for _, name := range []string{"concepts", "latent"} {
		rows, err := csv.NewReader(strings.NewReader(w.must("vectors", "x.db", name, "--export"))).ReadAll()
		w.ok(err)
		squares := map[string]float64{}
		for _, row := range rows[1:] {
			weight, err := strconv.ParseFloat(row[2], 64)
			w.ok(err)
			squares[row[0]] += weight * weight
		}
		for key, sum := range squares {
			if math.Abs(sum-1) > 0.02 || key == "d3" || len(squares) != 69 {
				t.Fatalf("%s: %s, of %d, has squared length %v", name, key, len(squares), sum)
			}
		}
	}
}

func TestInfo(t *testing.T) {
	w := newStockedWorkshop(t)
	var o query.Overview
	w.ok(json.Unmarshal([]byte(w.must("info", "x.db", "--format", "json")), &o))
	w.same("counts", fmt.Sprintf("%d,%d,%d", o.Documents, o.Words, o.Nouns),
		w.rows("x.db", "SELECT count(*), sum(word_count), (SELECT count(*) FROM words) FROM documents"))
	w.same("the rest", fmt.Sprint(o.Bytes, o.Labels, o.Sources, o.Recipes, len(o.Runs), o.Settings.Chunk),
		fmt.Sprint(len(w.read("x.db")), " 3 [{docs.jsonl docs.jsonl 60 0}] [concepts flex-3] 1 4"))
	if text := w.must("info", "x.db"); !strings.Contains(text, "has 3 clusters") || strings.Contains(text, "entity.n.01") {
		t.Errorf("info printed\n%s", text)
	}
}
