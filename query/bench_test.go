package query_test

import (
	"os"
	"testing"

	"lexchain/query"
	"lexchain/store"
)

// BenchmarkSearch times calls on the open file that $LEXCHAIN_DB names, for
// profiling. cmd/lexbench compares with the peers.
func BenchmarkSearch(b *testing.B) {
	path := os.Getenv("LEXCHAIN_DB")
	if path == "" {
		b.Skip("set LEXCHAIN_DB to a database")
	}
	db, err := store.Open(b.Context(), path)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = db.Close() })
	queries := []string{"space shuttle launch", "engine oil", "public key", "doctor treatment pain", "season team"}
	for _, mode := range []query.Mode{query.Text, query.Hybrid} {
		b.Run(string(mode), func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if _, err := query.Search(b.Context(), db, queries[i%len(queries)], query.Options{Mode: mode}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
