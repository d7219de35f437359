package main

import (
	"context"
	"encoding/json"
	"errors"
	"math"

	"lexchain/query"
)

type mcpFilter struct {
	Limit   int    `json:"limit,omitempty" jsonschema:"the most documents to return: 10 by default, up to 50"`
	Where   string `json:"where,omitempty" jsonschema:"an SQL condition on key, source, title, label, word_count or meta, such as meta->>'year' > 2020"`
	Cluster int    `json:"cluster,omitempty" jsonschema:"keep only the documents of this cluster, as numbered by the clusters tool"`
	Run     int64  `json:"run,omitempty" jsonschema:"the clustering that cluster is from; the latest by default"`
}

func (f mcpFilter) options() (query.Options, error) {
	limit, err := within("limit", f.Limit, mcpHits, mcpMostHits)
	return query.Options{Limit: limit, Where: f.Where, Cluster: f.Cluster, Run: f.Run}, err
}

type mcpSearch struct {
	Query string `json:"query" jsonschema:"plain words; a phrase in double quotes must occur; a WordNet name such as bank.n.01 asks for that one sense"`
	Mode  string `json:"mode,omitempty" jsonschema:"hybrid (the default) matches words and meaning, text only words, semantic only meaning"`
	mcpFilter
}

type mcpResults struct {
	Hits       []mcpHit `json:"hits"`
	Suggestion string   `json:"suggestion,omitempty" jsonschema:"a near spelling of a query that found nothing"`
}

type mcpHit struct {
	Key     string          `json:"key"`
	Title   string          `json:"title,omitempty"`
	Score   float64         `json:"score" jsonschema:"comparable only within one result"`
	Snippet string          `json:"snippet"`
	Start   int             `json:"start" jsonschema:"where the snippet starts in the text, in characters from 1"`
	Path    string          `json:"path,omitempty" jsonschema:"the source file"`
	Line    int             `json:"line,omitempty"`
	Page    int             `json:"page,omitempty"`
	Meta    json.RawMessage `json:"meta,omitempty"`
	Matched []string        `json:"matched,omitempty" jsonschema:"the words that matched; none if it only resembles the best hits"`
	Shared  []string        `json:"shared,omitempty" jsonschema:"the concepts that it shares"`
}

func mcpResultsOf(r query.Results) mcpResults {
	results := mcpResults{Hits: []mcpHit{}, Suggestion: r.Suggestion}
	for _, h := range r.Hits {
		hit := mcpHit{
			Key: h.Key, Title: clip(h.Title, mcpText), Score: math.Round(h.Score*mcpScoreDecimals) / mcpScoreDecimals,
			Snippet: clip(h.Snippet, mcpText), Start: h.Start, Path: h.Path, Line: h.Line, Page: h.Page,
			Meta: clipMeta(h.Meta), Shared: h.Shared,
		}
		if h.Explanation != nil {
			for _, reason := range h.Explanation.Reasons {
				if reason.Kind != "feedback" && len(hit.Matched) < mcpReasons {
					hit.Matched = append(hit.Matched, clip(reason.Word, mcpText))
				}
			}
		}
		results.Hits = append(results.Hits, hit)
	}
	return results
}

func (t mcpTools) search(ctx context.Context, in mcpSearch) (mcpResults, error) {
	o, err := in.options()
	if err != nil {
		return mcpResults{}, err
	}
	ctx, cancel := withDeadline(ctx)
	defer cancel()
	o.Mode, o.Explain = query.Mode(in.Mode), true
	results, err := query.Search(ctx, t.db, in.Query, o)
	return mcpResultsOf(results), err
}

type mcpSimilar struct {
	Key  string `json:"key,omitempty" jsonschema:"the key of a stored document, which is left out of the results"`
	Text string `json:"text,omitempty" jsonschema:"English text to compare with, in place of key"`
	mcpFilter
}

func (t mcpTools) similar(ctx context.Context, in mcpSimilar) (mcpResults, error) {
	ctx, cancel := withDeadline(ctx)
	defer cancel()
	var results query.Results
	o, err := in.options()
	switch {
	case err != nil:
	case (in.Key == "") == (in.Text == ""):
		err = errors.New("give either key or text")
	case in.Key != "":
		results, err = query.Similar(ctx, t.db, in.Key, o)
	default:
		results, err = query.SimilarTo(ctx, t.db, "", in.Text, o)
	}
	return mcpResultsOf(results), err
}
