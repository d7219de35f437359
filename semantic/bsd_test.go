package semantic_test

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"lexchain/semantic"
	"lexchain/semantic/wordnet"
)

// The example of Ruas & Grosky, section 3.2: the first four nouns must share
// organism, and the last two nothing that passes the cut.
func TestBSDOnThePapersExample(t *testing.T) {
	words := newAnalyzer(t, semantic.Paper()).Analyze("", "dog cat child mom park summer").Words
	shared := words[0].BSID
	for _, w := range words[1:4] {
		shared = lexicon.Subsumer(shared, w.BSID)
	}
	park, summer := words[4].BSID, words[5].BSID
	if lexicon.Name(shared) != "organism.n.01" ||
		lexicon.Depth(lexicon.Subsumer(shared, park)) >= 5 || lexicon.Depth(lexicon.Subsumer(park, summer)) >= 5 {
		t.Errorf("BSIDs: %s", describe(words, bsid))
	}
}

func TestPaperNouns(t *testing.T) {
	result := newAnalyzer(t, semantic.Paper()).Analyze("Bank", "They book a Corolla station wagon quickly")
	if got := describe(result.Words, lemma); got != "book corolla station wagon" {
		t.Errorf("nouns: %s", got)
	}
	if got := describe(result.TitleWords, bsid); got != "bank.n.01" {
		t.Errorf("a lone noun has %s", got)
	}
}

// plainBSD is section 3.1 as it reads, for noun i.
func plainBSD(m *semantic.Model, nouns []string, i int) wordnet.Synset {
	senses := lexicon.Senses(nouns[i], wordnet.Noun)
	nearestTo := func(neighbour string) wordnet.Sense {
		best, highest := senses[0], math.Inf(-1)
		for _, sense := range senses {
			for _, other := range lexicon.Senses(neighbour, wordnet.Noun) {
				value, ok := m.IC().Measure(wordnet.Measure(m.Settings().Measure), sense.Synset, other.Synset)
				if m.Settings().Measure == "jcn" {
					value = -value
				}
				if ok && value > highest {
					best, highest = sense, value
				}
			}
		}
		return best
	}
	switch i {
	case 0:
		return nearestTo(nouns[1]).Synset
	case len(nouns) - 1:
		return nearestTo(nouns[i-1]).Synset
	}
	fsid, lsid := nearestTo(nouns[i-1]), nearestTo(nouns[i+1])
	if subsumer := lexicon.Subsumer(fsid.Synset, lsid.Synset); lexicon.Depth(subsumer) >= m.Settings().MinDepth {
		return subsumer
	}
	if deeper := lexicon.Depth(fsid.Synset) - lexicon.Depth(lsid.Synset); deeper > 0 || deeper == 0 && fsid.Rank < lsid.Rank {
		return fsid.Synset
	}
	return lsid.Synset
}

func TestBSDFollowsThePaper(t *testing.T) {
	nouns := rapid.SliceOfN(rapid.SampledFrom(strings.Fields(
		"dog cat child mom park summer bank river money basenji crane bass line entity idea plant")), 2, 8)
	for i, measure := range wordnet.Measures() {
		settings := semantic.Paper()
		settings.Measure, settings.MinDepth = string(measure), 5-i%3
		model := newModel(t, settings)
		a := model.NewAnalyzer()
		rapid.Check(t, func(t *rapid.T) {
			sequence := nouns.Draw(t, "nouns")
			words := a.Analyze("money", strings.Join(sequence, " ")).Words
			for i := range sequence {
				if want := plainBSD(model, sequence, i); words[i].BSID != want {
					t.Fatalf("%s: noun %d has %s, want %s", measure, i, bsid(words[i]), lexicon.Name(want))
				}
			}
		})
	}
}
