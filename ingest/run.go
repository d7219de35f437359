package ingest

// An add goes through its sources one by one:
//
//  1. resolve.go finds the source that each path belongs to.
//  2. plan.go lists the source's files and sets aside those that look as they did.
//  3. read.go reads the others, several at once.
//  4. compare.go holds each document against the stored one with its key.
//  5. pipeline.go analyses and commits those that are new or changed.
//
// A file is recorded as read in the transaction that commits its last document,
// and only if nothing of it was skipped or is missing. So whatever stops a run,
// the next one reads that file again, and finds most of it unchanged.

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"lexchain/store"
)

// maxQueued is how many skips, amendments or removals make a transaction.
const maxQueued = 1 << 14

// A run is one call of Add.
type run struct {
	ctx  context.Context
	db   *store.DB
	opts *AddOptions
	view func(func(*store.Snapshot) error) error
	pipe *pipeline // nil in a dry run

	targets  []*target
	empty    bool                // the database had no documents, so no key is looked up
	seen     map[uint64]sighting // by the hash of a key
	files    []*file             // those that are read, for sightings to point to
	skips    []store.Skip        // not yet queued
	amended  []store.Document    // likewise
	progress progress
	report   Report
	refusal  error // to prune
}

func (r *run) perform(w *store.Writer, paths []string) error {
	if err := r.resolve(paths); err != nil {
		return err
	}
	if r.mustMigrate() {
		if err := w.Commit(r.migrate); err != nil {
			return err
		}
	}
	var err error
	if r.pipe, err = startAdding(r.ctx, r.db, commitEach(w, r.committed)); err != nil {
		return err
	}
	return r.pipe.close(r.readTargets())
}

// rehearse is perform without writing. Keys that are to be renamed are renamed
// in a transaction that is rolled back, so that the plan is the real one.
func (r *run) rehearse(paths []string) error {
	if err := r.resolve(paths); err != nil {
		return err
	}
	if !r.mustMigrate() {
		return r.readTargets()
	}
	errRehearsed := errors.New("rehearsed")
	err := r.db.Write(r.ctx, "add --dry-run", func(tx *store.Tx) error {
		r.view = func(fn func(*store.Snapshot) error) error { return fn(&tx.Snapshot) }
		if err := r.migrate(tx); err != nil {
			return err
		}
		if err := r.readTargets(); err != nil {
			return err
		}
		return errRehearsed
	})
	if errors.Is(err, errRehearsed) {
		return nil
	}
	return err
}

func (r *run) resolve(paths []string) error {
	var rows []store.Source
	var hasDocuments bool
	err := r.view(func(s *store.Snapshot) (err error) {
		if rows, err = s.Sources(); err == nil {
			hasDocuments, err = s.HasDocuments()
		}
		return err
	})
	if err != nil {
		return err
	}
	resolver, err := newResolver(rows, r.opts)
	if err != nil {
		return err
	}
	if err = resolver.resolve(paths); err == nil {
		r.targets, r.empty = resolver.targets, !hasDocuments
	}
	return err
}

func (r *run) readTargets() error {
	for _, t := range r.targets {
		if err := r.plan(t); err != nil {
			return err
		}
	}
	for _, t := range r.targets {
		if err := r.readTarget(t); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) readTarget(t *target) error {
	if err := r.begin(t); err != nil {
		return err
	}
	if err := r.compareAll(t, t.files); err != nil {
		return err
	}
	again := slices.DeleteFunc(slices.Clone(t.files), func(f *file) bool { return len(f.deferred) == 0 })
	if err := r.compareAll(t, again); err != nil {
		return err
	}
	if err := r.settleMissing(t); err != nil {
		return err
	}
	return r.keepOnlyUsefulOptions(t)
}

// keepOnlyUsefulOptions forgets options with which nothing could be read, so
// that a mistyped column name does not spoil the next run too.
func (r *run) keepOnlyUsefulOptions(t *target) error {
	if t.report.Found() > 0 || t.report.Skipped == 0 {
		return nil
	}
	var before source
	if t.stored != nil {
		before = *t.stored
	}
	s := t.clone()
	s.Options = before.Options
	for path, given := range s.Paths {
		given.Options = before.Paths[path].Options
		s.Paths[path] = given
	}
	return r.write(func(tx *store.Tx) error { return tx.PutSource(s.row()) })
}

// write queues a change for the transaction of the documents queued before it.
func (r *run) write(change func(*store.Tx) error) error {
	if r.pipe == nil {
		return r.ctx.Err()
	}
	return r.pipe.then(change)
}

// flush queues the skips and amendments that have gathered.
func (r *run) flush() error {
	skips, amended := r.skips, r.amended
	if r.skips, r.amended = nil, nil; len(skips)+len(amended) == 0 {
		return nil
	}
	err := r.write(func(tx *store.Tx) error { return errors.Join(tx.PutSkips(skips), tx.Amend(amended)) })
	if err == nil && r.pipe != nil && len(skips)+len(amended) >= maxQueued {
		err = r.pipe.send()
	}
	return err
}

// settleMissing counts the documents whose keys did not turn up, and prunes them if asked.
func (r *run) settleMissing(t *target) error {
	prune := r.opts.Prune
	if prune && t.report.Skipped > 0 {
		prune, r.refusal = false, fmt.Errorf("%w: some of %q could not be read; mend or --exclude that first",
			ErrNotPruned, t.name)
	} else if prune && t.report.Found() == 0 {
		prune, r.refusal = false, fmt.Errorf("%w: %q is empty; if that is meant, use lexchain remove",
			ErrNotPruned, t.name)
	}
	change, count := Missing, &t.report.Missing
	if prune {
		change, count = Removed, &t.report.Removed
	}
	var missing []int64
	for _, f := range slices.Concat(t.files, t.gone) {
		before := len(missing)
		for _, id := range f.storedIDs {
			if t.unseen[id] && f.state != failed {
				missing = append(missing, id)
			}
		}
		// A file that still has documents missing is looked at in every run.
		if len(missing) > before && !prune || f.state == failed {
			continue
		}
		f.settled = true
	}
	*count = len(missing)
	for ids := range slices.Chunk(missing, maxQueued) {
		if err := r.announce(change, ids); err != nil {
			return err
		}
		if prune {
			if err := r.write(func(tx *store.Tx) error { return tx.Remove(ids) }); err != nil {
				return err
			}
		}
	}
	if prune && len(missing) > 0 {
		if err := r.write((*store.Tx).Erase); err != nil {
			return err
		}
	}
	return r.recordFiles(t)
}

// announce tells OnChange of stored documents.
func (r *run) announce(change Change, ids []int64) error {
	if r.opts.OnChange == nil {
		return nil
	}
	var keys []string
	err := r.view(func(s *store.Snapshot) (err error) {
		keys, err = s.Keys(ids)
		return err
	})
	for _, key := range keys {
		r.changed(change, key)
	}
	return err
}

func (r *run) changed(change Change, key string) {
	if r.opts.OnChange != nil {
		r.progress.Lock()
		defer r.progress.Unlock()
		r.opts.OnChange(change, key)
	}
}

// committed is called by the pipeline's writer.
func (r *run) committed(b *store.Batch) {
	size := 0
	for i, d := range b.Documents {
		if size += len(d.Text); b.Foreign[i] {
			if r.report.Foreign++; r.report.Foreign == 1 {
				r.report.FirstForeign = d.Key
			}
		}
	}
	r.progress.advance(0, 0, int64(size))
}
