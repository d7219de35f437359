package query

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lexchain/semantic"
	"lexchain/semantic/phrase"
	"lexchain/semantic/wordnet"
	"lexchain/store"
)

// ErrNoSynset reports a word or a synset's name that WordNet does not have.
var ErrNoSynset = errors.New("not in WordNet")

// A Synset is one meaning.
type Synset struct {
	ID   int64  `json:"id"`
	Name string `json:"name"` // dog.n.01
	Word string `json:"word"` // the first of Lemmas
	POS  string `json:"pos"`  // n, v, a or r
	// Lemmas are its synonyms, with spaces between words.
	Lemmas  []string `json:"lemmas"`
	Lexname string   `json:"lexname"`
	// Gloss is WordNet's definition and examples, if the file has them.
	Gloss string `json:"gloss"`
	// Description is the definition alone or, without one, synonyms and hypernym.
	Description string   `json:"description"`
	Depth       int      `json:"depth"`
	IC          *float64 `json:"ic"` // information content; nil if it has no count
}

// A Sense is one meaning of a word.
type Sense struct {
	Synset
	Lemma    string `json:"lemma"`
	Rank     int    `json:"rank"`      // from 1, within the lemma and part of speech
	TagCount int    `json:"tag_count"` // uses in SemCor
	// Hypernyms lead from its first hypernym up to the root.
	Hypernyms []string `json:"hypernyms"`
	// Documents and Mentions count the corpus's nouns that have this sense, under
	// any of its synonyms.
	Documents int `json:"documents"`
	Mentions  int `json:"mentions"`
}

// A Dictionary looks words up in WordNet. The zero value has the built-in one.
type Dictionary struct {
	// DB, if set, gives its WordNet, information content, glosses and counts.
	DB *store.DB
	// Model, if set, gives WordNet and information content where DB is nil.
	Model *semantic.Model
}

// A glossary describes synsets.
type glossary struct {
	model    *semantic.Model
	snapshot *store.Snapshot // may be nil
}

func (s *session) glossary() glossary { return glossary{s.model, s.snapshot} }

func (d Dictionary) open(ctx context.Context, fn func(glossary) error) (err error) {
	if d.DB != nil {
		return d.DB.Read(ctx, func(snapshot *store.Snapshot) error {
			model, err := snapshot.Model()
			if err != nil {
				return err
			}
			return fn(glossary{model, snapshot})
		})
	}
	if d.Model == nil {
		if d.Model, err = semantic.NewModel(semantic.Settings{}); err != nil {
			return err
		}
	}
	return fn(glossary{model: d.Model})
}

// Senses returns the senses of a word in any inflection, nouns first and then
// by frequency, or the one sense that a synset's name stands for.
func (d Dictionary) Senses(ctx context.Context, word string) (senses []Sense, err error) {
	err = d.open(ctx, func(g glossary) error {
		found, err := lookUp(g.model.Lexicon(), word)
		if err == nil {
			senses, err = g.senses(found)
		}
		return err
	})
	return senses, err
}

// Lineage describes the synset with a name and its first hypernyms, root first.
func (d Dictionary) Lineage(ctx context.Context, name string) (lineage []Synset, err error) {
	err = d.open(ctx, func(g glossary) error {
		s, err := synsetNamed(g.model.Lexicon(), name)
		if err == nil {
			lineage, err = g.describe(pathFromRoot(g.model.Lexicon(), s))
		}
		return err
	})
	return lineage, err
}

func pathFromRoot(lexicon *wordnet.Lexicon, s wordnet.Synset) (path []wordnet.Synset) {
	for ; s != wordnet.None; s = lexicon.Hypernym(s) {
		path = append(path, s)
	}
	slices.Reverse(path)
	return path
}

// IsSynsetName reports whether text has the shape of dog.n.01.
func IsSynsetName(text string) bool {
	parts := strings.Split(strings.ToLower(strings.TrimSpace(text)), ".")
	n := len(parts)
	return n >= 3 && len(parts[n-2]) == 1 && strings.Contains("nvasr", parts[n-2]) &&
		parts[n-1] != "" && strings.Trim(parts[n-1], "0123456789") == ""
}

func synsetNamed(lexicon *wordnet.Lexicon, name string) (wordnet.Synset, error) {
	if s, ok := lexicon.ByName(strings.Join(strings.Fields(name), "_")); ok {
		return s, nil
	}
	return wordnet.None, fmt.Errorf("%q is %w; `lexchain wordnet WORD` lists a word's synsets", name, ErrNoSynset)
}

// lookUp returns the senses of a word, or that of a synset's name.
func lookUp(lexicon *wordnet.Lexicon, word string) (senses []wordnet.Sense, err error) {
	if IsSynsetName(word) {
		s, err := synsetNamed(lexicon, word)
		if err != nil {
			return nil, err
		}
		senses = lexicon.Senses(strings.ToLower(lexicon.Lemmas(s)[0]), lexicon.POS(s))
		return slices.DeleteFunc(senses, func(sense wordnet.Sense) bool { return sense.Synset != s }), nil
	}
	for pos := wordnet.Noun; pos <= wordnet.Adverb; pos++ {
		for _, lemma := range phrase.Lemmas(lexicon, word, pos) {
			for _, sense := range lexicon.Senses(lemma, pos) {
				if !slices.ContainsFunc(senses, func(s wordnet.Sense) bool { return s.Synset == sense.Synset }) {
					senses = append(senses, sense)
				}
			}
		}
	}
	if senses == nil {
		err = fmt.Errorf("%q is %w, which has English nouns, verbs, adjectives and adverbs", word, ErrNoSynset)
	}
	return senses, err
}

func (g glossary) senses(found []wordnet.Sense) ([]Sense, error) {
	lexicon, synsets := g.model.Lexicon(), make([]wordnet.Synset, len(found))
	for i, sense := range found {
		synsets[i] = sense.Synset
	}
	described, err := g.describe(synsets)
	if err != nil {
		return nil, err
	}
	senses := make([]Sense, len(found))
	for i, sense := range found {
		senses[i] = Sense{
			Synset: described[i], Lemma: spaced(sense.Lemma), Rank: sense.Rank, TagCount: sense.TagCount, Hypernyms: []string{},
		}
		for h := lexicon.Hypernym(sense.Synset); h != wordnet.None; h = lexicon.Hypernym(h) {
			senses[i].Hypernyms = append(senses[i].Hypernyms, lexicon.Name(h))
		}
	}
	if g.snapshot == nil {
		return senses, nil
	}
	usages, err := g.snapshot.Usages(synsetIDs(lexicon, synsets))
	for _, u := range usages {
		sense := &senses[slices.Index(synsets, u.Synset)]
		sense.Documents += len(u.Documents)
		for _, count := range u.Counts {
			sense.Mentions += int(count)
		}
	}
	return senses, err
}

func synsetIDs(lexicon *wordnet.Lexicon, synsets []wordnet.Synset) []int64 {
	ids := make([]int64, len(synsets))
	for i, s := range synsets {
		ids[i] = lexicon.ID(s)
	}
	return ids
}

func spaced(lemma string) string { return strings.ReplaceAll(lemma, "_", " ") }

func (g glossary) describe(synsets []wordnet.Synset) (_ []Synset, err error) {
	lexicon := g.model.Lexicon()
	var glosses map[int64]string
	if g.snapshot != nil {
		if glosses, err = g.snapshot.Glosses(synsetIDs(lexicon, synsets)); err != nil {
			return nil, err
		}
	}
	described := make([]Synset, len(synsets))
	for i, s := range synsets {
		d := &described[i]
		*d = Synset{
			ID: lexicon.ID(s), Name: lexicon.Name(s), POS: lexicon.POS(s).String(),
			Lexname: lexicon.Lexname(s), Gloss: glosses[lexicon.ID(s)], Depth: lexicon.Depth(s),
		}
		for _, lemma := range lexicon.Lemmas(s) {
			d.Lemmas = append(d.Lemmas, spaced(lemma))
		}
		if content, ok := g.model.IC().Of(s); ok {
			d.IC = &content
		}
		definition, _, _ := strings.Cut(d.Gloss, `; "`) // examples follow, in quotes
		if d.Word, d.Description = d.Lemmas[0], strings.TrimSpace(definition); d.Description == "" {
			d.Description = paraphrase(lexicon, s, d.Lemmas)
		}
	}
	return described, nil
}

// mostSynonyms bounds the synonyms in a description.
const mostSynonyms = 3

// paraphrase describes a synset that has no gloss by its synonyms and neighbours.
func paraphrase(lexicon *wordnet.Lexicon, s wordnet.Synset, lemmas []string) string {
	synonyms := strings.Join(lemmas[:min(len(lemmas), mostSynonyms)], ", ")
	link, relations := "; related to ", []wordnet.Relation{wordnet.SimilarTo, wordnet.Pertainym, wordnet.Attribute}
	switch pos := lexicon.POS(s); {
	case lexicon.IsInstance(s):
		link, relations = "; an instance of ", []wordnet.Relation{wordnet.Hypernym}
	case pos == wordnet.Noun:
		link, relations = "; a kind of ", []wordnet.Relation{wordnet.Hypernym}
	case pos == wordnet.Verb:
		link, relations = "; a way to ", []wordnet.Relation{wordnet.Hypernym}
	}
	for _, r := range relations {
		for _, other := range lexicon.Related(nil, s, r) {
			for _, lemma := range lexicon.Lemmas(other) {
				if !slices.Contains(lemmas, spaced(lemma)) {
					return synonyms + link + spaced(lemma)
				}
			}
		}
	}
	return synonyms
}
