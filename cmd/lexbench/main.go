// Lexbench times lexchain beside stock Bleve, SQLite FTS5, scikit-learn and
// NLTK on any JSONL corpus, and makes larger corpora from it. Run it from the
// source tree:
//
//	go run ./cmd/lexbench corpus.jsonl
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"lexchain/cmd/lexbench/internal/corpus"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := rootCommand().ExecuteContext(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "lexbench:", err)
		os.Exit(1)
	}
}

func rootCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lexbench CORPUS",
		Short: "Time lexchain beside its peers",
		Long: `lexbench times lexchain beside its peers on a JSONL corpus, which may be
gzipped, and prints a table. The sides take turns, and times are medians. A peer
that is not installed is reported as not measured. It needs Go, and must run
inside lexchain's source tree.

The names for --only:

  add       add, beside stock Bleve and SQLite FTS5
  nltk      add, beside NLTK's Jiang-Conrath pass; slow, so run only if named
  text      search --mode text, beside stock Bleve
  library   the same as calls on an open file; always built from the source
  search    hybrid search, beside stock Bleve
  similar   similar, beside stock Bleve's search
  cluster   cluster, with -k 20 and without, beside scikit-learn
  size      the file, beside the text
  one       add of one document, and a new file with one, beside the first build
  folder    add of an unchanged folder, beside its first build
  cookbook  each query of the SQL cookbook, in the sqlite3 program
  aged      search after many single adds, beside search before them

--scale compares lexchain on a grown corpus with lexchain on the given one. It
has add, text, search, similar and cluster.`,
		Example: `  lexbench news.jsonl.gz
  lexbench news.jsonl.gz --work bench --only text,search
  lexbench news.jsonl.gz --scale 10 --repeat 1`,
		Args:              oneCorpus,
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	var o options
	flags := cmd.Flags()
	flags.StringVar(&o.lexchain, "lexchain", "", "the `program` to time (default: build it)")
	flags.StringVar(&o.python, "python", "", "the `program` that runs scikit-learn and NLTK (default: the first on the PATH that can)")
	flags.StringVar(&o.work, "work", "", "keep indexes in this `folder`, and search those that are there; the add row rebuilds them")
	flags.StringSliceVar(&o.only, "only", nil, "measure only these `names`")
	flags.IntVar(&o.repeat, "repeat", 3, "how often to run each build and each query")
	flags.IntVar(&o.queries, "queries", 20, "how many queries of each length to draw")
	flags.IntVar(&o.adds, "adds", 1000, "how many single adds age the file")
	flags.IntVar(&o.scale, "scale", 1, "grow the corpus to this many times its size")
	format := flags.String("format", "markdown", "markdown or json")
	cmd.PersistentFlags().Uint64Var(&o.seed, "seed", 1, "the same seed gives the same queries and documents")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		write := map[string]func(report, io.Writer) error{"markdown": report.writeMarkdown, "json": report.writeJSON}[*format]
		if write == nil {
			return errors.New("--format must be markdown or json")
		}
		if min(o.repeat, o.queries, o.adds, o.scale) < 1 {
			return errors.New("--repeat, --queries, --adds and --scale must be at least 1")
		}
		if o.python != "" {
			if _, err := findProgram(o.python); err != nil {
				return fmt.Errorf("--python: %w", err)
			}
		}
		groups, err := o.chosenGroups()
		if err != nil {
			return err
		}
		r, err := measure(cmd.Context(), args[0], groups, o, cmd.ErrOrStderr())
		if len(r.Rows) == 0 {
			return err
		}
		return errors.Join(err, write(r, cmd.OutOrStdout()))
	}
	cmd.AddCommand(generateCommand(&o.seed))
	return cmd
}

func oneCorpus(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("give one JSONL file; see %s --help", cmd.CommandPath())
	}
	return nil
}

func generateCommand(seed *uint64) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate CORPUS --scale N | --books N | --lines N",
		Short: "Print a larger corpus, books or one-liners as JSONL",
		Long: `Generate makes documents by mixing the sentences of a corpus within each label.
None is an exact copy, and rare words are replaced with new ones so that the
vocabulary goes on growing by Heaps' law, at the corpus's own rate.`,
		Example: `  lexbench generate news.jsonl --scale 10 > large.jsonl
  lexbench generate news.jsonl --books 5 > books.jsonl
  lexbench generate news.jsonl --lines 1000000 > lines.jsonl`,
		Args: oneCorpus,
	}
	scale := cmd.Flags().Int("scale", 0, "the corpus, grown to this many times its size")
	books := cmd.Flags().Int("books", 0, "this many documents of 1 MB")
	lines := cmd.Flags().Int("lines", 0, "this many documents of about ten words")
	cmd.MarkFlagsMutuallyExclusive("scale", "books", "lines")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		n := max(*scale, *books, *lines)
		if n < 1 {
			return errors.New("give --scale, --books or --lines, with a number of at least 1")
		}
		base, err := corpus.Read(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		g := corpus.NewGenerator(base, *seed)
		generate := g.Grown
		if *books > 0 {
			generate = g.Books
		} else if *lines > 0 {
			generate = g.Lines
		}
		return corpus.Write(cmd.Context(), cmd.OutOrStdout(), generate(n))
	}
	return cmd
}
