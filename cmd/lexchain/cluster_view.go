package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/jedib0t/go-pretty/v6/list"
	"github.com/jedib0t/go-pretty/v6/text"
	"github.com/spf13/cobra"

	"lexchain/query"
	"lexchain/semantic/cluster"
	"lexchain/store"
)

const (
	// The width of a table that goes to no terminal, and of its optional columns.
	pipedWidth, narrowestColumn, widestDetail = 150, 22, 50
	// The choice of k is clear, or fairly clear, if its rival scores this much less.
	clearMargin, fairMargin = 0.15, 0.05
)

// A runView is the flags with which cluster and runs print a run.
type runView struct {
	format *string
	tree   *bool
}

func viewFlags(cmd *cobra.Command) runView {
	return runView{formatFlag(cmd), cmd.Flags().Bool("tree", false, "group the clusters under the hypernyms that they share")}
}

// print shows a run's clusters on stdout, and sums it up on stderr.
func (v runView) print(cmd *cobra.Command, run *query.Clustering) (err error) {
	switch out := cmd.OutOrStdout(); {
	case *v.format != "table":
		err = v.printData(out, run)
	case *v.tree:
		err = printTree(out, run)
	default:
		err = printClusterTable(out, run)
	}
	note(cmd, summarise(run))
	if run.Params.Choice != nil {
		note(cmd, explainChoice(*run.Params.Choice))
	}
	noteChanges(cmd, run.Run)
	return err
}

// printData prints all that is known of each cluster and, for a tree, of each parent.
func (v runView) printData(out io.Writer, run *query.Clustering) error {
	var rows [][]cell
	add := func(c store.Cluster, typical []store.Typical) {
		rows = append(rows, []cell{
			intCell(run.ID), intCell(c.Number), intCell(c.Parent).orNull(), textCell(c.Label), intCell(c.Size),
			valueCell(c.Words), valueCell(c.Concepts), valueCell(typical),
		})
	}
	for _, c := range run.Clusters {
		add(c.Cluster, c.Typical)
	}
	if *v.tree {
		for _, parent := range run.Parents {
			add(parent, []store.Typical{})
		}
	}
	return printRows(out, *v.format, []string{"run", "cluster", "parent", "label", "size", "words", "concepts", "typical"}, rows)
}

// printClusterTable prints a line for each cluster. The concepts and the typical
// document share the room that the labels leave, and need some to be shown.
func printClusterTable(out io.Writer, run *query.Clustering) error {
	const numbersWidth, gap = len("cluster  99999  "), 2
	labels := 0
	for _, c := range run.Clusters {
		labels = max(labels, text.StringWidthWithoutEscSequences(safe(c.Label)))
	}
	room := cmp.Or(terminalWidth(out), pipedWidth) - numbersWidth - labels
	columns := []string{"cluster", "size", "label", "most typical", "concepts"}[:3+min(max(room/narrowestColumn, 0), 2)]
	width := min(room/max(len(columns)-3, 1)-gap, widestDetail)

	rows := make([][]cell, len(run.Clusters))
	for i, c := range run.Clusters {
		typical, concepts := "", ""
		if len(c.Typical) > 0 {
			typical = text.Snip(safe(cmp.Or(strings.TrimSpace(c.Typical[0].Title), c.Typical[0].Key)), width, "…")
		}
		for _, name := range c.Concepts {
			if len(concepts)+len(name) <= width {
				concepts += name + " "
			}
		}
		rows[i] = []cell{
			intCell(c.Number), intCell(c.Size), textCell(c.Label), textCell(typical), textCell(concepts),
		}[:len(columns)]
	}
	return printRows(out, "table", columns, rows)
}

// printTree lists each parent with its clusters, and then the clusters that have none.
func printTree(out io.Writer, run *query.Clustering) error {
	tree, colours := list.NewWriter(), painterFor(out)
	tree.SetStyle(list.StyleConnectedLight)
	add := func(c store.Cluster, look style) {
		tree.AppendItem(fmt.Sprintf("%d %s %s", c.Number, colours.paint(look, safe(c.Label)),
			colours.paint(faint, fmt.Sprintf("(%d)", c.Size))))
	}
	shown := map[int]bool{}
	for _, parent := range run.Parents {
		add(parent, byMeaning)
		tree.Indent()
		for _, c := range run.Clusters {
			if c.Parent == parent.Number {
				add(c.Cluster, bold)
				shown[c.Number] = true
			}
		}
		tree.UnIndent()
	}
	for _, c := range run.Clusters {
		if !shown[c.Number] {
			add(c.Cluster, bold)
		}
	}
	_, err := fmt.Fprintln(out, tree.Render())
	return err
}

func summarise(run *query.Clustering) string {
	summary := fmt.Sprintf("Run %d: %s in %s", run.ID, counted(run.Documents, "document"), counted(len(run.Clusters), "cluster"))
	if run.Silhouette != nil {
		summary += fmt.Sprintf(", silhouette %.3f", *run.Silhouette)
	}
	if run.ARI != nil && run.NMI != nil {
		summary += fmt.Sprintf("; against the labels, ARI %.3f and NMI %.3f", *run.ARI, *run.NMI)
	}
	switch left := counted(run.Params.LeftOut, "document"); {
	case run.Params.LeftOut > 0 && run.Method == query.Chains:
		return summary + ". Left out, for sharing too few chains with any cluster: " + left + "."
	case run.Params.LeftOut > 0:
		return summary + ". Left out, for having nothing to cluster by: " + left + "."
	}
	return summary + "."
}

func explainChoice(choice cluster.Choice) string {
	switch {
	case choice.K == 1:
		return "Chose k = 1: the documents are too few or too alike to split. -k sets another."
	case choice.Rival == 0:
		return fmt.Sprintf("Chose k = %d; no very different k suits these documents. -k sets another.", choice.K)
	}
	verdict := "a close call"
	if choice.Margin >= clearMargin {
		verdict = "a clear choice"
	} else if choice.Margin >= fairMargin {
		verdict = "a fairly clear choice"
	}
	return fmt.Sprintf("Chose k = %d, %s: k = %d scores %.0f%% less. -k sets another.",
		choice.K, verdict, choice.Rival, 100*choice.Margin)
}

// counted returns "1 cluster" or "2 clusters".
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
