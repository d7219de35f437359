package wordnet_test

import (
	"slices"
	"testing"

	"lexchain/semantic/wordnet"
)

func TestInflectionsInvertBaseForms(t *testing.T) {
	lexicon := wordnet.Builtin()
	for _, word := range []string{"mice", "geese", "went", "better", "bigger", "flies", "boxes", "women", "hoping", "stopped", "axes"} {
		bases := 0
		for pos := wordnet.Noun; pos <= wordnet.Adverb; pos++ {
			for _, lemma := range lexicon.BaseForms(word, pos) {
				bases++
				if forms := lexicon.Inflections(lemma, pos); !slices.Contains(forms, word) || forms[0] != lemma {
					t.Errorf("Inflections(%s, %s) = %v, want it first and %s among them", lemma, pos, forms, word)
				}
			}
		}
		if bases == 0 {
			t.Errorf("%s has no base form", word)
		}
	}
	if forms := lexicon.Inflections("quickly", wordnet.Noun); forms != nil {
		t.Errorf("quickly is no noun, but has the forms %v", forms)
	}
}
