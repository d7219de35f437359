package wordnet

import (
	"cmp"
	"slices"
	"sort"
	"strings"
)

type suffixRule struct{ suffix, ending string }

// suffixRules are the rules of detachment of morphy(7WN).
var suffixRules = [Adverb + 1][]suffixRule{
	Noun: {
		{"s", ""}, {"ses", "s"}, {"xes", "x"}, {"zes", "z"}, {"ches", "ch"}, {"shes", "sh"},
		{"men", "man"}, {"ies", "y"},
	},
	Verb: {
		{"s", ""}, {"ies", "y"}, {"es", ""}, {"ed", "e"}, {"ed", ""}, {"ing", "e"}, {"ing", ""},
	},
	Adjective: {{"er", ""}, {"est", ""}, {"er", "e"}, {"est", "e"}},
}

// shortestBase keeps us, as and is from being plurals of the letters u, a and i.
const shortestBase = 2

// BaseForms returns the lemmas of which a lower-case word may be a form, the
// one with the most tags first: teeth gives tooth and then teeth. They are the
// word itself and its entries in the exception list or, if it has none there,
// what one suffix rule makes of it.
func (l *Lexicon) BaseForms(word string, pos POS) []string {
	if pos < Noun || pos > Adverb {
		return nil
	}
	var buffer [8]int
	found := buffer[:0]
	add := func(entry int) {
		if from, to := l.senseRange(entry, pos); from < to && !slices.Contains(found, entry) {
			found = append(found, entry)
		}
	}
	entry := l.find(word)
	add(entry)
	from, to := l.exceptionRange(entry, pos)
	for i := from; i < to; i++ {
		add(int(l.exceptions.at(2*i + 1)))
	}
	if from == to {
		for _, rule := range suffixRules[pos] {
			stem, ok := strings.CutSuffix(word, rule.suffix)
			// Boss is no plural of Bos.
			doubled := rule.suffix == "s" && strings.HasSuffix(stem, "s")
			if ok && !doubled && len(stem)+len(rule.ending) >= shortestBase {
				add(l.find(stem + rule.ending))
			}
		}
	}
	if len(found) == 0 {
		return nil
	}
	slices.SortStableFunc(found, func(a, b int) int { return cmp.Compare(l.tags(b, pos), l.tags(a, pos)) })
	forms := make([]string, len(found))
	for i, entry := range found {
		forms[i] = l.str(entry)
	}
	return forms
}

func (l *Lexicon) exceptionRange(entry int, pos POS) (from, to int) {
	if entry < 0 {
		return 0, 0
	}
	key, n := uint32(entry)<<posBits|uint32(pos), l.exceptions.len()/2
	from = sort.Search(n, func(i int) bool { return l.exceptions.at(2*i) >= key })
	for to = from; to < n && l.exceptions.at(2*to) == key; {
		to++
	}
	return from, to
}

// tags sums the tag counts of an entry's senses in one part of speech.
func (l *Lexicon) tags(entry int, pos POS) int {
	total := 0
	for i, to := l.senseRange(entry, pos); i < to; i++ {
		_, info := l.sense(i)
		total += info.tagCount()
	}
	return total
}
