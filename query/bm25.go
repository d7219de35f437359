package query

import (
	"math"

	"lexchain/semantic/vector"
	"lexchain/semantic/wordnet"
	"lexchain/store"
	"lexchain/store/postings"
)

// bm25 is the parameters of Robertson's BM25. Bleve's own squares the IDF and
// adds a coordination factor, and ranks worse for it.
type bm25 struct {
	k1, b float64
	// longest, if not 0, is the most times the mean length that a document counts as.
	longest float64
}

// textbook is the BM25 of --mode text.
var textbook = bm25{k1: 1.2, b: 0.75}

// saturate returns the worth of a frequency in a document that is ratio times
// the mean length.
func (f bm25) saturate(frequency, ratio float64) float64 {
	if f.longest > 0 && ratio > f.longest {
		ratio = f.longest
	}
	return frequency * (f.k1 + 1) / (frequency + f.k1*(1-f.b+f.b*ratio))
}

// idf is the weight of something that is in so many documents.
func (s *session) idf(documents int) float64 {
	return math.Log(1 + (float64(s.index.Live-documents)+0.5)/(float64(documents)+0.5))
}

// scoreTerm adds weight × a term's BM25 to scores, and returns its IDF.
func (s *session) scoreTerm(scores []float64, f bm25, key string, weight float64) (idf float64, err error) {
	list, err := s.postings(postings.Text, key)
	idf = s.idf(len(list))
	documents, perTerm := s.index.Documents, 1/s.index.MeanTerms
	for _, p := range list {
		scores[p.Doc] += weight * idf * f.saturate(float64(p.Frequency), float64(documents[p.Doc].Terms)*perTerm)
	}
	return idf, err
}

// scoreConcept is scoreTerm for a concept.
func (s *session) scoreConcept(scores []float64, f bm25, concept wordnet.Synset, weight float64) (idf float64, err error) {
	list, err := s.postings(postings.Concepts, store.ConceptKey(concept))
	idf = s.idf(len(list))
	documents, perConcept := s.index.Documents, 1/s.index.MeanConcepts
	for _, p := range list {
		ratio := float64(documents[p.Doc].Concepts) * perConcept
		scores[p.Doc] += weight * idf * f.saturate(float64(p.Frequency)/vector.Unit, ratio)
	}
	return idf, err
}

// rankByWords is --mode text: BM25 and nothing else. A pinned sense has no
// words, so it is scored as a concept.
func (s *session) rankByWords(r *ranking, q *request) error {
	scores := r.total // the only part is the total, which spares a pass over the corpus
	if len(q.pins) > 0 {
		scores = s.newScores()
	}
	for _, t := range q.terms {
		idf, err := s.scoreTerm(scores, textbook, t.key, t.weight)
		if err != nil {
			return err
		}
		r.terms[t.key] = &clue{from: t.from, concept: wordnet.None, weight: idf}
	}
	words := part{name: partWords, scores: scores, weight: 1}
	if len(q.pins) == 0 {
		r.parts = append(r.parts, words)
		return nil
	}
	r.add(words)
	scores, err := s.scoreConcepts(r, s.pinnedConcepts(q))
	r.add(part{name: partConcepts, scores: scores, weight: 1})
	return err
}
