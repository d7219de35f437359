package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lexchain/ingest/format"
	"lexchain/store"
)

// A resolver finds the source that each path belongs to.
type resolver struct {
	opts    *AddOptions
	sources []*source // those stored, and those new in this run
	stored  map[string]*source
	targets []*target
}

func newResolver(rows []store.Source, opts *AddOptions) (*resolver, error) {
	r := &resolver{opts: opts, stored: map[string]*source{}}
	for _, row := range rows {
		s, err := loadSource(row)
		if err != nil {
			return nil, err
		}
		r.sources, r.stored[s.name] = append(r.sources, s), s.clone()
	}
	return r, nil
}

// resolve sets r.targets from the paths of an add.
func (r *resolver) resolve(paths []string) error {
	if len(paths) == 0 {
		if err := r.refresh(); err != nil {
			return err
		}
	}
	// Folders come first, so that a file in one is found to be part of it.
	var files []string
	for _, path := range paths {
		if info, err := os.Stat(path); path == "-" || err != nil || !info.IsDir() {
			files = append(files, path)
		} else if err := r.add(path); err != nil {
			return err
		}
	}
	for _, path := range files {
		if err := r.add(path); err != nil {
			return err
		}
	}
	for _, t := range slices.Clone(r.targets) {
		r.absorbInner(t)
	}
	if r.opts.Prune && len(r.targets) != 1 {
		return fmt.Errorf("%w: --prune works on one source; give its path, or --source NAME", ErrUsage)
	}
	return nil
}

// absorbInner merges into a folder the sources that its walk comes to. Each
// goes on being read with its own options.
func (r *resolver) absorbInner(t *target) {
	if t.Folder == "" || t.Picked || r.targetOf(t.source) == nil {
		return
	}
	for _, s := range slices.Clone(r.sources) {
		rel, inside := within(t.real, s.real)
		if !inside || rel == "" || !t.scopes.cover(rel) || !t.admits(rel, s.Folder != "") {
			continue
		}
		t.setReading(rel, s.reading)
		for path, given := range s.Paths {
			t.setReading(joinPath(rel, path), given)
		}
		r.absorb(t, s, rel)
	}
}

func (r *resolver) absorb(t *target, s *source, at string) {
	if stored := r.stored[s.name]; stored != nil {
		t.absorbed = append(t.absorbed, absorption{stored, at})
	}
	r.sources = slices.DeleteFunc(r.sources, func(other *source) bool { return other == s })
	r.targets = slices.DeleteFunc(r.targets, func(other *target) bool { return other.source == s })
}

// refresh takes every source that has a root, or the one that is named.
func (r *resolver) refresh() error {
	var names []string
	for _, s := range r.sources {
		if s.root == "" {
			continue
		}
		if names = append(names, s.name); r.opts.Source == "" || r.opts.Source == s.name {
			r.take(s, "")
		}
	}
	if r.opts.Source != "" && len(r.targets) == 0 {
		return fmt.Errorf("no file or folder is a source named %q; the sources are %q", r.opts.Source, names)
	}
	if given := (reading{r.opts.Format, r.opts.Prefix}); len(r.targets) > 1 &&
		(!given.isZero() || len(r.opts.Include)+len(r.opts.Exclude) > 0 || r.opts.Reset) {
		return fmt.Errorf("%w: these options are for one source; give its path, or --source NAME", ErrUsage)
	}
	return nil
}

func (r *resolver) targetOf(s *source) *target {
	if i := slices.IndexFunc(r.targets, func(t *target) bool { return t.source == s }); i >= 0 {
		return r.targets[i]
	}
	return nil
}

// take adds a scope of a source to the run.
func (r *resolver) take(s *source, scope string) *target {
	t := r.targetOf(s)
	if t == nil {
		t = &target{source: s, stored: r.stored[s.name], scopes: scopes{}}
		r.targets = append(r.targets, t)
	}
	t.scopes[scope] = true
	s.remember(scope, r.opts)
	return t
}

func (r *resolver) add(path string) error {
	if path == "-" || path == "/dev/stdin" {
		return r.addStream(cmp.Or[io.Reader](r.opts.Stdin, os.Stdin), "")
	}
	info, err := statPath(path)
	if err != nil {
		return err
	}
	if !info.IsDir() && !info.Mode().IsRegular() {
		return r.addStream(nil, path)
	}
	root, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	parent, err := filepath.EvalSymlinks(filepath.Dir(root))
	if err != nil {
		return err
	}
	var wanted source
	wanted.setRoot(filepath.Join(parent, filepath.Base(root)))
	fileType, _ := format.TypeOf(info.Name())
	same := r.withRoot(wanted.real)
	if outer, rel := r.around(&wanted, info.IsDir()); same == nil && outer != nil {
		if name := r.opts.Source; name != "" && name != outer.name {
			return fmt.Errorf("%w: %s is part of the source %q; leave out --source", ErrUsage, path, outer.name)
		}
		if info.IsDir() && !r.opts.sameFilter(outer.filter) {
			return fmt.Errorf("%w: %s is part of the source %q; give --include and --exclude with its whole folder",
				ErrUsage, path, outer.name)
		}
		r.take(outer, rel)
		return nil
	}
	scope := ""
	switch {
	case info.IsDir():
		wanted.Folder = folderName(root)
	case same == nil && !format.HoldsRecords(cmp.Or(r.opts.Format.Type, fileType)):
		// A lone document gets the key that it would have if its folder were added.
		scope, wanted.Folder, wanted.Picked = filepath.Base(root), folderName(filepath.Dir(root)), true
		wanted.setRoot(parent)
		same = r.withRoot(parent)
	}
	return r.adopt(&wanted, same, cmp.Or(wanted.Folder, filepath.Base(root)), scope)
}

// statPath is os.Stat with an error that reads well.
func statPath(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, withoutPath(err))
	}
	return info, nil
}

// withoutPath takes the path out of an error, so that none that is absolute is stored.
func withoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

func folderName(folder string) string {
	if filepath.Dir(folder) == folder {
		return "root"
	}
	return strings.ToValidUTF8(filepath.Base(folder), "\ufffd")
}

// addStream takes standard input or a pipe. Without a name they share the
// source stdin, and the second of one run has stdin-2.
func (r *resolver) addStream(stream io.Reader, pipe string) error {
	var same *source
	for n := 1; r.opts.Source == "" && same == nil && r.named(numbered(stdinName, n)) != nil; n++ {
		if s := r.named(numbered(stdinName, n)); s.root == "" && s.Folder == "" && r.targetOf(s) == nil {
			same = s
		}
	}
	err := r.adopt(&source{casual: r.opts.Source == ""}, same, stdinName, "")
	if err == nil {
		t := r.targets[len(r.targets)-1]
		t.stream, t.pipe = stream, pipe
		if named, known := format.TypeOf(filepath.Base(pipe)); known && t.Type == "" {
			t.Type = named
		}
	}
	return err
}

// adopt takes wanted as the source that --source names, or else as the one
// with the same root, or else as a new one.
func (r *resolver) adopt(wanted, same *source, name, scope string) error {
	s := same
	if name := r.opts.Source; name != "" && (same == nil || same.name != name) {
		if s = r.named(name); s != nil && r.targetOf(s) != nil {
			return fmt.Errorf("%w: --source names one file or folder; add the folder that holds these", ErrUsage)
		}
		if s != nil && wanted.Picked && !s.Picked && s.root != "" {
			return fmt.Errorf("%w: one document cannot be the next version of the source %q; leave out --source", ErrUsage, name)
		}
	}
	if s == nil {
		s = cmp.Or(same, wanted).clone()
		s.name = r.opts.Source
		for n := 1; s.name == "" || r.named(s.name) != nil; n++ {
			s.name = numbered(strings.ToValidUTF8(name, "\ufffd"), n)
		}
		r.sources = append(r.sources, s)
	}
	s.casual = wanted.casual
	// The next version of a file or a stream may be in another format.
	if wanted.Folder == "" && (s.real != wanted.real || wanted.root == "") {
		s.Type = ""
	}
	// Another way to the same place, by a link, does not move the source.
	if s.real != wanted.real {
		s.root, s.real, s.Picked = wanted.root, wanted.real, wanted.Picked
	}
	s.Picked = s.Picked && wanted.Picked
	if s.Folder == "" || wanted.Folder == "" {
		s.Folder = wanted.Folder
	}
	if t := r.take(s, scope); same != nil && same != s {
		r.absorb(t, same, "")
	}
	return nil
}

func numbered(name string, n int) string {
	if n == 1 {
		return name
	}
	return fmt.Sprintf("%s-%d", name, n)
}

func (r *resolver) named(name string) *source {
	if i := slices.IndexFunc(r.sources, func(s *source) bool { return s.name == name }); i >= 0 {
		return r.sources[i]
	}
	return nil
}

// withRoot returns the source at a real path, however a file system that
// ignores case lets that be spelled.
func (r *resolver) withRoot(real string) *source {
	for _, s := range r.sources {
		if s.real == real || strings.EqualFold(s.real, real) && sameFile(s.real, real) {
			return s
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}

// around returns the innermost folder source whose walk comes to wanted.
func (r *resolver) around(wanted *source, isDir bool) (outer *source, rel string) {
	for _, s := range r.sources {
		if s.Folder == "" || s.Picked || outer != nil && len(outer.real) > len(s.real) {
			continue
		}
		// A link that leaves the folder is not part of it; one that stays keeps its name.
		if inner, inside := within(s.real, wanted.real); inside {
			if byLink, inside := within(s.real, wanted.root); inside {
				inner = byLink
			}
			if s.admits(inner, isDir) {
				outer, rel = s, inner
			}
		}
	}
	return outer, rel
}
