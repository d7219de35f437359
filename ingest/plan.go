package ingest

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"lexchain/store"
)

// A file is one that a run reads, or that has gone from its source.
type file struct {
	entry
	target    *target
	number    int32 // in run.files
	state     fileState
	stored    *store.File
	storedIDs []int64 // of its documents, before the run

	documents int
	retry     bool         // it must be read again next time
	deferred  map[int]bool // documents, by their order, that wait for a second reading
	recorded  bool
	settled   bool // none of its documents is left missing
}

type fileState int

const (
	waiting   fileState = iota
	readWhole           // though some records may have been bad
	failed
	gone
)

// location returns where a file is, for opening it and for messages.
func (f *file) location() string {
	if t := f.target; t.root != "" {
		return filepath.Join(t.root, filepath.FromSlash(f.path))
	} else if t.pipe != "" {
		return t.pipe
	}
	return stdinName
}

// plan lists the files of a target that must be read, and those that are gone.
func (r *run) plan(t *target) error {
	stored := map[string]store.File{}
	var loading errgroup.Group
	loading.Go(func() error {
		return r.view(func(s *store.Snapshot) error { return t.load(s, stored, r.opts.Prune) })
	})
	if t.Picked { // its files are those that are stored
		if err := loading.Wait(); err != nil {
			return err
		}
	}
	entries := r.list(t, stored)
	if err := errors.Join(loading.Wait(), r.ctx.Err()); err != nil {
		return err
	}

	t.byPath = map[string]*file{}
	unreadable := scopes{}
	for _, e := range entries {
		was, known := stored[e.path]
		delete(stored, e.path)
		if known && e.err == nil && t.root != "" && was.Size == e.look.size && was.Stamp == e.look.stamp {
			if was.Documents == store.NotDocument {
				t.report.Ignored++
			} else {
				t.report.Unchanged += was.Documents
			}
			continue
		}
		f := &file{entry: e, target: t, number: int32(len(r.files))}
		if known {
			f.stored = new(was)
		}
		if e.err != nil {
			unreadable[e.path] = true
		}
		r.files, t.files, t.byPath[e.path] = append(r.files, f), append(t.files, f), f
		if r.progress.total >= 0 {
			r.progress.total += e.look.size
		}
	}
	if t.root == "" {
		r.progress.total = -1
	}
	for _, path := range slices.Sorted(maps.Keys(stored)) {
		f := &file{entry: entry{path: path}, target: t, state: gone, stored: new(stored[path])}
		// What is in a folder that cannot be read is not known to be gone.
		if unreadable.cover(path) {
			f.state = failed
		}
		t.gone, t.byPath[path] = append(t.gone, f), f
	}
	return r.loadIDs(t)
}

// load gets what is stored of the files in a target's scopes.
func (t *target) load(s *store.Snapshot, stored map[string]store.File, prune bool) (err error) {
	if t.stored == nil && len(t.absorbed) == 0 {
		return nil
	}
	if t.oldSkips, err = s.SkippedPaths(t.name); err != nil {
		return err
	}
	t.oldSkips = slices.DeleteFunc(t.oldSkips, func(name string) bool {
		return !t.scopes.cover(strings.TrimPrefix(name, t.Folder+"/"))
	})
	// What is piped in adds to what came before, and makes none of it missing.
	if t.isShared() && !prune {
		return nil
	}
	under := ""
	if len(t.scopes) == 1 {
		under = slices.Collect(maps.Keys(t.scopes))[0]
	}
	files, err := s.Files(t.name, under)
	for path, f := range files {
		if t.scopes.cover(path) {
			stored[path] = f
		}
	}
	return err
}

// list returns what there is in a target's scopes. It uses stored only for a
// source of picked files.
func (r *run) list(t *target, stored map[string]store.File) []entry {
	if t.root == "" {
		return []entry{{}}
	}
	info, err := os.Stat(t.real)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("it is gone; if it has moved, add it from there with --source %s", shellWord(t.name))
	} else if err == nil && info.IsDir() != (t.Folder != "") {
		err = errors.New("a file has become a folder, or a folder a file: add it again by its path")
	}
	if err != nil {
		return []entry{{err: err}}
	}
	w := walker{ctx: r.ctx, source: t.source, followed: map[string]bool{}}
	if r.db != nil {
		w.database = r.db.Path()
	}
	starts := slices.Sorted(maps.Keys(t.scopes))
	if t.Picked && t.scopes[""] {
		starts = slices.Sorted(maps.Keys(stored))
	}
	walked := scopes{}
	for _, start := range starts {
		if !walked.cover(start) {
			walked[start] = true
			w.start(start)
		}
	}
	t.report.Ignored += w.ignored
	return w.entries
}

// loadIDs notes which documents the changed and vanished files had.
func (r *run) loadIDs(t *target) error {
	if t.unseen = map[int64]bool{}; r.empty {
		return nil
	}
	return r.view(func(s *store.Snapshot) (err error) {
		for _, f := range slices.Concat(t.files, t.gone) {
			if f.stored == nil {
				continue
			}
			if f.storedIDs, err = s.DocumentsOf(t.name, f.path); err != nil {
				return err
			}
			for _, id := range f.storedIDs {
				t.unseen[id] = true
			}
		}
		return nil
	})
}

// begin queues what must be stored no later than a target's first document.
func (r *run) begin(t *target) error {
	var stale []string
	for _, f := range slices.Concat(t.files, t.gone) {
		if f.stored != nil && (f.stored.Size != store.Unread || f.state == gone && len(f.storedIDs) == 0) {
			stale = append(stale, f.path)
		}
	}
	isNew := t.stored == nil && (len(t.files) > 0 || !t.Picked)
	if !isNew && len(stale)+len(t.oldSkips) == 0 {
		return nil
	}
	row := t.row()
	return r.write(func(tx *store.Tx) error {
		return errors.Join(tx.PutSource(row), tx.ForgetFiles(t.name, stale), tx.ClearSkips(t.name, t.oldSkips))
	})
}

// record queues the note that a file has been read.
func (r *run) record(f *file) error {
	t := f.target
	f.recorded = true
	note := store.File{Size: f.look.size, Stamp: f.look.stamp, Documents: f.documents}
	if f.retry || t.root == "" {
		if !t.Picked { // which is known by its notes
			return nil
		}
		note.Size = store.Unread
	}
	return r.write(func(tx *store.Tx) error { return tx.PutFile(t.name, f.path, note) })
}

// recordFiles records the files that had to wait until it was known which
// documents are missing.
func (r *run) recordFiles(t *target) error {
	for _, f := range t.files {
		if f.retry = f.retry || !f.settled; !f.recorded {
			if err := r.record(f); err != nil {
				return err
			}
		}
	}
	return nil
}

// shellWord quotes a name, if need be, for a command in a message.
func shellWord(name string) string {
	if !strings.ContainsAny(name, " \t\n'\"\\$`!*?&|;<>()[]{}#~") {
		return name
	}
	return "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
}
