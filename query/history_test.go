package query_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lexchain/ingest"
	"lexchain/query"
	"lexchain/semantic"
	"lexchain/store"
)

// TestTextSearchForgetsHistory adds, changes and removes documents in any order,
// and compares the results with those of a fresh build and of BM25 worked by hand.
func TestTextSearchForgetsHistory(t *testing.T) {
	var files [2]*store.DB
	for i := range files {
		db, err := store.Create(t.Context(), filepath.Join(t.TempDir(), "history.db"), semantic.Settings{})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = db.Close() })
		files[i] = db
	}
	aged, fresh := files[0], files[1]
	random, words := rand.New(rand.NewPCG(1, 2)), strings.Fields("dog cat river bank loan star moon the")
	text := func(most int) string {
		text := make([]string, 1+random.IntN(most))
		for i := range text {
			text[i] = words[random.IntN(len(words))]
		}
		return strings.Join(text, " ")
	}
	put := func(db *store.DB, docs ...store.Document) {
		if err := ingest.AddDocuments(t.Context(), db, "test", slices.Values(docs)); err != nil {
			t.Fatal(err)
		}
	}
	remove := func(db *store.DB, keys ...string) {
		if _, err := ingest.Remove(t.Context(), db, keys...); err != nil {
			t.Fatal(err)
		}
	}

	// Each round goes on from the last, so the aged file has a long history.
	live := map[string]store.Document{}
	for range 25 {
		for range 3 {
			key := string('a' + random.Int32N(16))
			if _, ok := live[key]; ok && random.IntN(2) == 0 {
				remove(aged, key)
				delete(live, key)
			} else {
				live[key] = store.Document{Key: key, Text: text(9)}
				put(aged, live[key])
			}
		}
		keys := slices.Sorted(maps.Keys(live))
		var docs []store.Document
		for _, key := range slices.Backward(keys) {
			docs = append(docs, live[key])
		}
		put(fresh, docs...)

		plain := text(3)
		for _, q := range []string{plain, `"` + text(2) + `"`} {
			got := searcher{aged}.hits(t, q, query.Options{Mode: query.Text, Limit: 5})
			want := searcher{fresh}.hits(t, q, query.Options{Mode: query.Text, Limit: 5})
			if !slices.EqualFunc(got, want, func(a, b query.Hit) bool { return a.Key == b.Key && a.Score == b.Score && a.Snippet == b.Snippet }) {
				t.Fatalf("%s: %+v, but a fresh build gives %+v", q, got, want)
			}
			for _, h := range got {
				if q == plain && !strings.Contains(q, "the") && math.Abs(h.Score-bm25ByHand(docs, live[h.Key], q)) > 1e-9 {
					t.Fatalf("%s: %s scores %v, not %v", q, h.Key, h.Score, bm25ByHand(docs, live[h.Key], q))
				}
			}
		}
		remove(fresh, keys...)
	}
	if findings, err := aged.Check(t.Context()); err != nil || len(findings) > 0 {
		t.Errorf("check: %v, %v", findings, err)
	}
}

func bm25ByHand(docs []store.Document, d store.Document, q string) (score float64) {
	length := func(d store.Document) float64 {
		return float64(len(strings.Fields(d.Text)) - strings.Count(d.Text, "the"))
	}
	for _, word := range strings.Fields(q) {
		var n, having, total float64
		for _, other := range docs {
			n, total = n+1, total+length(other)
			having += min(1, float64(strings.Count(other.Text, word)))
		}
		f := float64(strings.Count(d.Text, word))
		score += math.Log(1+(n-having+0.5)/(having+0.5)) * f * 2.2 / (f + 1.2*(0.25+0.75*length(d)/(total/n)))
	}
	return score
}
