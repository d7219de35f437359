package query

import (
	"math"

	"lexchain/semantic"
	"lexchain/semantic/recipe"
	"lexchain/semantic/vector"
	"lexchain/semantic/wordnet"
	"lexchain/store"
	"lexchain/store/postings"
)

// semanticExpansion is how much of a document's links a query has under --mode semantic.
const semanticExpansion = 0.5

// rankByConcepts is --mode semantic: the cosine between the TF-IDF concepts of
// the query and those of each document.
func (s *session) rankByConcepts(r *ranking, q *request) error {
	space, err := s.index.Space()
	if err != nil {
		return err
	}
	scores, squares := s.newScores(), 0.0
	for _, c := range s.queryConcepts(q, semanticExpansion) {
		idf, _, err := space.IDF(vector.ConceptFeature(c.synset))
		if err != nil {
			return err
		}
		weight := math.Sqrt(c.weight) * float64(idf) // the root gives its less likely senses a say
		squares += weight * weight
		if err := s.dotConcept(scores, c.synset, weight*float64(idf)); err != nil {
			return err
		}
		r.concepts[c.synset] = &clue{from: c.from, concept: c.synset, weight: weight, likely: c.weight >= 0.5}
	}
	if squares == 0 {
		return nil
	}
	err = s.divide(scores, func(n vector.Norms) float32 { return inverse(n.Concepts) })
	r.add(part{name: partConcepts, scores: scores, weight: 1 / math.Sqrt(squares)})
	return err
}

// dotConcept adds weight × its count of a concept to each document's score.
func (s *session) dotConcept(scores []float64, concept wordnet.Synset, weight float64) error {
	list, err := s.postings(postings.Concepts, store.ConceptKey(concept))
	weight /= vector.Unit
	for _, p := range list {
		scores[p.Doc] += weight * float64(p.Frequency)
	}
	return err
}

// dotStem adds weight × its damped count of a stem to each document's score.
func (s *session) dotStem(scores []float64, stem string, weight float64) error {
	list, err := s.postings(postings.Text, stem)
	for _, p := range list {
		scores[p.Doc] += weight * float64(vector.StemWeight(p.Frequency))
	}
	return err
}

// divide multiplies each document's score by a scale that follows from its norms.
func (s *session) divide(scores []float64, scale func(vector.Norms) float32) error {
	norms, err := s.index.Norms()
	for doc, n := range norms {
		if scores[doc] != 0 {
			scores[doc] *= float64(scale(n))
		}
	}
	return err
}

func inverse(norm float32) float32 {
	if norm <= 0 {
		return 0
	}
	return 1 / norm
}

// rankByRecipe is Ruas & Grosky's ranking: the cosine over raw histograms, with
// the query treated as a document. a is the analyzer's latest result.
func (s *session) rankByRecipe(r *ranking, paper recipe.Recipe, a *semantic.Analysis) error {
	bins := paper.Histogram(s.model, a)
	cosines, err := s.snapshot.HistogramCosines(paper, bins)
	if err != nil {
		return err
	}
	scores := s.newScores()
	for doc, d := range s.index.Documents {
		scores[doc] = cosines[d.ID]
	}
	r.add(part{name: partHistograms, scores: scores, weight: 1})
	for _, bin := range bins {
		if bin.Synset != wordnet.None {
			r.concepts[bin.Synset] = &clue{from: s.lexicon.Name(bin.Synset), concept: bin.Synset, weight: float64(bin.Count)}
			continue
		}
		for _, t := range s.analyzer.Tokenize(bin.Term) {
			r.terms[s.analyzer.Term(t.Term)] = &clue{from: bin.Term, concept: wordnet.None, weight: 1}
		}
	}
	return nil
}
