package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/jedib0t/go-pretty/v6/text"
	"github.com/spf13/cobra"

	"lexchain/query"
	"lexchain/store"
)

func showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show DB KEY",
		Short: "Show a document's key concepts, chains and summary",
		Long: `Show says what one document is about: its key concepts, its strongest lexical
chains, and the sentences that carry those chains.

A chain is the nouns that stand for one concept or for near kinds of it, as
beagle and terrier do for dog. Its strip runs from the start of the text to the
end, and is higher where the chain is denser.

As JSON the result is one object. As CSV it is the chains.`,
		Example: `  lexchain show demo.db pets/beagle
  lexchain show demo.db pets/beagle --words
  lexchain show demo.db pets/beagle --text`,
		Args: arguments(2, 2),
	}
	var o query.ViewOptions
	flags := cmd.Flags()
	flags.IntVarP(&o.Chains, "limit", "n", 8, "the most chains, and the most key concepts")
	flags.IntVar(&o.Sentences, "sentences", 3, "the most sentences in the summary")
	words := flags.Bool("words", false, "list each noun with its sense")
	whole := flags.Bool("text", false, "print the document's text")
	format := formatFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive("words", "text")
	cmd.RunE = withDB(func(cmd *cobra.Command, db *store.DB, args []string) error {
		if o.Chains < 1 || o.Sentences < 1 {
			return usagef("-n and --sentences must be at least 1")
		}
		out := cmd.OutOrStdout()
		if *whole {
			return db.Read(cmd.Context(), func(s *store.Snapshot) error {
				d, err := s.DocumentByKey(args[0])
				if err != nil {
					return err
				}
				return printText(out, *format, d)
			})
		}
		if o.Concepts, o.Length = o.Chains, 1; *words {
			o.Length = -1
		}
		v, err := query.View(cmd.Context(), db, args[0], o)
		switch {
		case err != nil:
			return err
		case *words:
			return printNouns(out, *format, v)
		case *format == "table":
			return printOutline(out, v.Outline)
		case *format == "csv":
			return printChainRows(out, v.Chains)
		}
		return printObject(out, v.Outline)
	})
	return cmd
}

func printText(w io.Writer, format string, d store.Document) error {
	if format != "table" {
		return printRows(w, format, []string{"key", "title", "label", "meta", "text"},
			[][]cell{{textCell(d.Key), textCell(d.Title), textCell(d.Label).orNull(), jsonCell(d.Meta), textCell(d.Text)}})
	}
	lines := safeLines(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\f", "\n").Replace(d.Text))
	_, err := fmt.Fprintln(w, strings.TrimSuffix(lines, "\n"))
	return err
}

func printNouns(w io.Writer, format string, v query.DocumentView) error {
	columns := []string{"position", "form", "sense", "chain", "description"}
	if format != "table" {
		columns = append(columns, "lemma", "start", "length")
	}
	out := newRowWriter(w, format, columns...)
	for _, n := range v.Nouns {
		var chain cell
		if n.Chain > 0 {
			chain = textCell(v.Chains[n.Chain-1].Name)
		}
		row := []cell{
			intCell(n.Position), textCell(n.Form), textCell(n.Sense), chain, textCell(v.Senses[n.Sense].Description),
			textCell(n.Lemma), intCell(n.Start), intCell(n.Length),
		}
		if err := out.write(row[:len(columns)]...); err != nil {
			return err
		}
	}
	return out.close()
}

func printChainRows(w io.Writer, chains []query.Chain) error {
	var rows [][]cell
	for _, c := range chains {
		rows = append(rows, []cell{
			textCell(c.Name), intCell(c.Size), floatCell(c.Strength), textCell(strings.Join(c.Words, ", ")),
			textCell(c.Description), valueCell(c.Dispersion),
		})
	}
	return printRows(w, "csv", []string{"name", "size", "strength", "words", "description", "dispersion"}, rows)
}

// shownMeta bounds the line of meta under a title.
const shownMeta = 300

func printOutline(w io.Writer, v query.Outline) error {
	s := newSheet(w)
	facts := []string{counted(v.NounCount, "noun")}
	if v.Label != "" {
		facts = append(facts, "label "+safe(v.Label))
	}
	if meta := jsonCell(v.Meta).table(); meta != "{}" {
		facts = append(facts, text.Snip(meta, shownMeta, "…"))
	}
	title := safe(v.Title)
	if title == "" {
		title = safe(v.Key)
	} else {
		facts = slices.Insert(facts, 0, safe(v.Key))
	}
	s.paragraph("", s.paint(bold, title))
	s.paragraph("", s.paint(faint, strings.Join(facts, " · ")))
	if len(v.Concepts) == 0 {
		s.gap()
		s.paragraph("", "Its text has no noun that says what it is about; --text prints it.")
		return s.print()
	}

	s.heading("Key concepts")
	var rows [][]string
	for _, c := range v.Concepts {
		rows = append(rows, []string{safe(c.Words[0]), fmt.Sprint(c.Size), s.name(c.Name), safe(c.Description)})
	}
	s.columns(rows, 1)

	if len(v.Chains) > 0 {
		s.heading("Strongest chains")
		rows = nil
		for _, c := range v.Chains {
			rows = append(rows, []string{s.name(c.Name), fmt.Sprint(c.Size), s.strip(c.Dispersion), safe(strings.Join(c.Words, ", "))})
		}
		s.columns(rows, 1)
	}
	if len(v.Summary) > 0 {
		s.heading("Summary")
	}
	for _, sentence := range v.Summary {
		s.paragraph("  • ", safe(sentence.Text))
	}
	return s.print()
}

// strip draws where in a text a chain's nouns are. Its widths divide
// query.DispersionParts.
func (s *sheet) strip(dispersion []int) string {
	width := 30
	if s.width < widestColumn {
		width = 20
	}
	counts := make([]int, width)
	for i, n := range dispersion {
		counts[i*width/len(dispersion)] += n
	}
	bars := []rune("▂▃▄▅▆▇█")
	// A lone noun is never the highest bar.
	top := max(slices.Max(counts), 3)
	strip := ""
	for _, n := range counts {
		if n == 0 {
			strip += s.paint(faint, "·")
		} else {
			strip += s.paint(byWord, string(bars[(n*len(bars)-1)/top]))
		}
	}
	return strip
}
