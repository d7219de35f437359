package topic

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"lexchain/semantic/matrix"
	"lexchain/semantic/wordnet"
)

const (
	// A label has labelWords words, of the topWords that are kept.
	labelWords, topWords, topConcepts = 4, 10, 8
	// A hypernym heads a label if it scores this many times what the best word does.
	headingLead = 2.5
	// depthBonus is what each step down adds to a hypernym's score, as a share.
	// Of two that cover the same words, the narrower is the better name.
	depthBonus = 0.15
	// verbWeight discounts a word that is never a noun or a name.
	verbWeight = 0.4
	// A word is shown in a phrase if that is over this share of its uses.
	phraseShare = 0.55
	// A word is shown in lower case if it is written so in this share of its uses.
	lowerShare = 0.3
	// Words that start with the same rootLength letters, one of them with no more
	// than rootEnding after that, say the same: atheism and atheist.
	rootLength, rootEnding = 5, 1
)

// A Topic describes a cluster, or a group of clusters.
type Topic struct {
	Label    string
	Words    []string         // as people write them, the most telling first
	Concepts []wordnet.Synset // likewise
	Children []int            // of a group: its clusters, as indexes of profiles
}

// Describe returns a topic for each profile, and the groups that some of them form.
func Describe(profiles []*Profile) (topics, groups []Topic) {
	words := newContrast(profiles, func(p *Profile) map[string]*usage {
		usages := make(map[string]*usage, len(p.words))
		for term, w := range p.words {
			usages[term] = &w.usage
		}
		return usages
	})
	senses := newContrast(profiles, func(p *Profile) map[wordnet.Synset]*usage { return p.senses })
	kinds := newContrast(profiles, func(p *Profile) map[wordnet.Synset]*usage { return p.kinds })

	topics = make([]Topic, len(profiles))
	matrix.Parallel(len(profiles), 1, func(cluster, _ int) {
		t, p := &topics[cluster], profiles[cluster]
		telling := words.rank(cluster, func(term string) float64 {
			return words.score(term, cluster) * p.nounWeight(p.words[term])
		})
		t.Words = p.spellOut(telling)
		best := senses.rank(cluster, func(s wordnet.Synset) float64 {
			if p.lexicon.Depth(s) < minDepth {
				return 0
			}
			return senses.score(s, cluster)
		})
		for _, r := range best[:min(len(best), topConcepts)] {
			t.Concepts = append(t.Concepts, r.thing)
		}
		t.Label = label(heading(kinds, cluster, telling), t.Words)
	})
	return topics, group(kinds)
}

// heading returns the name of a hypernym that tells far more of a cluster than
// any word does, as dog does for texts on beagles, poodles and terriers, or "".
func heading(kinds *contrast[wordnet.Synset], cluster int, words []ranked[string]) string {
	lexicon := kinds.profiles[cluster].lexicon
	best := kinds.rank(cluster, func(s wordnet.Synset) float64 { return kinds.score(s, cluster) * narrowness(lexicon, s) })
	if len(best) == 0 || len(words) > 0 && kinds.score(best[0].thing, cluster) < headingLead*words[0].score {
		return ""
	}
	return nameOf(lexicon, best[0].thing)
}

// narrowness is what the score of a hypernym is multiplied by, to choose a name.
// It is 0 for the few that are deep enough, yet tell a reader nothing.
func narrowness(lexicon *wordnet.Lexicon, s wordnet.Synset) float64 {
	switch nameOf(lexicon, s) {
	case "artifact", "instrumentality", "living thing", "act", "activity", "concept", "content":
		return 0
	}
	return math.Pow(1+depthBonus, float64(lexicon.Depth(s)))
}

func nameOf(lexicon *wordnet.Lexicon, s wordnet.Synset) string {
	return strings.ReplaceAll(lexicon.Lemmas(s)[0], "_", " ")
}

// label joins the first few words, after a heading unless one of them says the same.
func label(heading string, words []string) string {
	words = words[:min(len(words), labelWords)]
	said := slices.ContainsFunc(words, func(w string) bool { return strings.HasPrefix(strings.ToLower(w), strings.ToLower(heading)) })
	switch {
	case len(words) == 0:
		return cmp.Or(heading, "miscellaneous")
	case said:
		return strings.Join(words, ", ")
	}
	return heading + ": " + strings.Join(words[:min(len(words), labelWords-1)], ", ")
}

// nounWeight is 1 for a noun or a name, and falls to verbWeight for other words.
// A word that was given no sense, though WordNet has one, is a function word.
func (p *Profile) nounWeight(w *word) float64 {
	if 2*w.mentions < w.count && len(p.lexicon.Senses(spelling(w.forms), wordnet.Verb)) > 0 {
		return 0
	}
	return 1 - (1-verbWeight)*float64(w.notNouns)/float64(w.count)
}

// spellOut turns the best terms into words and phrases, of which no two say the same.
func (p *Profile) spellOut(telling []ranked[string]) (words []string) {
	var used []string
	telling = telling[:min(len(telling), 4*topWords)]
	for i, r := range telling {
		if slices.ContainsFunc(used, func(term string) bool { return p.alike(term, r.thing) }) {
			continue
		}
		terms, forms := p.phrase(r.thing, telling[i+1:], used)
		used = append(used, terms...)
		if words = append(words, spelling(forms)); len(words) == topWords {
			break
		}
	}
	return words
}

// phrase returns a term and its forms, or those of a pair if the term mostly
// occurs next to another that is telling too, and not used yet.
func (p *Profile) phrase(term string, telling []ranked[string], used []string) ([]string, map[string]int) {
	w := p.words[term]
	for _, r := range telling {
		for _, terms := range [][]string{{term, r.thing}, {r.thing, term}} {
			forms, together := map[string]int{}, 0
			for pair, count := range p.words[terms[0]].next {
				if pair.second == terms[1] {
					forms[strings.ReplaceAll(pair.form, "\n", " ")] += count
					together += count
				}
			}
			if float64(together) > max(phraseShare*float64(w.count), 1) && !slices.Contains(used, r.thing) {
				return terms, forms
			}
		}
	}
	return []string{term}, w.forms
}

// alike reports whether two terms have the same root or the same usual sense.
func (p *Profile) alike(termA, termB string) bool {
	wordA, wordB := p.words[termA], p.words[termB]
	senseA, usesA := commonest(wordA.senses)
	senseB, usesB := commonest(wordB.senses)
	if termA == termB || senseA == senseB && 2*usesA > wordA.count && 2*usesB > wordB.count {
		return true
	}
	a, b := strings.ToLower(spelling(wordA.forms)), strings.ToLower(spelling(wordB.forms))
	common := 0
	for common < min(len(a), len(b)) && a[common] == b[common] {
		common++
	}
	return common >= rootLength && min(len(a), len(b))-common <= rootEnding && max(len(a), len(b)) <= 2*common
}

// spelling returns the commonest form of a word, with capitals only if it is a name.
func spelling(forms map[string]int) string {
	folded := map[string]int{}
	for form, count := range forms {
		folded[strings.ToLower(form)] += count
	}
	lower, count := commonest(folded)
	if float64(forms[lower]) >= lowerShare*float64(count) {
		return lower
	}
	cased := maps.Clone(forms)
	maps.DeleteFunc(cased, func(form string, _ int) bool { return strings.ToLower(form) != lower })
	form, _ := commonest(cased)
	return form
}
