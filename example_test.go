package lexchain_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"lexchain/ingest"
	"lexchain/ingest/sample"
	"lexchain/query"
	"lexchain/semantic"
	"lexchain/store"
)

// Open, add, search, cluster, close.
func Example() {
	folder, err := os.MkdirTemp("", "example")
	check(err)
	defer func() { check(os.RemoveAll(folder)) }()

	ctx := context.Background()
	db, _, err := store.OpenOrCreate(ctx, filepath.Join(folder, "corpus.db"), semantic.Settings{})
	check(err)
	defer func() { check(db.Close()) }()

	// ingest.Add takes the paths of folders and files instead.
	check(ingest.AddDocuments(ctx, db, "samples", sample.Documents()))

	results, err := query.Search(ctx, db, "dog", query.Options{Where: "key LIKE '%beagle'", Explain: true})
	check(err)
	for _, reason := range results.Hits[0].Explanation.Reasons {
		if reason.Word == "beagle" {
			fmt.Println(strings.Join(reason.Path, " → "))
		}
	}

	run, err := query.Cluster(ctx, db, query.ClusterOptions{})
	check(err)
	fmt.Println(len(run.Clusters), "clusters")

	banks, err := query.SQL(ctx, db, `SELECT DISTINCT s.name FROM words JOIN synsets s ON s.id = bsid
		WHERE lemma = 'bank' ORDER BY 1`, query.SQLOptions{})
	check(err)
	fmt.Println(banks.Rows)
	// Output:
	// beagle → hound → hunting dog → dog
	// 5 clusters
	// [[bank.n.01] [depository_financial_institution.n.01]]
}

// The analysis needs no file.
func Example_senses() {
	model, err := semantic.NewModel(semantic.Settings{})
	check(err)
	for _, word := range model.NewAnalyzer().Analyze("", "We fished from the bank of the river.").Words {
		fmt.Println(word.Form, model.Lexicon().Name(word.BSID))
	}
	// Output:
	// bank bank.n.01
	// river river.n.01
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
