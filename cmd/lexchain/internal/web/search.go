package web

import (
	"context"
	"fmt"

	"lexchain/query"
	"lexchain/store"
)

// mostWords bounds the query words that are described. Nobody chooses senses for
// a pasted paragraph.
const mostWords = 8

// results are query.Results with what the page needs to show them in one call.
type results struct {
	Hits       []hit  `json:"hits"`
	Words      []word `json:"words"`
	Suggestion string `json:"suggestion,omitempty"`
}

type hit struct {
	query.Hit
	Label   string `json:"label"`
	Opening string `json:"opening"`
}

type word struct {
	query.QueryWord
	Meaning query.Synset `json:"meaning"` // the first of Senses
}

func (r *request) searchOptions() query.Options {
	return query.Options{
		Limit:   r.number("n", mostItems),
		Mode:    query.Mode(r.text("mode")),
		Vectors: r.text("vectors"),
		Where:   r.text("where"),
		Cluster: r.number("cluster", anyNumber),
		Run:     r.run(),
		Syntax:  r.flag("syntax"),
		Explain: r.flag("explain"),
	}
}

func (a api) search(ctx context.Context, r *request) (results, error) {
	return a.rank(ctx, r, r.required("q"), query.Search)
}

func (a api) similar(ctx context.Context, r *request) (results, error) {
	return a.rank(ctx, r, r.required("key"), query.Similar)
}

// A ranker is query.Search or query.Similar.
type ranker func(context.Context, *store.DB, string, query.Options) (query.Results, error)

func (a api) rank(ctx context.Context, r *request, subject string, rank ranker) (results, error) {
	o := r.searchOptions()
	if err := r.check(); err != nil {
		return results{}, err
	}
	if o.Where != "" { // it is SQL, and can run for ever
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, sqlTimeout, fmt.Errorf("%w after %v", query.ErrTimeout, sqlTimeout))
		defer cancel()
	}
	found, err := rank(ctx, a.db, subject, o)
	if err != nil {
		return results{}, err
	}
	return a.describe(ctx, found)
}

func (a api) describe(ctx context.Context, found query.Results) (results, error) {
	described := results{Hits: []hit{}, Words: []word{}, Suggestion: found.Suggestion}
	keys := make([]string, len(found.Hits))
	for i, h := range found.Hits {
		keys[i] = h.Key
	}
	previews, err := query.Previews(ctx, a.db, keys)
	if err != nil {
		return described, err
	}
	for _, h := range found.Hits {
		described.Hits = append(described.Hits, hit{h, previews[h.Key].Label, previews[h.Key].Opening})
	}
	for _, w := range found.Words[:min(len(found.Words), mostWords)] {
		lineage, err := query.Dictionary{DB: a.db}.Lineage(ctx, w.Senses[0])
		if err != nil {
			return described, err
		}
		described.Words = append(described.Words, word{w, lineage[len(lineage)-1]})
	}
	return described, nil
}
