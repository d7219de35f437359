package query_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"lexchain/ingest"
	"lexchain/query"
	"lexchain/semantic"
	"lexchain/store"
)

// mixedDocuments returns documents whose three vocabularies overlap, so that
// their clusters hang on small differences.
func mixedDocuments(n int) (docs []store.Document) {
	nouns := strings.Fields(`dog cat horse sheep goat barn farmer meadow tractor truck car engine wheel road
		bridge river boat harbour sailor fish net storm cloud rain`)
	random := rand.New(rand.NewPCG(5, 6))
	for i := range n {
		var text strings.Builder
		for range 9 {
			text.WriteString("The " + nouns[i%3*6+random.IntN(12)] + ". ")
		}
		docs = append(docs, store.Document{Key: fmt.Sprintf("d%03d", i), Text: text.String()})
	}
	return docs
}

// addedInTurn returns a new database to which each list has been added separately.
func addedInTurn(t *testing.T, lists ...[]store.Document) *store.DB {
	t.Helper()
	db, err := store.Create(t.Context(), filepath.Join(t.TempDir(), "test.db"), semantic.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := db.Close(); err != nil {
			t.Error(err)
		}
	})
	for _, docs := range lists {
		if err := ingest.AddDocuments(t.Context(), db, "test", slices.Values(docs)); err != nil {
			t.Fatal(err)
		}
	}
	return db
}

// clusterKeys returns the label and the sorted keys of each cluster of a new run.
func clusterKeys(t *testing.T, db *store.DB, options query.ClusterOptions) (clusters [][]string) {
	t.Helper()
	run, err := query.Cluster(t.Context(), db, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range run.Clusters {
		members, err := query.Members(t.Context(), db, run.ID, c.Number, -1)
		if err != nil || len(members) != c.Size {
			t.Fatalf("cluster %d of size %d has %d members: %v", c.Number, c.Size, len(members), err)
		}
		keys := []string{c.Label}
		for _, m := range members {
			keys = append(keys, m.Key)
		}
		slices.Sort(keys[1:])
		clusters = append(clusters, keys)
	}
	if _, err := query.Members(t.Context(), db, run.ID, 1000, -1); !errors.Is(err, store.ErrNoCluster) {
		t.Errorf("a cluster that is not there: %v", err)
	}
	return clusters
}

func TestPaperClustersDoNotDependOnTheOrderOfAdds(t *testing.T) {
	docs := mixedDocuments(60)
	atOnce, piecemeal := addedInTurn(t, docs), addedInTurn(t, docs[40:], docs[:15], docs[15:40])
	for _, options := range []query.ClusterOptions{
		{K: 7, Vectors: "flex-3@8"}, {Vectors: "bow-raw"}, {Method: query.Chains}, {Method: query.Chains, Exact: true},
	} {
		if a, b := clusterKeys(t, atOnce, options), clusterKeys(t, piecemeal, options); !reflect.DeepEqual(a, b) {
			t.Errorf("%+v:\n%v\n%v", options, a, b)
		}
	}
}

func TestLabelsDoNotInfluenceClusters(t *testing.T) {
	docs := mixedDocuments(60)
	plain := clusterKeys(t, addedInTurn(t, docs), query.ClusterOptions{})
	for i := range docs {
		docs[i].Label = fmt.Sprint("dog", i%4)
	}
	if labelled := clusterKeys(t, addedInTurn(t, docs), query.ClusterOptions{}); !reflect.DeepEqual(plain, labelled) {
		t.Errorf("\n%v\n%v", plain, labelled)
	}
}
