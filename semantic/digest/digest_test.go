package digest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"lexchain/semantic/digest"
	"lexchain/semantic/wordnet"
)

func judge() digest.Judge {
	lexicon := wordnet.Builtin()
	return digest.Judge{Lexicon: lexicon, IC: lexicon.SemCorIC(1), IDF: func(wordnet.Synset) float64 { return 1 }}
}

// nounsOf takes each word of text that starts with * as the first sense of a noun.
func nounsOf(text string) (nouns []digest.Noun) {
	at := 0
	for _, word := range strings.Split(text, " ") {
		if lemma, ok := strings.CutPrefix(strings.TrimRight(word, "."), "*"); ok {
			sense := wordnet.Builtin().Senses(lemma, wordnet.Noun)[0]
			nouns = append(nouns, digest.Noun{Start: at + 1, End: at + 1 + len(lemma), Synset: sense.Synset})
		}
		at += len(word) + 1
	}
	return nouns
}

func TestChains(t *testing.T) {
	j := judge()
	for text, want := range map[string]string{
		"*beagle *river *terrier *poodle *corgi":    "dog.n.01[0 2 3 4]",
		"*car *automobile *car *car *car *truck":    "car.n.01[0 1 2 3 4]",
		"*river *telescope *river *telescope *tree": "telescope.n.01[1 3] river.n.01[0 2]",
		"*lawyer *farmer *child":                    "",
		"*x *x *x *dozen *dozen":                    "",
		"":                                          "",
	} {
		nouns := nounsOf(text)
		var got []string
		for _, c := range j.Chains(j.Concepts(nouns), len(nouns), 5) {
			got = append(got, fmt.Sprint(j.Lexicon.Name(c.Synset), c.Nouns))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", text, got, want)
		}
	}
}

func TestSpreadStrengthens(t *testing.T) {
	j := judge()
	strength := func(text string) float64 { return j.Concepts(nounsOf(text))[0].Strength }
	filler := strings.Repeat(" *x", 30)
	if spread, local := strength("*river"+filler+" *river"), strength("*river *river"+filler); spread <= local {
		t.Errorf("a spread chain has %v, and a local one %v", spread, local)
	}
}

func TestSummaryCoversChainsOnce(t *testing.T) {
	const river, telescope = "We all went down to the *river to see what the *river was like that day.",
		"Later on we were all allowed to look through the old *telescope in turn."
	text := strings.Join([]string{"Nothing here.", river, river, telescope, "A *telescope."}, " ")
	j, nouns := judge(), nounsOf(text)
	var got []string
	for _, s := range digest.Summary(text, nouns, j.Chains(j.Concepts(nouns), len(nouns), 5), 2) {
		got = append(got, text[s.Start:s.End])
	}
	if want := []string{river, telescope}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSentences(t *testing.T) {
	for _, want := range [][]string{
		{"One.", " Two?", " Three"},
		{"Dr. Who met J. Smith in the U.S. in 1.5 days."},
		{`"Why?" she asked.`, ` He said "no."`, " So did I.", " The end"},
		{"A line that was wrapped at a fixed width by\nSmith and his mailer."},
		{"A heading", "\nText follows", "\r\n\r\nand more"},
		{"In an article that is long enough someone writes:", "\n> quoted\n> words", "\nreply"},
		{"Buy:", "\n- eggs", "\n- milk"},
	} {
		text := strings.Join(want, "")
		got := digest.Sentences(text)
		if !slices.EqualFunc(got, want, func(s digest.Sentence, w string) bool { return text[s.Start:s.End] == strings.TrimSpace(w) }) {
			t.Errorf("%q: got %v", want, got)
		}
	}
}

func TestSentencesKeepEveryWord(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("aAé.?\"> \n\u00a0-"))).Draw(t, "text")
		var words []string
		for _, s := range digest.Sentences(text) {
			words = append(words, strings.Fields(text[s.Start:s.End])...)
		}
		if !slices.Equal(words, strings.Fields(text)) {
			t.Fatalf("the sentences have %q", words)
		}
	})
}

func TestMainConcepts(t *testing.T) {
	j := judge()
	var documents [][]wordnet.Synset
	for _, text := range []string{
		"*beagle *terrier *dog *year *entity *person", "*poodle *corgi *dog *year *entity *person",
		"*river *river *year *abstraction *telescope", "*river *river *year *entity",
	} {
		var senses []wordnet.Synset
		for _, n := range nounsOf(text) {
			senses = append(senses, n.Synset)
		}
		documents = append(documents, senses)
	}
	var got []string
	for _, s := range digest.MainConcepts(j.Lexicon, j.IC, documents, 2) {
		got = append(got, j.Lexicon.Name(s))
	}
	if slices.Sort(got); !slices.Equal(got, []string{"dog.n.01", "river.n.01"}) {
		t.Errorf("got %v, want dog and river", got)
	}
}
