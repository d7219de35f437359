package semantic_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"lexchain/semantic"
	"lexchain/semantic/wordnet"
)

func TestFindEqualsFilteredTokens(t *testing.T) {
	a := newAnalyzer(t, semantic.Settings{})
	piece := rapid.SampledFrom([]string{
		" ", " ", " ", "\n", ".", "-", "'", "_", "+", "’s", "é", "\u00ad", "猫", "ﬁ", "2", "U", "s", "Dying", "skies", "hoping", "possibility", "the", "C++",
	})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(piece, 0, 30).Draw(t, "pieces"), "")
		var set semantic.TermSet
		tokens, wanted := a.Tokenize(text), map[semantic.TermID]bool{}
		for _, token := range tokens {
			if rapid.Bool().Draw(t, "wanted") {
				wanted[token.Term] = true
				set.Add(a.Term(token.Term))
			}
		}
		want := slices.DeleteFunc(tokens, func(t semantic.Token) bool { return !wanted[t.Term] })
		if got := a.Find(text, &set); !slices.Equal(got, want) {
			t.Fatalf("in %q found %v, want %v", text, got, want)
		}
	})
}

// Find relies on how little of a word's start the stemmer can change.
func TestFindKnowsEveryStem(t *testing.T) {
	a := newAnalyzer(t, semantic.Settings{})
	for sense := range wordnet.Builtin().AllSenses() {
		if sense.Rank > 1 || strings.ContainsAny(sense.Lemma, "_-") {
			continue
		}
		for _, word := range []string{sense.Lemma, sense.Lemma + "ing"} {
			var set semantic.TermSet
			set.Add(a.Term(a.Tokenize(word)[0].Term))
			if len(a.Find(word, &set)) == 0 {
				t.Errorf("did not find %q", word)
			}
		}
	}
}
