package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"lexchain/query"
	"lexchain/store"
)

func sqlCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sql DB QUERY",
		Short: "Run an SQL query, read-only",
		Long: `Run one SQL statement that only reads, and print its rows. A QUERY of - is read
from stdin. The file is ordinary SQLite, so sqlite3, Python and Datasette run the
same queries; use one of those to edit labels and meta, or to add tables.

The tables are documents, words, concept_counts, chains, histograms, synsets,
senses, hypernyms, hypernym_closure, cluster_runs, clusters, cluster_members,
sources, settings and skipped.`,
		Example: `  lexchain sql notes.db "SELECT label, count(*) FROM documents GROUP BY 1"
  lexchain sql notes.db "PRAGMA table_info(words)"
  lexchain sql notes.db - --format csv < report.sql > report.csv`,
		Args: arguments(2, 2),
	}
	var o query.SQLOptions
	format := formatFlag(cmd)
	cmd.Flags().IntVarP(&o.MaxRows, "limit", "n", 0, "stop after this many `rows`")
	cmd.Flags().DurationVar(&o.Timeout, "timeout", 0, "give up after this `time`, such as 5s")
	memory := cmd.Flags().Uint32("memory", 0, "give up if SQLite needs more than this many `MiB`")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if *memory == 0 {
			return nil
		}
		return store.LimitMemory(int64(*memory) << 20)
	}
	cmd.RunE = withDB(func(cmd *cobra.Command, db *store.DB, args []string) error {
		text := args[0]
		if text == "-" {
			data, err := io.ReadAll(io.LimitReader(cmd.InOrStdin(), 1<<20))
			if err != nil {
				return err
			}
			text = string(data)
		}
		return printSQL(cmd, db, text, o, *format)
	})
	return cmd
}

func printSQL(cmd *cobra.Command, db *store.DB, text string, o query.SQLOptions, format string) error {
	var out *rowWriter
	var cells []cell
	truncated, err := query.StreamSQL(cmd.Context(), db, text, o,
		func(columns []string) error {
			out = newRowWriter(cmd.OutOrStdout(), format, distinct(columns)...)
			return nil
		},
		func(row []store.Value) error {
			cells = cells[:0]
			for _, v := range row {
				cells = append(cells, sqlCell(v))
			}
			return out.write(cells...)
		})
	if err != nil {
		return errors.Join(err, out.abandon())
	}
	if err := out.close(); err != nil || !truncated {
		return err
	}
	note(cmd, fmt.Sprintf("There are more rows than the %d of --limit.", o.MaxRows))
	return nil
}

// distinct numbers the names that repeat, as JSON would keep only one of them.
func distinct(columns []string) []string {
	var names []string
	for _, column := range columns {
		name := column
		for n := 2; slices.Contains(names, name); n++ {
			name = column + ":" + strconv.Itoa(n)
		}
		names = append(names, name)
	}
	return names
}

func sqlCell(v store.Value) cell {
	switch v.Kind {
	case store.NullKind:
		return cell{}
	case store.IntegerKind, store.RealKind:
		return cell{kind: numberKind, value: v.String()}
	}
	return textCell(v.String())
}
