// Package ingest brings documents into a lexchain file. [Add] reads files,
// folders and streams, and on later runs stores only what has changed.
// [AddDocuments] takes documents from memory, and [MergeMeta] facts about them
// from a table.
package ingest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"lexchain/ingest/format"
	"lexchain/store"
)

var (
	// ErrUsage is returned for options that are malformed or do not go together.
	ErrUsage = errors.New("wrong usage")
	// ErrNotPruned is returned, with the report of all else that was done, when
	// the documents that seem to be missing may not be.
	ErrNotPruned = errors.New("nothing was pruned")
)

// AddOptions say how [Add] reads. Prefix, Include, Exclude and Format are
// remembered with the source, and later runs need not repeat them.
type AddOptions struct {
	// Source names the source. If one has that name, the path is its next version.
	Source string
	// Prefix goes before each key. Changing it renames the source's documents.
	Prefix string
	// Include and Exclude are globs that choose among a folder's files.
	Include, Exclude []string
	// Format gives an encoding, a file type or the parts that columns play.
	Format format.Options
	// Reset forgets the options that were remembered.
	Reset bool
	// Prune removes the missing documents of the one source that is read.
	Prune bool
	// DryRun reports what would be done, and changes nothing.
	DryRun bool
	// Stdin is what the path "-" reads; nil is [os.Stdin].
	Stdin io.Reader

	// The rest are called, if set, one at a time.

	// OnSkip is told of each file or record that could not be read.
	OnSkip func(Skip)
	// OnChange is told of each document that is not unchanged, before it is stored.
	OnChange func(change Change, key string)
	// OnProgress is told how many of the bytes to be read are done. The total is
	// 0 if it is not known.
	OnProgress func(done, total int64)
}

// A Change is what an add finds has become of a document.
type Change string

// The kinds of [Change].
const (
	Added   Change = "added"
	Updated Change = "updated"
	Missing Change = "missing"
	Removed Change = "removed"
)

// A Skip is a file or record that was left out.
type Skip struct {
	Path string // an absolute path, or the name of a stream
	Line int    // 0 for a whole file
	Err  error
}

// Counts sum up an add.
type Counts struct {
	Added      int `json:"added"`
	Updated    int `json:"updated"`
	Unchanged  int `json:"unchanged"`
	Missing    int `json:"missing"`    // gone from the source, and kept
	Removed    int `json:"removed"`    // gone from the source, and pruned
	Skipped    int `json:"skipped"`    // files and records that could not be read
	Ignored    int `json:"ignored"`    // files that are not documents, or are excluded
	Duplicates int `json:"duplicates"` // exact copies of a record, stored once
}

// Found returns how many documents the sources have.
func (c Counts) Found() int { return c.Added + c.Updated + c.Unchanged }

func (c *Counts) add(other Counts) {
	c.Added, c.Updated, c.Unchanged = c.Added+other.Added, c.Updated+other.Updated, c.Unchanged+other.Unchanged
	c.Missing, c.Removed = c.Missing+other.Missing, c.Removed+other.Removed
	c.Skipped, c.Ignored, c.Duplicates = c.Skipped+other.Skipped, c.Ignored+other.Ignored, c.Duplicates+other.Duplicates
}

// A SourceReport is what an add did with one source.
type SourceReport struct {
	Source string `json:"source"`
	// Absorbed names the sources that are now part of this one.
	Absorbed []string `json:"absorbed,omitempty"`
	Counts
}

// A Report is what an add did.
type Report struct {
	Counts
	Sources []SourceReport
	// Foreign counts the stored documents that do not look like English, and
	// FirstForeign is the key of one.
	Foreign      int
	FirstForeign string
}

// Add reads files and folders into db; "-" is standard input, and no paths
// means every source that was added before. Only what has changed is read. An
// input that cannot be read is counted and passed to opts.OnSkip, and is not an
// error. After an error or a crash, the same call finishes the work.
//
// With opts.DryRun, db may be nil, which stands for a file not yet created.
func Add(ctx context.Context, db *store.DB, paths []string, opts AddOptions) (Report, error) {
	if err := opts.Check(paths); err != nil {
		return Report{}, err
	}
	ctx, cancel := context.WithCancel(ctx) // stops the readers
	defer cancel()
	r := &run{ctx: ctx, db: db, opts: &opts, seen: map[uint64]sighting{}}
	r.progress.report = opts.OnProgress
	r.view = func(fn func(*store.Snapshot) error) error {
		if db == nil {
			return nil
		}
		return db.Read(ctx, fn)
	}
	var err error
	if opts.DryRun {
		err = r.rehearse(paths)
	} else {
		err = db.Job(ctx, "add", func(w *store.Writer) error { return r.perform(w, paths) })
	}
	for _, t := range r.targets {
		t.report.Source = t.name
		for _, old := range t.absorbed {
			t.report.Absorbed = append(t.report.Absorbed, old.name)
		}
		r.report.Sources = append(r.report.Sources, t.report)
		r.report.add(t.report.Counts)
	}
	if err == nil {
		err = r.refusal
	}
	return r.report, err
}

// Check finds the faults in options and paths that do not depend on a
// database. [Add] calls it; call it first to avoid creating a file in vain.
func (o *AddOptions) Check(paths []string) error {
	if err := errors.Join(o.Format.Validate(), filter{o.Include, o.Exclude}.validate()); err != nil {
		return fmt.Errorf("%w: %w", ErrUsage, err)
	}
	for _, path := range paths {
		if _, err := statPath(path); err != nil && path != "-" {
			return err
		}
	}
	return nil
}

// sameFilter reports whether the options leave a filter as it is.
func (o *AddOptions) sameFilter(f filter) bool {
	return (len(o.Include) == 0 || slices.Equal(o.Include, f.Include)) &&
		(len(o.Exclude) == 0 || slices.Equal(o.Exclude, f.Exclude))
}
