package recipe

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"lexchain/semantic"
	"lexchain/semantic/wordnet"
)

func parse(t *testing.T, name string) Recipe {
	t.Helper()
	r, err := Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestTable1(t *testing.T) {
	for name, want := range map[string][4][4]int{
		"flex-1@4": {{0, 0, 0, 1}, {1, 1, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}},
		"flex-2@4": {{0, 0, 0, 1}, {1, 1, 0, 0}, {1, 0, 0, 0}, {1, 0, 0, 0}},
		"flex-3@4": {{1, 0, 0, 1}, {2, 1, 0, 0}, {1, 0, 0, 0}, {1, 0, 0, 0}},
		"bow-bsid": {{2}, {3}, {1}, {1}},
	} {
		var got [4][4]int
		for _, bin := range parse(t, name).dispersion([]wordnet.Synset{1, 2, 2, 4, 2, 3, 1}) {
			got[bin.Synset-1][bin.Bin] = bin.Count
		}
		if got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestNames(t *testing.T) {
	seen := map[Recipe]bool{}
	for _, r := range Paper() {
		seen[parse(t, r.String())] = true
	}
	if len(seen) != 13 {
		t.Errorf("%d distinct recipes", len(seen))
	}
	for name, want := range map[string]string{"flex-3@256": "flex-3", "Fixed-1@016": "fixed-1@16"} {
		if got := parse(t, name).String(); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
	for _, name := range []string{"", "flex", "flex-4", "flex-3@", "flex-3@0", "flex-3@-1", "flex-3@99999", "bow-raw@4"} {
		if _, err := Parse(name); !errors.Is(err, ErrUnknown) {
			t.Errorf("%q: %v", name, err)
		}
	}
}

func TestHistograms(t *testing.T) {
	model, err := semantic.NewModel(semantic.Settings{Senses: "first"})
	if err != nil {
		t.Fatal(err)
	}
	analyzer := model.NewAnalyzer()
	analysis := analyzer.Analyze("The dog", "The dogs and the cat slept in the park with a dog.")
	for name, want := range map[string]string{
		"flex-3@4":   "carnivore.n.01/0×1 dog.n.01/0×1 dog.n.01/3×1 park.n.01/0×1",
		"flex-1":     "dog.n.01/192×1",
		"flex2fix-2": "carnivore.n.01/0×1 dog.n.01/0×1",
		"fixed-3":    "carnivore.n.01/0×1 dog.n.01/0×1",
		"bow-first":  "dog.n.01/0×3 cat.n.01/0×1 park.n.01/0×1",
		"bow-nouns":  "cat/0×1 dog/0×3 park/0×1",
		"bow-raw":    "cat/0×1 dog/0×2 dogs/0×1 park/0×1 slept/0×1",
	} {
		var parts []string
		for _, bin := range parse(t, name).Histogram(model, analysis) {
			if bin.Synset != wordnet.None {
				bin.Term = model.Lexicon().Name(bin.Synset)
			}
			parts = append(parts, fmt.Sprintf("%s/%d×%d", bin.Term, bin.Bin, bin.Count))
		}
		if got := strings.Join(parts, " "); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
