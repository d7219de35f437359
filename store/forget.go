package store

import (
	"fmt"
	"slices"
	"strings"

	"lexchain/semantic"
	"lexchain/store/postings"
)

// RemoveKeys removes the documents with these keys, and returns how many they
// are. It returns [ErrNoDocument] unless each key has one.
func (tx *Tx) RemoveKeys(keys []string) (int, error) {
	var ids []int64
	var missing []string
	statement, err := tx.conn.prepared(`SELECT id FROM documents WHERE key = ?`)
	if err != nil {
		return 0, err
	}
	for _, key := range keys {
		id, err := column[int64](statement.QueryContext(tx.ctx, key))
		if err != nil {
			return 0, err
		}
		if ids = append(ids, id...); len(id) == 0 {
			missing = append(missing, key)
		}
	}
	if n := len(missing); n > 0 {
		more := ""
		if n > 1 {
			more = fmt.Sprintf(" and %d more", n-1)
		}
		return 0, fmt.Errorf("%w: %q%s, so nothing was removed; SELECT key FROM documents lists the keys", ErrNoDocument, missing[0], more)
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)
	if err := tx.Remove(ids); err != nil {
		return 0, err
	}
	return len(ids), tx.Erase()
}

// Erase follows [Tx.Remove], and overwrites what is left of the removed text: in
// the index, in the descriptions of clusters and in the unused parts of pages. It
// reads most of the file, so call it once after many removals.
func (tx *Tx) Erase() error {
	if err := tx.Settle(); err != nil {
		return err
	}
	if err := tx.forgetInClusters(); err != nil {
		return err
	}
	return tx.scrub()
}

// forgetInClusters takes out of the clusters' descriptions the words and concepts
// that no document has any more. The rest of a label stays, edited or not.
func (tx *Tx) forgetInClusters() error {
	runs, err := column[int64](tx.conn.QueryContext(tx.ctx, `SELECT id FROM cluster_runs`))
	if err != nil || len(runs) == 0 {
		return err
	}
	model, err := tx.Model()
	if err != nil {
		return err
	}
	v := vocabulary{tx: tx, analyzer: model.NewAnalyzer(), model: model, known: map[string]bool{}}
	for _, run := range runs {
		clusters, err := tx.Clusters(run)
		for i := 0; i < len(clusters) && err == nil; i++ {
			err = v.trim(run, clusters[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// A vocabulary tells what the corpus still says. It keeps its first error.
type vocabulary struct {
	tx       *Tx
	model    *semantic.Model
	analyzer *semantic.Analyzer
	known    map[string]bool // by field and key
	err      error
}

func (v *vocabulary) trim(run int64, c Cluster) error {
	var gone []string // as a label would have them
	words := slices.DeleteFunc(c.Words, func(word string) bool {
		if v.hasWord(word) {
			return false
		}
		gone = append(gone, word)
		return true
	})
	concepts := slices.DeleteFunc(c.Concepts, func(name string) bool {
		lemmas, ok := v.hasConcept(name)
		if !ok {
			gone = append(gone, lemmas...)
		}
		return !ok
	})
	if v.err != nil || len(gone) == 0 {
		return v.err
	}
	label := slices.DeleteFunc(strings.Split(c.Label, ", "), func(part string) bool {
		return slices.ContainsFunc(gone, func(word string) bool {
			return strings.EqualFold(part, strings.ReplaceAll(word, "_", " "))
		}) && !v.hasWord(part)
	})
	if len(label) == 0 {
		label = []string{fmt.Sprint("cluster ", c.Number)}
	}
	_, err := v.tx.conn.ExecContext(v.tx.ctx, `UPDATE clusters SET label = ?, words = ?, concepts = ? WHERE run_id = ? AND cluster = ?`,
		strings.Join(label, ", "), jsonList(words), jsonList(concepts), run, c.Number)
	return err
}

func (v *vocabulary) hasWord(word string) bool {
	return !slices.ContainsFunc(v.analyzer.Analyze("", word).Tokens, func(t semantic.Token) bool {
		term := v.analyzer.Term(t.Term)
		return !v.has(postings.Text, TermKey(term, false)) && !v.has(postings.Text, TermKey(term, true))
	})
}

// hasConcept is true for a name that the lexicon lacks, as after a change of WordNet.
func (v *vocabulary) hasConcept(name string) (lemmas []string, ok bool) {
	lexicon := v.model.Lexicon()
	s, found := lexicon.ByName(name)
	if !found || v.has(postings.Concepts, ConceptKey(s)) {
		return nil, true
	}
	// The index leaves out the most general concepts.
	ids, err := v.tx.Mentioning(lexicon.ID(s))
	if v.err == nil {
		v.err = err
	}
	return lexicon.Lemmas(s), len(ids) > 0
}

func (v *vocabulary) has(f postings.Field, key string) bool {
	name := fmt.Sprint(f, ":", key)
	if has, ok := v.known[name]; ok || v.err != nil {
		return has
	}
	var index *Index
	var list []postings.Posting
	if index, v.err = v.tx.Index(); v.err == nil {
		list, v.err = index.Postings(nil, f, key)
	}
	v.known[name] = len(list) > 0
	return len(list) > 0
}
