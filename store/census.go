package store

import (
	"slices"

	"lexchain/semantic/wordnet"
)

// A Usage is rows of concept_counts for one synset: Counts[i] nouns of
// Documents[i] have that sense. A synset may have several, for other documents.
type Usage struct {
	Synset            wordnet.Synset
	Documents, Counts []int64
}

const selectUsages = `SELECT synset_id, doc_id, count FROM _concept_counts `

// manySynsets is from how many synsets on it is quicker to scan all the counts
// than to look each synset up in each block.
const manySynsets = 30_000

// Usages returns the uses of the synsets with these ids.
func (s *Snapshot) Usages(synsets []int64) ([]Usage, error) {
	if len(synsets) >= manySynsets {
		return s.scanUsages(slices.Sorted(slices.Values(synsets)), selectUsages)
	}
	return s.scanUsages(nil, selectUsages+`WHERE block IN (SELECT id FROM _blocks) AND synset_id IN (SELECT value FROM json_each(?))`,
		textValue(jsonList(synsets)))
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
	usages, err := s.scanUsages(nil, selectUsages)
	if err != nil {
		return nil, err
	}
	return &Census{usages, s.generation}, nil
}

// scanUsages makes a Usage of each run of rows that have one synset, if that is
// in only, which is sorted, or only is nil.
func (s *Snapshot) scanUsages(only []int64, query string, parameters ...Value) (usages []Usage, err error) {
	var ids []int64
	last, wanted := int64(-1), false
	err = s.scan(query, func(row statement) error {
		if id := row.integer(0); id != last {
			if err := s.caller.Err(); err != nil {
				return err
			}
			_, listed := slices.BinarySearch(only, id)
			if last, wanted = id, listed || only == nil; wanted {
				ids, usages = append(ids, id), append(usages, Usage{})
			}
		}
		if wanted {
			u := &usages[len(usages)-1]
			u.Documents, u.Counts = append(u.Documents, row.integer(1)), append(u.Counts, row.integer(2))
		}
		return nil
	}, parameters...)
	if err != nil {
		return nil, err
	}
	synsets, err := s.nounsByID(ids)
	for i, synset := range synsets {
		usages[i].Synset = synset
	}
	return usages, err
}
