package main

import (
	"context"
	"crypto/sha256"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"lexchain/cmd/lexbench/internal/corpus"
)

// A workspace is the folder that holds one corpus and all that is built from
// it. It is named for the corpus's content, so what a later run finds in it
// belongs to that corpus, and nothing of the user's is ever in it.
type workspace string

// What a later run may use again. Each appears complete or not at all.
const (
	corpusFile  = "corpus.jsonl"
	corpusTable = "corpus.csv"
	corpusFiles = "files"
	database    = "lexchain.db"
	bleveIndex  = "stock.bleve"
	agedFolder  = "aged" // copies of database after single adds
)

// filesPerFolder keeps the corpus, written as files, like a real tree.
const filesPerFolder = 1000

func newWorkspace(ctx context.Context, work string, docs []corpus.Document) (workspace, error) {
	hash := sha256.New()
	if err := corpus.Write(ctx, hash, slices.Values(docs)); err != nil {
		return "", err
	}
	w := workspace(filepath.Join(work, fmt.Sprintf("corpus-%x", hash.Sum(nil)[:6])))
	return w, w.ensureFile(corpusFile, func(out io.Writer) error { return corpus.Write(ctx, out, slices.Values(docs)) })
}

func (w workspace) path(name string) string { return filepath.Join(string(w), name) }

func (w workspace) has(name string) bool {
	_, err := os.Stat(w.path(name))
	return !errors.Is(err, fs.ErrNotExist)
}

// remove removes a folder, or a file with any journal that an interrupt left.
func (w workspace) remove(name string) error {
	return errors.Join(os.RemoveAll(w.path(name)), os.RemoveAll(w.path(name+"-journal")))
}

// replace has create make a file or folder under another name, and then renames it.
func (w workspace) replace(name string, create func(draft string) error) error {
	draft := "draft-" + filepath.Base(name)
	if err := errors.Join(w.remove(draft), os.MkdirAll(filepath.Dir(w.path(name)), 0o700)); err != nil {
		return err
	}
	if err := create(draft); err != nil {
		return err
	}
	if err := w.remove(name); err != nil {
		return err
	}
	return os.Rename(w.path(draft), w.path(name))
}

// writeFile waits for the disk, or else a timed commit would flush this file too.
func (w workspace) writeFile(name string, write func(io.Writer) error) error {
	return w.replace(name, func(draft string) error {
		file, err := os.Create(w.path(draft))
		if err != nil {
			return err
		}
		return errors.Join(write(file), file.Sync(), file.Close())
	})
}

func (w workspace) ensureFile(name string, write func(io.Writer) error) error {
	if w.has(name) {
		return nil
	}
	return w.writeFile(name, write)
}

// copyDatabase makes a copy for a command that writes, so that no row changes another's figure.
func (w workspace) copyDatabase(name string) error {
	return w.writeFile(name, func(out io.Writer) error {
		file, err := os.Open(w.path(database))
		if err != nil {
			return err
		}
		_, err = io.Copy(out, file)
		return errors.Join(err, file.Close())
	})
}

// ensureTable writes the corpus in the form that sqlite3 imports.
func (w workspace) ensureTable(docs []corpus.Document) error {
	return w.ensureFile(corpusTable, func(out io.Writer) error {
		rows := make([][]string, len(docs))
		for i, d := range docs {
			rows[i] = []string{d.ID, d.Content()}
		}
		return csv.NewWriter(out).WriteAll(rows)
	})
}

// writeFiles writes each document as a text file.
func (w workspace) writeFiles(docs []corpus.Document) error {
	return w.replace(corpusFiles, func(draft string) error {
		for i, d := range docs {
			folder := filepath.Join(w.path(draft), fmt.Sprint(i/filesPerFolder))
			if err := os.MkdirAll(folder, 0o700); err != nil {
				return err
			}
			if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".txt")), []byte(d.Content()), 0o600); err != nil {
				return err
			}
		}
		return nil
	})
}
