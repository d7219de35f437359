// Package corpus reads a corpus for lexbench, draws queries from it, and makes
// new documents like its own. All that is random follows from a seed.
package corpus

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"os"
	"strings"
	"unicode"

	"lexchain/ingest/format"
)

// ErrEmpty reports a corpus with nothing to index.
var ErrEmpty = errors.New("the corpus has no words; it needs JSONL records with a text field")

// A Document is one JSONL record.
type Document struct {
	ID    string          `json:"id"`
	Title string          `json:"title,omitempty"`
	Label string          `json:"label,omitempty"`
	Text  string          `json:"text"`
	Meta  json.RawMessage `json:"meta,omitempty"`
}

// Content is what is indexed: the title, if there is one, and the text.
func (d Document) Content() string {
	if d.Title == "" {
		return d.Text
	}
	return d.Title + "\n" + d.Text
}

// Read reads a file as lexchain does. A bad record or a repeated id is an
// error, because the programs compared would not all treat it alike.
func Read(ctx context.Context, path string) ([]Document, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()

	var options format.Options
	if fileType, _ := format.TypeOf(path); fileType == "" {
		options.Type = "jsonl"
	}
	var docs []Document
	lines, hasWords := map[string]int{}, false
	for record, err := range format.Read(ctx, path, file, options) {
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if record.Key == "" {
			return nil, fmt.Errorf("%s is one document; give a file of JSONL records", path)
		}
		if line, taken := lines[record.Key]; taken {
			return nil, fmt.Errorf("%s: lines %d and %d have the same id; remove one", path, line, record.Line)
		}
		lines[record.Key] = record.Line
		d := Document{ID: record.Key, Title: record.Title, Label: record.Label, Text: record.Text}
		if record.Meta != "{}" {
			d.Meta = json.RawMessage(record.Meta)
		}
		hasWords = hasWords || strings.ContainsFunc(d.Content(), unicode.IsLetter)
		docs = append(docs, d)
	}
	if !hasWords {
		return nil, fmt.Errorf("%s: %w", path, ErrEmpty)
	}
	return docs, nil
}

// Write writes documents as JSONL.
func Write(ctx context.Context, w io.Writer, docs iter.Seq[Document]) error {
	out := bufio.NewWriter(w)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for d := range docs {
		if err := errors.Join(ctx.Err(), encoder.Encode(d)); err != nil {
			return err
		}
	}
	return out.Flush()
}

// words yields where each run of letters starts and ends.
func words(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		start := -1
		for i, r := range text {
			switch letter := unicode.IsLetter(r); {
			case letter && start < 0:
				start = i
			case !letter && start >= 0:
				if !yield(start, i) {
					return
				}
				start = -1
			}
		}
		if start >= 0 {
			yield(start, len(text))
		}
	}
}

func newRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func pick[T any](random *rand.Rand, list []T) T { return list[random.IntN(len(list))] }
