package main

import (
	"fmt"
	"strings"

	"lexchain/query"
)

// wholeCorpus is how the cookbook says that a query has the looser goal.
const wholeCorpus = "reads the whole corpus"

// cookbook times each example in the sqlite3 program, on a file that has a
// cluster run, for the examples that read one.
func (b *bench) cookbook() ([]row, error) {
	sqlite := findSQLite(b.ctx, "SELECT '{}' ->> 'a'")
	if sqlite == "" {
		return []row{{Name: "cookbook", What: "The cookbook, in `sqlite3` 3.38 or later", Note: notInstalled}}, nil
	}
	if _, err := b.clustering(b.base, "-k", b.k())(0); err != nil {
		return nil, err
	}
	var rows []row
	for i, example := range query.Cookbook() {
		c := command{dir: string(b.base), args: append([]string{sqlite}, sqliteArgs(clusteredCopy, example.SQL)...)}
		_, out, err := c.run(b.ctx, b.programs.stopwatch) // warms the page cache
		if err != nil {
			return rows, fmt.Errorf("%s: %w", example.Title, err)
		}
		f, err := interleave(b.repeat, func(int) (figure, error) { return b.run(b.base, c.args...) })
		if err != nil {
			return rows, err
		}
		g := cookbookGoal
		if strings.Contains(example.About, wholeCorpus) {
			g = wholeCorpusGoal
		}
		r := alone(fmt.Sprint("cookbook-", i+1), "`sqlite3`: "+example.Title, f[0], g)
		if len(out) == 0 {
			r.Note += ", but it has no rows here"
		}
		rows = append(rows, r)
	}
	return rows, nil
}
