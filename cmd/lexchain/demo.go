package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"lexchain/ingest/sample"
	"lexchain/query"
	"lexchain/store"
)

const demoSQL = `SELECT s.name AS sense, d.label AS topic, count(*) AS uses
  FROM words w JOIN synsets s ON s.id = w.bsid JOIN documents d ON d.id = w.doc_id
  WHERE w.lemma = 'bank' GROUP BY 1, 2 ORDER BY uses DESC`

func demoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "demo [DB]",
		Short: "Build a small sample database, and search, query and cluster it",
		Long: `Demo builds a database of thirty short sample documents, demo.db unless you name
another. It shows a search that keywords would miss, an SQL query and a
clustering, and lists commands to try next.

It can be run again. It never touches a file that it did not make, nor one of
its own to which you have added documents or tables.`,
		Example: "  lexchain demo\n  lexchain demo sample.db",
		Args:    arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			path := append(args, "demo.db")[0]
			db, err := sample.Build(cmd.Context(), path)
			if err != nil {
				return err
			}
			t := tour{cmd: cmd, db: db, out: cmd.OutOrStdout(), name: shellWord(path)}
			return errors.Join(t.run(), db.Close())
		},
	}
}

// A tour runs commands on the sample database, and says what they show.
type tour struct {
	cmd  *cobra.Command
	db   *store.DB
	out  io.Writer
	name string // of the database, for a shell
}

func (t tour) run() error {
	if _, err := fmt.Fprintf(t.out, "%s holds thirty short documents on pets, roads, rivers, money and the sky.\n\n", t.name); err != nil {
		return err
	}
	for _, step := range []func() error{t.search, t.sql, t.cluster, t.suggest} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// announce prints a heading and the command whose output follows.
func (t tour) announce(heading, command, arguments string) {
	p := painterFor(t.out)
	line := strings.TrimSpace(fmt.Sprintf("$ lexchain %s %s %s", command, t.name, arguments))
	_, _ = fmt.Fprintf(t.out, "%s\n%s\n\n", p.paint(bold, heading), p.paint(faint, line)) // the output after it reports a failure
}

func (t tour) search() error {
	t.announce(`Search by meaning. No document says "dog", so keywords would find nothing.`, "search", "dog -n 3")
	results, err := query.Search(t.cmd.Context(), t.db, "dog", query.Options{Limit: 3})
	if err != nil {
		return err
	}
	return printResults(t.cmd, newHitWriter(t.out, "table", hitColumns{}), "1", results)
}

func (t tour) sql() error {
	t.announce("Ask in SQL. The file has the sense of every noun: which bank is which?", "sql", `"`+demoSQL+`"`)
	return printSQL(t.cmd, t.db, demoSQL, query.SQLOptions{}, "table")
}

// cluster shows the first run, so that a second demo stores no more.
func (t tour) cluster() error {
	ctx := t.cmd.Context()
	runs, err := query.Runs(ctx, t.db)
	if err != nil {
		return err
	}
	var run *query.Clustering
	heading := "\nFind the topics, and name them, without being told how many there are."
	if len(runs) == 0 {
		t.announce(heading, "cluster", "")
		run, err = query.Cluster(ctx, t.db, query.ClusterOptions{})
	} else {
		t.announce("\nSee the topics, as an earlier run found and named them.", "runs", fmt.Sprint(runs[0].ID))
		run, err = query.Run(ctx, t.db, runs[0].ID)
	}
	if err != nil {
		return err
	}
	return printClusterTable(t.out, run)
}

func (t tour) suggest() error {
	steps := [][2]string{
		{"search " + t.name + " automobile --explain", "why each document matches"},
		{"show " + t.name + " pets/beagle", "its concepts, chains and summary"},
		{"concordance " + t.name + " vehicle --kinds", "every mention of any kind of vehicle"},
		{"serve " + t.name, "all of this in a browser"},
		{"add mine.db FOLDER", "a database of your own documents"},
	}
	width := 0
	for _, step := range steps {
		width = max(width, len(step[0]))
	}
	p := painterFor(t.out)
	lines := "\n" + p.paint(bold, "Try next:") + "\n"
	for _, step := range steps {
		lines += fmt.Sprintf("  lexchain %-*s  %s\n", width, step[0], p.paint(faint, "# "+step[1]))
	}
	_, err := io.WriteString(t.out, lines)
	return err
}

// shellWord returns a path as it would be typed in a shell.
func shellWord(path string) string {
	if path = safeLines(path); strings.HasPrefix(path, "-") {
		path = "." + string(filepath.Separator) + path
	}
	switch {
	case !strings.ContainsAny(path, " \t\n\"'`$&|;<>()[]{}*?!#~") && (os.PathSeparator == '\\' || !strings.Contains(path, `\`)):
		return path
	case os.PathSeparator == '\\':
		return `"` + path + `"`
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
