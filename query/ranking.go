package query

import (
	"cmp"
	"slices"

	"lexchain/semantic"
	"lexchain/semantic/wordnet"
	"lexchain/store"
)

// A ranking is the scores of all documents, by number, kept as the parts that
// were added up, so that an explanation reports the real computation.
type ranking struct {
	total []float64
	parts []part
	// terms and concepts are what the documents were searched for.
	terms    map[string]*clue // by index key
	concepts map[wordnet.Synset]*clue
	set      *semantic.TermSet // of terms, once they are all known
	compares bool              // the query is a document
}

// A part is weight × scores.
type part struct {
	name     string
	scores   []float64
	weight   float64
	feedback bool
}

// A clue is a term or a concept that was searched for.
type clue struct {
	from    string         // the words of the query that gave it
	concept wordnet.Synset // None for a term
	weight  float64        // how much it says about a passage
	likely  bool           // it is a query word's main sense
	quiet   bool           // it came from feedback, and is not marked
}

func (c *clue) byMeaning() bool { return c.concept != wordnet.None }

func (s *session) newRanking() *ranking {
	return &ranking{total: s.newScores(), terms: map[string]*clue{}, concepts: map[wordnet.Synset]*clue{}}
}

// newScores returns a zero for each document, in memory that lasts for the session.
func (s *session) newScores() []float64 {
	if s.lent == len(s.scores) {
		s.scores = append(s.scores, nil)
	}
	scores, n := s.scores[s.lent], len(s.index.Documents)
	if cap(scores) < n {
		scores = make([]float64, n)
	}
	clear(scores[:n]) // fresh memory too: a page that is read before it is written faults twice
	s.scores[s.lent] = scores
	s.lent++
	return scores[:n]
}

func (r *ranking) add(p part) {
	if p.weight == 0 {
		return
	}
	r.parts = append(r.parts, p)
	for doc, score := range p.scores {
		r.total[doc] += p.weight * score
	}
}

// addScaled adds a part, scaled so that its best document gets the weight.
func (r *ranking) addScaled(p part) {
	if best := highest(p.scores); best > 0 {
		p.weight /= best
		r.add(p)
	}
}

func highest(scores []float64) (best float64) {
	for _, score := range scores {
		if score > best {
			best = score
		}
	}
	return best
}

func (r *ranking) termSet() *semantic.TermSet {
	if r.set == nil {
		r.set = &semantic.TermSet{}
		for key := range r.terms {
			r.set.Add(store.TermOf(key))
		}
	}
	return r.set
}

// byMeaning reports whether concepts have scored a document.
func (r *ranking) byMeaning(doc int) bool {
	return slices.ContainsFunc(r.parts, func(p part) bool {
		return p.scores[doc] > 0 && (p.name == partConcepts || p.name == partHistograms)
	})
}

// A candidate is a document near the top.
type candidate struct {
	doc   int
	score float64
	key   string // once fillKeys has set it
}

// top returns the n best allowed documents that score above 0. Equal scores go
// by key, so that the order in which documents were added does not show.
func (s *session) top(scores []float64, allowed mask, n int) ([]candidate, error) {
	best := shortlist(scores, allowed, n)
	for start, end := 0, 0; start < len(best); start = end {
		for end < len(best) && best[end].score == best[start].score {
			end++
		}
		if tied := best[start:end]; len(tied) > 1 {
			if err := s.fillKeys(tied); err != nil {
				return nil, err
			}
			slices.SortFunc(tied, func(a, b candidate) int { return cmp.Compare(a.key, b.key) })
		}
	}
	return best[:min(n, len(best))], nil
}

// fillKeys sets the key of each candidate.
func (s *session) fillKeys(candidates []candidate) error {
	ids := make([]int64, len(candidates))
	for i, c := range candidates {
		ids[i] = s.index.Documents[c.doc].ID
	}
	keys, err := s.snapshot.Keys(ids)
	for i, key := range keys {
		candidates[i].key = key
	}
	return err
}

// shortlist returns the n best documents, in order, and any that tie with the last. It
// gathers them above a rising floor, which is cheaper than a heap.
func shortlist(scores []float64, allowed mask, n int) []candidate {
	var best []candidate
	n = min(n, len(scores))
	floor, room := 0.0, 2*n+32
	cut := func() {
		slices.SortFunc(best, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
		if len(best) > n {
			floor = best[n-1].score
			best = slices.DeleteFunc(best, func(c candidate) bool { return c.score < floor })
			room = max(room, 2*len(best))
		}
	}
	for doc, score := range scores {
		if score >= floor && score > 0 && allowed.allows(doc) {
			if best = append(best, candidate{doc: doc, score: score}); len(best) > room {
				cut()
			}
		}
	}
	cut()
	return best
}
