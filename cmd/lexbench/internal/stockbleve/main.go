// Stockbleve is Bleve as its README would have one use it: the peer that
// lexbench times. It imports only Bleve and the standard library, so that it
// does not pay for lexchain's start-up.
//
//	stockbleve index FOLDER < corpus.jsonl
//	stockbleve search FOLDER QUERY
//	stockbleve calls FOLDER < queries
//
// calls takes a query a line, and prints the nanoseconds and hits of each.
package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
)

const batchSize = 1000

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "stockbleve:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	switch {
	case len(args) == 2 && args[0] == "index":
		mapping := bleve.NewIndexMapping()
		mapping.DefaultAnalyzer = en.AnalyzerName
		index, err := bleve.New(args[1], mapping)
		if err != nil {
			return err
		}
		return errors.Join(fill(index), index.Close())
	case len(args) == 2 && args[0] == "calls":
		return withIndex(args[1], timeCalls)
	case len(args) == 3 && args[0] == "search":
		return withIndex(args[1], func(index bleve.Index) error { return printHits(index, args[2]) })
	}
	return errors.New("usage: stockbleve index FOLDER | search FOLDER QUERY | calls FOLDER")
}

func fill(index bleve.Index) error {
	records := json.NewDecoder(os.Stdin)
	batch := index.NewBatch()
	for {
		var record struct{ ID, Title, Text string }
		if err := records.Decode(&record); errors.Is(err, io.EOF) {
			return index.Batch(batch)
		} else if err != nil {
			return err
		}
		if err := batch.Index(record.ID, map[string]string{"text": record.Title + "\n" + record.Text}); err != nil {
			return err
		}
		if batch.Size() == batchSize {
			if err := index.Batch(batch); err != nil {
				return err
			}
			batch = index.NewBatch()
		}
	}
}

func withIndex(folder string, use func(bleve.Index) error) error {
	index, err := bleve.OpenUsing(folder, map[string]any{"read_only": true})
	if err != nil {
		return err
	}
	return errors.Join(use(index), index.Close())
}

// search returns the top 10, highlighted.
func search(index bleve.Index, text string) (*bleve.SearchResult, error) {
	request := bleve.NewSearchRequest(bleve.NewMatchQuery(text))
	request.Highlight = bleve.NewHighlight()
	return index.Search(request)
}

func printHits(index bleve.Index, text string) error {
	result, err := search(index, text)
	if err != nil || len(result.Hits) == 0 {
		return err
	}
	_, err = fmt.Print(result)
	return err
}

func timeCalls(index bleve.Index) error {
	out := bufio.NewWriter(os.Stdout)
	queries := bufio.NewScanner(os.Stdin)
	for queries.Scan() {
		start := time.Now()
		result, err := search(index, queries.Text())
		if err != nil {
			return err
		}
		_, _ = fmt.Fprintln(out, time.Since(start).Nanoseconds(), len(result.Hits)) // Flush reports the error
	}
	return errors.Join(queries.Err(), out.Flush())
}
