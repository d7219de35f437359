package query

import (
	"strings"

	"lexchain/semantic/wordnet"
	"lexchain/store"
	"lexchain/store/postings"
)

// withoutRivals returns the documents that do not use a pinned word in another
// sense instead. If alone is set they must also have the pinned concept.
//
// The index keeps a word's less likely senses too, so a lender has a trace of
// the river bank. Where a document has a rival sense, the pinned one therefore
// counts only if it was chosen for some word, or is the stronger of the two.
func (s *session) withoutRivals(pin pin, alone bool) (mask, error) {
	own, rival := s.newScores(), s.newScores()
	lemma := strings.ToLower(pin.name[:len(pin.name)-len(".n.01")])
	senses := append(s.lexicon.Senses(lemma, s.lexicon.POS(pin.synset)), wordnet.Sense{Synset: pin.synset})
	for _, sense := range senses {
		counts := rival
		if sense.Synset == pin.synset {
			counts = own
		}
		list, err := s.postings(postings.Concepts, store.ConceptKey(sense.Synset))
		if err != nil {
			return nil, err
		}
		for _, p := range list {
			counts[p.Doc] = max(counts[p.Doc], float64(p.Frequency))
		}
	}
	ids, err := s.snapshot.Mentioning(s.lexicon.ID(pin.synset))
	if err != nil {
		return nil, err
	}
	allowed := s.index.Mask(ids)
	for doc := range allowed {
		allowed[doc] = allowed[doc] || own[doc] > rival[doc] || !alone && rival[doc] == 0
	}
	return allowed, nil
}
