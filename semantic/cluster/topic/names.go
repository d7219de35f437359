package topic

import (
	"maps"
	"slices"
	"strings"

	"lexchain/semantic/matrix"
	"lexchain/semantic/wordnet"
)

const (
	// A label has labelWords words, of the topWords that are kept.
	labelWords, topWords, topConcepts = 4, 10, 8
	// verbWeight discounts a word that is never a noun or a name.
	verbWeight = 0.4
	// A word is shown in a phrase if that is over this share of its uses.
	phraseShare = 0.55
	// A word is shown in lower case if it is written so in this share of its uses.
	lowerShare = 0.2
	// Words that start with the same rootLength letters, one of them with no more
	// than rootEnding after that, say the same: Israel and Israeli.
	rootLength, rootEnding = 3, 1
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
		t.Words = p.spellOut(words.rank(cluster, func(term string) float64 {
			w := p.words[term]
			return words.score(term, cluster) * (1 - (1-verbWeight)*float64(w.notNouns)/float64(w.count))
		}))
		best := senses.rank(cluster, func(s wordnet.Synset) float64 {
			if p.lexicon.Depth(s) < minDepth {
				return 0
			}
			return senses.score(s, cluster)
		})
		for _, r := range best[:min(len(best), topConcepts)] {
			t.Concepts = append(t.Concepts, r.thing)
		}
		if t.Label = strings.Join(t.Words[:min(len(t.Words), labelWords)], ", "); t.Label == "" {
			t.Label = "miscellaneous"
		}
	})
	return topics, group(kinds)
}

// spellOut turns the best terms into words and phrases, of which no two say the same.
func (p *Profile) spellOut(terms []ranked[string]) (words []string) {
	var used []string
	terms = terms[:min(len(terms), 4*topWords)]
	for _, r := range terms {
		if slices.ContainsFunc(used, func(term string) bool { return p.alike(term, r.thing) }) {
			continue
		}
		var forms []string
		for _, term := range p.phrase(r.thing, terms) {
			used, forms = append(used, term), append(forms, p.words[term].spelling())
		}
		if words = append(words, strings.Join(forms, " ")); len(words) == topWords {
			break
		}
	}
	return words
}

// phrase returns a term, with the one before or after it if they mostly occur
// together and that one is telling too.
func (p *Profile) phrase(term string, telling []ranked[string]) []string {
	w := p.words[term]
	often := max(phraseShare*float64(w.count), 1)
	for _, r := range telling {
		switch {
		case r.thing == term:
		case float64(w.next[r.thing]) > often:
			return []string{term, r.thing}
		case float64(p.words[r.thing].next[term]) > often:
			return []string{r.thing, term}
		}
	}
	return []string{term}
}

// alike reports whether two terms have the same root or the same usual sense.
func (p *Profile) alike(a, b string) bool {
	common := 0
	for common < min(len(a), len(b)) && a[common] == b[common] {
		common++
	}
	if a == b || common >= rootLength+min(len(a), len(b))-common && min(len(a), len(b))-common <= rootEnding &&
		max(len(a), len(b))-common <= common {
		return true
	}
	senseA, usesA := commonest(p.words[a].senses)
	senseB, usesB := commonest(p.words[b].senses)
	return senseA == senseB && 2*usesA > p.words[a].count && 2*usesB > p.words[b].count
}

// spelling returns the commonest form of a word, with capitals only if it is a name.
func (w *word) spelling() string {
	folded := map[string]int{}
	for form, count := range w.forms {
		folded[strings.ToLower(form)] += count
	}
	lower, count := commonest(folded)
	if float64(w.forms[lower]) >= lowerShare*float64(count) {
		return lower
	}
	cased := maps.Clone(w.forms)
	maps.DeleteFunc(cased, func(form string, _ int) bool { return strings.ToLower(form) != lower })
	form, _ := commonest(cased)
	return form
}
