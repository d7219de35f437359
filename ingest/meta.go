package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"lexchain/ingest/format"
	"lexchain/store"
)

// MetaOptions say how [MergeMeta] reads its table.
type MetaOptions struct {
	// Format.ID names the column of keys, and Format.Label, if set, one whose
	// cells become the documents' labels.
	Format format.Options
	// Prefix goes before each key.
	Prefix string
	// OnSkip, if set, is told of each row that could not be read, and of each
	// that matches no document, with [store.ErrNoDocument].
	OnSkip func(Skip)
}

// A MetaReport counts the rows of a table.
type MetaReport struct {
	Merged    int `json:"merged"`
	Unmatched int `json:"unmatched"`
	Skipped   int `json:"skipped"`
}

// MergeMeta sets each column of a table as a field in the meta of the document
// that its row names. An empty cell changes nothing. The table is read from r,
// in the format that name gives it, and is merged wholly or not at all. The
// fields count as the user's edits, so they survive later adds.
func MergeMeta(ctx context.Context, db *store.DB, name string, r io.Reader, opts MetaOptions) (MetaReport, error) {
	var report MetaReport
	if err := opts.Format.Validate(); err != nil {
		return report, fmt.Errorf("%w: %w", ErrUsage, err)
	}
	if fileType, _ := format.TypeOf(name); !format.HoldsRecords(cmp.Or(opts.Format.Type, fileType)) {
		return report, fmt.Errorf("%w: %s is not named as a table: give --type csv, tsv, xlsx, json or jsonl", ErrUsage, name)
	}
	skip := func(count *int, line int, err error) {
		if *count++; opts.OnSkip != nil {
			opts.OnSkip(Skip{Path: name, Line: line, Err: err})
		}
	}
	err := db.Write(ctx, "meta", func(tx *store.Tx) error {
		firstLine := map[uint64]int{}
		for row, err := range format.ReadTable(ctx, name, r, opts.Format) {
			if fault, ok := errors.AsType[*format.RecordError](err); ok && !fault.Final {
				skip(&report.Skipped, fault.Line, fault.Err)
				continue
			} else if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			key := opts.Prefix + row.Key
			if line, repeated := firstLine[hashOf(key)]; repeated {
				skip(&report.Skipped, row.Line, fmt.Errorf("the key %q repeats that of line %d, which keeps it", key, line))
				continue
			}
			firstLine[hashOf(key)] = row.Line
			if err := tx.SetMeta(key, row.Label, row.Meta); errors.Is(err, store.ErrNoDocument) {
				skip(&report.Unmatched, row.Line, fmt.Errorf("%w: %q", err, key))
			} else if err != nil {
				return err
			} else {
				report.Merged++
			}
		}
		return nil
	})
	return report, err
}
