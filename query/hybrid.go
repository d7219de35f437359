package query

import (
	"slices"

	"lexchain/semantic/wordnet"
)

// The names of the parts of a score.
const (
	partWords      = "words"
	partConcepts   = "concepts"
	partNearness   = "nearness"
	partExact      = "rare words"
	partMoreWords  = "feedback words"
	partTopic      = "feedback topic"
	partLatent     = "topic"
	partHistograms = "histograms"
)

const (
	// The best match by words scores 1. These are the scores of the best by
	// concepts, and of the best by how near its words stand.
	conceptWeight, nearnessWeight = 0.25, 0.12
	// queryNouns is how much of a document's link from a verb or an adjective to
	// its nouns a query has.
	queryNouns = 0.3
	// A short query is a name or a code if at most fewDocuments have all of it.
	fewDocuments = 10
)

// Hybrid search holds length against a document less than textbook BM25 does,
// and concepts, which have no passages to be scored by, least.
var (
	hybridWords    = bm25{k1: 1.2, b: 0.65}
	hybridConcepts = bm25{k1: 1.2, b: 0.5, longest: 3}
)

// rankHybrid scores the direct matches, by word and by concept, and then lets
// the best of them say what else is on the subject.
func (s *session) rankHybrid(r *ranking, q *request, required, allowed mask) error {
	words, err := s.scoreWords(r, q)
	if err != nil {
		return err
	}
	concepts, err := s.scoreConcepts(r, s.queryConcepts(q, 0))
	if err != nil {
		return err
	}
	r.addScaled(part{name: partWords, scores: words.scores, weight: 1})
	r.addScaled(part{name: partNearness, scores: words.nearness, weight: nearnessWeight})
	pinned := float64(len(q.pins)) / float64(max(len(q.terms), 1)) // a pin weighs as a word does
	r.addScaled(part{name: partConcepts, scores: concepts, weight: conceptWeight + pinned})

	found := false
	for doc, score := range r.total {
		found = found || score > 0 && required.allows(doc) && allowed.allows(doc)
	}
	if !found {
		return nil
	}
	if err := s.addFeedback(r, q, required); err != nil {
		return err
	}
	s.liftRare(r, words.complete)
	return nil
}

// liftRare puts first the few documents that have every word of a short query.
// Someone who types a name or a code wants those, whatever else is on the topic.
func (s *session) liftRare(r *ranking, complete []int32) {
	if len(complete) == 0 || len(complete) > fewDocuments {
		return
	}
	lowest, others := r.total[complete[0]], 0.0
	for doc, score := range r.total {
		if slices.Contains(complete, int32(doc)) {
			lowest = min(lowest, score)
		} else if score > others {
			others = score
		}
	}
	if lowest > others {
		return
	}
	scores := s.newScores()
	for _, doc := range complete {
		scores[doc] = 1
	}
	r.add(part{name: partExact, scores: scores, weight: others - lowest + 0.01})
}

// A queryConcept is a concept that a query asks for.
type queryConcept struct {
	synset wordnet.Synset
	from   string
	weight float64
}

func (s *session) pinnedConcepts(q *request) []queryConcept {
	concepts := make([]queryConcept, len(q.pins))
	for i, pin := range q.pins {
		concepts[i] = queryConcept{pin.synset, pin.name, 1}
	}
	return concepts
}

// queryConcepts returns the query's likely senses, and for a verb or adjective
// its nouns. The hypernyms and other links of a noun count upward times as much
// as they do in a document: a search for dogs is no search for carnivores.
func (s *session) queryConcepts(q *request, upward float64) []queryConcept {
	concepts := s.pinnedConcepts(q)
	seen := map[wordnet.Synset]int{}
	for _, m := range q.analysis.Mentions {
		for i, link := range s.expander.Links(m.Synset) {
			weight := float64(m.Weight * link.Weight)
			if i > 0 && s.lexicon.POS(m.Synset) == wordnet.Noun {
				weight *= upward
			} else if i > 0 {
				weight *= queryNouns
			}
			if at, ok := seen[link.Synset]; ok {
				concepts[at].weight += weight
			} else if weight > 0 {
				seen[link.Synset] = len(concepts)
				concepts = append(concepts, queryConcept{link.Synset, q.mentionText(m), weight})
			}
		}
	}
	return concepts
}

// scoreConcepts returns the BM25 of concepts.
func (s *session) scoreConcepts(r *ranking, concepts []queryConcept) ([]float64, error) {
	scores := s.newScores()
	for _, c := range concepts {
		idf, err := s.scoreConcept(scores, hybridConcepts, c.synset, c.weight)
		if err != nil {
			return nil, err
		}
		r.concepts[c.synset] = &clue{from: c.from, concept: c.synset, weight: idf * min(c.weight, 1), likely: c.weight >= 0.5}
	}
	return scores, nil
}
