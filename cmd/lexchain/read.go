package main

import (
	"errors"
	"fmt"
	"iter"
	"os"

	"github.com/spf13/cobra"

	"lexchain/ingest/format"
)

// readFile yields the documents in a file, or in stdin for -. fallback is the
// type of a file whose name gives none.
func readFile(cmd *cobra.Command, path, fallback string, o format.Options) iter.Seq2[format.Document, error] {
	return func(yield func(format.Document, error) bool) {
		in := cmd.InOrStdin()
		if path != "-" {
			file, err := os.Open(path)
			if err != nil {
				yield(format.Document{}, err)
				return
			}
			defer func() { _ = file.Close() }()
			in = file
		}
		if fileType, _ := format.TypeOf(path); fileType == "" {
			o.Type = fallback
		}
		for d, err := range format.Read(cmd.Context(), path, in, o) {
			if err != nil && !isRecordError(err) {
				err = fmt.Errorf("%s: %w", path, err)
			}
			if !yield(d, err) {
				return
			}
		}
	}
}

func readRecords(cmd *cobra.Command, path string) iter.Seq2[format.Document, error] {
	return readFile(cmd, path, "jsonl", format.Options{})
}

func isRecordError(err error) bool {
	_, ok := errors.AsType[*format.RecordError](err)
	return ok
}

// readDocument returns the one document of a file.
func readDocument(cmd *cobra.Command, path, encoding string) (format.Document, error) {
	var docs []format.Document
	for d, err := range readFile(cmd, path, "", format.Options{Encoding: encoding}) {
		if err != nil {
			return d, err
		}
		if docs = append(docs, d); len(docs) > 1 {
			return d, fmt.Errorf("%s holds several documents; give a file with one", path)
		}
	}
	if len(docs) == 0 {
		return format.Document{}, fmt.Errorf("%s holds no document", path)
	}
	return docs[0], nil
}
