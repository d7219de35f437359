package corpus

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// zipfCorpus has two labels, whose words follow Zipf's law. The common words of
// a label start with its letter.
func zipfCorpus(n int, skew float64) []Document {
	random := newRandom(7)
	ranks := rand.NewZipf(random, skew, 5, 1<<40)
	docs := make([]Document, n)
	for i := range docs {
		label := "xy"[i%2:][:1]
		var text strings.Builder
		for range 2 + random.IntN(12) {
			for range 4 + random.IntN(12) {
				text.WriteString(" " + label)
				for rank := ranks.Uint64() + 400; rank > 0; rank /= 20 {
					text.WriteByte('a' + byte(rank%20))
				}
			}
			text.WriteByte('.')
		}
		docs[i] = Document{ID: fmt.Sprint(i), Label: label, Text: text.String()}
	}
	return docs
}

func countWords(docs []Document) (counts map[string]int, total int) {
	counts = map[string]int{}
	for _, d := range docs {
		for start, end := range words(d.Text) {
			counts[d.Text[start:end]]++
			total++
		}
	}
	return counts, total
}

func TestGrownIsLikeALargerSample(t *testing.T) {
	for _, skew := range []float64{1.5, 2} {
		sample := zipfCorpus(5000, skew)
		base := sample[:500]
		grown := slices.Collect(NewGenerator(base, 1).Grown(10))
		want, wantTotal := countWords(sample)
		got, gotTotal := countWords(grown)
		if math.Abs(float64(gotTotal)/float64(wantTotal)-1) > 0.05 {
			t.Errorf("skew %v: %d words, and a true sample has %d", skew, gotTotal, wantTotal)
		}
		if math.Abs(float64(len(got))/float64(len(want))-1) > 0.2 {
			t.Errorf("skew %v: %d distinct words, and a true sample has %d", skew, len(got), len(want))
		}
		inBase, _ := countWords(base)
		for _, d := range grown {
			for start, end := range words(d.Text) {
				if word := d.Text[start:end]; inBase[word] > 1 && word[:1] != d.Label {
					t.Fatalf("a document of label %s has the word %s", d.Label, word)
				}
			}
		}
	}
}

func TestGrownHasNoCopies(t *testing.T) {
	text := rapid.StringMatching(`(a|É|dog|[.!]| |\n){0,12}`)
	rapid.Check(t, func(t *rapid.T) {
		// The id is one that the generator would like to use.
		base := []Document{{ID: "generated-1", Text: "dog"}}
		for i := range rapid.IntRange(0, 5).Draw(t, "n") {
			label := rapid.SampledFrom([]string{"", "x"}).Draw(t, "label")
			base = append(base, Document{ID: fmt.Sprint(i), Label: label, Title: text.Draw(t, "title"), Text: text.Draw(t, "text")})
		}
		times, seed := rapid.IntRange(1, 20).Draw(t, "times"), rapid.Uint64().Draw(t, "seed")
		grown := slices.Collect(NewGenerator(base, seed).Grown(times))
		if len(grown) != times*len(base) || !reflect.DeepEqual(grown[:len(base)], base) {
			t.Fatalf("got %d documents, which must start with the base", len(grown))
		}
		if again := slices.Collect(NewGenerator(base, seed).Grown(times)); !reflect.DeepEqual(grown, again) {
			t.Fatal("the same seed gave other documents")
		}
		ids, contents := map[string]bool{}, map[string]bool{}
		for i, d := range grown {
			content := strings.TrimSpace(d.Content())
			if i >= len(base) && (ids[d.ID] || contents[content] || content == "") {
				t.Fatalf("%+v is empty or a copy", d)
			}
			ids[d.ID], contents[content] = true, true
		}
	})
}

func TestBooksAndLines(t *testing.T) {
	g := NewGenerator(zipfCorpus(50, 1.5), 1)
	books, lines := slices.Collect(g.Books(2)), slices.Collect(g.Lines(5000))
	if len(books) != 2 || len(lines) != 5000 {
		t.Fatalf("got %d books and %d lines", len(books), len(lines))
	}
	for _, d := range books {
		if len(d.Text) < bookBytes || len(d.Text) > bookBytes*1.01 {
			t.Errorf("a book has %d bytes", len(d.Text))
		}
	}
	seen := map[string]bool{}
	for _, d := range lines {
		if seen[d.Text] || strings.Contains(d.Text, "\n") || len(strings.Fields(d.Text)) > 12 {
			t.Fatalf("%q is a copy, or no one-liner", d.Text)
		}
		seen[d.Text] = true
	}
}

func TestQueries(t *testing.T) {
	docs := []Document{{Text: "The Beagle (a hound) chased a fox to me@example.org."}, {Text: "1 2 3"}}
	short, err := ShortQueries(docs, 20, 1)
	if err != nil {
		t.Fatal(err)
	}
	for i, query := range short {
		if len(strings.Fields(query)) != 2+i%2 || !strings.Contains("beagle hound chased fox", query) {
			t.Errorf("short query %d is %q", i, query)
		}
	}
	again, _ := ShortQueries(docs, 20, 1)
	other, _ := ShortQueries(docs, 20, 2)
	if !slices.Equal(short, again) || slices.Equal(short, other) {
		t.Error("the queries do not follow from the seed")
	}
	long, err := LongQueries(docs, 1, 1)
	if err != nil || len(strings.Fields(long[0])) != 30 {
		t.Errorf("long queries: %q, %v", long, err)
	}
	if _, err := ShortQueries([]Document{{Text: "it is what it is"}}, 1, 1); !errors.Is(err, ErrNoQueries) {
		t.Errorf("from stop words: %v", err)
	}
}

func TestRead(t *testing.T) {
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, err := w.Write([]byte(`{"_id": 7, "title": "Dogs", "text": "They bark.", "year": 1990}`))
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ name, content, want string }{
		{"a.jsonl.gz", zipped.String(), `{"id":"7","title":"Dogs","text":"They bark.","meta":{"year":1990}}`},
		{"no-extension", `{"id": "a", "text": "dog"}`, `{"id":"a","text":"dog"}`},
		{"twice.jsonl", `{"id": 1, "text": "dog"}` + "\n" + `{"id": 1, "text": "cat"}`, "lines 1 and 2 have the same id"},
		{"digits.jsonl", `{"id": 1, "text": "42"}`, "has no words"},
		{"plain.txt", "Dogs bark.", "is one document"},
	} {
		path := filepath.Join(t.TempDir(), test.name)
		if err := os.WriteFile(path, []byte(test.content), 0o600); err != nil {
			t.Fatal(err)
		}
		docs, err := Read(t.Context(), path)
		var got strings.Builder
		if err := errors.Join(err, Write(t.Context(), &got, slices.Values(docs))); err != nil {
			got.WriteString(err.Error())
		}
		if !strings.Contains(got.String(), test.want) {
			t.Errorf("%s: got %s, want %s", test.name, &got, test.want)
		}
	}
}
