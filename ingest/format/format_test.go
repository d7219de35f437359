package format

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

// describe reads a file and returns a line for each document and error.
func describe(t *testing.T, name, content string, opts Options) string {
	t.Helper()
	var lines []string
	for doc, err := range Read(t.Context(), name, strings.NewReader(content), opts) {
		if err != nil {
			lines = append(lines, "error: "+err.Error())
		} else {
			lines = append(lines, fmt.Sprintf("%s|%s|%s|%s|%s", doc.Key, doc.Title, doc.Label, doc.Text, doc.Meta))
		}
	}
	return strings.Join(lines, "\n")
}

// matches reports whether got is want, in which "…" stands for any text.
func matches(got, want string) bool {
	parts := strings.Split(want, "…")
	got, ok := strings.CutPrefix(got, parts[0])
	for _, part := range parts[1:] {
		if !ok {
			break
		}
		_, got, ok = strings.Cut(got, part)
	}
	return ok && (got == "" || strings.HasSuffix(want, "…"))
}

type readCase struct {
	name, content, want string
	opts                Options
}

func check(t *testing.T, cases []readCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if got := describe(t, c.name, c.content, c.opts); !matches(got, c.want) {
				t.Errorf("got\n%.2000s\nwant\n%s", got, c.want)
			}
		})
	}
}

func only(t *testing.T, name, content string) Document {
	t.Helper()
	var docs []Document
	for doc, err := range Read(t.Context(), name, strings.NewReader(content), Options{}) {
		if err != nil {
			t.Fatal(err)
		}
		docs = append(docs, doc)
	}
	if len(docs) != 1 {
		t.Fatalf("%d documents, want 1", len(docs))
	}
	return docs[0]
}

// place follows a document's marks to where a word stands in its file.
func place(t *testing.T, doc Document, word string) (line, page int) {
	t.Helper()
	at := strings.Index(doc.Text, word)
	if at < 0 {
		t.Fatalf("%q is not in %q", word, doc.Text)
	}
	for _, m := range doc.Marks {
		if m.Offset <= at {
			if line, page = m.Line, m.Page; m.Flows {
				line += strings.Count(doc.Text[m.Offset:at], "\n")
			}
		}
	}
	return line, page
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func closed(c io.Closer) {
	must(0, c.Close())
}

func gzipped(content string) string {
	var out bytes.Buffer
	w := must(gzip.NewWriterLevel(&out, 2))
	must(io.WriteString(w, content))
	closed(w)
	return out.String()
}

func zipped(files map[string]string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		must(io.WriteString(must(w.Create(name)), files[name]))
	}
	closed(w)
	return out.String()
}

func utf16(order unicode.Endianness, bom unicode.BOMPolicy, text string) string {
	return must(unicode.UTF16(order, bom).NewEncoder().String(text))
}

// samples has a clean file of each text format.
var samples = map[string]string{
	"a.txt":   "The café opens at dawn.\n\nIt shuts at dusk.\n",
	"a.md":    "---\nyear: 1851\n---\n# Café\n\nIt opens\nat *dawn*.\n",
	"a.html":  "<html><title>Café</title>\n<p>It opens\nat dawn.</p></html>\n",
	"a.eml":   "From: ann@example.org\nSubject: Café\n\nIt opens\nat dawn.\n",
	"message": "From: ann@example.org\nSubject: Café\n\nIt opens\nat dawn.\n",
	"a.mbox":  "From ann Mon Jan  4 09:30:00 2021\nMessage-ID: <1@x>\nSubject: Café\n\nIt opens.\n",
	"a.jsonl": `{"id":1,"text":"The café"}` + "\n" + `{"id":2,"text":"A bar"}` + "\n",
	"a.json":  "[\n" + `{"id":1,"text":"The café"}` + "\n]\n",
	"a.csv":   "id,text,year\n1,\"The café\nopens\",1851\n",
	"a.tsv":   "id\ttext\tyear\n1\tThe café\t1851\n",
}

func TestWaysOfSavingGiveTheSameDocuments(t *testing.T) {
	for name, content := range samples {
		want := describe(t, name, content, Options{})
		if !strings.Contains(strings.ToLower(want), "café") || strings.Contains(want, "error") {
			t.Errorf("%s: %s", name, want)
		}
		crlf := strings.ReplaceAll(content, "\n", "\r\n")
		latin := strings.ReplaceAll(content, "é", "\xe9")
		for _, v := range []struct{ way, suffix, content, encoding string }{
			{"BOM", "", "\ufeff" + content, ""},
			{"CRLF", "", crlf, ""},
			{"CR", "", strings.ReplaceAll(content, "\n", "\r"), ""},
			{"UTF-16LE", "", utf16(unicode.LittleEndian, unicode.UseBOM, crlf), ""},
			{"UTF-16BE", "", utf16(unicode.BigEndian, unicode.UseBOM, content), ""},
			{"UTF-16, no BOM", "", utf16(unicode.LittleEndian, unicode.IgnoreBOM, content), "utf-16le"},
			{"gzip", ".GZ", gzipped(content), ""},
			{"Latin-1", "", latin, "latin-1"},
			{"UTF-8 beside Latin-1", "", content, "latin-1"},
			{"UTF-8 beside UTF-16", "", content, "utf-16le"},
		} {
			if got := describe(t, name+v.suffix, v.content, Options{Encoding: v.encoding}); got != want {
				t.Errorf("%s, %s: got\n%s\nwant\n%s", name, v.way, got, want)
			}
		}
		if got := describe(t, name, latin, Options{}); !strings.Contains(got, "--encoding") || strings.Contains(got, "caf") {
			t.Errorf("%s in Latin-1: %s", name, got)
		}
	}
}

func TestAReadErrorIsNeverTakenForTheEnd(t *testing.T) {
	failure := errors.New("disk failure")
	for name, content := range samples {
		var last error
		for _, last = range Read(t.Context(), name, io.MultiReader(strings.NewReader(content), iotest.ErrReader(failure)), Options{}) {
			continue
		}
		if !errors.Is(last, failure) {
			t.Errorf("%s: ended with %v", name, last)
		}
		packed := gzipped(content)
		if got := describe(t, name+".gz", packed[:len(packed)-6], Options{}); !strings.Contains(got, "damaged gzip") {
			t.Errorf("%s, cut short: %s", name, got)
		}
	}
}

func TestLineEndsSplitBetweenReads(t *testing.T) {
	got := must(io.ReadAll(&lfReader{r: iotest.OneByteReader(strings.NewReader("a\r\nb\r\r\nc\n\rd"))}))
	if want := "a\nb\n\nc\n\nd"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestKindsOfFile(t *testing.T) {
	check(t, []readCase{
		{name: "plain.TXT", content: " one\x00two \n", want: "||| one two \n|{}"},
		{name: "empty.txt", want: "||||{}"},
		{name: "README", content: "Note: read this\nFrom: here on\n\nText", want: "|||Note: read this…"},
		{name: "msg.1042", content: "From: a@b\nSubject: Hi\n\nText", want: `|Hi||Text|{"from":"a@b"}`},
		{name: "export", content: `{"id":"a","text":"b"}`, want: "a|||b|{}"},
		{name: "page", content: "<!DOCTYPE html><p>Text", want: "|||Text|{}"},
		{name: "program", content: "\x7fELF\x02\x01\x01\x00\x00\x00", want: "error: not a kind…"},
		{name: "script", content: "#!/bin/sh\n", want: "error: not a kind…"},
		{name: "photo.jpg", content: "x", want: "error: not a kind…"},
		{name: "old.doc", content: "x", want: "error: …save it as DOCX…"},
		{name: "notes.log", content: "x", opts: Options{Type: "txt"}, want: "|||x|{}"},
		{name: "wide.txt", content: "a\x00b\x00c\x00", want: "error: …--encoding utf-16le"},
		{name: "latin.txt", content: "one\ncaf\xe9", want: "error: line 2: not UTF-8…"},
	})
}

// repeating is an endless file.
type repeating string

func (r repeating) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(string(r), len(p)/len(r)+1)), nil
}

func TestLimits(t *testing.T) {
	for _, name := range []string{"a.txt", "a.md", "a.html", "a.eml"} {
		for _, err := range Read(t.Context(), name, repeating("word "), Options{}) {
			if !errors.Is(err, ErrTooLarge) {
				t.Errorf("endless %s: %v", name, err)
			}
		}
	}
	var claims bytes.Buffer
	w := zip.NewWriter(&claims)
	must(w.CreateRaw(&zip.FileHeader{Name: "big", UncompressedSize64: MaxUnpacked + 1}))
	closed(w)
	long := strings.Repeat("a", MaxText)
	check(t, []readCase{
		{name: "long.jsonl", content: `{"text":"` + long + "\"}\n" + `{"id":2,"text":"b"}`, want: "error: line 1: too large…\n2|||b|{}"},
		{name: "long.json", content: `[{"text":"` + long + `"},{"id":2,"text":"b"}]`, want: "error: line 1: too large…\n2|||b|{}"},
		{name: "long.csv", content: "id,text\n1," + long + "\n2,b", want: "error: line 2: too large…\n2|||b|{}"},
		{name: "bomb.jsonl.gz", content: strings.Repeat(gzipped(long[:8<<20]), 20), want: "error: too large: it unpacks…"},
		{name: "deep.jsonl", content: `{"text":"a","m":` + strings.Repeat("[", 101) + strings.Repeat("]", 101) + "}", want: "error: line 1: too large: nested…"},
		{name: "deep.html", content: strings.Repeat("<div>", 100_000), want: "error: …"},
		{name: "bomb.docx", content: claims.String(), want: "error: too large…"},
		{name: "bomb.epub", content: claims.String(), want: "error: too large…"},
		{name: "bomb.xlsx", content: claims.String(), want: "error: too large…"},
	})
}
