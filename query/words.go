package query

import (
	"cmp"
	"math"
	"slices"

	"lexchain/semantic/wordnet"
	"lexchain/store/postings"
)

const (
	// damping is the power to which a term's burstiness and its count in the query are taken.
	damping = 0.6
	// titleBonus is how many more occurrences a word of the title counts as.
	titleBonus = 1
	// nearGap is how far apart, in tokens, neighbours in the query may be in a
	// document and still count as near.
	nearGap = 8
	// A document of over longDocument terms is also scored by its best passage of
	// passageTokens, times passageWeight, and gets the better of the two scores.
	longDocument  = 400
	passageTokens = 100
	passageWeight = 0.9
	// A query of up to shortQuery terms may be a name or a code.
	shortQuery = 3
)

// wordScores is how well documents match the words of a query.
type wordScores struct {
	scores, nearness []float64
	complete         []int32 // the documents with all the terms of a short query
}

// A termList is where a term of the query occurs.
type termList struct {
	list      []postings.Posting
	positions []int32
	weight    float64 // of the term in the query
}

func (s *session) scoreWords(r *ranking, q *request) (w wordScores, err error) {
	w.scores, w.nearness = s.newScores(), s.newScores()
	lists := make([]termList, len(q.terms))
	for i, t := range q.terms {
		l := &lists[i]
		if l.list, l.positions, err = s.index.Positions(postings.Text, t.key); err != nil {
			return w, err
		}
		inTitles, err := s.postings(postings.Title, t.key)
		if err != nil {
			return w, err
		}
		idf := s.idf(len(l.list))
		l.weight = idf * math.Pow(t.weight*l.burstiness(), damping)
		r.terms[t.key] = &clue{from: t.from, concept: wordnet.None, weight: idf}
		for _, p := range l.list {
			frequency := float64(p.Frequency)
			if len(inTitles) > 0 && inTitles[0].Doc == p.Doc {
				frequency, inTitles = frequency+titleBonus*float64(inTitles[0].Frequency), inTitles[1:]
			}
			w.scores[p.Doc] += l.weight * hybridWords.saturate(frequency, s.lengthRatio(p.Doc))
		}
	}
	for i := 1; i < len(q.sequence); i++ {
		if a, b := q.sequence[i-1], q.sequence[i]; a != b {
			s.scoreNearness(w.nearness, lists[a], lists[b])
		}
	}
	s.scorePassages(w.scores, lists)
	if len(lists) <= shortQuery {
		w.complete = inAll(lists)
	}
	return w, nil
}

func (s *session) lengthRatio(doc int32) float64 {
	return float64(s.index.Documents[doc].Terms) / s.index.MeanTerms
}

// burstiness is how often a document that has the term has it. Words that name a
// subject come back, where "interested" and "describe" do not, though they may be
// as rare (Church & Gale 1995). Two imagined documents steady it for rare terms.
func (l *termList) burstiness() float64 {
	const documents, typical = 2, 1.3
	return (float64(len(l.positions)) + documents*typical) / (float64(len(l.list)) + documents)
}

// pop takes the first document off the list, and returns the term's positions in it.
func (l *termList) pop() []int32 {
	positions := l.positions[:l.list[0].Frequency]
	l.list, l.positions = l.list[1:], l.positions[len(positions):]
	return positions
}

// scoreNearness scores two terms that follow one another in the query as one
// more term, which occurs wherever they are near each other.
func (s *session) scoreNearness(scores []float64, a, b termList) {
	var together []postings.Posting
	for len(a.list) > 0 && len(b.list) > 0 {
		switch doc := a.list[0].Doc; cmp.Compare(doc, b.list[0].Doc) {
		case -1:
			a.pop()
		case 1:
			b.pop()
		default:
			if n := countNear(a.pop(), b.pop()); n > 0 {
				together = append(together, postings.Posting{Doc: doc, Frequency: n})
			}
		}
	}
	weight := s.idf(len(together))
	for _, p := range together {
		scores[p.Doc] += weight * hybridWords.saturate(float64(p.Frequency), s.lengthRatio(p.Doc))
	}
}

// countNear counts the positions of a that have one of b within nearGap.
func countNear(a, b []int32) (n int32) {
	for _, position := range a {
		for len(b) > 0 && b[0] < position-nearGap {
			b = b[1:]
		}
		if len(b) > 0 && b[0] <= position+nearGap {
			n++
		}
	}
	return n
}

// scorePassages raises the score of each long document to that of its best
// passage, which is scored as a document of the mean length.
func (s *session) scorePassages(scores []float64, lists []termList) {
	type occurrence struct{ position, term int32 }
	long := map[int32][]occurrence{}
	for term, l := range lists {
		for len(l.list) > 0 {
			doc := l.list[0].Doc
			if positions := l.pop(); s.index.Documents[doc].Terms > longDocument {
				found := long[doc]
				for _, position := range positions {
					found = append(found, occurrence{position, int32(term)})
				}
				long[doc] = found
			}
		}
	}
	counts := make([]float64, len(lists))
	for doc, found := range long {
		slices.SortFunc(found, func(a, b occurrence) int { return cmp.Compare(a.position, b.position) })
		clear(counts)
		score, first := 0.0, 0
		change := func(term int32, by float64) {
			score += lists[term].weight * (hybridWords.saturate(counts[term]+by, 1) - hybridWords.saturate(counts[term], 1))
			counts[term] += by
		}
		for _, o := range found {
			for ; found[first].position <= o.position-passageTokens; first++ {
				change(found[first].term, -1)
			}
			change(o.term, 1)
			scores[doc] = max(scores[doc], passageWeight*score)
		}
	}
}

// inAll returns the documents that are in every list.
func inAll(lists []termList) []int32 {
	if len(lists) == 0 {
		return nil
	}
	var docs []int32
	for _, p := range slices.MinFunc(lists, func(a, b termList) int { return len(a.list) - len(b.list) }).list {
		if !slices.ContainsFunc(lists, func(l termList) bool {
			_, ok := slices.BinarySearchFunc(l.list, p.Doc, func(p postings.Posting, doc int32) int { return int(p.Doc - doc) })
			return !ok
		}) {
			docs = append(docs, p.Doc)
		}
	}
	return docs
}
