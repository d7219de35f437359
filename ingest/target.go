package ingest

import (
	"io"
	"strings"
)

// A target is a source, or parts of it, that one run reads.
type target struct {
	*source
	stored   *source // as the database has it, or nil
	absorbed []absorption
	scopes   scopes
	stream   io.Reader
	pipe     string // the path of a stream that is not standard input

	files    []*file // to be read
	gone     []*file
	byPath   map[string]*file
	oldSkips []string // paths in skipped that this run answers for
	report   SourceReport
	// unseen holds the stored documents of changed and vanished files, until
	// their keys turn up. Those that are left are missing.
	unseen map[int64]bool
}

// An absorption is a stored source that becomes part of a target, so that no
// file belongs to two: it lies inside the target, or has the same root.
type absorption struct {
	*source
	at string // its path within the target
}

// scopes is a set of files and folders within a source; "" is all of it.
type scopes map[string]bool

func (s scopes) cover(rel string) bool {
	for rel != "" && !s[rel] {
		rel = rel[:max(strings.LastIndexByte(rel, '/'), 0)]
	}
	return s[rel]
}
