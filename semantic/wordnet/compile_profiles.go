package wordnet

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

const (
	// A stem in more than this share of synsets is a function word.
	commonShare = 0.04
	// Profiles are cut to their heaviest stems. Those that must tell the
	// senses of a lemma apart keep more than those that only give context.
	ambiguousStems = 40
	plainStems     = 16
	// Tag counts are flattened by this power in the background, which SemCor's
	// few commonest senses would otherwise fill.
	backgroundPower = 0.8
)

type weightedStem struct {
	stem   int
	weight float64
}

type sparse []weightedStem

// An accumulator sums sparse vectors.
type accumulator struct {
	weights []float64
	used    []int
}

func (a *accumulator) add(v sparse) {
	for _, e := range v {
		if a.weights[e.stem] == 0 {
			a.used = append(a.used, e.stem)
		}
		a.weights[e.stem] += e.weight
	}
}

// take returns the sum as a unit vector, and starts afresh.
func (a *accumulator) take() sparse {
	v := make(sparse, len(a.used))
	var squares float64
	for i, stem := range a.used {
		v[i] = weightedStem{stem, a.weights[stem]}
		// The conversion forbids a fused multiply-add, which would round
		// differently on some processors.
		squares += float64(a.weights[stem] * a.weights[stem])
		a.weights[stem] = 0
	}
	a.used = a.used[:0]
	for i := range v {
		v[i].weight /= math.Sqrt(squares)
	}
	return v
}

// stemCounts returns, for each synset, how often each stem is in its gloss and lemmas.
func (d *dict) stemCounts() []map[string]float64 {
	stems := map[string]string{}
	count := func(counts map[string]float64, text string) {
		for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
			if _, ok := stems[word]; !ok {
				env := snowballstem.NewEnv(word)
				english.Stem(env)
				stems[word] = env.Current()
			}
			counts[stems[word]]++
		}
	}
	all := make([]map[string]float64, len(d.synsets))
	for i, s := range d.synsets {
		all[i] = map[string]float64{}
		count(all[i], s.gloss)
		for _, m := range s.members {
			count(all[i], m.spelling)
		}
	}
	return all
}

// glossVectors returns each synset's own unit TF-IDF vector.
func (d *dict) glossVectors(sum *accumulator) []sparse {
	counts := d.stemCounts()
	synsets := map[string]int{}
	for _, c := range counts {
		for stem := range c {
			synsets[stem]++
		}
	}
	total := float64(len(counts))
	// A stem of one synset alone relates it to nothing but its neighbours.
	maps.DeleteFunc(synsets, func(_ string, n int) bool { return n < 2 || float64(n) > commonShare*total })
	stems := slices.SortedFunc(maps.Keys(synsets), func(a, b string) int {
		return cmp.Or(cmp.Compare(synsets[b], synsets[a]), cmp.Compare(a, b))
	})
	numbers := map[string]int{}
	for i, stem := range stems[:min(len(stems), stemLimit)] {
		numbers[stem] = i
	}
	vectors := make([]sparse, len(counts))
	for i, c := range counts {
		var v sparse
		for stem, count := range c {
			if number, ok := numbers[stem]; ok {
				v = append(v, weightedStem{number, math.Sqrt(count) * math.Log(total/float64(synsets[stem]))})
			}
		}
		slices.SortFunc(v, func(a, b weightedStem) int { return cmp.Compare(a.stem, b.stem) })
		sum.add(v)
		vectors[i] = sum.take()
	}
	return vectors
}

// profileOrder lists the synsets by the lemma with the most tags, so that the
// profiles that ordinary text needs lie together. It also tells which synsets
// share a lemma with another.
func (d *dict) profileOrder() (order []Synset, ambiguous []bool) {
	tags := map[string]int{}
	ambiguous = make([]bool, len(d.synsets))
	for lemma, senses := range d.senses {
		for _, s := range senses {
			tags[lemma] += s.tagCount
			ambiguous[s.synset] = ambiguous[s.synset] || len(senses) > 1
		}
	}
	listed := make([]bool, len(d.synsets))
	for _, lemma := range slices.SortedFunc(maps.Keys(tags), func(a, b string) int {
		return cmp.Or(cmp.Compare(tags[b], tags[a]), cmp.Compare(a, b))
	}) {
		for _, s := range d.senses[lemma] {
			if !listed[s.synset] {
				listed[s.synset] = true
				order = append(order, s.synset)
			}
		}
	}
	return order, ambiguous
}

// writeProfiles gives each synset its own gloss vector plus the unit mean of
// those of its neighbours over all pointers.
func (m *image) writeProfiles(d *dict) error {
	sum := &accumulator{weights: make([]float64, stemLimit)}
	own := d.glossVectors(sum)
	order, ambiguous := d.profileOrder()
	spans := make([]uint32, len(d.synsets))
	var data []byte
	for _, s := range order {
		for _, p := range d.synsets[s].pointers {
			sum.add(own[p.target])
		}
		sum.add(sum.take())
		sum.add(own[s])
		profile := sum.take()
		slices.SortFunc(profile, func(a, b weightedStem) int {
			return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(a.stem, b.stem))
		})
		keep := plainStems
		if ambiguous[s] {
			keep = ambiguousStems
		}
		profile = profile[:min(keep, len(profile))]
		if len(data)/stemBytes >= 1<<24 {
			return fmt.Errorf("%w: it has too many synsets", ErrDict)
		}
		spans[s] = uint32(len(data)/stemBytes<<8 | len(profile))
		for _, e := range profile {
			data = append(data, byte(e.stem), byte(e.stem>>8), byte(math.Round(e.weight*ProfileUnit)))
		}
	}
	m.profileSpans, m.profiles = newColumn(spans), string(data)
	m.writeBackground(d)
	return nil
}

// writeBackground averages the profiles of the senses in WordNet's tagged texts.
func (m *image) writeBackground(d *dict) {
	profiles := &Lexicon{*m}
	sums := make([]float64, stemLimit)
	var uses float64
	for _, lemma := range slices.Sorted(maps.Keys(d.senses)) {
		var tags [Adverb + 1]int
		for _, s := range d.senses[lemma] {
			tags[s.pos] += s.tagCount
		}
		for _, s := range d.senses[lemma] {
			count := math.Pow(float64(s.tagCount), backgroundPower)
			uses += count
			profile, weight := profiles.Profile(s.synset), count*ContextWeight(tags[s.pos])
			for i := range profile.Len() {
				stem, w := profile.At(i)
				sums[stem] += float64(weight * float64(w))
			}
		}
	}
	var rows []uint32
	for stem, sum := range sums {
		if sum > 0 {
			rows = append(rows, make([]uint32, stem-len(rows))...)
			rows = append(rows, uint32(math.Round(sum/uses/ProfileUnit*backgroundUnit)))
		}
	}
	m.background = newColumn(rows)
}
