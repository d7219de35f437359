package ingest

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"
)

// A filter chooses the files of a folder by globs. A glob without a slash
// matches a name at any depth; one with a slash matches a path from the
// folder, with or without the folder's own name. A folder's glob covers all
// that is in it.
type filter struct {
	Include []string `json:"include,omitempty"`
	Exclude []string `json:"exclude,omitempty"`
}

func (f filter) validate() error {
	for _, glob := range slices.Concat(f.Include, f.Exclude) {
		if !doublestar.ValidatePattern(filepath.ToSlash(glob)) {
			return fmt.Errorf("%q is not a glob: check its brackets and braces", glob)
		}
	}
	return nil
}

// matchesAny reports whether a glob matches rel or a folder above it.
func matchesAny(globs []string, folder, rel string) bool {
	for _, glob := range globs {
		glob = norm.NFC.String(strings.TrimSuffix(filepath.ToSlash(glob), "/"))
		anchored := strings.Contains(glob, "/")
		glob = strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
		for p := norm.NFC.String(rel); p != "."; p = path.Dir(p) {
			if !anchored && doublestar.MatchUnvalidated(glob, path.Base(p)) ||
				anchored && (doublestar.MatchUnvalidated(glob, p) || doublestar.MatchUnvalidated(glob, folder+"/"+p)) {
				return true
			}
		}
	}
	return false
}

// admits reports whether a walk of the source comes to the file or folder at rel.
func (s *source) admits(rel string, isDir bool) bool {
	for name := range strings.SplitSeq(rel, "/") {
		// Office keeps a lock file, ~$name.docx, beside each open document.
		if strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || name == "node_modules" || name == "__MACOSX" {
			return false
		}
	}
	return !matchesAny(s.Exclude, s.Folder, rel) && (isDir || len(s.Include) == 0 || matchesAny(s.Include, s.Folder, rel))
}

// An entry is a file that a walk found, or a place that it could not look.
type entry struct {
	path string // within the source's root, with slashes
	look look
	err  error
}

// A walker lists the files of a folder source, in order of name.
type walker struct {
	ctx      context.Context
	source   *source
	database string          // the real path of the database, which is left out
	followed map[string]bool // links to folders
	entries  []entry
	ignored  int
}

// start lists a file or folder that was named. Naming a file outweighs the
// rules for links and hidden files, and one that has vanished is not listed.
func (w *walker) start(rel string) {
	real, err := filepath.EvalSymlinks(filepath.Join(w.source.real, filepath.FromSlash(rel)))
	var info fs.FileInfo
	if err == nil {
		info, err = os.Stat(real)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist) || w.isDatabase(real):
	case err != nil:
		w.entries = append(w.entries, entry{path: rel, err: err})
	case info.IsDir() && !w.source.Picked:
		w.visit(rel, real, fs.ModeDir, []string{w.source.real})
	case !info.Mode().IsRegular() || !w.source.mayHoldDocuments(rel):
		w.ignored++
	default:
		w.addFile(rel, real)
	}
}

// visit lists what is at rel, whose real path is real unless it is a link.
// above holds the real paths of the folders that led here.
func (w *walker) visit(rel, real string, kind fs.FileMode, above []string) {
	isLink, link := kind&fs.ModeSymlink != 0, real
	var err error
	if isLink {
		real, kind, err = w.resolve(link)
	}
	if w.isDatabase(real) || w.ctx.Err() != nil {
		return
	}
	if rel != "" && !w.source.admits(rel, kind.IsDir()) {
		if !kind.IsDir() {
			w.ignored++
		}
		return
	}
	if !kind.IsDir() && (!w.source.mayHoldDocuments(rel) || err == nil && !kind.IsRegular()) {
		w.ignored++
		return
	}
	switch {
	case err != nil:
	case !kind.IsDir():
		w.addFile(rel, real)
	// Following each link once keeps a web of links from multiplying the paths.
	case !isLink || !w.followed[link] && !slices.Contains(above, real):
		w.followed[link] = isLink
		var children []fs.DirEntry
		children, err = os.ReadDir(real)
		for _, child := range children {
			w.visit(joinPath(rel, child.Name()), real+string(filepath.Separator)+child.Name(), child.Type(), append(above, real))
		}
	}
	if err != nil {
		w.entries = append(w.entries, entry{path: rel, err: err})
	}
}

func (w *walker) addFile(rel, real string) {
	info, err := os.Stat(real)
	if !utf8.ValidString(rel) {
		err = errors.New("its path is not UTF-8, as a key must be: rename it")
	}
	if err != nil {
		w.entries = append(w.entries, entry{path: rel, err: err})
	} else {
		w.entries = append(w.entries, entry{path: rel, look: lookOf(info)})
	}
}

// resolve follows a link, and fails if it leads out of the source's folder.
func (w *walker) resolve(link string) (real string, kind fs.FileMode, err error) {
	if real, err = filepath.EvalSymlinks(link); err != nil {
		return link, 0, errors.New("the link leads nowhere")
	}
	info, err := os.Stat(real)
	if err != nil {
		return real, 0, err
	}
	if _, inside := within(w.source.real, real); !inside {
		err = errors.New("the link leads out of the folder: add what it points to by its own path, or --exclude it")
	}
	return real, info.Mode().Type(), err
}

// isDatabase reports whether a file is the database or one of its companions.
// Opening and closing the database here would drop this process's locks on it.
func (w *walker) isDatabase(real string) bool {
	suffix, ok := strings.CutPrefix(real, w.database)
	return ok && slices.Contains([]string{"", "-journal", "-lexchain-lock", "-lexchain-new"}, suffix)
}

// within returns the path of target inside folder, with slashes; "" for itself.
func within(folder, target string) (rel string, inside bool) {
	rel, err := filepath.Rel(folder, target)
	if err != nil || !filepath.IsLocal(rel) {
		return "", false
	}
	if rel == "." {
		return "", true
	}
	return filepath.ToSlash(rel), true
}

func joinPath(folder, name string) string {
	if folder == "" || name == "" {
		return folder + name
	}
	return folder + "/" + name
}
