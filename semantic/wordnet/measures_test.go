package wordnet_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"lexchain/semantic/wordnet"
)

func near(got, want float64) bool { return math.Abs(got-want) <= 2e-5*math.Abs(want) }

func TestCountsEqualICSemCor(t *testing.T) {
	ic := lexicon.SemCorIC(0)
	var lines []string
	uncounted := 0
	for s := range wordnet.Synset(lexicon.Nouns()) {
		lines = append(lines, fmt.Sprintf("%dn %.0f", lexicon.ID(s)%1e8, ic.Count(s)))
		if _, ok := ic.Of(s); !ok {
			uncounted++
		}
	}
	// That of the 82,115 noun lines of Pedersen's ic-semcor.dat, without "ROOT".
	if got := checksum(lines); got != "792423bd4b33557cb2673c4f0ec303e20c75c476f079bade01ffd2067f246b03" {
		t.Errorf("checksum of the counts: %s", got)
	}
	if ic.Count(0) != 128_767 || uncounted != 65_924 {
		t.Errorf("the root has %v, and %d nouns have no count", ic.Count(0), uncounted)
	}
}

func TestAddOne(t *testing.T) {
	ic, dog := lexicon.SemCorIC(1), synset(t, "dog.n.01")
	content, _ := ic.Of(dog)
	distance, _ := ic.Measure(wordnet.JCN, dog, synset(t, "cat.n.01"))
	if ic.Count(0) != 240_324 || !near(content, 6.8844) || !near(distance, 2.6169) {
		t.Errorf("root %v, IC(dog) %v, jcn(dog, cat) %v", ic.Count(0), content, distance)
	}
	if _, ok := ic.Of(synset(t, "heavy.a.01")); ok {
		t.Error("an adjective has information content")
	}
}

func TestMeasuresEqualNLTKs(t *testing.T) {
	ic := lexicon.SemCorIC(1)
	measures := []wordnet.Measure{wordnet.Path, wordnet.WUP, wordnet.LCH, wordnet.Res, wordnet.Lin, wordnet.JCN}
	for _, test := range []struct {
		a, b string
		want [6]float64
	}{
		{"car_care.n.01", "oil_change.n.01", [6]float64{0.5, 0.96, 2.94444, 11.6966, 0.971222, 1 / 1.4427}},
		{"equestrian_sport.n.01", "judo.n.01", [6]float64{0.25, 0.842105, 2.25129, 6.609, 0.578884, 1 / 0.103998}},
		{"villa-lobos.n.01", "romanticist.n.02", [6]float64{0.2, 0.818182, 2.02815, 5.99115, 0.497473, 1 / 0.082617}},
		{"adesite.n.01", "copper.n.01", [6]float64{0.166667, 0.705882, 1.84583, 4.03837, 0.35135, 1 / 0.0670646}},
		{"cat's_foot.n.01", "house_guest.n.01", [6]float64{0.1, 0.571429, 1.335, 1.72232, 0.148668, 1 / 0.0506961}},
		{"dress_uniform.n.01", "friendship.n.01", [6]float64{0.0666667, 0.125, 0.929536, 0, 0, 1 / 0.0469181}},
	} {
		for i, m := range measures {
			if got, ok := ic.Measure(m, synset(t, test.a), synset(t, test.b)); !ok || !near(got, test.want[i]) {
				t.Errorf("%s(%s, %s) = %v, %v; want %v", m, test.a, test.b, got, ok, test.want[i])
			}
		}
	}
}

func TestMeasuresAreFinite(t *testing.T) {
	ics := []*wordnet.IC{lexicon.SemCorIC(0), lexicon.SemCorIC(1)}
	synsets := rapid.Int32Range(0, int32(lexicon.Len()-1))
	rapid.Check(t, func(t *rapid.T) {
		a, b := wordnet.Synset(synsets.Draw(t, "a")), wordnet.Synset(synsets.Draw(t, "b"))
		for _, ic := range ics {
			for _, m := range wordnet.Measures() {
				for _, other := range []wordnet.Synset{a, b, 0} {
					if value, _ := ic.Measure(m, a, other); math.IsNaN(value) || math.IsInf(value, 0) || math.Signbit(value) {
						t.Fatalf("%s(%s) = %v", m, names(lexicon, a, other), value)
					}
				}
			}
		}
	})
}

func TestAnUncountedSynsetIsFarthest(t *testing.T) {
	ic := lexicon.SemCorIC(0)
	nearness := func(a, b string) float64 {
		return ic.Nearness(wordnet.JCN, lexicon.Lineage(synset(t, a)), lexicon.Lineage(synset(t, b)))
	}
	if _, counted := ic.Of(synset(t, "basenji.n.01")); counted {
		t.Fatal("basenji has a count")
	}
	if nearness("dog.n.01", "basenji.n.01") >= nearness("dog.n.01", "idea.n.01") || nearness("basenji.n.01", "basenji.n.01") != 0 {
		t.Error("a basenji should be farther from a dog than an idea is, and no distance from itself")
	}
}

func TestParseIC(t *testing.T) {
	const file = "wnver::x\n1740n 1000 ROOT\n2084071n 10\n\n2121620n 0\n"
	for _, saved := range []string{file, "\ufeff" + strings.ReplaceAll(file, "\n", "\r\n")} {
		ic, err := lexicon.ParseIC([]byte(saved))
		if err != nil {
			t.Fatal(err)
		}
		_, counted := ic.Of(synset(t, "cat.n.01"))
		if dog, _ := ic.Of(synset(t, "dog.n.01")); !near(dog, math.Log(100)) || counted {
			t.Errorf("dog has %v, and cat is counted: %v", dog, counted)
		}
	}
	for bad, want := range map[string]string{
		"":                      "wnver::",
		"1740n 1000 ROOT\n":     "wnver::",
		"wnver::x\n":            "root",
		file + "2086723n 5\n1n": "another WordNet: 3.0 has no synset 2086723n (line 6)",
		file + "1930n\n":        "line 6",
		file + "1930n NaN\n":    "line 6",
		file + "1930n Inf\n":    "line 6",
		file + "1930n -1\n":     "line 6",
		file + "n 1\n":          "line 6",
	} {
		if _, err := lexicon.ParseIC([]byte(bad)); !errors.Is(err, wordnet.ErrIC) || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseIC(%q): %v, want %q", bad, err, want)
		}
	}
}
