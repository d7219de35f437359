package wordnet

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// smallDict returns a copy of testdata/dict that a test may change.
func smallDict(t testing.TB) fstest.MapFS {
	t.Helper()
	paths, err := filepath.Glob("testdata/dict/*")
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[filepath.Base(path)] = &fstest.MapFile{Data: data}
	}
	return files
}

func mustCompile(t testing.TB, files fs.FS) []byte {
	t.Helper()
	image, err := Compile(files)
	if err != nil {
		t.Fatal(err)
	}
	return image
}

func TestCompile(t *testing.T) {
	l, err := Load(mustCompile(t, smallDict(t)))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for s := range l.AllSenses() {
		got = append(got, fmt.Sprint(l.SenseKey(s), " ", l.Name(s.Synset), " ", s.TagCount, " ", l.Depth(s.Synset)))
	}
	want := []string{
		"check%2:41:00:: check.v.01 0 0", // the cycle is cut above it
		"curb%2:41:00:: curb.v.01 2 1",
		"entity%1:03:00:: entity.n.01 0 0",
		"farm_bird%1:05:00:: goose.n.01 0 1",
		"gertrude%1:05:00:: gertrude.n.01 0 2",
		"goose%1:05:00:: goose.n.01 7 1",
		"goose%1:18:01:: goose.n.02 0 1",
		"loud%3:00:00:: loud.a.01 0 0",
		"loudly%4:02:00:: loudly.r.01 0 0",
		"noisy%5:00:00:loud:00 noisy.s.01 3 0",
	}
	if !slices.Equal(got, want) {
		t.Errorf("senses:\n%s", strings.Join(got, "\n"))
	}
	if forms := l.BaseForms("geese", Noun); l.Version() != "0.1" || !slices.Equal(forms, []string{"goose"}) {
		t.Errorf("version %q; geese is a form of %v", l.Version(), forms)
	}
	curb, _ := l.ByName("curb.v.01")
	if ancestors, count := l.Ancestors(nil, curb), l.SemCorIC(0).Count(l.Hypernym(curb)); len(ancestors) != 2 || count != 2 {
		t.Errorf("in the cycle, the ancestors are %v and the root's count is %v", ancestors, count)
	}
}

func TestCompileIgnoresHowTheFolderWasSaved(t *testing.T) {
	want := mustCompile(t, smallDict(t))

	windows := smallDict(t)
	for _, file := range windows {
		file.Data = bytes.ReplaceAll(file.Data, []byte("\n"), []byte("  \r\n"))
	}
	debian := smallDict(t)
	delete(debian, "index.sense")
	debian["cntlist.rev"] = &fstest.MapFile{Data: []byte("curb%2:41:00:: 1 2\ngoose%1:05:00:: 1 7\nnoisy%5:00:00:loud:00 1 3\n")}

	for name, files := range map[string]fs.FS{"CRLF": windows, "no index.sense": debian} {
		if !bytes.Equal(mustCompile(t, files), want) {
			t.Errorf("%s gives another image", name)
		}
	}
}

func TestCompileNamesTheFault(t *testing.T) {
	for _, test := range []struct{ file, old, new, want string }{
		{"data.noun", "00000040 18 n 01 goose 1", "00000040 18 n 09 goose 1", "data.noun, line 6"},
		{"data.noun", "00000030 05", "00000030 77", `unexpected "77"`},
		{"data.noun", "00000040 18", "00000030 18", "twice"},
		{"data.verb", "@ 00000020 v", "@ 00000099 v", "points to 200000099"},
		{"index.noun", "00000030", "00000031", "index.noun, line 3"},
		{"index.noun", "gertrude", "gert", `lacks a sense of "gertrude"`},
		{"index.sense", " 1 7", "", "index.sense, line 2"},
	} {
		files := smallDict(t)
		files[test.file].Data = bytes.Replace(files[test.file].Data, []byte(test.old), []byte(test.new), 1)
		if _, err := Compile(files); !errors.Is(err, ErrDict) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s with %q: %v, want %q", test.file, test.new, err, test.want)
		}
	}
	if _, err := Compile(fstest.MapFS{}); !errors.Is(err, ErrDict) || !strings.Contains(err.Error(), "data.noun") {
		t.Errorf("an empty folder: %v", err)
	}
}

func TestGlosses(t *testing.T) {
	glosses, err := Glosses(smallDict(t))
	if err != nil {
		t.Fatal(err)
	}
	if len(glosses) != 9 || glosses["goose.n.02"] != "a silly person" || glosses["noisy.s.01"] != "too loud" ||
		glosses["curb.v.01"] != "hold in" {
		t.Errorf("glosses: %q", glosses)
	}
	if version, err := DictVersion(smallDict(t)); version != "0.1" || err != nil {
		t.Errorf("DictVersion: %q, %v", version, err)
	}
	if bytes.Contains(mustCompile(t, smallDict(t)), []byte("silly")) {
		t.Error("the image has a gloss in it")
	}
}

// Builtin checks nothing, so this must.
func TestBuiltinImageIsSound(t *testing.T) {
	if _, err := Load([]byte(builtinImage)); err != nil {
		t.Fatal(err)
	}
}

func TestLoadRefusesDamage(t *testing.T) {
	image := mustCompile(t, smallDict(t))
	for i := range image {
		if _, err := Load(image[:i]); !errors.Is(err, ErrImage) {
			t.Fatalf("cut to %d bytes: %v", i, err)
		}
		for _, flip := range []byte{1, 4, 0x80, 0xff} {
			damaged := slices.Clone(image)
			damaged[i] ^= flip
			if _, err := Load(damaged); !errors.Is(err, ErrImage) {
				t.Fatalf("byte %d changed: %v", i, err)
			}
			loadAndUse(t, damaged)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(mustCompile(f, smallDict(f)))
	f.Fuzz(func(t *testing.T, image []byte) { loadAndUse(t, slices.Clone(image)) })
}

// loadAndUse mends the checksum, so that only Load's other checks stand between
// the damage and a panic or a hang.
func loadAndUse(t *testing.T, image []byte) {
	if len(image) >= len(magic)+4 {
		binary.LittleEndian.PutUint32(image[len(magic):], crc32.ChecksumIEEE(image[len(magic)+4:]))
	}
	l, err := Load(image)
	if err != nil {
		if !errors.Is(err, ErrImage) {
			t.Fatal(err)
		}
		return
	}
	ic := l.SemCorIC(1)
	for s := range Synset(l.Len()) {
		l.ByName(l.Name(s))
		l.Lemmas(s)
		l.Lexname(s)
		l.Background(l.Profile(s))
		for other := range Synset(min(l.Len(), 10)) {
			l.Subsumer(s, other)
			for _, m := range Measures() {
				ic.Measure(m, s, other)
			}
		}
	}
	for sense := range l.AllSenses() {
		l.SenseKey(sense)
		l.BaseForms(sense.Lemma+"s", l.POS(sense.Synset))
		l.Spellings(nil, KeyOf(sense.Lemma))
		l.MayContinue(KeyOf(sense.Lemma))
	}
	l.BaseForms("geese", Noun)
}

func FuzzCompile(f *testing.F) {
	for name, file := range smallDict(f) {
		f.Add(name, file.Data)
	}
	f.Fuzz(func(t *testing.T, name string, data []byte) {
		files := smallDict(t)
		files[name] = &fstest.MapFile{Data: data}
		if image, err := Compile(files); err == nil {
			if _, err := Load(image); err != nil {
				t.Fatal(err)
			}
		}
	})
}
