package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"lexchain/query"
	"lexchain/store"
)

// infoSources is how many sources the table format lists.
const infoSources = 10

func infoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "info DB",
		Short: "Say what a database holds, and what its documents are about",
		Long: `Info prints a database's counts, its analysis settings, stored recipes, cluster
runs and sources, and the main concepts of its documents. As JSON it is one
object; as CSV, a name and a value on each row.`,
		Example: `  lexchain info notes.db
  lexchain info notes.db --format json | jq .documents`,
		Args: arguments(1, 1),
	}
	format := formatFlag(cmd)
	cmd.RunE = withDB(func(cmd *cobra.Command, db *store.DB, _ []string) error {
		o, err := query.Info(cmd.Context(), db)
		if err != nil {
			return err
		}
		switch *format {
		case "table":
			return printInfo(cmd.OutOrStdout(), o)
		case "csv":
			return printRows(cmd.OutOrStdout(), "csv", []string{"name", "value"}, infoRows(o))
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), valueCell(o).json())
		return err
	})
	return cmd
}

func infoRows(o query.Overview) [][]cell {
	var concepts []string
	for _, c := range o.Concepts {
		concepts = append(concepts, c.Name)
	}
	return [][]cell{
		{textCell("path"), textCell(o.Path)}, {textCell("bytes"), intCell(o.Bytes)},
		{textCell("format"), intCell(o.Format)}, {textCell("documents"), intCell(o.Documents)},
		{textCell("words"), intCell(o.Words)}, {textCell("nouns"), intCell(o.Nouns)},
		{textCell("labels"), intCell(o.Labels)}, {textCell("skipped"), intCell(o.Skipped)},
		{textCell("glosses"), boolCell(o.Glosses)}, {textCell("sources"), intCell(len(o.Sources))},
		{textCell("settings"), valueCell(o.Settings)}, {textCell("recipes"), textCell(strings.Join(o.Recipes, " "))},
		{textCell("runs"), intCell(len(o.Runs))}, {textCell("concepts"), textCell(strings.Join(concepts, " "))},
	}
}

func printInfo(w io.Writer, o query.Overview) error {
	var head strings.Builder
	line := func(name, value string) { fmt.Fprintf(&head, "%-10s %s\n", name, safe(value)) }
	line("File", fmt.Sprintf("%s, %s, format %d", o.Path, megabytes(o.Bytes), o.Format))
	line("Documents", fmt.Sprintf("%d, with %s, %s and %s", o.Documents,
		counted(int(o.Words), "word"), counted(int(o.Nouns), "noun"), counted(o.Labels, "label")))
	if o.Skipped > 0 {
		line("Skipped", fmt.Sprintf("%d; the table skipped says why", o.Skipped))
	}
	s, stopwords, glosses := o.Settings, "", "without glosses"
	if s.OwnStopwords {
		stopwords = ", with its own stop words"
	}
	if o.Glosses {
		glosses = "with glosses"
	}
	line("Analysis", fmt.Sprintf("--senses %s --nouns %s --measure %s --ic %s --min-depth %d --chunk %d%s",
		s.Senses, s.Nouns, s.Measure, s.IC, s.MinDepth, s.Chunk, stopwords))
	line("WordNet", s.WordNet+", "+glosses)
	line("Recipes", strings.Join(o.Recipes, ", "))
	if n := len(o.Runs); n > 0 {
		last := o.Runs[n-1]
		line("Runs", fmt.Sprintf("%d; the latest, run %d, has %s by %s", n, last.ID, counted(last.K, "cluster"), last.Method))
	}
	if _, err := io.WriteString(w, head.String()); err != nil {
		return err
	}

	var sources, concepts [][]cell
	for _, s := range o.Sources[:min(len(o.Sources), infoSources)] {
		sources = append(sources, []cell{textCell(s.Name), intCell(s.Documents), textCell(s.Root)})
	}
	if more := len(o.Sources) - infoSources; more > 0 {
		sources = append(sources, []cell{textCell(fmt.Sprintf("and %d more", more)), {}, {}})
	}
	for _, c := range o.Concepts {
		concepts = append(concepts, []cell{textCell(c.Name), intCell(c.Documents), intCell(c.Mentions), textCell(c.Description)})
	}
	if err := printBelow(w, []string{"source", "documents", "root"}, sources); err != nil {
		return err
	}
	return printBelow(w, []string{"main concept", "documents", "mentions", "meaning"}, concepts)
}

// printBelow prints a table after an empty line, unless it has no rows.
func printBelow(w io.Writer, columns []string, rows [][]cell) error {
	if len(rows) == 0 {
		return nil
	}
	if _, err := fmt.Fprintln(w); err != nil {
		return err
	}
	return printRows(w, "table", columns, rows)
}

func megabytes(bytes int64) string { return fmt.Sprintf("%.1f MB", float64(bytes)/1e6) }
