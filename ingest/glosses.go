package ingest

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"lexchain/semantic/wordnet"
	"lexchain/store"
)

// Errors of [CopyGlosses].
var (
	ErrNoWordNet    = errors.New("found no installed WordNet")
	ErrOtherWordNet = errors.New("another version of WordNet")
)

// CopiedGlosses is what [CopyGlosses] did.
type CopiedGlosses struct {
	Path, Version   string
	Copied, Missing int // synsets
}

// CopyGlosses fills synsets.gloss from the WordNet at path: a dict folder, the
// folder above one, or a zip file of either. If path is empty, it takes the first
// installed WordNet that has the file's version.
//
// Synsets are matched by name, as Debian's offsets differ from Princeton's.
func CopyGlosses(ctx context.Context, db *store.DB, path string) (result CopiedGlosses, err error) {
	err = db.Write(ctx, "glosses", func(tx *store.Tx) error {
		model, err := tx.Model()
		if err != nil {
			return err
		}
		lexicon := model.Lexicon()
		var byName map[string]string
		if result.Path, result.Version = path, lexicon.Version(); path != "" {
			byName, err = readGlosses(path, result.Version)
		} else {
			result.Path, byName, err = findGlosses(result.Version)
		}
		if err != nil {
			return err
		}
		var ids []int64
		var glosses []string
		for s := range wordnet.Synset(lexicon.Len()) {
			if gloss := byName[lexicon.Name(s)]; gloss != "" {
				ids, glosses = append(ids, lexicon.ID(s)), append(glosses, gloss)
			}
		}
		result.Copied, result.Missing = len(ids), lexicon.Len()-len(ids)
		return tx.PutGlosses(ids, glosses)
	})
	return result, err
}

func findGlosses(version string) (path string, glosses map[string]string, err error) {
	var refusals []error
	for _, path := range wordnetPlaces() {
		if _, err := os.Stat(path); err != nil {
			continue
		}
		if glosses, err = readGlosses(path, version); err == nil {
			return path, glosses, nil
		}
		refusals = append(refusals, err)
	}
	err = fmt.Errorf("%w %s; give its dict folder, or install 3.0 with `apt install wordnet-base` or `python -m nltk.downloader wordnet`",
		ErrNoWordNet, version)
	return "", nil, errors.Join(err, errors.Join(refusals...))
}

// wordnetPlaces lists where WordNet's own tools, system packages and NLTK keep it.
func wordnetPlaces() []string {
	places := []string{os.Getenv("WNSEARCHDIR"), os.Getenv("WNHOME"), "/usr/share/wordnet", "/usr/local/WordNet-3.0"}
	nltk := filepath.SplitList(os.Getenv("NLTK_DATA"))
	for _, parent := range []string{os.Getenv("HOME"), os.Getenv("USERPROFILE"), os.Getenv("APPDATA"), "/usr/share", "/usr/local/share"} {
		if parent != "" {
			nltk = append(nltk, filepath.Join(parent, "nltk_data"))
		}
	}
	for _, folder := range nltk {
		places = append(places, filepath.Join(folder, "corpora", "wordnet"), filepath.Join(folder, "corpora", "wordnet.zip"))
	}
	return places
}

func readGlosses(path, version string) (glosses map[string]string, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s: %w", path, err)
		}
	}()
	files := os.DirFS(path)
	if strings.EqualFold(filepath.Ext(path), ".zip") {
		archive, err := zip.OpenReader(path)
		if err != nil {
			return nil, err
		}
		defer func() { _ = archive.Close() }() // it was only read
		files = archive
	}
	if below, _ := fs.Glob(files, "*/data.noun"); len(below) == 1 {
		if files, err = fs.Sub(files, strings.TrimSuffix(below[0], "/data.noun")); err != nil {
			return nil, err
		}
	}
	found, err := wordnet.DictVersion(files)
	if err != nil {
		return nil, err
	} else if found != version {
		return nil, fmt.Errorf("it is %w: %s, where the database has %s, and their names stand for different senses", ErrOtherWordNet, found, version)
	}
	return wordnet.Glosses(files)
}
