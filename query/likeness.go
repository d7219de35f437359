package query

import (
	"context"
	"fmt"
	"slices"

	"lexchain/semantic/wordnet"
)

// A Likeness is how near two synsets are.
type Likeness struct {
	A Synset `json:"a"`
	B Synset `json:"b"`
	// Subsumer is their most informative common hypernym over all paths, on which
	// jcn, lin and res rest. It is nil if they have none.
	Subsumer *Synset `json:"subsumer"`
	// Path leads from A up to Subsumer and down to B.
	Path []string `json:"path"`
	// Measures has each of [wordnet.Measures], and nil where one is not defined.
	Measures map[wordnet.Measure]*float64 `json:"measures"`
}

// Likeness compares two synsets. A word stands for whichever of its senses makes
// the nearest pair by Lin's measure, or failing that by path.
func (d Dictionary) Likeness(ctx context.Context, a, b string) (l Likeness, err error) {
	err = d.open(ctx, func(g glossary) error {
		lexicon, ic := g.model.Lexicon(), g.model.IC()
		x, y, err := g.nearestSenses(a, b)
		if err != nil {
			return err
		}
		synsets := []wordnet.Synset{x, y}
		l.Path = []string{}
		if top := g.subsumer(x, y); top != wordnet.None {
			down := climb(lexicon, y, top)
			slices.Reverse(down)
			synsets, l.Path = append(synsets, top), append(climb(lexicon, x, top), down[1:]...)
		}
		described, err := g.describe(synsets)
		if err != nil {
			return err
		}
		if l.A, l.B = described[0], described[1]; len(described) > 2 {
			l.Subsumer = &described[2]
		}
		l.Measures = map[wordnet.Measure]*float64{}
		for _, m := range wordnet.Measures() {
			l.Measures[m] = nil
			if value, ok := ic.Measure(m, x, y); ok {
				l.Measures[m] = &value
			}
		}
		return nil
	})
	return l, err
}

func (g glossary) nearestSenses(a, b string) (x, y wordnet.Synset, err error) {
	lexicon, ic := g.model.Lexicon(), g.model.IC()
	first, err := lookUp(lexicon, a)
	if err != nil {
		return x, y, err
	}
	second, err := lookUp(lexicon, b)
	if err != nil {
		return x, y, err
	}
	var best []float64
	for _, s := range first {
		for _, t := range second {
			// Words that can both be nouns are compared as nouns, and so on.
			if lexicon.POS(s.Synset) != lexicon.POS(t.Synset) || best != nil && lexicon.POS(s.Synset) != lexicon.POS(x) {
				continue
			}
			from, to := lexicon.Lineage(s.Synset), lexicon.Lineage(t.Synset)
			nearness := []float64{ic.Nearness(wordnet.Lin, from, to), ic.Nearness(wordnet.Path, from, to)}
			if best == nil || slices.Compare(nearness, best) > 0 {
				best, x, y = nearness, s.Synset, t.Synset
			}
		}
	}
	if best == nil {
		err = fmt.Errorf("%q and %q have no part of speech in common, so WordNet cannot compare them", a, b)
	}
	return x, y, err
}

func (g glossary) subsumer(a, b wordnet.Synset) wordnet.Synset {
	lexicon := g.model.Lexicon()
	best, most, above := wordnet.None, -1.0, lexicon.Ancestors(nil, b)
	for _, x := range lexicon.Ancestors(nil, a) {
		content, _ := g.model.IC().Of(x.Synset)
		if content > most && slices.ContainsFunc(above, func(y wordnet.Ancestor) bool { return y.Synset == x.Synset }) {
			best, most = x.Synset, content
		}
	}
	return best
}

// climb returns the names on a shortest way from s up to its ancestor top.
func climb(lexicon *wordnet.Lexicon, s, top wordnet.Synset) []string {
	steps := func(from wordnet.Synset) int {
		ancestors := lexicon.Ancestors(nil, from)
		if i := slices.IndexFunc(ancestors, func(a wordnet.Ancestor) bool { return a.Synset == top }); i >= 0 {
			return ancestors[i].Distance
		}
		return lexicon.Len()
	}
	names := []string{lexicon.Name(s)}
	for range steps(s) {
		s = slices.MinFunc(lexicon.Related(nil, s, wordnet.Hypernym), func(a, b wordnet.Synset) int { return steps(a) - steps(b) })
		names = append(names, lexicon.Name(s))
	}
	return names
}
