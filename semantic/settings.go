package semantic

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"lexchain/semantic/internal/words"
	"lexchain/semantic/wordnet"
)

// Settings say how text is analysed. The zero value is the default.
type Settings struct {
	// Senses is how a noun's sense is chosen: "context" (the default), "bsd"
	// (Ruas & Grosky's Best Synset Disambiguation) or "first".
	Senses string
	// Nouns is which words are nouns: "tagged" (the default), by their context
	// and with compounds, or "any" single word that WordNet has as a noun.
	Nouns string
	// Measure is how BSD compares senses: "jcn" (the default), "lin", "res",
	// "wup", "lch" or "path".
	Measure string
	// IC is the source of information content: "semcor-add1" (the default),
	// "semcor", or "file" for ICFile.
	IC string
	// MinDepth is the least depth of a common subsumer in BSD and in chains.
	// The default, 5, admits organism.
	MinDepth int
	// Chunk is the number of nouns in a fixed chain, 4 by default.
	Chunk int
	// Stopwords replaces the built-in list unless it is nil.
	Stopwords []string
	// ICFile holds a file in the format of WordNet::Similarity.
	ICFile []byte
	// WordNet is an image from [wordnet.Compile], or nil for the built-in 3.0.
	WordNet []byte
}

const (
	sensesContext, sensesBSD, sensesFirst = "context", "bsd", "first"
	nounsTagged, nounsAny                 = "tagged", "any"
	icAddOne, icSemCor, icFile            = "semcor-add1", "semcor", "file"

	defaultMinDepth = 5
	defaultChunk    = 4
)

// ErrSettings reports settings that cannot be used.
var ErrSettings = errors.New("invalid analysis settings")

// Paper returns the settings of Ruas & Grosky.
func Paper() Settings {
	return Settings{Senses: sensesBSD, Nouns: nounsAny, IC: icSemCor}.WithDefaults()
}

// WithDefaults returns s with each zero name and number replaced by its default.
func (s Settings) WithDefaults() Settings {
	s.Senses = cmp.Or(s.Senses, sensesContext)
	s.Nouns = cmp.Or(s.Nouns, nounsTagged)
	s.Measure = cmp.Or(s.Measure, string(wordnet.JCN))
	if s.IC == "" && len(s.ICFile) > 0 {
		s.IC = icFile
	}
	s.IC = cmp.Or(s.IC, icAddOne)
	s.MinDepth = cmp.Or(s.MinDepth, defaultMinDepth)
	s.Chunk = cmp.Or(s.Chunk, defaultChunk)
	return s
}

func (s Settings) validate() error {
	var measures []string
	for _, m := range wordnet.Measures() {
		measures = append(measures, string(m))
	}
	for _, choice := range []struct {
		name, value string
		allowed     []string
	}{
		{"senses", s.Senses, []string{sensesContext, sensesBSD, sensesFirst}},
		{"nouns", s.Nouns, []string{nounsTagged, nounsAny}},
		{"measure", s.Measure, measures},
		{"ic", s.IC, []string{icAddOne, icSemCor, icFile}},
	} {
		if !slices.Contains(choice.allowed, choice.value) {
			return fmt.Errorf("%w: %s is %q; choose one of %s",
				ErrSettings, choice.name, choice.value, strings.Join(choice.allowed, ", "))
		}
	}
	switch {
	case s.MinDepth < 1:
		return fmt.Errorf("%w: min-depth is %d; it must be at least 1", ErrSettings, s.MinDepth)
	case s.Chunk < 1:
		return fmt.Errorf("%w: chunk is %d; it must be at least 1", ErrSettings, s.Chunk)
	case s.IC != icFile && len(s.ICFile) > 0:
		return fmt.Errorf("%w: ic is %q, and an IC file is given too; choose one", ErrSettings, s.IC)
	}
	return nil
}

// A Model is checked settings with the lexicon that they name. It never
// changes, so goroutines may share it.
type Model struct {
	settings Settings
	lexicon  *wordnet.Lexicon
	ic       func() *wordnet.IC
	stop     func() words.StopList
}

// NewModel checks s. With the built-in WordNet and IC it reads nothing, and
// costs microseconds. The caller must not change the slices of s afterwards.
func NewModel(s Settings) (*Model, error) {
	s = s.WithDefaults()
	if err := s.validate(); err != nil {
		return nil, err
	}
	m := &Model{settings: s, lexicon: wordnet.Builtin(), stop: words.FunctionWords}
	if len(s.WordNet) > 0 {
		var err error
		if m.lexicon, err = wordnet.Load(s.WordNet); err != nil {
			return nil, err
		}
	}
	if s.Stopwords != nil {
		m.stop = sync.OnceValue(func() words.StopList { return words.NewStopList(s.Stopwords) })
	}
	switch s.IC {
	case icAddOne:
		m.ic = sync.OnceValue(func() *wordnet.IC { return m.lexicon.SemCorIC(1) })
	case icSemCor:
		m.ic = sync.OnceValue(func() *wordnet.IC { return m.lexicon.SemCorIC(0) })
	case icFile:
		ic, err := m.lexicon.ParseIC(s.ICFile)
		if err != nil {
			return nil, err
		}
		m.ic = func() *wordnet.IC { return ic }
	}
	return m, nil
}

// Settings returns the model's settings, with the defaults filled in.
func (m *Model) Settings() Settings { return m.settings }

// Lexicon returns the model's WordNet.
func (m *Model) Lexicon() *wordnet.Lexicon { return m.lexicon }

// IC returns the model's information content. The first call may take a few
// milliseconds.
func (m *Model) IC() *wordnet.IC { return m.ic() }
