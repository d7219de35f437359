package query

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"lexchain/store"
)

// ErrTimeout reports SQL that ran past [SQLOptions.Timeout].
var ErrTimeout = errors.New("the statement ran out of time")

// SQLOptions bound a statement. The zero value sets no bounds. They do not cover
// what SQLite allocates on the way to a row: [store.LimitMemory] does.
type SQLOptions struct {
	// MaxRows and MaxBytes cut the result after the last whole row that fits. A
	// value counts for its length and 8 bytes more.
	MaxRows, MaxBytes int
	// Timeout includes any wait for a writer's commit.
	Timeout time.Duration
}

// An SQLResult is what a statement returned.
type SQLResult struct {
	Columns   []string        `json:"columns"`
	Rows      [][]store.Value `json:"rows"`
	Truncated bool            `json:"truncated"` // by MaxRows or MaxBytes
}

// SQL runs one statement that only reads, and returns its rows. A fault in the
// statement, and any attempt to write, is a [store.ErrSQL].
func SQL(ctx context.Context, db *store.DB, text string, o SQLOptions) (SQLResult, error) {
	result := SQLResult{Rows: [][]store.Value{}}
	var err error
	result.Truncated, err = StreamSQL(ctx, db, text, o,
		func(columns []string) error { result.Columns = columns; return nil },
		func(row []store.Value) error { result.Rows = append(result.Rows, slices.Clone(row)); return nil })
	if err != nil {
		return SQLResult{}, err
	}
	return result, nil
}

// StreamSQL is [SQL] for a result of any size. It calls head with the names of
// the columns, and then visit with each row, which is good until visit returns.
func StreamSQL(ctx context.Context, db *store.DB, text string, o SQLOptions,
	head func(columns []string) error, visit func(row []store.Value) error,
) (truncated bool, err error) {
	if o.MaxRows < 0 || o.MaxBytes < 0 || o.Timeout < 0 {
		return false, fmt.Errorf("%w: a limit cannot be negative", ErrOptions)
	}
	if o.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, o.Timeout, fmt.Errorf("%w after %v", ErrTimeout, o.Timeout))
		defer cancel()
	}
	full := errors.New("the result is full")
	rows, size := 0, 0
	bounded := func(row []store.Value) error {
		rows++
		for _, v := range row {
			size += len(v.Text) + 8
		}
		switch tooLarge := o.MaxBytes > 0 && size > o.MaxBytes; {
		case tooLarge && rows == 1:
			return fmt.Errorf("%w: the first row is larger than %d bytes; shorten its text with substr()", store.ErrSQL, o.MaxBytes)
		case tooLarge, o.MaxRows > 0 && rows > o.MaxRows:
			return full
		}
		return visit(row)
	}
	err = db.Read(ctx, func(s *store.Snapshot) error {
		err := s.Select(ctx, text, head, bounded)
		if truncated = errors.Is(err, full); truncated {
			return nil
		}
		return err
	})
	return truncated, err
}
