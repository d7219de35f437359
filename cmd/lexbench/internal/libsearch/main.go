// Libsearch times query.Search in text mode on an open file, as "stockbleve
// calls" does Bleve. It is a program of its own so that both sides start with
// an empty heap: lexbench holds the corpus, and so collects garbage less often.
//
//	libsearch DB < queries
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"lexchain/query"
	"lexchain/store"
)

func main() {
	if err := run(context.Background(), os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "libsearch:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) (err error) {
	if len(args) != 1 {
		return errors.New("usage: libsearch DB")
	}
	db, err := store.Open(ctx, args[0])
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()

	out := bufio.NewWriter(os.Stdout)
	queries := bufio.NewScanner(os.Stdin)
	for queries.Scan() {
		start := time.Now()
		results, err := query.Search(ctx, db, queries.Text(), query.Options{Mode: query.Text})
		if err != nil {
			return err
		}
		_, _ = fmt.Fprintln(out, time.Since(start).Nanoseconds(), len(results.Hits)) // Flush reports the error
	}
	return errors.Join(queries.Err(), out.Flush())
}
