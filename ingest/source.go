package ingest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"strings"

	"lexchain/ingest/format"
	"lexchain/store"
)

// stdinName names standard input, as a source and in messages.
const stdinName = "stdin"

// A source is a folder, a file of records or a stream, with the options that
// it is read with. They are remembered in sources.options.
type source struct {
	name string
	root string // absolute, and perhaps a link; "" for a stream
	real string // root with links followed
	// casual marks a stream that was given no name. Its runs may have nothing to
	// do with each other, so none may replace the text of another.
	casual bool
	remembered
}

type remembered struct {
	// Folder starts the keys of a folder's files, and is "" for other sources.
	// It stays when the folder moves, so that the keys do.
	Folder string `json:"folder,omitempty"`
	// Picked says that only files added by name belong to the source.
	Picked bool `json:"picked,omitempty"`
	filter
	reading
	// Paths holds options given for one file or sub-folder.
	Paths map[string]reading `json:"paths,omitempty"`
}

// reading is how a file becomes documents.
type reading struct {
	format.Options
	Prefix string `json:"prefix,omitempty"`
}

// with returns r changed by each option that other sets.
func (r reading) with(other reading) reading {
	r.Type, r.Encoding = cmp.Or(other.Type, r.Type), cmp.Or(other.Encoding, r.Encoding)
	r.ID, r.Title, r.Label = cmp.Or(other.ID, r.ID), cmp.Or(other.Title, r.Title), cmp.Or(other.Label, r.Label)
	r.Prefix = cmp.Or(other.Prefix, r.Prefix)
	if len(other.Text) > 0 {
		r.Text = other.Text
	}
	return r
}

func (r reading) isZero() bool {
	return r.Type+r.Encoding+r.ID+r.Title+r.Label+r.Prefix == "" && len(r.Text) == 0
}

func loadSource(row store.Source) (*source, error) {
	s := &source{name: row.Name}
	s.setRoot(row.Root)
	if err := json.Unmarshal([]byte(row.Options), &s.remembered); err != nil {
		return nil, fmt.Errorf("the options of source %q in the table sources are not as add wrote them: %w", row.Name, err)
	}
	return s, nil
}

func (s *source) row() store.Source {
	if s.isShared() {
		return store.Source{Name: s.name, Options: "{}"}
	}
	options, _ := json.Marshal(s.remembered) // strings cannot fail
	return store.Source{Name: s.name, Root: s.root, Options: string(options)}
}

// isShared reports whether the source is a stream that unrelated runs add to.
func (s *source) isShared() bool { return s.casual || s.root == "" && s.name == stdinName }

func (s *source) clone() *source {
	c := *s
	c.Paths = maps.Clone(s.Paths)
	return &c
}

func (s *source) setRoot(root string) {
	s.root, s.real = root, root
	if real, err := filepath.EvalSymlinks(root); err == nil && root != "" {
		s.real = real
	}
}

// remember takes the options given for the file or folder at scope.
func (s *source) remember(scope string, opts *AddOptions) {
	given := reading{opts.Format, opts.Prefix}
	if scope != "" {
		if opts.Reset {
			delete(s.Paths, scope)
		}
		s.setReading(scope, given)
		return
	}
	if opts.Reset {
		s.remembered = remembered{Folder: s.Folder, Picked: s.Picked}
	}
	s.reading = s.with(given)
	if len(opts.Include) > 0 {
		s.Include = opts.Include
	}
	if len(opts.Exclude) > 0 {
		s.Exclude = opts.Exclude
	}
}

// setReading adds to the options of the file or folder at rel.
func (s *source) setReading(rel string, given reading) {
	if given.isZero() {
		return
	}
	if s.Paths == nil {
		s.Paths = map[string]reading{}
	}
	s.Paths[rel] = s.Paths[rel].with(given)
}

// readingFor returns the options for the file at rel. A folder's Type is for
// the files whose names give none, so that it does not spoil the PDFs there.
func (s *source) readingFor(rel string) reading {
	r := s.reading
	for i := range len(rel) {
		if rel[i] == '/' {
			r = r.with(s.Paths[rel[:i]])
		}
	}
	if named, known := format.TypeOf(rel); rel != "" && named != "" && known {
		r.Type = ""
	}
	if s.root == "" {
		r.Type = cmp.Or(r.Type, "jsonl")
	}
	return r.with(s.Paths[rel])
}

// fileName returns the name of the file at rel as keys and skipped have it.
func (s *source) fileName(rel string) string {
	switch {
	case s.Folder != "":
		return joinPath(s.Folder, rel)
	case s.root != "":
		return filepath.Base(s.root)
	}
	return stdinName
}

func (s *source) mayHoldDocuments(rel string) bool {
	_, known := format.TypeOf(s.fileName(rel))
	return known || s.readingFor(rel).Type != ""
}

// labelOf returns the sub-folder, directly under the root, that a file is in.
func labelOf(rel string) string {
	top, _, _ := strings.Cut(path.Dir(rel), "/")
	if top == "." {
		return ""
	}
	return top
}
