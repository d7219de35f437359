package vector_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"lexchain/semantic"
	"lexchain/semantic/matrix"
	"lexchain/semantic/vector"
	"lexchain/semantic/wordnet"
)

func synset(t *testing.T, name string) wordnet.Synset {
	t.Helper()
	s, ok := wordnet.Builtin().ByName(name)
	if !ok {
		t.Fatalf("no synset %s", name)
	}
	return s
}

func newAnalyzer(t testing.TB) *semantic.Analyzer {
	model, err := semantic.NewModel(semantic.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	return model.NewAnalyzer()
}

func TestPath(t *testing.T) {
	lexicon := wordnet.Builtin()
	for _, c := range []struct{ from, to, want string }{
		{"beagle.n.01", "dog.n.01", "beagle.n.01 hound.n.01 hunting_dog.n.01 dog.n.01"},
		{"dog.n.01", "dog.n.01", "dog.n.01"},
		{"car_window.n.01", "car.n.01", "car_window.n.01 car.n.01"},
		{"lunar.a.01", "moon.n.01", "lunar.a.01 moon.n.01"},
		{"dog.n.01", "beagle.n.01", ""},
		{"beagle.n.01", "entity.n.01", ""},
	} {
		var names []string
		for _, s := range vector.NewExpander(lexicon).Path(synset(t, c.from), synset(t, c.to)) {
			names = append(names, lexicon.Name(s))
		}
		if got := strings.Join(names, " "); got != c.want {
			t.Errorf("from %s to %s: %q, want %q", c.from, c.to, got, c.want)
		}
	}
}

func TestConceptCounts(t *testing.T) {
	analyzer, expander := newAnalyzer(t), vector.NewExpander(wordnet.Builtin())
	count := func(text, name string) int32 {
		concepts := expander.Concepts(analyzer.Analyze("", text))
		if i := slices.IndexFunc(concepts, func(c vector.Concept) bool { return c.Synset == synset(t, name) }); i >= 0 {
			return concepts[i].Count
		}
		return 0
	}
	for name, want := range map[string]int32{"beagle.n.01": 8, "hound.n.01": 4, "dog.n.01": 1, "animal.n.01": 1, "cat.n.01": 0} {
		if got := count("A beagle.", name); got != want {
			t.Errorf("one beagle counts %d for %s, want %d", got, name, want)
		}
	}
	gap := func(n int) string { return strings.Repeat("and so on ", n) }
	bunched := count(strings.Repeat("A beagle. ", 6)+gap(100), "beagle.n.01")
	spread := count("A beagle. A beagle. "+gap(10)+"A beagle. "+gap(10)+"A beagle. "+gap(40)+"A beagle. "+gap(40)+"A beagle.", "beagle.n.01")
	if spread <= bunched {
		t.Errorf("six mentions count %d when spread and %d when bunched", spread, bunched)
	}
}

// each is the number of documents on a topic.
const each = 5

// corpus returns counts in which each document has three of its topic's five stems.
func corpus(topics int) *vector.Counts {
	c := &vector.Counts{Matrix: &matrix.Sparse{Columns: topics * each}}
	for topic := range topics {
		for stem := range 5 {
			var docs []int32
			for i := range each {
				if (i+stem)%5 < 3 {
					docs = append(docs, int32(topic*each+i))
				}
			}
			c.Stems = append(c.Stems, fmt.Sprint(topic, "-", stem))
			c.Matrix.Append(docs, slices.Repeat([]float32{1}, len(docs)))
		}
	}
	return c
}

func fitted(t testing.TB, c *vector.Counts) *vector.Space {
	frequencies := map[vector.Feature]int32{}
	for row := range c.Matrix.Rows() {
		docs, _ := c.Matrix.Row(row)
		frequencies[c.Feature(row)] = int32(len(docs))
	}
	fit := vector.NewFit(c.Matrix.Columns, frequencies)
	if _, err := fit.Weigh(c); err != nil {
		t.Fatal(err)
	}
	return fit.Finish([]*matrix.Sparse{fit.Sample(c, 0)})
}

func TestLatentVectorsKeepTopicsTogether(t *testing.T) {
	const topics = 3
	c := corpus(topics)
	latent, err := fitted(t, c).Project(c)
	if err != nil || latent.Columns != topics*each/3 {
		t.Fatalf("%d dimensions, %v", latent.Columns, err)
	}
	dots := make([]float64, latent.Rows)
	for a := range latent.Rows {
		vector.NewProbe(latent.Row(a)).Dots(dots, vector.Pack(latent))
		own := dots[a/each*each:][:each]
		others := slices.Concat(dots[:a/each*each], dots[(a/each+1)*each:])
		if math.Abs(dots[a]-1) > 0.02 || slices.Min(own) <= slices.Max(others) {
			t.Errorf("document %d has the cosines %.2f", a, dots)
		}
	}
}

// Whole numbers that reach both ranges are stored and probed with no rounding.
func TestProbeIsExactOnWholeNumbers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 100).Draw(t, "dimensions")
		draw := func(name string, most int) []float32 {
			v := make([]float32, n)
			for i := range v {
				v[i] = float32(rapid.OneOf(rapid.IntRange(-most, most), rapid.SampledFrom([]int{-most, most})).Draw(t, name))
			}
			v[n/2] = float32(most)
			return v
		}
		stored, probe, dots := matrix.NewDense(1, n), draw("probe", 63), []float64{0}
		copy(stored.Row(0), draw("stored", 127))
		vector.NewProbe(probe).Dots(dots, vector.Pack(stored))
		if want := float64(matrix.Dot(stored.Row(0), probe)); dots[0] != want {
			t.Fatalf("got %v, want %v", dots[0], want)
		}
	})
}

func TestWeighedVectorsHaveUnitLength(t *testing.T) {
	analyzer, expander := newAnalyzer(t), vector.NewExpander(wordnet.Builtin())
	space := fitted(t, corpus(2))
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.SampledFrom([]string{"beagle", "river", "xq17", "runs", "bank"}), 1, 40).Draw(t, "words")
		c := expander.Count(analyzer, analyzer.Analyze("", strings.Join(words, " ")))
		_, err := space.Weigh(c)
		if length := matrix.Dot(c.Matrix.Values, c.Matrix.Values); err != nil || math.Abs(float64(length)-1) > 1e-4 {
			t.Fatalf("squared length %v, %v", length, err)
		}
	})
}

func FuzzSpace(f *testing.F) {
	c := corpus(2)
	space, bucket := fitted(f, c), int(c.Feature(0)>>32)
	weights, _ := space.Weights(bucket)
	basis, _ := space.Basis(bucket)
	f.Add(space.Header(), weights, basis)
	f.Add(space.Header(), weights, basis[:3])
	f.Add([]byte{0, 0, 0, 0, 0xff, 0xff, 0xff, 0x7f}, weights, basis)
	f.Fuzz(func(t *testing.T, header, weights, basis []byte) {
		space := &vector.Space{
			Weights: func(int) ([]byte, error) { return weights, nil },
			Basis:   func(int) ([]byte, error) { return basis, nil },
		}
		c, latent := corpus(2), &matrix.Dense{}
		err := space.SetHeader(header)
		if err == nil {
			_, err = space.Weigh(c)
		}
		if err == nil {
			latent, err = space.Project(c)
		}
		if err != nil && !errors.Is(err, vector.ErrDamaged) {
			t.Fatal(err)
		}
		if err == nil && slices.ContainsFunc(latent.Values, func(v float32) bool { return math.IsNaN(float64(v)) }) {
			t.Fatal("a latent vector has NaN")
		}
	})
}
