package query

import (
	"cmp"
	"math"
	"slices"

	"lexchain/semantic"
	"lexchain/semantic/matrix"
	"lexchain/semantic/vector"
	"lexchain/semantic/wordnet"
)

var (
	// The best wordSources hits lend their feedbackTerms strongest stems, from at
	// most the first feedbackBytes of each.
	wordSources     = int(p("fdocs", 10))
	feedbackTerms   = int(p("fterms", 30))
	feedbackBytes   = 16 << 10
	moreWordsWeight = p("fw", 0.4)
	// The best topicSources hits give the topic, which counts for less the more
	// the query says by itself: topicTerms ÷ its terms, within these bounds.
	topicSources          = int(p("ldocs", 20))
	topicTerms            = p("lterms", 2)
	leastTopic, mostTopic = p("lmin", 0.15), p("lmax", 1)
	// In both steps a hit counts as its share of the best score, to this power.
	sharpness      = p("sharp", 4)
	topicSharpness = p("lsharp", 4)
	// A latent cosine under topicFloor is chance.
	topicFloor = p("lfloor", 0)
)

// addFeedback adds what the best hits have in common: their words, and then
// their direction among the latent vectors.
func (s *session) addFeedback(r *ranking, q *request, required mask) error {
	top, err := s.top(r.total, required, wordSources)
	if err != nil {
		return err
	}
	terms, err := s.strongestTerms(top)
	if err != nil {
		return err
	}
	scores := s.newScores()
	for _, t := range terms {
		idf, err := s.scoreTerm(scores, hybridWords, t.key, t.weight)
		if err != nil {
			return err
		}
		if r.terms[t.key] == nil {
			r.terms[t.key] = &clue{concept: wordnet.None, weight: idf * t.weight / terms[0].weight / 10, quiet: true}
		}
	}
	r.addScaled(part{name: partMoreWords, scores: scores, weight: moreWordsWeight, feedback: true})

	latent, err := s.index.Latent()
	if err != nil {
		return err
	}
	if top, err = s.top(r.total, required, topicSources); err != nil {
		return err
	}
	topic := make([]float32, latent.Dimensions)
	for _, c := range top {
		latent.AddTo(topic, float32(math.Pow(c.score/top[0].score, topicSharpness)), c.doc)
	}
	matrix.Normalise(topic)
	if scores, err = s.latentScores(topic, topicFloor); err != nil {
		return err
	}
	weight := max(leastTopic, min(mostTopic, topicTerms/float64(len(q.terms)+len(q.pins))))
	r.add(part{name: partTopic, scores: scores, weight: weight, feedback: true})
	return nil
}

// latentScores returns by how much each document's cosine with v is over floor.
func (s *session) latentScores(v []float32, floor float64) ([]float64, error) {
	latent, err := s.index.Latent()
	if err != nil {
		return nil, err
	}
	dots, scores := make([]float32, len(s.index.Documents)), s.newScores()
	latent.Dots(dots, v)
	for doc, dot := range dots {
		if float64(dot) > floor && s.index.Documents[doc].ID != 0 {
			scores[doc] = float64(dot) - floor
		}
	}
	return scores, nil
}

// strongestTerms returns the stems that weigh most in the hits, strongest first.
func (s *session) strongestTerms(top []candidate) ([]queryTerm, error) {
	space, err := s.index.Space()
	if err != nil {
		return nil, err
	}
	var terms []queryTerm
	seen := map[string]int{}
	for _, c := range top {
		d, err := s.document(c.doc)
		if err != nil {
			return nil, err
		}
		stems, counts := s.countStems(d.Title + "\n" + d.Text[:min(len(d.Text), feedbackBytes)])
		squares := 0.0
		for i, count := range counts {
			idf, shared, err := space.IDF(vector.StemFeature(stems[i]))
			if err != nil {
				return nil, err
			}
			counts[i] = math.Pow(count, p("ftf", 0.7)) * math.Pow(float64(idf), p("fidf", 1))
			if squares += counts[i] * counts[i]; !shared {
				counts[i] = 0
			}
		}
		scale := math.Pow(c.score/top[0].score, sharpness) / math.Sqrt(squares)
		for i, stem := range stems {
			if at, ok := seen[stem]; ok {
				terms[at].weight += scale * counts[i]
			} else if counts[i] > 0 {
				seen[stem], terms = len(terms), append(terms, queryTerm{key: stem, weight: scale * counts[i]})
			}
		}
	}
	slices.SortStableFunc(terms, func(a, b queryTerm) int { return cmp.Compare(b.weight, a.weight) })
	return terms[:min(len(terms), feedbackTerms)], nil
}

// countStems returns the distinct stems of text, but for stop words, and their counts.
func (s *session) countStems(text string) (stems []string, counts []float64) {
	seen := map[semantic.TermID]int{}
	for _, t := range s.analyzer.Tokenize(text) {
		if at, ok := seen[t.Term]; ok && !t.Stop {
			counts[at]++
		} else if !t.Stop {
			seen[t.Term], stems, counts = len(stems), append(stems, s.analyzer.Term(t.Term)), append(counts, 1)
		}
	}
	return stems, counts
}
