package wordnet

import (
	"cmp"
	"math"
	"slices"
)

// A Measure is a way to say how near two synsets are. Each equals NLTK's on
// nouns, but that JCN is the distance and not its reciprocal.
type Measure string

// The measures. The common ancestor of the first three is the most informative
// one over all paths.
const (
	JCN  Measure = "jcn"  // Jiang & Conrath 1997: IC(a) + IC(b) − 2 IC(ancestor); lower is nearer
	Lin  Measure = "lin"  // Lin 1998: 2 IC(ancestor) ÷ (IC(a) + IC(b))
	Res  Measure = "res"  // Resnik 1995: IC(ancestor)
	WUP  Measure = "wup"  // Wu & Palmer 1994: 2 depth(ancestor) ÷ (depth(a) + depth(b))
	LCH  Measure = "lch"  // Leacock & Chodorow 1998: −ln((steps + 1) ÷ (2 × the hierarchy's depth))
	Path Measure = "path" // 1 ÷ (steps + 1)
)

// Measures lists the six measures.
func Measures() []Measure { return []Measure{JCN, Lin, Res, WUP, LCH, Path} }

// A Lineage is a synset with its ancestors, made ready for many comparisons.
type Lineage struct {
	synset    Synset
	ancestors []Ancestor // in order of synset
}

// Lineage prepares s for [IC.Nearness].
func (l *Lexicon) Lineage(s Synset) Lineage {
	ancestors := l.Ancestors(make([]Ancestor, 0, l.Depth(s)+1), s)
	slices.SortFunc(ancestors, func(a, b Ancestor) int { return cmp.Compare(a.Synset, b.Synset) })
	return Lineage{s, ancestors}
}

// common yields each ancestor of both a and b, with the steps from a up to it
// and down to b.
func common(a, b Lineage, yield func(s Synset, steps int)) {
	for x, y := a.ancestors, b.ancestors; len(x) > 0 && len(y) > 0; {
		switch {
		case x[0].Synset < y[0].Synset:
			x = x[1:]
		case x[0].Synset > y[0].Synset:
			y = y[1:]
		default:
			yield(x[0].Synset, x[0].Distance+y[0].Distance)
			x, y = x[1:], y[1:]
		}
	}
}

// Measure returns m for two synsets. It is false where m is not defined: they
// have no common ancestor, or m needs an information content that one lacks.
// The value is always finite.
func (ic *IC) Measure(m Measure, a, b Synset) (float64, bool) {
	return ic.measure(m, ic.lexicon.Lineage(a), ic.lexicon.Lineage(b))
}

// Nearness ranks pairs by m: higher is nearer for every measure, and a pair
// for which m is not defined gets −∞.
func (ic *IC) Nearness(m Measure, a, b Lineage) float64 {
	value, ok := ic.measure(m, a, b)
	switch {
	case !ok:
		return math.Inf(-1)
	case m == JCN:
		return -value
	}
	return value
}

func (ic *IC) measure(m Measure, a, b Lineage) (float64, bool) {
	switch m {
	case JCN, Lin, Res:
		return ic.byContent(m, a, b)
	case WUP:
		return ic.lexicon.wuPalmer(a, b)
	case LCH, Path:
		return ic.lexicon.byPath(m, a, b)
	}
	return 0, false
}

func (ic *IC) byContent(m Measure, a, b Lineage) (float64, bool) {
	switch same := a.synset == b.synset; {
	case same && m == JCN:
		return 0, true
	case same && m == Lin:
		return 1, true
	}
	first, second := ic.values[a.synset], ic.values[b.synset]
	if first < 0 || second < 0 {
		return 0, false
	}
	shared := -1.0
	common(a, b, func(s Synset, _ int) {
		if value := ic.values[s]; value > shared {
			shared = value
		}
	})
	switch {
	case shared < 0:
		return 0, false
	case m == Res:
		return shared, true
	case m == JCN:
		return max(0, first+second-2*shared), true
	case first+second == 0:
		return 1, true
	}
	return 2 * shared / (first + second), true
}

// steps returns the length of the shortest path through a common ancestor.
func steps(a, b Lineage) (int, bool) {
	fewest := math.MaxInt
	common(a, b, func(_ Synset, steps int) { fewest = min(fewest, steps) })
	return fewest, fewest != math.MaxInt
}

func (l *Lexicon) byPath(m Measure, a, b Lineage) (float64, bool) {
	n, ok := steps(a, b)
	if !ok {
		return 0, false
	}
	if m == Path {
		return 1 / float64(n+1), true
	}
	var depth uint32
	switch l.POS(a.synset) {
	case Noun:
		depth = l.counts.at(countNounDepth)
	case Verb:
		depth = l.counts.at(countVerbDepth) + 1 // NLTK puts one root above the verbs' many
	}
	if depth == 0 {
		return 0, false
	}
	return math.Log(2 * float64(depth) / float64(n+1)), true
}

// wuPalmer follows NLTK in its choice of ancestor: the one whose shortest path
// to the root is longest and, among those, a itself or else the first by name.
// Its depth is then that of its longest path, with the root at 1.
func (l *Lexicon) wuPalmer(a, b Lineage) (float64, bool) {
	best := None
	common(a, b, func(s Synset, _ int) {
		if best == None {
			best = s
			return
		}
		deeper := l.shape(s).minDepth() - l.shape(best).minDepth()
		if deeper > 0 || deeper == 0 && best != a.synset && (s == a.synset || l.Name(s) < l.Name(best)) {
			best = s
		}
	})
	if best == None {
		return 0, false
	}
	ancestor := l.Lineage(best)
	fromA, _ := steps(a, ancestor)
	fromB, _ := steps(b, ancestor)
	depth := float64(l.shape(best).maxDepth() + 1)
	return 2 * depth / (float64(fromA+fromB) + 2*depth), true
}
