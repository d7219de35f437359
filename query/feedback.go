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

const (
	// The best wordSources hits lend their feedbackTerms strongest stems, from at
	// most the first feedbackBytes of each. A short query gets none: they would
	// narrow it to whatever its first hits happen to say.
	wordSources     = 10
	feedbackTerms   = 30
	feedbackBytes   = 2 << 10
	moreWordsWeight = 0.4
	// The best topicSources hits give the topic, which counts for less the more
	// the query says by itself: topicTerms ÷ its terms, within these bounds.
	topicSources          = 80
	topicTerms            = 2.5
	leastTopic, mostTopic = 0.3, 2.0
	// In both steps a hit counts as its share of the best score, to this power.
	sharpness = 3.5
	// Half of all documents lean toward any topic by chance, and further in fewer
	// dimensions. One that has nothing of the query is a hit only with a share of
	// the best score of at least leastFeedback ÷ dimensions.
	leastFeedback = 3
)

// addFeedback adds what the best hits have in common: their words, and then
// their direction among the latent vectors.
func (s *session) addFeedback(r *ranking, q *request, required mask) error {
	direct := make(mask, len(r.total))
	for doc, score := range r.total {
		direct[doc] = score > 0
	}
	terms := len(q.terms) + len(q.pins)
	if terms > shortQuery {
		if err := s.addMoreWords(r, required); err != nil {
			return err
		}
	}
	space, err := s.index.Space()
	if err != nil {
		return err
	}
	weight := max(leastTopic, min(mostTopic, topicTerms/float64(terms)))
	if err := s.addTopic(r, required, space.Dimensions(), weight); err != nil {
		return err
	}
	least := highest(r.total) * leastFeedback / float64(max(space.Dimensions(), 1))
	for doc, score := range r.total {
		if score < least && !direct[doc] {
			r.total[doc] = 0
		}
	}
	return nil
}

func (s *session) addMoreWords(r *ranking, required mask) error {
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
	return nil
}

func (s *session) addTopic(r *ranking, required mask, dimensions int, weight float64) error {
	top, err := s.top(r.total, required, topicSources)
	if err != nil {
		return err
	}
	topic := make([]float32, dimensions)
	for _, c := range top {
		if err := s.index.AddLatent(topic, float32(math.Pow(c.score/top[0].score, sharpness)), c.doc); err != nil {
			return err
		}
	}
	matrix.Normalise(topic)
	scores, err := s.latentScores(topic)
	r.add(part{name: partTopic, scores: scores, weight: weight, feedback: true})
	return err
}

// latentScores returns each document's cosine with v, or 0 if that is negative.
func (s *session) latentScores(v []float32) ([]float64, error) {
	scores := s.newScores()
	err := s.index.LatentDots(scores, v)
	for doc, d := range s.index.Documents {
		if scores[doc] = max(scores[doc], 0); d.ID == 0 {
			scores[doc] = 0
		}
	}
	return scores, err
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
			counts[i] = float64(vector.StemWeight(int32(count)) * idf)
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
