package ingest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"lexchain/ingest/format"
	"lexchain/store"
)

const (
	// maxLookup is how many keys are looked up at a time.
	maxLookup = 512
	// streamPause is how long a stream may be silent before what it has given
	// is committed, so that a slow producer's documents can be searched.
	streamPause = time.Second
)

// A sighting is where a key first turned up in this run. Only hashes are kept,
// so that a million records cost about 50 MB.
type sighting struct {
	content    uint64
	file, line int32
}

// compareAll reads files and decides what becomes of each of their documents.
func (r *run) compareAll(t *target, files []*file) error {
	ctx := r.ctx
	if r.pipe != nil {
		ctx = r.pipe.ctx // it ends if a write fails, too
	}
	var items []item
	var size int64
	for fd := range readFiles(ctx, files) {
		for ended := false; !ended; {
			var paused <-chan time.Time
			if t.root == "" && r.pipe != nil && len(fd.items) == 0 {
				paused = time.After(streamPause)
			}
			select {
			case it := <-fd.items:
				fd.room.Release(it.weight())
				items, size, ended = append(items, it), size+it.weight(), it.end
			case <-paused:
				if err := errors.Join(r.flush(), r.pipe.send()); err != nil {
					return err
				}
			case <-ctx.Done():
				return context.Cause(ctx)
			}
			// A stream may pause, and a fault in it should be told at once.
			if len(items) >= maxLookup || size >= readAhead || t.root == "" && len(fd.items) == 0 {
				if err := r.compare(items); err != nil {
					return err
				}
				items, size = nil, 0
			}
		}
	}
	if err := context.Cause(ctx); err != nil {
		return err
	}
	return r.compare(items)
}

func (r *run) compare(items []item) error {
	docs := make([]store.Document, len(items))
	keys := make([]string, len(items))
	var read int64
	for i, it := range items {
		if read += it.bytes; it.err == nil && !it.end {
			docs[i] = it.file.document(it.doc)
			keys[i] = docs[i].Key
		}
	}
	stored := make([]store.Document, len(items))
	if !r.empty && len(items) > 0 {
		err := r.view(func(s *store.Snapshot) (err error) {
			stored, err = s.Origins(keys)
			return err
		})
		if err != nil {
			return err
		}
	}
	for i, it := range items {
		var err error
		switch f := it.file; {
		case it.end:
			err = r.finish(it)
		case f.state != waiting && !f.deferred[it.order]: // dealt with at the first reading
		case it.err != nil:
			r.skip(f, it.err)
		default:
			err = r.decide(it, docs[i], stored[i])
		}
		if err == nil && len(r.skips)+len(r.amended) >= maxQueued {
			err = r.flush()
		}
		if err != nil {
			return err
		}
	}
	r.progress.advance(read, 0, 0)
	return nil
}

// document gives what was read from a file its key, label and origin.
func (f *file) document(doc format.Document) store.Document {
	t := f.target
	d := store.Document{
		Key: doc.Key, Source: t.name, Title: doc.Title, Text: doc.Text,
		Label: cmp.Or(doc.Label, labelOf(f.path)), Meta: []byte(doc.Meta),
	}
	d.Origin = originOf(&d, f.path)
	switch {
	case t.root == "" && doc.Key == "":
		d.Key = strconv.FormatUint(uint64(d.Origin.Hash), 16)
	case doc.Key == "":
		d.Key = t.fileName(f.path)
	case doc.Local && t.Folder != "":
		d.Key = t.fileName(f.path) + "#" + doc.Key
	}
	d.Key = t.readingFor(f.path).Prefix + d.Key
	if t.root != "" {
		d.Origin.Marks = make([]store.Mark, len(doc.Marks))
		for i, m := range doc.Marks {
			d.Origin.Marks[i] = store.Mark(m)
		}
	}
	return d
}

func hashOf(parts ...string) uint64 {
	var h xxhash.Digest
	h.Reset()
	for _, part := range parts {
		_, _ = h.WriteString(part) // it cannot fail
		_, _ = h.WriteString("\x00")
	}
	return h.Sum64()
}

// contentOf is a hash of all that a source gives of a document.
func contentOf(o *store.Origin) uint64 { return uint64(o.Hash) ^ hashOf(o.Label, string(o.Meta)) }

// decide deals with a document, given the stored one with its key, if any.
func (r *run) decide(it item, d, old store.Document) error {
	f, t := it.file, it.file.target
	key, content := hashOf(d.Key), contentOf(&d.Origin)
	if first, ok := r.seen[key]; ok {
		owner := r.files[first.file]
		r.clash(it, d.Key, owner.target.name, owner.path, int(first.line), first.content == content)
		return nil
	}
	if old.ID != 0 && (old.Source != t.name || old.Origin.Path != f.path) {
		// The record may have moved here, which is known once its old file is read.
		owner := t.byPath[old.Origin.Path]
		if old.Source == t.name && owner != nil && owner.state == waiting {
			if f.deferred == nil {
				f.deferred = map[int]bool{}
			}
			f.deferred[it.order] = true
			return nil
		}
		if old.Source != t.name || !t.hasLetGo(old.Origin.Path) {
			r.clash(it, d.Key, old.Source, old.Origin.Path, 0, contentOf(&old.Origin) == content)
			return nil
		}
	}
	if t.casual && old.ID != 0 && old.Origin.Hash != d.Origin.Hash {
		r.skipTaken(it, d.Key, "has other text that was piped in earlier", t.name)
		return nil
	}
	r.seen[key] = sighting{content, f.number, int32(it.doc.Line)}
	delete(t.unseen, old.ID)
	f.documents++

	sameText := old.ID != 0 && old.Origin.Hash == d.Origin.Hash
	switch {
	case old.ID == 0:
		t.report.Added++
		r.changed(Added, d.Key)
	case sameText && old.Origin.Label == d.Label && bytes.Equal(old.Origin.Meta, d.Meta):
		if t.report.Unchanged++; old.Origin.Path == f.path && slices.Equal(old.Origin.Marks, d.Origin.Marks) {
			return nil
		}
	default:
		t.report.Updated++
		r.changed(Updated, d.Key)
	}
	if sameText {
		d.ID, d.Title, d.Text = old.ID, "", ""
		r.amended = append(r.amended, d)
	} else if r.pipe != nil {
		r.progress.advance(0, int64(len(d.Text)), 0)
		return r.pipe.add(d)
	}
	return nil
}

// hasLetGo reports whether the file at path, in which a key has not turned up
// in this run, is known not to have it any longer.
func (t *target) hasLetGo(path string) bool {
	if f := t.byPath[path]; f != nil {
		return f.state != failed
	}
	_, err := os.Lstat((&file{entry: entry{path: path}, target: t}).location())
	return errors.Is(err, fs.ErrNotExist)
}

// clash deals with a document whose key another has, in a source, file and line.
func (r *run) clash(it item, key, source, path string, line int, identical bool) {
	f, t := it.file, it.file.target
	var problem string
	switch {
	case source != t.name:
		r.skipTaken(it, key, fmt.Sprintf("belongs to the source %q", source), source)
		return
	case identical:
		// If the other file loses the record, this one must be read to keep it.
		t.report.Duplicates++
		f.retry = f.retry || path != f.path
		return
	case path != f.path:
		problem = fmt.Sprintf("is also in %s, which keeps it: add this file with --prefix to keep both", t.fileName(path))
	default:
		problem = fmt.Sprintf("repeats that of line %d, which keeps it: make the ids distinct, or choose others with --id", line)
	}
	r.skip(f, &format.RecordError{Line: it.doc.Line, Err: fmt.Errorf("the key %q %s", key, problem)})
}

// skipTaken reports a key that a source has already, and the two ways on.
func (r *run) skipTaken(it item, key, problem, source string) {
	prefix, _, _ := strings.Cut(it.file.target.name, ".")
	r.skip(it.file, &format.RecordError{Line: it.doc.Line, Err: fmt.Errorf(
		"the key %q %s: give --prefix %s to keep both, or --source %s if this is its next version",
		key, problem, shellWord(prefix+"/"), shellWord(source))})
}

// skip reports a file, or a record of it, that is left out.
func (r *run) skip(f *file, err error) {
	t := f.target
	s := Skip{Path: f.location(), Err: withoutPath(err)}
	if fault, ok := errors.AsType[*format.RecordError](err); ok {
		s.Line, s.Err = fault.Line, fault.Err
	}
	f.retry = true
	t.report.Skipped++
	r.skips = append(r.skips, store.Skip{
		Source: t.name, Path: strings.ToValidUTF8(t.fileName(f.path), "\ufffd"), Line: s.Line, Reason: s.Err.Error(),
	})
	if r.opts.OnSkip != nil {
		r.progress.Lock()
		defer r.progress.Unlock()
		r.opts.OnSkip(s)
	}
}

// finish deals with the end of a file.
func (r *run) finish(end item) error {
	f, t := end.file, end.file.target
	first := f.state == waiting
	if f.retry = f.retry || end.fresh; first {
		f.state = readWhole
	}
	// A file that was a document, or is a source by itself, is not passed over.
	if errors.Is(end.err, format.ErrNotDocument) && t.Folder != "" && len(f.storedIDs) == 0 {
		t.report.Ignored++
		f.documents = store.NotDocument
	} else if end.err != nil && f.state != failed {
		f.state = failed
		r.skip(f, end.err)
	}
	if err := r.flush(); err != nil {
		return err
	}
	if first && len(f.deferred) > 0 || slices.ContainsFunc(f.storedIDs, func(id int64) bool { return t.unseen[id] }) {
		return nil
	}
	return r.record(f)
}
