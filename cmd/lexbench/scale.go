package main

import (
	"errors"
	"fmt"
	"io"

	"lexchain/cmd/lexbench/internal/corpus"
)

// The rows of --scale compare lexchain on the grown corpus with lexchain on the
// base. The grown corpus starts with the base, so both get the same queries.

const baseCorpus = "the base corpus"

// grown returns the workspace of the grown corpus.
func (b *bench) grown() (workspace, error) {
	w := workspace(fmt.Sprintf("%s-times-%d-seed-%d", b.base, b.scale, b.seed))
	return w, w.ensureFile(corpusFile, func(out io.Writer) error {
		return corpus.Write(b.ctx, out, corpus.NewGenerator(b.docs, b.seed).Grown(b.scale))
	})
}

// grownDatabase is grown, with the databases of both corpora built.
func (b *bench) grownDatabase() (workspace, error) {
	w, err := b.grown()
	if err != nil {
		return w, err
	}
	return w, errors.Join(b.needDatabase(w), b.needDatabase(b.base))
}

func (b *bench) scaled(what string) string { return fmt.Sprintf("%s at %d×", what, b.scale) }

// scaledGoal returns g at the scale that it is set for.
func (b *bench) scaledGoal(g goal) goal {
	if b.scale != goalScale {
		return goal{}
	}
	return g
}

func (b *bench) scaledAdd() ([]row, error) {
	w, err := b.grown()
	if err != nil {
		return nil, err
	}
	f, err := interleave(b.repeat, b.addingCorpus(w), b.addingCorpus(b.base))
	if err != nil {
		return nil, err
	}
	return []row{compare("add", b.scaled("`add`"), f[0], baseCorpus, f[1], b.scaledGoal(scaledAddGoal))}, nil
}

func (b *bench) scaledText() ([]row, error) {
	return b.scaledSearches("text", "`search --mode text`", "text")
}

func (b *bench) scaledSearch() ([]row, error) {
	return b.scaledSearches("search", "`search`", "hybrid")
}

func (b *bench) scaledSearches(name, what, mode string) ([]row, error) {
	w, err := b.grownDatabase()
	if err != nil {
		return nil, err
	}
	return b.forQuerySets(name, b.scaled(what), b.queries, baseCorpus, b.scaledGoal(scaledSearchGoal), func(queries []string) ([]figure, error) {
		return b.timeSearches(b.searcher(w, database, mode, queries), b.searcher(b.base, database, mode, queries))
	})
}

func (b *bench) scaledSimilar() ([]row, error) {
	w, err := b.grownDatabase()
	if err != nil {
		return nil, err
	}
	f, err := b.timeSearches(b.similarSearcher(w), b.similarSearcher(b.base))
	if err != nil {
		return nil, err
	}
	return []row{compare("similar", b.scaled("`similar`"), f[0], baseCorpus, f[1], b.scaledGoal(scaledSearchGoal))}, nil
}

func (b *bench) scaledCluster() ([]row, error) {
	w, err := b.grown()
	if err != nil {
		return nil, err
	}
	k, g := b.k(), b.scaledGoal(scaledClusterGoal)
	f, err := interleave(b.repeat, b.clustering(w, "-k", k), b.clustering(b.base, "-k", k), b.clustering(w), b.clustering(b.base))
	if err != nil {
		return nil, err
	}
	return []row{
		compare("cluster", b.scaled("`cluster -k "+k+"`"), f[0], baseCorpus, f[1], g),
		compare("cluster-auto", b.scaled("`cluster`")+", choosing k", f[2], baseCorpus, f[3], g),
	}, nil
}
