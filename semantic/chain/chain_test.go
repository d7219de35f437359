package chain_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"lexchain/semantic/chain"
	"lexchain/semantic/wordnet"
)

func paperRules() chain.Rules {
	return chain.Rules{Lexicon: wordnet.Builtin(), MinDepth: 5, Chunk: 4}
}

// synsets reads names with spaces between them. A bare word is its first sense.
func synsets(t testing.TB, names string) (list []wordnet.Synset) {
	t.Helper()
	for name := range strings.FieldsSeq(names) {
		if !strings.Contains(name, ".") {
			name += ".n.01"
		}
		s, ok := wordnet.Builtin().ByName(name)
		if !ok {
			t.Fatalf("no synset %s", name)
		}
		list = append(list, s)
	}
	return list
}

func describe(chains []chain.Chain) string {
	var parts []string
	for _, c := range chains {
		name := strings.TrimSuffix(wordnet.Builtin().Name(c.Synset), ".n.01")
		parts = append(parts, fmt.Sprintf("%s %d-%d×%d", name, c.First, c.Last, c.Size))
	}
	return strings.Join(parts, ", ")
}

func TestChains(t *testing.T) {
	rules := paperRules()
	flex2fix := func(bsids []wordnet.Synset) []chain.Chain { return rules.Flex2Fix(rules.Flex(bsids)) }
	for _, test := range []struct {
		name        string
		build       func([]wordnet.Synset) []chain.Chain
		words, want string
	}{
		{"flex: the paper's sentence", rules.Flex, "dog cat child mom park summer",
			"organism 0-3×4, park 4-4×1, summer 5-5×1"},
		{"flex: its first step", rules.Flex, "dog cat", "carnivore 0-1×2"},
		{"flex: equal synsets join above the cut", rules.Flex, "entity entity object", "entity 0-1×2, object 2-2×1"},
		{"flex: a closed chain stays closed", rules.Flex, "dog park dog", "dog 0-0×1, park 1-1×1, dog 2-2×1"},
		{"flex2fix: the paper's example", flex2fix, "dog cat puppy park summer dog cat puppy",
			"animal 0-3×4, animal 4-7×4"},
		{"flex2fix: a tie goes to the deeper", flex2fix, "park park dog dog summer", "dog 0-3×4, summer 4-4×1"},
		{"flex2fix: a chain spans chunks", flex2fix, "dog dog dog dog dog dog park", "dog 0-3×4, dog 4-6×3"},
		{"fixed: nothing shared", rules.Fixed, "dog idea summer park", "dog 0-3×4"},
		{"fixed: half share a hypernym", rules.Fixed, "park dog summer cat", "carnivore 0-3×4"},
		{"fixed: the commonest beats the deepest", rules.Fixed, "dog cat child park", "organism 0-3×4"},
		{"fixed: half are one general word", rules.Fixed, "object dog object summer", "object 0-3×4"},
		{"fixed: a short last chunk", rules.Fixed, "idea idea idea idea summer winter", "idea 0-3×4, season.n.02 4-5×2"},
		{"synonym", chain.Synonym, "car dog automobile car", "car 0-3×3, dog 1-1×1"},
	} {
		if got := describe(test.build(synsets(t, test.words))); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
		if got := test.build(nil); len(got) != 0 {
			t.Errorf("%s: no words made %v", test.name, got)
		}
	}
}

func TestEveryWordIsInOneChain(t *testing.T) {
	pool := synsets(t, "entity object dog cat puppy child park summer winter idea car truck")
	rapid.Check(t, func(t *rapid.T) {
		rules := paperRules()
		rules.MinDepth, rules.Chunk = rapid.IntRange(0, 9).Draw(t, "depth"), rapid.IntRange(1, 7).Draw(t, "chunk")
		bsids := rapid.SliceOf(rapid.SampledFrom(pool)).Draw(t, "bsids")
		for _, chains := range [][]chain.Chain{rules.Flex(bsids), rules.Flex2Fix(rules.Flex(bsids)), rules.Fixed(bsids)} {
			next := 0
			for _, c := range chains {
				if c.First != next || c.Size != c.Last-c.First+1 {
					t.Fatalf("not in step: %s", describe(chains))
				}
				next += c.Size
				if !slices.ContainsFunc(bsids[c.First:next], func(s wordnet.Synset) bool {
					return rules.Lexicon.Subsumer(s, c.Synset) == c.Synset
				}) {
					t.Fatalf("%s subsumes none of its words", describe([]chain.Chain{c}))
				}
			}
			if next != len(bsids) {
				t.Fatalf("%s covers %d of %d words", describe(chains), next, len(bsids))
			}
		}
	})
}

func TestConceptBin(t *testing.T) {
	for gap, want := range map[int]int{0: 0, 1: 1, 2: 1, 3: 2, 16: 2, 17: 3, 63: 3} {
		if got := chain.ConceptBin(gap, 64); got != want {
			t.Errorf("gap %d of 64: bin %d, want %d", gap, got, want)
		}
	}
}

func BenchmarkAllKinds(b *testing.B) {
	rules, random := paperRules(), rand.New(rand.NewPCG(1, 1))
	bsids := make([]wordnet.Synset, 1000)
	for i := range bsids {
		bsids[i] = wordnet.Synset(random.IntN(rules.Lexicon.Nouns()))
	}
	for b.Loop() {
		rules.Flex2Fix(rules.Flex(bsids))
		rules.Fixed(bsids)
		chain.Synonym(bsids)
	}
}
