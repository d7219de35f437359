package store

import (
	"database/sql"
	"fmt"

	"lexchain/semantic/wordnet"
)

// A Usage is rows of concept_counts for one synset: Counts[i] nouns of
// Documents[i] have that sense. A synset may have several, for other documents.
type Usage struct {
	Synset            wordnet.Synset
	Documents, Counts []int64
}

const selectUsages = `SELECT synset_id, group_concat(doc_id), group_concat(count) FROM _concept_counts `

// manySynsets is from how many synsets on it is quicker to scan all the counts
// than to look each synset up in each block.
const manySynsets = 30_000

// Usages returns the uses of the synsets with these ids.
func (s *Snapshot) Usages(synsets []int64) ([]Usage, error) {
	if len(synsets) >= manySynsets {
		return s.scanUsages(s.conn.QueryContext(s.ctx, selectUsages+`
			GROUP BY block, synset_id HAVING max(synset_id) IN (SELECT value FROM json_each(?))`, jsonList(synsets)))
	}
	return s.scanUsages(s.conn.QueryContext(s.ctx, selectUsages+`
		WHERE block IN (SELECT id FROM _blocks) AND synset_id IN (SELECT value FROM json_each(?))
		GROUP BY block, synset_id`, jsonList(synsets)))
}

// A Census is all of concept_counts, in memory. It never changes.
type Census struct {
	Usages     []Usage
	generation int64
}

// Census returns previous, which may be nil, if the file is still as it was
// then, and otherwise reads a new one.
func (s *Snapshot) Census(previous *Census) (*Census, error) {
	if previous != nil && previous.generation == s.generation {
		return previous, nil
	}
	usages, err := s.scanUsages(s.conn.QueryContext(s.ctx, selectUsages+`GROUP BY block, synset_id`))
	if err != nil {
		return nil, err
	}
	return &Census{usages, s.generation}, nil
}

func (s *Snapshot) scanUsages(rows *sql.Rows, err error) (usages []Usage, _ error) {
	var ids, numbers []int64
	err = eachRow(rows, err, func() error {
		var id int64
		var documents, counts string
		if err := rows.Scan(&id, &documents, &counts); err != nil {
			return err
		}
		numbers = appendNumbers(numbers[:0], documents)
		n := len(numbers)
		if numbers = appendNumbers(numbers, counts); len(numbers) != 2*n {
			return fmt.Errorf("%w: concept_counts has a NULL", ErrDamaged)
		}
		own := append([]int64(nil), numbers...)
		ids, usages = append(ids, id), append(usages, Usage{Documents: own[:n], Counts: own[n:]})
		return s.caller.Err()
	})
	if err != nil {
		return nil, err
	}
	synsets, err := s.nounsByID(ids)
	for i, synset := range synsets {
		usages[i].Synset = synset
	}
	return usages, err
}
