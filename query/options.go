package query

import (
	"cmp"
	"fmt"

	"lexchain/semantic/recipe"
)

// A Mode is what documents are matched on.
type Mode string

// The modes.
const (
	Hybrid   Mode = "hybrid"   // words and concepts, then feedback from the best hits
	Semantic Mode = "semantic" // the cosine of concept vectors, or of a recipe's
	Text     Mode = "text"     // words alone
)

// DefaultRecipe names the vectors that every file has.
const DefaultRecipe = "concepts"

// Options control [Search] and [Similar]. The zero value is the default.
type Options struct {
	// Limit is the most hits to return: 10 by default.
	Limit int
	// Mode is Hybrid by default, or Semantic if Vectors is set.
	Mode Mode
	// Vectors names the stored recipe, such as "flex-3", of a Semantic search.
	Vectors string
	// Where is an SQL condition on the columns of documents. Like Cluster, it
	// picks from the ranking before that is cut, and changes no score.
	Where string
	// Cluster, if not 0, keeps the members of that cluster of Run, which is the
	// latest run if it is 0.
	Cluster int
	Run     int64
	// Syntax reads the query as a Bleve query string, and ranks as Bleve does.
	Syntax bool
	// Explain fills in each hit's Explanation.
	Explain bool
	// KeysOnly returns only Rank, Key and Score, and reads no document.
	KeysOnly bool
}

// checked returns o with its defaults, and the paper recipe that it names, if any.
func (o Options) checked() (Options, *recipe.Recipe, error) {
	o.Limit = cmp.Or(o.Limit, 10)
	if o.Vectors != "" {
		o.Mode = cmp.Or(o.Mode, Semantic)
	}
	o.Mode = cmp.Or(o.Mode, Hybrid)
	var fault string
	switch {
	case o.Limit < 0:
		fault = "the number of results must be positive"
	case o.Mode != Hybrid && o.Mode != Semantic && o.Mode != Text:
		fault = fmt.Sprintf("the mode is %q; use hybrid, semantic or text", o.Mode)
	case o.Vectors != "" && o.Mode != Semantic:
		fault = "--vectors is for the semantic mode; leave out --mode"
	case o.Syntax && o.Mode == Semantic:
		fault = "--syntax matches words, so it has no semantic mode"
	case o.Run != 0 && o.Cluster == 0:
		fault = "--run needs --cluster"
	case o.Vectors == "" || o.Vectors == DefaultRecipe:
		return o, nil, nil
	default:
		r, err := recipe.Parse(o.Vectors)
		if err == nil {
			return o, &r, nil
		}
		fault = err.Error()
	}
	return o, nil, fmt.Errorf("%w: %s", ErrOptions, fault)
}

// filter returns which documents o allows, or nil for all.
func (s *session) filter(o Options) (allowed mask, err error) {
	if o.Where != "" {
		ids, err := s.snapshot.Where(o.Where)
		if err != nil {
			return nil, err
		}
		allowed = s.index.Mask(ids)
	}
	if o.Cluster != 0 {
		ids, err := s.snapshot.ClusterMembers(o.Run, o.Cluster)
		if err != nil {
			return nil, err
		}
		allowed = allowed.and(s.index.Mask(ids))
	}
	return allowed, nil
}

// A mask says, by number, which documents are allowed. nil allows all.
type mask []bool

func (m mask) allows(doc int) bool { return m == nil || m[doc] }

// and returns the documents that both allow. It may reuse other.
func (m mask) and(other mask) mask {
	if other == nil {
		return m
	}
	for doc, ok := range m {
		other[doc] = other[doc] && ok
	}
	return other
}
