package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"lexchain/query"
	"lexchain/store"
)

func compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare DB",
		Short: "Cluster by each of the thirteen recipes of Ruas & Grosky, beside the default",
		Long: `Compare reruns Table 3 of Ruas & Grosky on this corpus. It analyses the documents
again as --paper does, clusters them by each recipe with spherical k-means, and
adds a row for the default method. It works in memory and changes nothing.

ARI and NMI compare the clusters with the documents' labels, and k is the number
of labels. Each silhouette is measured in its own row's vectors. A row is on the
Pareto front if no other is as good in ARI and silhouette, and better in one.`,
		Example: `  lexchain compare news.db
  lexchain compare news.db --plot figure4.svg`,
		Args: arguments(1, 1),
	}
	var options query.CompareOptions
	flags := cmd.Flags()
	flags.IntVarP(&options.K, "clusters", "k", 0, "the `number` of clusters (default: that of the labels)")
	flags.Int64Var(&options.Seed, "seed", 0, "the same seed gives the same table")
	flags.StringVar(&options.Where, "where", "", "use only the documents that meet this SQL `condition`")
	plot := flags.String("plot", "", "draw the paper's Figure 4 in this .svg or .png `file`")
	format := formatFlag(cmd)

	cmd.RunE = withDB(func(cmd *cobra.Command, db *store.DB, _ []string) error {
		kind := strings.ToLower(filepath.Ext(*plot))
		if flags.Changed("plot") {
			if err := checkPlotFile(*plot, kind, db); err != nil {
				return err
			}
		}
		results, err := query.Compare(cmd.Context(), db, options)
		if err != nil {
			return err
		}
		if err := printComparison(cmd, *format, results); err != nil {
			return err
		}
		const unlabelled = "the documents have fewer than two labels, so there is no ARI"
		switch labelled := results[0].ARI != nil; {
		case *plot != "" && !labelled:
			return errors.New(unlabelled + " to plot; set documents.label, or add documents that have one")
		case *plot != "":
			return drawFigure4(*plot, kind, results)
		case !labelled:
			note(cmd, "Note: "+unlabelled+" and no Pareto front.")
		}
		return nil
	})
	return cmd
}

// checkPlotFile finds a wrong name before the long work, and not after it.
func checkPlotFile(path, kind string, db *store.DB) error {
	if kind != ".svg" && kind != ".png" {
		return usagef("--plot needs a name that ends in .svg or .png")
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return fmt.Errorf("--plot: %w", err)
	}
	target, err := os.Stat(path)
	if database, _ := os.Stat(db.Path()); err == nil && os.SameFile(target, database) {
		return usagef("--plot names the database itself; choose another file")
	}
	return nil
}

func printComparison(cmd *cobra.Command, format string, results []query.Comparison) error {
	rows := make([][]cell, len(results))
	for i, r := range results {
		front := valueCell(r.Pareto)
		if r.ARI == nil || format == "table" && !r.Pareto {
			front = cell{}
		} else if format == "table" {
			front = textCell("yes")
		}
		rows[i] = []cell{
			textCell(r.Row), textCell(r.Recipe), intCell(r.K), scoreCell(r.ARI), scoreCell(r.NMI), floatCell(r.Silhouette), front,
		}
	}
	return printRows(cmd.OutOrStdout(), format, []string{"row", "recipe", "k", "ari", "nmi", "silhouette", "pareto"}, rows)
}
