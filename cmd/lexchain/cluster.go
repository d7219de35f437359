package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"lexchain/query"
	"lexchain/store"
)

func clusterCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cluster DB",
		Short: "Find and name the topics of a corpus",
		Long: `Cluster groups the documents by topic, names each group, and stores the result as
a run, which runs shows again and search --cluster searches.

The default method, kmeans, puts each document in one cluster. Without -k it
chooses the number of clusters. With --vectors and a recipe of Ruas & Grosky it
is their plain spherical k-means; the recipe need not be stored.

The method chains is that of Jayarajan et al. It groups documents that share
lexical chains, finds its own number of clusters, and lets them overlap.

--assign makes no new run. It puts the documents added since a run into that
run's clusters, and leaves out those that fit none.`,
		Example: `  lexchain cluster news.db
  lexchain cluster news.db -k 20 --tree
  lexchain cluster news.db --where "meta->>'year' >= 2020"
  lexchain cluster news.db -k 3 --vectors flex-3
  lexchain cluster news.db --method chains
  lexchain cluster news.db --assign 1`,
		Args: arguments(1, 1),
	}
	var options query.ClusterOptions
	flags := cmd.Flags()
	flags.IntVarP(&options.K, "clusters", "k", 0, "the `number` of clusters (default: choose one)")
	method := choiceFlag(cmd, "method", "how to cluster", query.KMeans, query.Chains)
	flags.StringVar(&options.Vectors, "vectors", "", "cluster by this `recipe`: latent (the default), concepts, flex-3, bow-raw...")
	flags.Int64Var(&options.Seed, "seed", 0, "the same seed gives the same clusters")
	flags.StringVar(&options.Where, "where", "", "cluster only the documents that meet this SQL `condition`")
	flags.BoolVar(&options.Exact, "exact", false, "chains: exactly as in the paper, for a small corpus")
	flags.Float64Var(&options.Threshold, "threshold", 0, "chains: how alike the chains must be, up to 1 (default 0.5)")
	assign := flags.String("assign", "", "put newer documents into the clusters of this `run`")
	view := viewFlags(cmd)
	for _, name := range []string{"clusters", "method", "vectors", "seed", "where", "exact", "threshold", "tree"} {
		cmd.MarkFlagsMutuallyExclusive("assign", name)
	}

	cmd.RunE = withDB(func(cmd *cobra.Command, db *store.DB, _ []string) error {
		switch {
		case flags.Changed("assign"):
			return assignTo(cmd, db, *assign, *view.format)
		case flags.Changed("clusters") && options.K < 1:
			return usagef("-k must be at least 1; leave it out to have one chosen")
		case flags.Changed("threshold") && options.Threshold == 0:
			return usagef("--threshold must be over 0 and at most 1")
		}
		options.Method = *method
		run, err := query.Cluster(cmd.Context(), db, options)
		if err != nil {
			return err
		}
		return view.print(cmd, run)
	})
	return cmd
}

// runNumber reads the number of a run from the command line.
func runNumber(argument string) (int64, error) {
	id, err := strconv.ParseInt(argument, 10, 64)
	if err != nil || id < 1 {
		return 0, usagef(fmt.Sprintf("%q is not the number of a run; `lexchain runs DB` lists them", argument))
	}
	return id, nil
}

func assignTo(cmd *cobra.Command, db *store.DB, run, format string) error {
	id, err := runNumber(run)
	if err != nil {
		return err
	}
	placements, err := query.Assign(cmd.Context(), db, id)
	if err != nil {
		return err
	}
	rows, placed := make([][]cell, len(placements)), 0
	for i, p := range placements {
		rows[i] = []cell{textCell(p.Key), {}, {}, {}}
		if p.Cluster > 0 {
			rows[i] = []cell{textCell(p.Key), intCell(p.Cluster), textCell(p.Label), floatCell(p.Score)}
			placed++
		}
	}
	if len(rows) > 0 || format != "table" {
		err = printRows(cmd.OutOrStdout(), format, []string{"key", "cluster", "label", "score"}, rows)
	}
	note(cmd, fmt.Sprintf("Run %d: placed %d of %s; %d fit no cluster.",
		id, placed, counted(len(rows), "newer document"), len(rows)-placed))
	return err
}
