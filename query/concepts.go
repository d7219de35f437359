package query

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"lexchain/semantic/digest"
	"lexchain/semantic/wordnet"
	"lexchain/store"
)

const (
	// mainSample is how many nouns choose a corpus's main concepts.
	mainSample = 40_000
	// topDocuments is how many documents a node of the tree lists.
	topDocuments = 20
)

// A Concept is a synset with the corpus's use of it and of all its kinds.
type Concept struct {
	Synset
	ConceptCounts
}

// ConceptCounts count the nouns that have a sense, or any kind of it.
type ConceptCounts struct {
	Documents int `json:"documents"`
	Mentions  int `json:"mentions"`
	// Direct counts the mentions of the synset itself.
	Direct int `json:"direct"`
}

// A ConceptNode is a place in the tree of hypernyms.
type ConceptNode struct {
	Concept
	// Path leads from the root to its first hypernym.
	Path []Concept `json:"path"`
	// Children are its hyponyms that the corpus uses, those in most documents first,
	// and Unused counts the rest.
	Children []Concept `json:"children"`
	Unused   int       `json:"unused"`
	// Top are the documents that mention it most.
	Top []ConceptUse `json:"top"`
}

// A ConceptUse is how often a document mentions a concept or its kinds.
type ConceptUse struct {
	Key      string `json:"key"`
	Title    string `json:"title"`
	Mentions int    `json:"mentions"`
}

// MainConcepts returns at most limit concepts that say what the corpus is about,
// those in most documents first. In a large corpus a sample chooses them; their
// counts are always exact.
func MainConcepts(ctx context.Context, db *store.DB, limit int) (concepts []Concept, err error) {
	err = Dictionary{DB: db}.open(ctx, func(g glossary) error {
		lexicon := g.model.Lexicon()
		go g.model.IC() // it is counted while the file is read
		sample, err := g.snapshot.SampleSenses(mainSample)
		if err != nil {
			return err
		}
		main := digest.MainConcepts(lexicon, g.model.IC(), sample, limit)
		usages, err := g.snapshot.Usages(synsetIDs(lexicon, withKinds(lexicon, main...)))
		if err == nil {
			concepts, err = newCounter(lexicon, usages).concepts(g, main)
		}
		return err
	})
	slices.SortStableFunc(concepts, byUse)
	return concepts, err
}

func byUse(a, b Concept) int { return cmp.Or(b.Documents-a.Documents, b.Mentions-a.Mentions) }

// withKinds returns some synsets and all their hyponyms, each once.
func withKinds(lexicon *wordnet.Lexicon, synsets ...wordnet.Synset) (all []wordnet.Synset) {
	seen := make([]bool, lexicon.Len())
	for pending := slices.Clone(synsets); len(pending) > 0; {
		s := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !seen[s] {
			seen[s], all, pending = true, append(all, s), lexicon.Related(pending, s, wordnet.Hyponym)
		}
	}
	return all
}

// A ConceptTree browses the hypernyms of a file's nouns, for any number of
// goroutines. Counting the kinds of entity takes every row of concept_counts, so
// it reads them once, 16 bytes each, and again only when the file has changed.
type ConceptTree struct {
	db      *store.DB
	mu      sync.Mutex
	census  *store.Census
	counter *counter
}

// NewConceptTree returns the tree of db. It reads nothing until it is used.
func NewConceptTree(db *store.DB) *ConceptTree { return &ConceptTree{db: db} }

// Node returns the node of a noun's synset, or of the root if name is empty.
func (t *ConceptTree) Node(ctx context.Context, name string) (node ConceptNode, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	err = Dictionary{DB: t.db}.open(ctx, func(g glossary) error {
		lexicon := g.model.Lexicon()
		s := pathFromRoot(lexicon, 0)[0]
		if name != "" {
			var err error
			if s, err = nounNamed(lexicon, name); err != nil {
				return err
			}
		}
		census, err := g.snapshot.Census(t.census)
		if err != nil {
			return err
		}
		if census != t.census {
			t.census, t.counter = census, newCounter(lexicon, census.Usages)
		}
		node, err = t.counter.node(g, s)
		return err
	})
	return node, err
}

func nounNamed(lexicon *wordnet.Lexicon, name string) (wordnet.Synset, error) {
	s, err := synsetNamed(lexicon, name)
	if err == nil && lexicon.POS(s) != wordnet.Noun {
		err = fmt.Errorf("%w: %s is not a noun, and the file keeps only the senses of nouns; give the word itself", ErrOptions, name)
	}
	return s, err
}

// A counter adds up usages.
type counter struct {
	lexicon *wordnet.Lexicon
	usages  []store.Usage
	// The usages of a synset are a list: first and next hold 1 + an index, or 0.
	first, next []int32
	// mentions is by document id, less lowest.
	mentions []int32
	lowest   int64
	// known holds the counts made so far: every node's path has the costly ones.
	known map[wordnet.Synset]ConceptCounts
}

func newCounter(lexicon *wordnet.Lexicon, usages []store.Usage) *counter {
	c := &counter{lexicon: lexicon, usages: usages, first: make([]int32, lexicon.Nouns()), next: make([]int32, len(usages))}
	c.known = map[wordnet.Synset]ConceptCounts{}
	var highest int64
	for i, u := range usages {
		c.first[u.Synset], c.next[i] = int32(i+1), c.first[u.Synset]
		if i == 0 {
			c.lowest = u.Documents[0]
		}
		c.lowest, highest = min(c.lowest, slices.Min(u.Documents)), max(highest, slices.Max(u.Documents))
	}
	c.mentions = make([]int32, highest-c.lowest+1)
	return c
}

// count makes the counts of s known, and returns the documents that mention it.
// Until the next call, c.of says how often each does.
func (c *counter) count(s wordnet.Synset) (documents []int64) {
	var concept ConceptCounts
	clear(c.mentions)
	for _, kind := range withKinds(c.lexicon, s) {
		for at := c.first[kind]; at > 0; at = c.next[at-1] {
			u, sum := c.usages[at-1], 0
			for i, id := range u.Documents {
				if c.of(id) == 0 {
					documents = append(documents, id)
				}
				c.mentions[id-c.lowest] += int32(u.Counts[i])
				sum += int(u.Counts[i])
			}
			if concept.Mentions += sum; kind == s {
				concept.Direct += sum
			}
		}
	}
	concept.Documents = len(documents)
	c.known[s] = concept
	return documents
}

func (c *counter) of(document int64) int { return int(c.mentions[document-c.lowest]) }

func (c *counter) concepts(g glossary, synsets []wordnet.Synset) ([]Concept, error) {
	described, err := g.describe(synsets)
	concepts := make([]Concept, len(described))
	for i, d := range described {
		if _, ok := c.known[synsets[i]]; !ok {
			c.count(synsets[i])
		}
		concepts[i] = Concept{d, c.known[synsets[i]]}
	}
	return concepts, err
}

func (c *counter) node(g glossary, s wordnet.Synset) (node ConceptNode, err error) {
	path := pathFromRoot(c.lexicon, s)
	all, err := c.concepts(g, c.lexicon.Related(slices.Clone(path), s, wordnet.Hyponym))
	if err != nil {
		return node, err
	}
	node.Path, node.Concept = all[:len(path)-1], all[len(path)-1]
	node.Children = slices.DeleteFunc(all[len(path):], func(child Concept) bool { return child.Documents == 0 })
	node.Unused = len(all) - len(path) - len(node.Children)
	slices.SortStableFunc(node.Children, byUse)

	documents := c.count(s)
	slices.SortFunc(documents, func(a, b int64) int { return cmp.Or(c.of(b)-c.of(a), cmp.Compare(a, b)) })
	headings, err := g.snapshot.Headings(documents[:min(len(documents), topDocuments)])
	node.Top = make([]ConceptUse, len(headings))
	for i, h := range headings {
		node.Top[i] = ConceptUse{h.Key, h.Title, c.of(documents[i])}
	}
	return node, err
}
