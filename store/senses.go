package store

import "lexchain/semantic/wordnet"

// A Sense is where a noun stands in its document, in code points from 1, and
// what it means there.
type Sense struct {
	Start, Length int
	Synset        wordnet.Synset
}

// Senses is a quicker [Snapshot.Nouns], without the spellings.
func (s *Snapshot) Senses(document int64) ([]Sense, error) {
	var senses []Sense
	var ids []int64
	err := s.scan(`SELECT w.start, length(w.form), w.bsid
		FROM _spans s CROSS JOIN _words w ON w.id BETWEEN s.first AND s.last WHERE s.doc_id = ?`, func(row statement) error {
		senses, ids = append(senses, Sense{Start: int(row.integer(0)), Length: int(row.integer(1))}), append(ids, row.integer(2))
		return nil
	}, integerValue(document))
	if err != nil {
		return nil, err
	}
	synsets, err := s.nounsByID(ids)
	for i, synset := range synsets {
		senses[i].Synset = synset
	}
	return senses, err
}
