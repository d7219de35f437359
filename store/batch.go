package store

import (
	"encoding/binary"
	"errors"
	"strings"

	"lexchain/semantic"
	"lexchain/semantic/wordnet"
	"lexchain/store/postings"
)

// A Batch is documents with all that is derived from them, ready to be written.
type Batch struct {
	Documents []Document
	// Foreign says, for each document, whether it does not look like English.
	Foreign []bool

	model      *semantic.Model
	wordCounts []int
	words      [][]wordRow
	counts     []conceptCount
	histograms []histogram
	segment    *postings.Segment
}

// stopMark sets stop words apart in the index. They are there for phrases, and
// must not be taken for a word with the same stem, as "can" for "cans".
const stopMark = " "

// TermKey returns the index's key for a term.
func TermKey(term string, stop bool) string {
	if stop {
		return stopMark + term
	}
	return term
}

// TermOf is the inverse of [TermKey].
func TermOf(key string) string { return strings.TrimPrefix(key, stopMark) }

// ConceptKey returns the index's key for a concept.
func ConceptKey(s wordnet.Synset) string {
	return string(binary.BigEndian.AppendUint32(nil, uint32(s)))
}

// Put writes a batch. A document replaces the one that has its key, and keeps
// that one's id. Put sets the ID of each of the batch's Documents.
func (tx *Tx) Put(b *Batch) error {
	replaced, err := tx.putDocuments(b.Documents, b.wordCounts)
	if err != nil {
		return err
	}
	tx.revision += int64(len(b.Documents))
	if err := tx.dropAnalysis(replaced); err != nil {
		return err
	}
	return tx.putAnalysis(b)
}

// putAnalysis writes what is derived from the batch's documents, which have IDs.
func (tx *Tx) putAnalysis(b *Batch) error {
	if len(b.Documents) == 0 {
		return nil
	}
	for i, d := range b.Documents {
		b.segment.Documents[i].ID = d.ID
	}
	return errors.Join(tx.putWords(b), tx.putHistograms(b), tx.putSegment(b.segment), tx.mergeSegments())
}

// dropAnalysis deletes what is derived from documents. Their postings are only
// marked, until [Tx.Settle].
func (tx *Tx) dropAnalysis(ids []int64) error {
	if len(ids) == 0 {
		return nil
	}
	return errors.Join(tx.dropWords(ids), tx.dropHistograms(ids), tx.markRemoved(ids))
}
