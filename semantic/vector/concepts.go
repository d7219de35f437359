// Package vector turns analysed documents into the vectors behind the default
// search, similarity and clustering: weighted stems, concepts with their
// dispersion, and a latent form of the two together.
package vector

import (
	"math"
	"slices"

	"lexchain/semantic"
	"lexchain/semantic/chain"
	"lexchain/semantic/wordnet"
)

// Unit is the Count of a concept that is mentioned once, directly and for sure.
const Unit = 8

const (
	// hypernymDecay is what a mention is worth to each next hypernym, down to
	// hypernymFloor, which keeps a beagle an animal however far below it is.
	hypernymDecay = 0.5
	hypernymFloor = 0.125
	// minAncestorDepth leaves out entity, object, whole and their like.
	minAncestorDepth = 4
	// What a mention is worth to its topic domain, to a whole that it is part
	// of, and, for a verb or adjective, to the noun for the same idea.
	domainWeight  = 0.5
	holonymWeight = 0.25
	nounWeight    = 0.5
)

// A Concept is a synset and how strongly a document is about it.
type Concept struct {
	Synset wordnet.Synset
	Count  int32 // in 1/Unit of a mention
}

// A Link is a concept that a mention of some synset counts for.
type Link struct {
	Synset wordnet.Synset
	Weight float32
	from   int32 // the index of the link that led here
}

// An Expander finds the concepts of documents. It is for one goroutine.
type Expander struct {
	lexicon *wordnet.Lexicon
	links   map[wordnet.Synset][]Link
	related []wordnet.Synset
	slots   []int32 // by synset: 1 + its index in spreads, or 0
	spreads []spread
}

// spread is the dispersion histogram of one concept, with soft counts.
type spread struct {
	synset wordnet.Synset
	last   int32
	bins   [4]float32
}

// NewExpander returns an Expander over a lexicon.
func NewExpander(lexicon *wordnet.Lexicon) *Expander {
	return &Expander{lexicon: lexicon, links: map[wordnet.Synset][]Link{}}
}

// Links returns what a mention of s counts for: s itself, first, and then its
// related nouns, hypernyms, topic domains and holonyms.
func (e *Expander) Links(s wordnet.Synset) []Link {
	links, ok := e.links[s]
	if ok {
		return links
	}
	links = append(make([]Link, 0, 8), Link{s, 1, -1})
	if e.lexicon.POS(s) == wordnet.Noun {
		for i := 0; i < len(links); i++ {
			links = e.follow(links, i, wordnet.Hypernym, max(links[i].Weight*hypernymDecay, hypernymFloor))
		}
		links = e.follow(links, 0, wordnet.Holonym, holonymWeight)
	} else {
		for _, r := range []wordnet.Relation{wordnet.Pertainym, wordnet.Derivation, wordnet.Attribute} {
			links = e.follow(links, 0, r, nounWeight)
		}
	}
	links = e.follow(links, 0, wordnet.TopicDomain, domainWeight)
	e.links[s] = links
	return links
}

// follow adds the nouns that links[from] is related to, if they are new.
func (e *Expander) follow(links []Link, from int, r wordnet.Relation, weight float32) []Link {
	e.related = e.lexicon.Related(e.related[:0], links[from].Synset, r)
	for _, s := range e.related {
		if weight > 0 && e.lexicon.POS(s) == wordnet.Noun && e.lexicon.Depth(s) >= minAncestorDepth &&
			!slices.ContainsFunc(links, func(l Link) bool { return l.Synset == s }) {
			links = append(links, Link{s, weight, int32(from)})
		}
	}
	return links
}

// Path returns the synsets that lead from a mention to a concept that it counts
// for, both included, or nil if it does not count for it.
func (e *Expander) Path(mention, concept wordnet.Synset) []wordnet.Synset {
	links := e.Links(mention)
	var path []wordnet.Synset
	for i := slices.IndexFunc(links, func(l Link) bool { return l.Synset == concept }); i >= 0; i = int(links[i].from) {
		path = append(path, links[i].Synset)
	}
	slices.Reverse(path)
	return path
}

// Concepts returns a document's concepts, in order of first mention.
//
// Each concept has the four dispersion bins of [chain.ConceptBin], and its
// count is the sum of the damped bins. So a concept that comes back all through
// a text outweighs one that is repeated as often in a single paragraph.
func (e *Expander) Concepts(a *semantic.Analysis) []Concept {
	if e.slots == nil {
		e.slots = make([]int32, e.lexicon.Len())
	}
	for _, m := range a.Mentions {
		for _, link := range e.Links(m.Synset) {
			weight := m.Weight * link.Weight
			slot := e.slots[link.Synset]
			if slot == 0 {
				e.spreads = append(e.spreads, spread{link.Synset, m.Token, [4]float32{weight}})
				e.slots[link.Synset] = int32(len(e.spreads))
				continue
			}
			s := &e.spreads[slot-1]
			s.bins[chain.ConceptBin(int(m.Token-s.last), len(a.Tokens))] += weight
			s.last = m.Token
		}
	}
	concepts := make([]Concept, 0, len(e.spreads))
	for _, s := range e.spreads {
		e.slots[s.synset] = 0
		sum := damp(s.bins[0]) + damp(s.bins[1]) + damp(s.bins[2]) + damp(s.bins[3])
		if count := int32(sum*Unit + 0.5); count > 0 {
			concepts = append(concepts, Concept{s.synset, count})
		}
	}
	e.spreads = e.spreads[:0]
	return concepts
}

// damp turns a count above 1 into 1 + ln count.
func damp(count float32) float32 {
	if count <= 1 {
		return count
	}
	return 1 + float32(math.Log(float64(count)))
}
