package ingest_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"lexchain/ingest"
	"lexchain/query"
	"lexchain/semantic"
	"lexchain/semantic/wordnet"
	"lexchain/store"
)

// oneWordNet returns a dict folder whose one synset is at an offset of no real WordNet.
func oneWordNet(folder, version, gloss string) fstest.MapFS {
	files := fstest.MapFS{}
	for _, pos := range []string{"verb", "adj", "adv"} {
		files[folder+"data."+pos], files[folder+"index."+pos] = &fstest.MapFile{}, &fstest.MapFile{}
	}
	files[folder+"data.noun"] = &fstest.MapFile{
		Data: []byte("  1 WordNet " + version + " Copyright nobody\n00000007 05 n 01 beagle 0 000 | " + gloss + "\n"),
	}
	files[folder+"index.noun"] = &fstest.MapFile{Data: []byte("beagle n 1 0 1 0 00000007\n")}
	return files
}

func TestCopyGlosses(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	folder := t.TempDir()
	at := func(name string) string { return filepath.Join(folder, filepath.FromSlash(name)) }
	check(os.CopyFS(folder, oneWordNet("plain/", "3.0", `from a folder; "an example"`)))
	check(os.CopyFS(folder, oneWordNet("home/dict/", "3.0", "from below")))
	check(os.CopyFS(folder, oneWordNet("newer/", "3.1", "from another version")))
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	check(errors.Join(archive.AddFS(oneWordNet("wordnet/", "3.0", "from a zip")), archive.Close()))
	check(os.WriteFile(at("wordnet.zip"), zipped.Bytes(), 0o600))

	db, err := store.Create(t.Context(), at("test.db"), semantic.Settings{})
	check(err)
	defer func() { check(db.Close()) }()
	// A search passes over a WordNet of another version.
	t.Setenv("WNSEARCHDIR", at("newer"))
	t.Setenv("WNHOME", at("home"))

	for _, c := range []struct {
		path, want string
		err        error
	}{
		{at("plain"), "from a folder", nil},
		{at("newer"), "from a folder", ingest.ErrOtherWordNet},
		{at("absent"), "from a folder", wordnet.ErrDict},
		{at("wordnet.zip"), "from a zip", nil},
		{"", "from below", nil},
	} {
		result, err := ingest.CopyGlosses(t.Context(), db, c.path)
		if !errors.Is(err, c.err) || err == nil && result.Copied != 1 {
			t.Errorf("%s: copied %d with the error %v, want %v", c.path, result.Copied, err, c.err)
		}
		senses, err := query.Dictionary{DB: db}.Senses(t.Context(), "beagle")
		if check(err); senses[0].Description != c.want {
			t.Errorf("%s: a beagle is %q, want %q", c.path, senses[0].Description, c.want)
		}
	}
}
