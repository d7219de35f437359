package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"lexchain/query"
	"lexchain/store"
)

func runsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "runs DB [RUN]",
		Short: "List, show and delete stored cluster runs",
		Long: `Runs lists the results that cluster has stored, or shows the clusters of one.
The column changes counts the documents added, changed or removed since a run.

The runs are in the tables cluster_runs, clusters and cluster_members. You may
edit clusters.label there.`,
		Example: `  lexchain runs news.db
  lexchain runs news.db 2 --tree
  lexchain runs news.db 2 --cluster 5
  lexchain runs news.db 2 --delete`,
		Args: arguments(1, 2),
	}
	view := viewFlags(cmd)
	remove := cmd.Flags().Bool("delete", false, "delete the run")
	number := cmd.Flags().Int("cluster", 0, "list the documents of this cluster of the run, the most typical first")
	cmd.MarkFlagsMutuallyExclusive("delete", "tree", "cluster")

	cmd.RunE = withDB(func(cmd *cobra.Command, db *store.DB, args []string) error {
		listMembers := cmd.Flags().Changed("cluster")
		if len(args) == 0 {
			if *remove || *view.tree || listMembers {
				return usagef("say which run; `lexchain runs DB` lists them")
			}
			return listRuns(cmd, db, *view.format)
		}
		id, err := runNumber(args[0])
		switch {
		case err != nil:
			return err
		case listMembers:
			return listCluster(cmd, db, id, *number, *view.format)
		case *remove:
			if err := query.DeleteRun(cmd.Context(), db, id); err != nil {
				return err
			}
			note(cmd, fmt.Sprintf("Deleted run %d.", id))
			return nil
		}
		run, err := query.Run(cmd.Context(), db, id)
		if err != nil {
			return err
		}
		return view.print(cmd, run)
	})
	return cmd
}

func listRuns(cmd *cobra.Command, db *store.DB, format string) error {
	runs, err := query.Runs(cmd.Context(), db)
	if err != nil {
		return err
	}
	if len(runs) == 0 && format == "table" {
		note(cmd, "There is no cluster run yet; `lexchain cluster` makes one.")
		return nil
	}
	columns := []string{"id", "method", "recipe", "k", "documents", "silhouette", "ari", "nmi", "created_at", "changes"}
	if format != "table" {
		columns = append(columns, "seed", "params")
	}
	var rows [][]cell
	for _, r := range runs {
		rows = append(rows, []cell{
			intCell(r.ID), textCell(r.Method), textCell(r.Recipe), intCell(r.K), intCell(r.Documents),
			scoreCell(r.Silhouette), scoreCell(r.ARI), scoreCell(r.NMI), textCell(r.CreatedAt), intCell(r.Changes),
			intCell(r.Seed), jsonCell(r.Params),
		}[:len(columns)])
	}
	if err := printRows(cmd.OutOrStdout(), format, columns, rows); err != nil {
		return err
	}
	if len(runs) > 0 {
		noteChanges(cmd, runs[len(runs)-1])
	}
	return nil
}

func listCluster(cmd *cobra.Command, db *store.DB, run int64, number int, format string) error {
	members, err := query.Members(cmd.Context(), db, run, number, -1)
	if err != nil {
		return err
	}
	rows := make([][]cell, len(members))
	for i, m := range members {
		rows[i] = []cell{textCell(m.Key), textCell(m.Title), floatCell(m.Score)}
	}
	return printRows(cmd.OutOrStdout(), format, []string{"key", "title", "score"}, rows)
}

// scoreCell is NULL for a score that does not apply.
func scoreCell(score *float64) cell {
	if score == nil {
		return cell{}
	}
	return floatCell(*score)
}

// noteChanges says so if the corpus has changed since a run.
func noteChanges(cmd *cobra.Command, run store.Run) {
	if run.Changes > 0 {
		note(cmd, fmt.Sprintf("The corpus has changed since run %d: %s added, changed or removed. "+
			"`lexchain cluster DB --assign %[1]d` places new ones.", run.ID, counted(int(run.Changes), "document")))
	}
}
