// Package query reads a lexchain file: search, similar documents, cluster runs
// and views of what the corpus says. The CLI, the web page and the MCP server
// are thin shells over these calls.
package query

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"lexchain/semantic"
	"lexchain/semantic/vector"
	"lexchain/semantic/wordnet"
	"lexchain/store"
	"lexchain/store/postings"
)

// ErrOptions reports options that make no sense, alone or together.
var ErrOptions = errors.New("invalid options")

// A session is one call's snapshot of the file, with the tools to analyse text
// as the file's documents were.
type session struct {
	*tools
	snapshot *store.Snapshot
	index    *store.Index
	lexicon  *wordnet.Lexicon
	lent     int // how many of scores are in use
}

// tools are kept between calls, for what they have memoised.
type tools struct {
	model    *semantic.Model
	analyzer *semantic.Analyzer
	expander *vector.Expander
	list     []postings.Posting // buffers
	scores   [][]float64
}

var idleTools sync.Pool

// withSession calls fn on the current state of db.
func withSession(ctx context.Context, db *store.DB, fn func(*session) error) error {
	return db.Read(ctx, func(snapshot *store.Snapshot) error {
		model, err := snapshot.Model()
		if err != nil {
			return err
		}
		index, err := snapshot.Index()
		if err != nil {
			return err
		}
		t, _ := idleTools.Get().(*tools)
		if t == nil || t.model != model {
			t = &tools{model: model, analyzer: model.NewAnalyzer(), expander: vector.NewExpander(model.Lexicon())}
		}
		err = fn(&session{t, snapshot, index, model.Lexicon(), 0})
		idleTools.Put(t)
		return err
	})
}

// postings returns the documents that have a key. They are good until the next call.
func (s *session) postings(f postings.Field, key string) (_ []postings.Posting, err error) {
	s.list, err = s.index.Postings(s.list, f, key)
	return s.list, err
}

// document returns the document with a number in the index.
func (s *session) document(number int) (store.Document, error) {
	d, err := s.snapshot.Document(s.index.Documents[number].ID)
	if errors.Is(err, store.ErrNoDocument) {
		err = fmt.Errorf("%w: the index has a document that the table lacks", store.ErrDamaged)
	}
	return d, err
}
