package web

import (
	"cmp"
	"context"
	"math"
	"net/http"
	"path/filepath"
	"time"

	"lexchain/query"
	"lexchain/store"
)

// The limits keep an answer small enough for a browser to show. The command line
// has none.
const (
	mostItems = 1000 // hits, members, lines or rows
	// A statement holds a read lock, which keeps other commands from committing.
	sqlTimeout = 5 * time.Second
	sqlBytes   = 8 << 20
	// SQLMemory is what the program should pass to [store.LimitMemory].
	SQLMemory = 512 << 20
)

// Defaults of n, where package query has none.
const defaultMembers, defaultConcepts = 50, 12

// anyNumber bounds ids and offsets.
const anyNumber = math.MaxInt32

// An api answers the calls under /api/. docs/web.md describes them.
type api struct {
	db   *store.DB
	tree *query.ConceptTree
}

func (a api) addTo(mux *http.ServeMux) {
	for name, handler := range map[string]http.HandlerFunc{
		"file":        endpoint(a.file),
		"search":      endpoint(a.search),
		"similar":     endpoint(a.similar),
		"document":    endpoint(a.document),
		"previews":    endpoint(a.previews),
		"senses":      endpoint(a.senses),
		"concepts":    endpoint(a.concepts),
		"concept":     endpoint(a.concept),
		"concordance": endpoint(a.concordance),
		"runs":        endpoint(a.runs),
		"run":         endpoint(a.run),
		"members":     endpoint(a.members),
		"map":         endpoint(a.documentMap),
		"sql":         endpoint(a.sql),
		"cookbook":    endpoint(cookbook),
	} {
		mux.Handle("/api/"+name, handler)
	}
	mux.HandleFunc("/api/", func(w http.ResponseWriter, _ *http.Request) {
		writeError(w, http.StatusNotFound, "no such endpoint; docs/web.md lists them")
	})
}

// warm reads what the first calls would otherwise wait for. Any error will come
// again to the call that it concerns.
func (a api) warm(ctx context.Context) {
	_, _ = query.Search(ctx, a.db, "word", query.Options{})
	_, _ = a.tree.Node(ctx, "")
}

type file struct {
	Name      string `json:"name"`
	Documents int    `json:"documents"`
}

func (a api) file(ctx context.Context, r *request) (file, error) {
	f := file{Name: filepath.Base(a.db.Path())}
	if err := r.check(); err != nil {
		return f, err
	}
	err := a.db.Read(ctx, func(s *store.Snapshot) error {
		index, err := s.Index()
		if err == nil {
			f.Documents = index.Live
		}
		return err
	})
	return f, err
}

func (a api) document(ctx context.Context, r *request) (query.DocumentView, error) {
	key, start := r.required("key"), r.number("start", anyNumber)
	if err := r.check(); err != nil {
		return query.DocumentView{}, err
	}
	return query.View(ctx, a.db, key, query.ViewOptions{Start: start})
}

func (a api) previews(ctx context.Context, r *request) (map[string]store.Preview, error) {
	r.required("key")
	if err := r.check(); err != nil {
		return nil, err
	}
	return query.Previews(ctx, a.db, r.values["key"])
}

func (a api) senses(ctx context.Context, r *request) ([]query.Sense, error) {
	word := r.required("word")
	if err := r.check(); err != nil {
		return nil, err
	}
	return query.Dictionary{DB: a.db}.Senses(ctx, word)
}

func (a api) concepts(ctx context.Context, r *request) ([]query.Concept, error) {
	n := r.number("n", 100)
	if err := r.check(); err != nil {
		return nil, err
	}
	concepts, err := query.MainConcepts(ctx, a.db, cmp.Or(n, defaultConcepts))
	return append([]query.Concept{}, concepts...), err
}

// A conceptNode has a preview, by key, of each of its top documents.
type conceptNode struct {
	query.ConceptNode
	Previews map[string]store.Preview `json:"previews"`
}

func (a api) concept(ctx context.Context, r *request) (node conceptNode, err error) {
	name := r.text("synset")
	if err := r.check(); err != nil {
		return node, err
	}
	if node.ConceptNode, err = a.tree.Node(ctx, name); err != nil {
		return node, err
	}
	keys := make([]string, len(node.Top))
	for i, use := range node.Top {
		keys[i] = use.Key
	}
	node.Previews, err = query.Previews(ctx, a.db, keys)
	return node, err
}

func (a api) concordance(ctx context.Context, r *request) (query.Concordance, error) {
	word := r.required("word")
	o := query.ConcordanceOptions{Limit: r.number("n", mostItems), Offset: r.number("offset", anyNumber), Kinds: r.flag("kinds")}
	if err := r.check(); err != nil {
		return query.Concordance{}, err
	}
	return query.Concord(ctx, a.db, word, o)
}

func (a api) runs(ctx context.Context, r *request) ([]store.Run, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	runs, err := query.Runs(ctx, a.db)
	return append([]store.Run{}, runs...), err
}

func (r *request) run() int64 { return int64(r.number("run", anyNumber)) }

func (a api) run(ctx context.Context, r *request) (*query.Clustering, error) {
	run := r.run()
	if err := r.check(); err != nil {
		return nil, err
	}
	return query.Run(ctx, a.db, run)
}

func (a api) members(ctx context.Context, r *request) ([]store.Typical, error) {
	r.required("cluster")
	run, cluster, n := r.run(), r.number("cluster", anyNumber), r.number("n", mostItems)
	if err := r.check(); err != nil {
		return nil, err
	}
	return query.Members(ctx, a.db, run, cluster, cmp.Or(n, defaultMembers))
}

func (a api) documentMap(ctx context.Context, r *request) (*query.DocumentMap, error) {
	run := r.run()
	if err := r.check(); err != nil {
		return nil, err
	}
	return query.Map(ctx, a.db, run)
}

func (a api) sql(ctx context.Context, r *request) (query.SQLResult, error) {
	text := r.required("q")
	if err := r.check(); err != nil {
		return query.SQLResult{}, err
	}
	return query.SQL(ctx, a.db, text, query.SQLOptions{MaxRows: mostItems, MaxBytes: sqlBytes, Timeout: sqlTimeout})
}

func cookbook(_ context.Context, r *request) ([]query.Example, error) {
	return query.Cookbook(), r.check()
}
