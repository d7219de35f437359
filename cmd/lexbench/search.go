package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"lexchain/cmd/lexbench/internal/corpus"
)

// callsPerQuery multiplies --queries for library calls, which are quick. The
// process makes as many again, with other queries, to warm up.
const callsPerQuery = 5

// errNoHits stops a search that is quick only because it finds nothing.
var errNoHits = errors.New("no query found anything")

// A querySet is one kind of query.
type querySet struct {
	name, what string
	draw       func(docs []corpus.Document, n int, seed uint64) ([]string, error)
}

var (
	shortQueries = querySet{"short", "2 or 3 words", corpus.ShortQueries}
	longQueries  = querySet{"long", "30 words", corpus.LongQueries}
)

// A searcher is a command that lacks only its last argument, and the values for that.
type searcher struct {
	w       workspace
	args    []string
	queries []string
}

func (b *bench) searcher(w workspace, db, mode string, queries []string) searcher {
	return searcher{w, []string{b.programs.lexchain, "search", db, "--mode", mode, "--"}, queries}
}

func (b *bench) similarSearcher(w workspace) searcher {
	return searcher{w, []string{b.programs.lexchain, "similar", database, "--"}, corpus.Keys(b.docs, b.queries, b.seed)}
}

func (b *bench) bleveSearcher(queries []string) searcher {
	return searcher{b.base, []string{b.programs.stockbleve, "search", bleveIndex}, queries}
}

// timeSearches runs each query --repeat times on each side, after one pass that
// is not timed, to bring the programs and their files into the page cache.
func (b *bench) timeSearches(searchers ...searcher) ([]figure, error) {
	sides := make([]side, len(searchers))
	found := make([]bool, len(searchers))
	for i, s := range searchers {
		sides[i] = func(round int) (figure, error) {
			args := append(slices.Clone(s.args), s.queries[round%len(s.queries)])
			f, out, err := command{dir: string(s.w), args: args}.run(b.ctx, b.programs.stopwatch)
			found[i] = found[i] || len(out) > 0
			return f, err
		}
	}
	if _, err := interleave(b.queries, sides...); err != nil {
		return nil, err
	}
	if i := slices.Index(found, false); i >= 0 {
		return nil, fmt.Errorf("%s: %w", filepath.Base(searchers[i].args[0]), errNoHits)
	}
	return interleave(b.queries*b.repeat, sides...)
}

// forQuerySets makes a row for n short queries and one for n long ones.
func (b *bench) forQuerySets(name, what string, n int, peer string, g goal, measure func([]string) ([]figure, error)) ([]row, error) {
	var rows []row
	for _, set := range []querySet{shortQueries, longQueries} {
		queries, err := set.draw(b.docs, n, b.seed)
		if err != nil {
			return rows, err
		}
		f, err := measure(queries)
		if err != nil {
			return rows, err
		}
		rows = append(rows, compare(name+"-"+set.name, what+", "+set.what, f[0], peer, f[1], g))
	}
	return rows, nil
}

func (b *bench) text() ([]row, error) {
	return b.searchBesideBleve("text", "`search --mode text`", "text", textGoal)
}

func (b *bench) search() ([]row, error) {
	return b.searchBesideBleve("search", "`search`", "hybrid", hybridGoal)
}

func (b *bench) searchBesideBleve(name, what, mode string, g goal) ([]row, error) {
	if err := b.needBothIndexes(); err != nil {
		return nil, err
	}
	return b.forQuerySets(name, what, b.queries, stockBleve, g, func(queries []string) ([]figure, error) {
		return b.timeSearches(b.searcher(b.base, database, mode, queries), b.bleveSearcher(queries))
	})
}

// similar stands beside the quicker of Bleve's searches, which is the harder test.
func (b *bench) similar() ([]row, error) {
	queries, err := shortQueries.draw(b.docs, b.queries, b.seed)
	if err := errors.Join(err, b.needBothIndexes()); err != nil {
		return nil, err
	}
	f, err := b.timeSearches(b.similarSearcher(b.base), b.bleveSearcher(queries))
	if err != nil {
		return nil, err
	}
	return []row{compare("similar", "`similar`", f[0], stockBleve+", "+shortQueries.what, f[1], hybridGoal)}, nil
}

func (b *bench) library() ([]row, error) {
	if err := b.needBothIndexes(); err != nil {
		return nil, err
	}
	const file = "queries.txt"
	calling := func(args ...string) side {
		return func(int) (figure, error) {
			process, out, err := command{dir: string(b.base), stdin: file, args: args}.run(b.ctx, b.programs.stopwatch)
			if err != nil {
				return figure{}, err
			}
			return perCall(process, out)
		}
	}
	n := 2 * callsPerQuery * b.queries
	return b.forQuerySets("library", "`query.Search`, text mode", n, stockBleve+", open", libraryGoal, func(queries []string) ([]figure, error) {
		err := b.base.writeFile(file, func(out io.Writer) error {
			_, err := fmt.Fprintln(out, strings.Join(queries, "\n"))
			return err
		})
		if err != nil {
			return nil, err
		}
		return interleave(b.repeat, calling(b.programs.libsearch, database), calling(b.programs.stockbleve, "calls", bleveIndex))
	})
}

// perCall turns the figure of a process that printed the nanoseconds and hits
// of each call into that of one call: the median time of the second half, and
// an equal share of all the CPU time.
func perCall(process figure, out []byte) (figure, error) {
	var seconds []float64
	found := false
	for line := range bytes.Lines(out) {
		var took time.Duration
		var hits int
		if _, err := fmt.Sscan(string(line), &took, &hits); err != nil {
			return figure{}, err
		}
		seconds, found = append(seconds, took.Seconds()), found || hits > 0
	}
	if !found {
		return figure{}, errNoHits
	}
	process.Seconds = median(seconds[len(seconds)/2:])
	process.CPUSeconds /= float64(len(seconds))
	return process, nil
}

// aged compares searches before and after many single adds.
func (b *bench) aged() ([]row, error) {
	if err := b.needDatabase(b.base); err != nil {
		return nil, err
	}
	db := filepath.Join(agedFolder, fmt.Sprintf("adds-%d-seed-%d.db", b.adds, b.seed))
	if !b.base.has(db) {
		err := b.base.replace(db, func(draft string) error {
			if err := b.base.copyDatabase(draft); err != nil {
				return err
			}
			_, err := interleave(b.adds, b.addingSingly(draft, b.adds))
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	what := fmt.Sprintf("`search` after %d single adds", b.adds)
	return b.forQuerySets("aged", what, b.queries, "before them", agedGoal, func(queries []string) ([]figure, error) {
		return b.timeSearches(b.searcher(b.base, db, "hybrid", queries), b.searcher(b.base, database, "hybrid", queries))
	})
}
