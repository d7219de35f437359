package semantic_test

import (
	"os"
	"strings"
	"testing"

	"lexchain/semantic"
	"lexchain/semantic/wordnet"
)

func TestBadSettings(t *testing.T) {
	for want, settings := range map[string]semantic.Settings{
		`senses is "best"; choose one of context, bsd, first`: {Senses: "best"},
		`nouns is "all"`:   {Nouns: "all"},
		"jcn, lin, res":    {Measure: "cosine"},
		`ic is "brown"`:    {IC: "brown"},
		"min-depth is -1":  {MinDepth: -1},
		"chunk is -4":      {Chunk: -4},
		"wnver::":          {IC: "file"},
		"choose one":       {IC: "semcor", ICFile: []byte("wnver::")},
		"another WordNet":  {ICFile: []byte("wnver::x\n1741n 5\n")},
		"compiled WordNet": {WordNet: []byte("junk")},
	} {
		if _, err := semantic.NewModel(settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnotherWordNetAndIC(t *testing.T) {
	image, err := wordnet.Compile(os.DirFS("wordnet/testdata/dict"))
	if err != nil {
		t.Fatal(err)
	}
	for _, settings := range allSettings {
		settings.WordNet, settings.IC, settings.ICFile = image, "", []byte("wnver::x\n10n 8 ROOT\n20n 2\n")
		m := newModel(t, settings)
		words := m.NewAnalyzer().Analyze("", "The dogs saw the geese and Gertrude.").Words
		name := func(w semantic.Word) string { return m.Lexicon().Name(w.BSID) }
		if got := describe(words, name); got != "goose.n.01 gertrude.n.01" || m.IC().Count(words[0].BSID) != 2 {
			t.Errorf("senses %s, nouns %s: %s", m.Settings().Senses, m.Settings().Nouns, got)
		}
	}
}
