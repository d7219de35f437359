package wordnet

import (
	"slices"
	"strings"
)

// Inflections is the inverse of [Lexicon.BaseForms]: it returns every spelling
// that has lemma among its base forms, lemma first. The rules also make some
// spellings that no one writes, such as mouses.
func (l *Lexicon) Inflections(lemma string, pos POS) []string {
	if len(l.Senses(lemma, pos)) == 0 {
		return nil
	}
	forms := []string{lemma}
	add := func(form string) {
		if !slices.Contains(forms, form) && slices.Contains(l.BaseForms(form, pos), lemma) {
			forms = append(forms, form)
		}
	}
	for _, rule := range suffixRules[pos] {
		if stem, ok := strings.CutSuffix(lemma, rule.ending); ok {
			add(stem + rule.suffix)
		}
	}
	entry := uint32(l.find(lemma))
	for i := 0; i < l.exceptions.len(); i += 2 {
		if l.exceptions.at(i+1) == entry {
			add(l.str(int(l.exceptions.at(i) >> posBits)))
		}
	}
	return forms
}
