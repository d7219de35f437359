package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"lexchain/ingest/format"
	"lexchain/semantic"
	"lexchain/semantic/wordnet"
	"lexchain/store"
)

// settingsFlags are the flags that choose how text is analysed.
type settingsFlags struct {
	cmd                    *cobra.Command
	senses, nouns, measure *string
	ic, stopwords, wordnet string
	minDepth, chunk        int
	paper                  bool
}

func addSettingsFlags(cmd *cobra.Command) *settingsFlags {
	f, defaults, flags := &settingsFlags{cmd: cmd}, semantic.Settings{}.WithDefaults(), cmd.Flags()
	f.senses = choiceFlag(cmd, "senses", "how a noun's sense is chosen", "context", "bsd", "first")
	f.nouns = choiceFlag(cmd, "nouns", "tell nouns by context, or take any word that can be one", "tagged", "any")
	f.measure = choiceFlag(cmd, "measure", "how bsd compares senses", "jcn", "lin", "res", "wup", "lch", "path")
	flags.StringVar(&f.ic, "ic", defaults.IC, "information content: semcor-add1, semcor or a WordNet::Similarity `file`")
	flags.IntVar(&f.minDepth, "min-depth", defaults.MinDepth, "the least depth of a common subsumer")
	flags.IntVar(&f.chunk, "chunk", defaults.Chunk, "the nouns in a fixed chain")
	flags.StringVar(&f.stopwords, "stopwords", "", "a `file` of words to use in place of the built-in list")
	flags.StringVar(&f.wordnet, "wordnet", "", "a WordNet dict `folder` to use in place of the built-in 3.0")
	flags.BoolVar(&f.paper, "paper", false, "analyse as Ruas & Grosky do: --senses bsd --nouns any --ic semcor")
	return f
}

var settingsNames = []string{"senses", "nouns", "measure", "ic", "min-depth", "chunk", "stopwords", "wordnet", "paper"}

// given returns the settings flags that are on the command line.
func (f *settingsFlags) given() (names []string) {
	f.cmd.Flags().Visit(func(flag *pflag.Flag) {
		if slices.Contains(settingsNames, flag.Name) {
			names = append(names, flag.Name)
		}
	})
	return names
}

// apply returns s with the settings that were given. Any other flag overrides --paper.
func (f *settingsFlags) apply(s semantic.Settings) (_ semantic.Settings, err error) {
	if f.minDepth < 1 || f.chunk < 1 {
		return s, usagef("--min-depth and --chunk must be at least 1")
	}
	if paper := semantic.Paper(); f.paper {
		s.Senses, s.Nouns, s.IC, s.ICFile = paper.Senses, paper.Nouns, paper.IC, nil
	}
	for _, name := range f.given() {
		switch name {
		case "senses":
			s.Senses = *f.senses
		case "nouns":
			s.Nouns = *f.nouns
		case "measure":
			s.Measure = *f.measure
		case "min-depth":
			s.MinDepth = f.minDepth
		case "chunk":
			s.Chunk = f.chunk
		case "ic":
			s.IC, s.ICFile, err = readIC(f.ic)
		case "stopwords":
			s.Stopwords, err = f.readStopwords()
		case "wordnet":
			s.WordNet, err = compileWordNet(f.wordnet)
		}
		if err != nil {
			return s, fmt.Errorf("--%s: %w", name, err)
		}
	}
	return s.WithDefaults(), nil
}

// maxICFile is some thirty times a count for every synset of WordNet.
const maxICFile = 64 << 20

func readIC(value string) (name string, file []byte, err error) {
	if value == "semcor" || value == "semcor-add1" {
		return value, nil, nil
	}
	if file, err = os.ReadFile(value); err != nil {
		return "", nil, fmt.Errorf("%w; give semcor-add1, semcor or a file", err)
	}
	if strings.HasSuffix(strings.ToLower(value), ".gz") {
		unpacked, err := gzip.NewReader(bytes.NewReader(file))
		if err != nil {
			return "", nil, err
		}
		if file, err = io.ReadAll(io.LimitReader(unpacked, maxICFile+1)); err != nil {
			return "", nil, err
		}
	}
	if len(file) > maxICFile {
		return "", nil, fmt.Errorf("the file is larger than %d MiB", maxICFile>>20)
	}
	return "file", file, nil
}

// readStopwords returns the built-in list, which is nil, for an empty path.
func (f *settingsFlags) readStopwords() ([]string, error) {
	if f.stopwords == "" {
		return nil, nil
	}
	words := []string{}
	for d, err := range readFile(f.cmd, f.stopwords, "txt", format.Options{Type: "txt"}) {
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(d.Text) {
			line, _, _ = strings.Cut(line, "#")
			words = append(words, strings.Fields(strings.ReplaceAll(line, ",", " "))...)
		}
	}
	return words, nil
}

// compileWordNet returns the built-in WordNet, which is nil, for an empty path.
func compileWordNet(folder string) ([]byte, error) {
	if folder == "" {
		return nil, nil
	}
	return wordnet.Compile(os.DirFS(folder))
}

// openOrCreate opens a database for adding to. The settings that were given make
// a new one, and must be those of an existing one.
func (f *settingsFlags) openOrCreate(path string) (*store.DB, error) {
	ctx := f.cmd.Context()
	db, err := store.Open(ctx, path)
	if errors.Is(err, store.ErrNotFound) {
		var settings semantic.Settings
		if settings, err = f.apply(settings); err == nil {
			db, _, err = store.OpenOrCreate(ctx, path, settings)
		}
	} else if err == nil && len(f.given()) > 0 {
		if err = db.Read(ctx, f.checkSame); err != nil {
			return nil, errors.Join(err, db.Close())
		}
	}
	if err != nil {
		return nil, err
	}
	announceWaits(f.cmd, db)
	return db, nil
}

func (f *settingsFlags) checkSame(s *store.Snapshot) error {
	have, err := s.Settings()
	if err != nil {
		return err
	}
	want, err := f.apply(have)
	if err == nil && !store.SameSettings(have, want) {
		err = fmt.Errorf("the database was made with other analysis settings; change them with `lexchain reindex DB --%s`",
			strings.Join(f.given(), " ... --")+" ...")
	}
	return err
}
