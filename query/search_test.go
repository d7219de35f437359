package query_test

import (
	"errors"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"lexchain/ingest"
	"lexchain/ingest/sample"
	"lexchain/query"
	"lexchain/store"
)

// oddments join the sample documents, for the cases that those do not have.
var oddments = []store.Document{
	{Key: "odd/code", Title: "Pump fault", Text: "The pump stopped with error XK-4471, and the river engine room flooded."},
	{Key: "odd/cpp", Text: "We moved the real-time loop from C to C++ and renamed it in snake_case for release 2026.4.10."},
	{Key: "odd/c", Text: "The parser is plain C, a/b tested since release 2026.4.11, in the case of a snake."},
	{Key: "odd/hamlet", Text: "To be or not to be is how the speech begins."},
	{Key: "odd/title", Title: "Zeppelin hangars"},
	{Key: "odd/accents", Text: "Déjà vu 🙂 at the café.\nThe Zürich espresso was superb."},
	{Key: "odd/almanac", Text: strings.Repeat(filler, 700) + "The lighthouse keeper trimmed the wick, and his schnauzer slept.\n" + strings.Repeat(filler, 300)},
	{Key: "odd/keeper", Text: "The keeper saved a penalty."},
}

const filler = "The committee met on Tuesday, read the minutes, and adjourned for lunch.\n"

func searchCorpus(t *testing.T) *store.DB {
	t.Helper()
	db, err := sample.Build(t.Context(), filepath.Join(t.TempDir(), "search.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	if err := ingest.AddDocuments(t.Context(), db, "odd", slices.Values(oddments)); err != nil {
		t.Fatal(err)
	}
	return db
}

func hitKeys(hits []query.Hit) []string {
	keys := make([]string, len(hits))
	for i, h := range hits {
		keys[i] = h.Key
	}
	return keys
}

func marked(passage string, marks []query.Mark) (words []string) {
	for _, m := range marks {
		words = append(words, string([]rune(passage)[m.Start-1:][:m.Length]))
	}
	return words
}

// A searcher searches one file, and fails the test on an error.
type searcher struct{ db *store.DB }

func (s searcher) hits(t *testing.T, text string, o query.Options) []query.Hit {
	t.Helper()
	results, err := query.Search(t.Context(), s.db, text, o)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return results.Hits
}

func TestSearch(t *testing.T) {
	s := searcher{searchCorpus(t)}
	t.Run("golden rankings", s.testGoldenRankings)
	t.Run("passages", s.testPassages)
	t.Run("marks", s.testMarks)
	t.Run("explanations", s.testExplanations)
	t.Run("where", s.testWhere)
	t.Run("suggestions", s.testSuggestions)
	t.Run("similar", s.testSimilar)
	t.Run("faults", s.testFaults)
	t.Run("any text", s.testAnyText)
}

func (s searcher) testGoldenRankings(t *testing.T) {
	text, semantic, syntax := query.Options{Mode: query.Text}, query.Options{Mode: query.Semantic}, query.Options{Syntax: true}
	for _, c := range []struct {
		query   string
		options query.Options
		top     string // the start of each of the first keys, in turn
		only    bool   // there are no other hits
	}{
		{query: "dog", top: "pets/ pets/ pets/ pets/ pets/"},
		{query: "dog", options: text, only: true},
		{query: "dog", options: semantic, top: "pets/ pets/ pets/ pets/ pets/"},
		{query: "automobile", top: "roads/ roads/ roads/ roads/"},
		{query: "celestial body", top: "sky/ sky/ sky/ sky/"},
		{query: "borrowing money to buy a house", top: "money/ money/ money/"},
		{query: "bank.n.01", top: "rivers/ rivers/ rivers/ rivers/ rivers/ rivers/", only: true},
		{query: "bank.n.02", top: "money/ money/ money/ money/ money/ money/", only: true},
		{query: "otters bank.n.01", top: "rivers/otters"},
		{query: "greyhound", top: "pets/greyhound"},
		{query: "XK-4471", top: "odd/code"},
		{query: "what does river error xk-4471 mean?", top: "odd/code"},
		{query: "C++", top: "odd/cpp"},
		{query: "C++", options: text, top: "odd/cpp", only: true},
		{query: "snake_case", options: text, top: "odd/cpp", only: true},
		{query: "2026.4.10", options: text, top: "odd/cpp", only: true},
		{query: "real-time", top: "odd/cpp"},
		{query: "to be or not to be", options: text, top: "odd/hamlet"},
		{query: `"not to be" speech`, top: "odd/hamlet", only: true},
		{query: `“engine room” beagle`, top: "odd/code", only: true},
		{query: `"room engine"`, only: true},
		{query: `"pump fault the pump"`, only: true},
		{query: `"zeppelin`, top: "odd/title"},
		{query: "zurich CAFÉ", top: "odd/accents"},
		{query: "lighthouse keeper", top: "odd/almanac"},
		{query: "+keeper -lighthouse", options: syntax, top: "odd/keeper", only: true},
		{query: "title:zeppel*", options: syntax, top: "odd/title", only: true},
		{query: "espreso~1", options: syntax, top: "odd/accents", only: true},
		{query: "qzxv", only: true},
		{query: "", only: true},
	} {
		got, want := hitKeys(s.hits(t, c.query, c.options)), strings.Fields(c.top)
		if len(got) < len(want) || c.only && len(got) > len(want) || !slices.EqualFunc(got[:len(want)], want, strings.HasPrefix) {
			t.Errorf("%s %+v: got %v, want %v", c.query, c.options, got, want)
		}
	}
}

func (s searcher) testPassages(t *testing.T) {
	for _, c := range []struct {
		query, key, word string
		line             int
	}{
		{"lighthouse wick", "odd/almanac", "wick", 701},
		{"terrier", "odd/almanac", "schnauzer", 701},
		{"coffee", "odd/accents", "espresso", 2},
		{"dog", "pets/beagle", "bloodhound", 1},
	} {
		hits := s.hits(t, c.query, query.Options{Where: "key = '" + c.key + "'"})
		if len(hits) != 1 {
			t.Errorf("%s: %d hits", c.query, len(hits))
		} else if h := hits[0]; !slices.Contains(marked(h.Snippet, h.Marks), c.word) || h.Line < c.line-2 || h.Line > c.line {
			t.Errorf("%s: line %d, %q, marks %q", c.query, h.Line, h.Snippet, marked(h.Snippet, h.Marks))
		}
	}
}

func (s searcher) testMarks(t *testing.T) {
	for text, byMeaning := range map[string]bool{"fox terrier": false, "hunting dog": true} {
		h := s.hits(t, text, query.Options{Where: "key = 'pets/terriers'"})[0]
		i := slices.IndexFunc(marked(h.Snippet, h.Marks), func(word string) bool { return strings.HasPrefix(word, "fox") })
		if i < 0 || h.Marks[i].ByMeaning != byMeaning {
			t.Errorf("%s: %q has the marks %+v", text, h.Snippet, h.Marks)
		}
	}
}

func (s searcher) testExplanations(t *testing.T) {
	var sawPath, sawFeedback bool
	for _, text := range []string{"dog", "automobile", "telescope"} {
		for _, h := range s.hits(t, text, query.Options{Explain: true}) {
			sum := 0.0
			for _, part := range h.Explanation.Parts {
				sum += part.Score
			}
			if math.Abs(sum-h.Score) > 1e-9 {
				t.Errorf("%s: the parts of %s add up to %v, not %v", text, h.Key, sum, h.Score)
			}
			direct := false
			for _, r := range h.Explanation.Reasons {
				direct = direct || r.Kind != "feedback"
				sawPath = sawPath || strings.Join(r.Path, " → ") == "beagle → hound → hunting dog → dog"
			}
			if direct == h.Explanation.FeedbackOnly {
				t.Errorf("%s: %s has the explanation %+v", text, h.Key, h.Explanation)
			}
			sawFeedback = sawFeedback || !direct
		}
	}
	if !sawPath || !sawFeedback {
		t.Errorf("saw the beagle's path: %t; a hit through feedback: %t", sawPath, sawFeedback)
	}
}

func (s searcher) testWhere(t *testing.T) {
	want := slices.DeleteFunc(s.hits(t, "bank", query.Options{Limit: 100}), func(h query.Hit) bool { return !strings.HasPrefix(h.Key, "rivers/") })
	got := s.hits(t, "bank", query.Options{Limit: 3, Where: "label = 'rivers'"})
	if !slices.EqualFunc(got, want[:3], func(a, b query.Hit) bool { return a.Key == b.Key && a.Score == b.Score }) {
		t.Errorf("got %v, want the first three of %v", hitKeys(got), hitKeys(want))
	}
}

func (s searcher) testSuggestions(t *testing.T) {
	for typed, want := range map[string]string{"beagel": "beagle", "telescpoe": "telescope", "morgage galaxeis": "mortgage galaxies", "qzxvw": ""} {
		results, err := query.Search(t.Context(), s.db, typed, query.Options{})
		if err != nil || len(results.Hits) > 0 || results.Suggestion != want {
			t.Errorf("%s: %d hits, suggestion %q, %v", typed, len(results.Hits), results.Suggestion, err)
		}
	}
}

func (s searcher) testSimilar(t *testing.T) {
	for _, mode := range []query.Mode{query.Hybrid, query.Semantic, query.Text} {
		results, err := query.Similar(t.Context(), s.db, "money/mortgage", query.Options{Mode: mode, Limit: 3})
		keys := hitKeys(results.Hits)
		if err != nil || len(keys) != 3 || slices.ContainsFunc(keys, func(key string) bool {
			return key == "money/mortgage" || !strings.HasPrefix(key, "money/")
		}) {
			t.Errorf("%s: %v, %v", mode, keys, err)
		}
	}
	results, err := query.SimilarTo(t.Context(), s.db, "", "Our spaniel and the neighbour's dalmatian chase a dog.", query.Options{})
	if err != nil || !strings.HasPrefix(results.Hits[0].Key, "pets/") || !slices.Contains(results.Hits[0].Shared, "dog.n.01") {
		t.Errorf("an outside text: %+v, %v", results.Hits, err)
	}
	for _, mode := range []query.Mode{query.Semantic, query.Text} {
		results, err = query.SimilarTo(t.Context(), s.db, "", "The keeper saved a penalty.", query.Options{Mode: mode})
		if err != nil || results.Hits[0].Key != "odd/keeper" || math.Abs(results.Hits[0].Score-1) > 1e-5 {
			t.Errorf("%s: a copy does not have the cosine 1: %+v, %v", mode, results.Hits[0], err)
		}
	}
}

func (s searcher) testFaults(t *testing.T) {
	for _, c := range []struct {
		text    string
		options query.Options
		want    error
	}{
		{strings.Repeat("a ", query.MaxQuery), query.Options{}, query.ErrLongQuery},
		{"dog", query.Options{Mode: "fuzzy"}, query.ErrOptions},
		{"dog", query.Options{Mode: query.Text, Vectors: "flex-3"}, query.ErrOptions},
		{"dog", query.Options{Vectors: "flex-9"}, query.ErrOptions},
		{"dog", query.Options{Vectors: "flex-3"}, store.ErrNoRecipe},
		{`"dog`, query.Options{Syntax: true}, query.ErrSyntax},
	} {
		if _, err := query.Search(t.Context(), s.db, c.text, c.options); !errors.Is(err, c.want) {
			t.Errorf("%.20s %+v: %v, want %v", c.text, c.options, err, c.want)
		}
	}
	if _, err := query.Similar(t.Context(), s.db, "nowhere", query.Options{}); !errors.Is(err, store.ErrNoDocument) {
		t.Errorf("an unknown key: %v", err)
	}
}

// No plain query is an error, and every snippet is where its hit says it is.
func (s searcher) testAnyText(t *testing.T) {
	texts := map[string][]rune{}
	for _, d := range slices.AppendSeq(slices.Clone(oddments), sample.Documents()) {
		texts[d.Key] = []rune(d.Text)
	}
	piece := rapid.OneOf(rapid.StringN(0, 4, -1), rapid.SampledFrom([]string{
		`"`, " ", " ", "+", "-", ":", "*", "\\", "\xff", "\x00", "the", "café", "dog", "bank.n.01", "Dog.N.01", "run.v.01", "a.b.c", "espresso", "éééé",
	}))
	rapid.Check(t, func(r *rapid.T) {
		text := strings.Join(rapid.SliceOfN(piece, 0, 8).Draw(r, "pieces"), "")
		mode := rapid.SampledFrom([]query.Mode{query.Hybrid, query.Semantic, query.Text}).Draw(r, "mode")
		results, err := query.Search(t.Context(), s.db, text, query.Options{Mode: mode, Explain: true})
		if err != nil {
			r.Fatal(err)
		}
		for _, h := range results.Hits {
			if want := string(texts[h.Key][h.Start-1:][:h.Length]); h.Snippet != want || len(marked(h.Snippet, h.Marks)) != len(h.Marks) {
				r.Fatalf("%s has the snippet %q, but there stands %q", h.Key, h.Snippet, want)
			}
		}
	})
}
