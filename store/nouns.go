package store

import (
	"database/sql"
	"fmt"
	"slices"

	"lexchain/semantic/wordnet"
)

// A Noun is a row of words.
type Noun struct {
	Document    int64
	Start       int // in code points, from 1
	Form, Lemma string
	Synset      wordnet.Synset
}

const selectNouns = `SELECT s.doc_id, w.start, w.form, coalesce(w.lemma, lower(w.form)), w.bsid
	FROM json_each(?1) j CROSS JOIN _spans s ON s.doc_id = j.value CROSS JOIN _words w ON w.id BETWEEN s.first AND s.last `

// Nouns returns the nouns of a document, in order.
func (s *Snapshot) Nouns(document int64) ([]Noun, error) {
	return s.scanNouns(s.conn.QueryContext(s.ctx, selectNouns, jsonList([]int64{document})))
}

// NounsSpelled returns, in order, the nouns of some documents whose form or lemma
// is one of spellings, which are in lower case.
func (s *Snapshot) NounsSpelled(documents []int64, spellings []string) ([]Noun, error) {
	if len(spellings) == 0 {
		return nil, nil
	}
	// The range turns most words away for less than a look-up in the list.
	return s.scanNouns(s.conn.QueryContext(s.ctx, selectNouns+`
		WHERE w.form COLLATE NOCASE BETWEEN ?3 AND ?4 AND w.form COLLATE NOCASE IN (SELECT value FROM json_each(?2))
		   OR w.lemma IS NOT NULL AND w.lemma IN (SELECT value FROM json_each(?2))`,
		jsonList(documents), jsonList(spellings), slices.Min(spellings), slices.Max(spellings)))
}

func (s *Snapshot) scanNouns(rows *sql.Rows, err error) (nouns []Noun, _ error) {
	var ids []int64
	err = eachRow(rows, err, func() error {
		var n Noun
		var id int64
		err := rows.Scan(&n.Document, &n.Start, &n.Form, &n.Lemma, &id)
		nouns, ids = append(nouns, n), append(ids, id)
		return err
	})
	if err != nil {
		return nil, err
	}
	synsets, err := s.nounsByID(ids)
	for i, synset := range synsets {
		nouns[i].Synset = synset
	}
	return nouns, err
}

// nounsByID turns ids from the file into synsets of its lexicon.
func (s *Snapshot) nounsByID(ids []int64) ([]wordnet.Synset, error) {
	model, err := s.Model()
	if err != nil {
		return nil, err
	}
	lexicon, synsets := model.Lexicon(), make([]wordnet.Synset, len(ids))
	for i, id := range ids {
		var ok bool
		if synsets[i], ok = lexicon.ByID(id); !ok || lexicon.POS(synsets[i]) != wordnet.Noun {
			return nil, fmt.Errorf("%w: no noun has the id %d", ErrDamaged, id)
		}
	}
	return synsets, nil
}

// SampleSenses returns the senses of the nouns of each document or, if those are
// more than about limit, of the openings of documents from all through the corpus.
func (s *Snapshot) SampleSenses(limit int) ([][]wordnet.Synset, error) {
	const opening = 300 // nouns of a document that are enough to say what it is about
	var nouns int
	err := s.conn.QueryRowContext(s.ctx, `SELECT coalesce(sum(min(last - first + 1, ?)), 0) FROM _spans`, opening).Scan(&nouns)
	if err != nil {
		return nil, err
	}
	var ids []int64
	var starts []int // of each document's
	// Multiples of the golden ratio fall evenly, whatever pattern the ids have.
	err = s.scan(`SELECT w.bsid, w.id = s.first
		FROM _spans s CROSS JOIN _words w ON w.id BETWEEN s.first AND min(s.last, s.first + ? - 1)
		WHERE s.doc_id * 40503 % 65536 < ?`, func(row statement) error {
		if row.integer(1) != 0 {
			starts = append(starts, len(ids))
		}
		ids = append(ids, row.integer(0))
		return nil
	}, integerValue(opening), integerValue(1+65536*int64(limit)/int64(max(nouns, 1))))
	if err != nil {
		return nil, err
	}
	synsets, err := s.nounsByID(ids)
	if err != nil {
		return nil, err
	}
	documents := make([][]wordnet.Synset, len(starts))
	for i, start := range slices.Backward(starts) {
		documents[i], synsets = synsets[start:], synsets[:start]
	}
	return documents, nil
}
