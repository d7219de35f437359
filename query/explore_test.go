package query_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lexchain/ingest"
	"lexchain/ingest/sample"
	"lexchain/query"
	"lexchain/semantic"
	"lexchain/store"
)

// An explorer checks the views of a file against plain SQL on the same file.
type explorer struct {
	*testing.T
	db *store.DB
}

func (e explorer) check(err error) {
	e.Helper()
	if err != nil {
		e.Fatal(err)
	}
}

func (e explorer) add(docs ...store.Document) {
	e.Helper()
	e.check(ingest.AddDocuments(e.Context(), e.db, "extra", slices.Values(docs)))
}

// agree compares got with the rows of a statement, both as fmt prints them.
func (e explorer) agree(what, got, statement string) {
	e.Helper()
	result, err := query.SQL(e.Context(), e.db, statement, query.SQLOptions{})
	e.check(err)
	if want := fmt.Sprint(result.Rows); got != want {
		e.Errorf("%s: got %s, SQL has %s", what, got, want)
	}
}

func kindsSQL(columns, name string) string {
	return `SELECT ` + columns + ` FROM synsets a JOIN hypernym_closure h ON h.ancestor_id = a.id
		JOIN words w ON w.bsid = h.synset_id JOIN documents d ON d.id = w.doc_id WHERE a.name = '` + name + `'`
}

func TestExploring(t *testing.T) {
	for name, settings := range map[string]semantic.Settings{"default": {}, "paper": semantic.Paper()} {
		t.Run(name, func(t *testing.T) {
			db, err := store.Create(t.Context(), filepath.Join(t.TempDir(), "sample.db"), settings)
			if err != nil {
				t.Fatal(err)
			}
			e := explorer{t, db}
			defer func() { e.check(db.Close()) }()
			e.check(ingest.AddDocuments(t.Context(), db, sample.Source, sample.Documents()))
			e.add(store.Document{Key: "empty", Title: "A bank"},
				store.Document{Key: "odd", Text: "🐕 Café naïve — the bank’s\r\ninterest\nrate. 東京 has Banks."})
			e.pages()
			e.words()
			e.senses()
			e.tree()
			e.estimates()
			e.refusals()
		})
	}
}

// pages checks that pages of any length make up the text and its nouns.
func (e explorer) pages() {
	for _, key := range []string{"money/mortgage", "odd", "empty"} {
		for _, length := range []int{3, 37, -1} {
			text, nouns := "", [][]string{}
			for start := 1; start != 0; {
				v, err := query.View(e.Context(), e.db, key, query.ViewOptions{Start: start, Length: length})
				e.check(err)
				for _, n := range v.Nouns {
					if form := string([]rune(v.Text)[n.Start-v.Start:][:n.Length]); form != n.Form || v.Senses[n.Sense].Name != n.Sense {
						e.Errorf("%s: %+v is at %q", key, n, form)
					}
					nouns = append(nouns, []string{fmt.Sprint(n.Position), n.Lemma, n.Sense})
				}
				text, start = text+v.Text, v.Next
			}
			e.agree("text", "[["+text+"]]", `SELECT text FROM documents WHERE key = '`+key+`'`)
			e.agree("nouns", fmt.Sprint(nouns), `SELECT position, lemma, s.name FROM words JOIN synsets s ON s.id = bsid
				JOIN documents d ON d.id = doc_id WHERE key = '`+key+`' ORDER BY 1`)
		}
	}
	v, err := query.View(e.Context(), e.db, "pets/beagle", query.ViewOptions{})
	e.check(err)
	if len(v.Chains) == 0 || len(v.Summary) != 3 {
		e.Fatalf("pets/beagle has %d chains and %d sentences", len(v.Chains), len(v.Summary))
	}
	for i, c := range v.Chains {
		members, spread := slices.DeleteFunc(slices.Clone(v.Nouns), func(n query.Noun) bool { return n.Chain != i+1 }), 0
		for _, n := range c.Dispersion {
			spread += n
		}
		if len(members) != c.Size || spread != c.Size {
			e.Errorf("%s has size %d, %d nouns and %d in its dispersion", c.Name, c.Size, len(members), spread)
		}
	}
	for _, s := range v.Summary {
		e.agree("sentence", "[["+s.Text+"]]", fmt.Sprintf(`SELECT substr(text, %d, %d) FROM documents WHERE key = 'pets/beagle'`, s.Start, s.Length))
	}
}

func (e explorer) concord(word string, o query.ConcordanceOptions) query.Concordance {
	e.Helper()
	c, err := query.Concord(e.Context(), e.db, word, o)
	e.check(err)
	return c
}

// words checks a word's counts, and that pages of lines make up the whole.
func (e explorer) words() {
	for _, word := range []string{"bank", "the", "interest rate", "walk", "car.n.01", "naive"} {
		all := e.concord(word, query.ConcordanceOptions{Limit: -1})
		var lines []query.ConcordanceLine
		for len(lines) < all.Uses {
			page := e.concord(word, query.ConcordanceOptions{Limit: 7, Offset: len(lines)})
			if page.Uses != all.Uses || page.Documents != all.Documents || len(page.Lines) == 0 {
				e.Fatalf("%s: a page counts %d in %d, and the whole %d in %d", word, page.Uses, page.Documents, all.Uses, all.Documents)
			}
			lines = append(lines, page.Lines...)
		}
		if len(lines) == 0 || !slices.Equal(lines, all.Lines) {
			e.Errorf("%s: the pages have %d lines, which are not the %d of the whole", word, len(lines), len(all.Lines))
		}
	}
	var counts [][]string
	for _, s := range e.concord("Banks", query.ConcordanceOptions{}).Senses {
		counts = append(counts, []string{s.Name, fmt.Sprint(s.Uses), fmt.Sprint(s.Documents)})
	}
	e.agree("senses of bank", fmt.Sprint(counts), `SELECT s.name, count(*), count(DISTINCT doc_id) FROM words
		JOIN synsets s ON s.id = bsid WHERE lower(form) IN ('bank', 'banks') GROUP BY s.id ORDER BY 2 DESC, s.id`)

	odd := e.concord("interest rates", query.ConcordanceOptions{Where: "key = 'odd'", Width: 12})
	if l := odd.Lines; len(l) != 1 || l[0].Left+"|"+l[0].Word+"|"+l[0].Right != "the bank’s |interest rate|. 東京 has" || l[0].Start != 28 {
		e.Errorf("in odd text: %+v", l)
	}
	if none := e.concord("bank", query.ConcordanceOptions{Where: "0"}); none.Uses != 0 {
		e.Errorf("a condition that nothing meets leaves %d uses", none.Uses)
	}
}

func (e explorer) senses() {
	for _, name := range []string{"vehicle.n.01", "entity.n.01", "tuba.n.01"} {
		c := e.concord(name, query.ConcordanceOptions{Kinds: true, Senses: 2, Where: "label <> 'rivers'"})
		uses := c.MoreUses
		for _, s := range c.Senses {
			uses += s.Uses
		}
		e.agree(name, fmt.Sprint([][]int{{c.Uses, uses, c.Documents, len(c.Senses) + c.MoreSenses}}),
			kindsSQL("count(*), count(*), count(DISTINCT doc_id), count(DISTINCT bsid)", c.Synset.Name)+" AND label <> 'rivers'")
	}
	senses, err := query.Dictionary{DB: e.db}.Senses(e.Context(), "rivers")
	e.check(err)
	e.agree("river", fmt.Sprint([][]int{{senses[0].Mentions, senses[0].Documents}}),
		kindsSQL("count(*), count(DISTINCT doc_id)", "river.n.01")+" AND distance = 0")
}

// tree checks every count of some nodes, before and after the file changes.
func (e explorer) tree() {
	tree := query.NewConceptTree(e.db)
	agree := func(c query.Concept) {
		e.agree(c.Name, fmt.Sprint([][]int{{c.Documents, c.Mentions, c.Direct}}),
			kindsSQL("count(DISTINCT doc_id), count(*), count(*) FILTER (WHERE distance = 0)", c.Name))
	}
	for round := range 2 {
		for _, name := range []string{"", "dog.n.01"} {
			node, err := tree.Node(e.Context(), name)
			e.check(err)
			if len(node.Path) != node.Depth || len(node.Children) == 0 {
				e.Errorf("%s has a path of %d and %d children", node.Name, len(node.Path), len(node.Children))
			}
			for _, c := range slices.Concat(node.Path[max(node.Depth-2, 0):], node.Children, []query.Concept{node.Concept}) {
				agree(c)
			}
			e.agree("top", fmt.Sprintf("[[%s %d]]", node.Top[0].Key, node.Top[0].Mentions),
				kindsSQL("key, count(*)", node.Name)+" GROUP BY d.id ORDER BY 2 DESC, d.id LIMIT 1")
		}
		e.add(store.Document{Key: fmt.Sprint("dogs", round), Text: strings.Repeat("The poodle bit a dalmatian. ", 10)})
	}
	main, err := query.MainConcepts(e.Context(), e.db, 5)
	if e.check(err); len(main) != 5 {
		e.Errorf("%d main concepts, want 5", len(main))
	}
	for _, c := range main {
		if agree(c); c.IC != nil && *c.IC < 5 {
			e.Errorf("%s is too general for a main concept", c.Name)
		}
	}
}

// estimates checks that counts which would take much reading are near, and say so.
func (e explorer) estimates() {
	text := "Zorbs zorbing zorb. " + strings.Repeat("- ", 200_000)
	for i := range 5 {
		e.add(store.Document{Key: fmt.Sprint("long", i), Text: text})
	}
	for limit, estimated := range map[int]bool{1: true, -1: false} {
		if c := e.concord("zorb", query.ConcordanceOptions{Limit: limit}); c.Estimated != estimated || c.Uses != 10 || c.Documents != 5 {
			e.Errorf("with limit %d: %d uses in %d documents, estimated %v", limit, c.Uses, c.Documents, c.Estimated)
		}
	}

	var many []store.Document // a third have a synonym too
	for i := range 1100 {
		many = append(many, store.Document{Key: fmt.Sprint("short", i), Text: []string{"a sofa", "two sofas", "a sofa and a couch"}[i%3]})
	}
	e.add(many...)
	for _, limit := range []int{1, -1} {
		c := e.concord("sofa", query.ConcordanceOptions{Limit: limit, Where: "key LIKE 'short%'"})
		if c.Uses != 1100 || len(c.Senses) != 1 || c.Senses[0].Uses != 1100 || c.Lines[0].Sense != "sofa.n.01" {
			e.Errorf("with limit %d: %d uses, senses %+v", limit, c.Uses, c.Senses)
		}
	}
}

func (e explorer) refusals() {
	for word, want := range map[string]error{"dog.n.99": query.ErrNoSynset, "run.v.01": query.ErrOptions, " ?": query.ErrOptions} {
		if _, err := query.Concord(e.Context(), e.db, word, query.ConcordanceOptions{}); !errors.Is(err, want) {
			e.Errorf("%q: got %v, want %v", word, err, want)
		}
	}
	if _, err := query.View(e.Context(), e.db, "absent", query.ViewOptions{}); !errors.Is(err, store.ErrNoDocument) {
		e.Errorf("an absent key: got %v", err)
	}
}
