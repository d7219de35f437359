package store_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/mapping"
	"github.com/blevesearch/bleve/v2/search"
	"github.com/blevesearch/bleve/v2/search/collector"

	"lexchain/semantic"
	"lexchain/store"
)

// TestBleveSearchersAgreeWithScorch runs Bleve's searchers over our postings and
// over Bleve's own index of the same documents, and compares every score.
func TestBleveSearchersAgreeWithScorch(t *testing.T) {
	// Each word is its own stem and no stop word, so both sides see the same terms.
	words := strings.Fields("cat cart carton car dog dig fog bird bard river rain train grain zebra")
	random := rand.New(rand.NewPCG(7, 7))
	docs := make([]store.Document, 200)
	for i := range docs {
		text := make([]string, 1+random.IntN(25))
		for j := range text {
			text[j] = words[random.IntN(1+random.IntN(len(words)))]
		}
		docs[i] = store.Document{Key: strconv.Itoa(i + 1), Source: "test", Text: strings.Join(text, " ")}
	}
	db := fileInBatches(t, docs, 17) // enough batches for a merge

	analysis := bleve.NewIndexMapping()
	analysis.DefaultField = "text"
	scorch, err := bleve.New(filepath.Join(t.TempDir(), "scorch"), analysis)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = scorch.Close() })
	batch := scorch.NewBatch()
	for _, d := range docs {
		if err := batch.Index(d.Key, map[string]string{"text": d.Text}); err != nil {
			t.Fatal(err)
		}
	}
	if err := scorch.Batch(batch); err != nil {
		t.Fatal(err)
	}

	for _, text := range []string{
		"zebra", "cat river train", `"cart cat"`, `"cat cat cart"`, "+dog -cat bird^3", "-cat", "car*", "/[bf].*[dg]/", "?rain", "dog~1",
	} {
		result, err := scorch.Search(bleve.NewSearchRequestOptions(bleve.NewQueryStringQuery(text), len(docs), 0, false))
		if err != nil {
			t.Fatal(err)
		}
		want, got := scoresOf(result.Hits), throughOurReader(t, db, analysis, text, len(docs))
		if len(want) == 0 || !maps.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }) {
			t.Errorf("%s:\n ours   %v\n scorch %v", text, got, want)
		}
	}
}

// fileInBatches returns a new file of docs, with a segment for every size of them.
func fileInBatches(t *testing.T, docs []store.Document, size int) *store.DB {
	t.Helper()
	db, err := store.Create(t.Context(), filepath.Join(t.TempDir(), "test.db"), semantic.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	err = db.Write(t.Context(), "test", func(tx *store.Tx) error {
		model, err := tx.Model()
		if err != nil {
			return err
		}
		indexer := store.NewIndexer(model, nil)
		err = tx.PutSource(store.Source{Name: "test"})
		for ; len(docs) > 0 && err == nil; docs = docs[min(size, len(docs)):] {
			err = tx.Put(indexer.Index(docs[:min(size, len(docs))], nil)())
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return db
}

func throughOurReader(t *testing.T, db *store.DB, analysis mapping.IndexMapping, text string, n int) (scores map[string]float64) {
	t.Helper()
	err := db.Read(t.Context(), func(s *store.Snapshot) error {
		index, err := s.Index()
		if err != nil {
			return err
		}
		searcher, err := bleve.NewQueryStringQuery(text).Searcher(t.Context(), index.Bleve(), analysis, search.SearcherOptions{})
		if err != nil {
			return fmt.Errorf("%s: %w", text, err)
		}
		top := collector.NewTopNCollector(n, 0, search.SortOrder{&search.SortScore{Desc: true}})
		err = top.Collect(t.Context(), searcher, index.Bleve())
		scores = scoresOf(top.Results())
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return scores
}

func scoresOf(hits search.DocumentMatchCollection) map[string]float64 {
	scores := map[string]float64{}
	for _, hit := range hits {
		scores[hit.ID] = hit.Score
	}
	return scores
}
