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
	statement, err := s.conn.prepared(`SELECT coalesce(group_concat(w.start), ''),
		coalesce(group_concat(length(w.form)), ''), coalesce(group_concat(w.bsid), '')
		FROM _spans s CROSS JOIN _words w ON w.id BETWEEN s.first AND s.last WHERE s.doc_id = ?`)
	if err != nil {
		return nil, err
	}
	var lists [3]string
	if err := statement.QueryRowContext(s.ctx, document).Scan(&lists[0], &lists[1], &lists[2]); err != nil || lists[2] == "" {
		return nil, err
	}
	starts, lengths := appendNumbers(nil, lists[0]), appendNumbers(nil, lists[1])
	synsets, err := s.nounsByID(appendNumbers(nil, lists[2]))
	if err != nil {
		return nil, err
	} else if len(starts) != len(synsets) || len(lengths) != len(synsets) {
		return nil, ErrDamaged
	}
	senses := make([]Sense, len(synsets))
	for i, synset := range synsets {
		senses[i] = Sense{int(starts[i]), int(lengths[i]), synset}
	}
	return senses, nil
}
