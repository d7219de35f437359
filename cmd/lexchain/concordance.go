package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"lexchain/query"
	"lexchain/store"
)

func concordanceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "concordance DB WORD|SYNSET",
		Short: "List every use of a word or a sense, in context",
		Long: `Concordance lists the uses of a word or phrase in the text of the documents, in
all its inflections and whether or not WordNet has it, and counts them by sense.
Given a noun's synset, such as bank.n.01, it lists the uses of that sense under
any of its synonyms.

--kinds takes in everything below the sense: every mention of any kind of
vehicle. A word then stands for the sense that the corpus most often gives it.`,
		Example: `  lexchain concordance demo.db bank
  lexchain concordance demo.db "interest rate" --where "meta->>'year' > 2020"
  lexchain concordance demo.db vehicle --kinds --senses
  lexchain concordance demo.db bank.n.01 -n 0 --format csv`,
		Args: arguments(2, -1),
	}
	var o query.ConcordanceOptions
	flags := cmd.Flags()
	flags.IntVarP(&o.Limit, "limit", "n", 20, "the most lines to print; 0 is all")
	flags.BoolVar(&o.Kinds, "kinds", false, "include the hyponyms of the sense")
	flags.StringVar(&o.Where, "where", "", "keep documents that meet an SQL `condition` on the columns of documents")
	flags.IntVar(&o.Width, "width", 60, "the most `characters` on either side of the word")
	senses := flags.Bool("senses", false, "print only the counts by sense")
	format := formatFlag(cmd)
	cmd.RunE = withDB(func(cmd *cobra.Command, db *store.DB, args []string) error {
		if o.Limit < 0 || o.Width < 1 {
			return usagef("-n must be at least 0, and --width at least 1")
		} else if o.Limit == 0 {
			o.Limit = -1
		}
		if o.Senses = shownSenses; *senses {
			o.Senses = -1
		}
		word, out := strings.Join(args, " "), cmd.OutOrStdout()
		c, err := query.Concord(cmd.Context(), db, word, o)
		switch {
		case err != nil:
			return err
		case c.Uses == 0 && *format == "table":
			note(cmd, nothingFound(word, c, o))
			return nil
		case *senses:
			return printSenseCounts(out, *format, c)
		case *format == "table":
			err = printConcordance(out, word, c, o, flags.Changed("width"))
		default:
			err = printConcordanceRows(out, *format, c)
		}
		if len(c.Lines) < c.Uses {
			note(cmd, fmt.Sprintf("These are the first %d of %s; -n 0 prints all.", len(c.Lines), about(c, c.Uses, "use")))
		}
		return err
	})
	return cmd
}

func nothingFound(word string, c query.Concordance, o query.ConcordanceOptions) string {
	if o.Kinds {
		return fmt.Sprintf("No uses of %s or of any kind of it.", c.Synset.Name)
	}
	return fmt.Sprintf("No uses of %s. For a noun, --kinds looks for its kinds too.", word)
}

// about is counted for a figure that may be an estimate.
func about(c query.Concordance, n int, noun string) string {
	if c.Estimated {
		return "about " + counted(n, noun)
	}
	return counted(n, noun)
}

func printSenseCounts(w io.Writer, format string, c query.Concordance) error {
	var rows [][]cell
	for _, s := range c.Senses {
		rows = append(rows, []cell{textCell(s.Name), intCell(s.Uses), intCell(s.Documents), textCell(s.Description)})
	}
	if description := otherUses; c.Other > 0 {
		if c.Estimated {
			description += " (estimated; -n 0 counts them)"
		}
		rows = append(rows, []cell{{}, intCell(c.Other), {}, textCell(description)})
	}
	return printRows(w, format, []string{"sense", "uses", "documents", "description"}, rows)
}

const otherUses = "another part of speech, a name, or part of a compound"

func printConcordanceRows(w io.Writer, format string, c query.Concordance) error {
	out := newRowWriter(w, format, "key", "start", "length", "left", "word", "right", "sense")
	for _, l := range c.Lines {
		err := out.write(textCell(l.Key), intCell(l.Start), intCell(l.Length),
			textCell(l.Left), textCell(l.Word), textCell(l.Right), textCell(l.Sense).orNull())
		if err != nil {
			return err
		}
	}
	return out.close()
}
