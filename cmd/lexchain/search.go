package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"lexchain/query"
	"lexchain/store"
)

// searchFlags are the flags that search and similar share.
type searchFlags struct {
	options      query.Options
	mode, format *string
}

func addSearchFlags(cmd *cobra.Command) *searchFlags {
	f := &searchFlags{}
	flags := cmd.Flags()
	flags.IntVarP(&f.options.Limit, "limit", "n", 10, "the most results to print")
	f.mode = choiceFlag(cmd, "mode", "match on words and meaning, on meaning alone, or on words alone", "hybrid", "semantic", "text")
	flags.StringVar(&f.options.Vectors, "vectors", "", "rank by the cosine of a stored `recipe`, such as flex-3; implies --mode semantic")
	flags.StringVar(&f.options.Where, "where", "", "keep documents that meet an SQL `condition` on the columns of documents")
	flags.IntVar(&f.options.Cluster, "cluster", 0, "keep the members of this cluster")
	flags.Int64Var(&f.options.Run, "run", 0, "the run that --cluster is from (default the latest)")
	flags.BoolVar(&f.options.Explain, "explain", false, "show the parts of each score, and why words matched")
	f.format = formatFlag(cmd, "trec")
	return f
}

func (f *searchFlags) parse(cmd *cobra.Command) (query.Options, error) {
	o := f.options
	if cmd.Flags().Changed("mode") {
		o.Mode = query.Mode(*f.mode)
	}
	o.KeysOnly = *f.format == "trec"
	if o.Limit < 1 {
		return o, usagef("-n must be at least 1")
	}
	if cmd.Flags().Changed("cluster") && o.Cluster < 1 {
		return o, usagef("clusters are numbered from 1")
	}
	return o, nil
}

func searchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "search DB QUERY",
		Short: "Find documents by their words and by what they mean",
		Long: `Search finds documents by their words and by what they mean: dog finds an
article that says only beagle.

A "quoted phrase" must occur. A synset's name, such as bank.n.01, pins a sense;
'lexchain wordnet bank' lists them. Everything else is plain words, unless
--syntax is given. Put -- before a query that starts with a dash.`,
		Example: `  lexchain search notes.db "dog training"
  lexchain search notes.db '"interest rate" bank.n.02' --explain
  lexchain search notes.db vaccine --where "meta->>'year' > 2020" --format json
  lexchain search notes.db '+title:report -draft comput*' --syntax
  lexchain search notes.db --queries topics.jsonl --format trec`,
	}
	flags := addSearchFlags(cmd)
	cmd.Flags().BoolVar(&flags.options.Syntax, "syntax", false, "read the query as a Bleve query string: +must -not title:x pre* fuzzy~1")
	queries := cmd.Flags().String("queries", "", "run each record of a JSONL `file`, which has id and text; - is stdin")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if *queries != "" {
			return arguments(1, 1)(cmd, args)
		}
		return arguments(2, -1)(cmd, args)
	}
	cmd.RunE = withDB(func(cmd *cobra.Command, db *store.DB, args []string) error {
		o, err := flags.parse(cmd)
		if err != nil {
			return err
		}
		out := newHitWriter(cmd.OutOrStdout(), *flags.format, hitColumns{query: *queries != "", explanation: o.Explain})
		if *queries != "" {
			return searchEach(cmd, db, *queries, o, out)
		}
		results, err := query.Search(cmd.Context(), db, strings.Join(args, " "), o)
		if err != nil {
			return err
		}
		return printResults(cmd, out, "1", results)
	})
	return cmd
}

// searchEach runs the queries of a file. Like add, it goes on past a bad record.
func searchEach(cmd *cobra.Command, db *store.DB, path string, o query.Options, out *hitWriter) error {
	var partial error
	for record, err := range readRecords(cmd, path) {
		var results query.Results
		if err == nil {
			results, err = query.Search(cmd.Context(), db, strings.TrimSpace(record.Title+"\n"+record.Text), o)
		}
		if isRecordError(err) || errors.Is(err, query.ErrSyntax) || errors.Is(err, query.ErrLongQuery) {
			note(cmd, strings.TrimSpace(path+" "+record.Key)+": "+err.Error())
			partial = errPartial
			continue
		} else if err != nil {
			return err
		}
		if err := out.write(record.Key, results.Hits); err != nil {
			return err
		}
	}
	if err := out.close(); err != nil {
		return err
	}
	return partial
}

func printResults(cmd *cobra.Command, out *hitWriter, id string, results query.Results) error {
	if results.Suggestion != "" {
		note(cmd, "No results. Did you mean: "+results.Suggestion)
	} else if len(results.Hits) == 0 && out.format == "table" {
		note(cmd, "No results.")
	}
	return errors.Join(out.write(id, results.Hits), out.close())
}

func similarCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "similar DB KEY | --file PATH",
		Short: "Find the documents most like a stored one, or like any file",
		Long: `Similar ranks documents by how like one document they are, and names the
concepts that they share with it. That one is a stored document, which is left
out of the results, or a file in any format that add reads.`,
		Example: `  lexchain similar notes.db notes/beagles.md
  lexchain similar notes.db --file draft.docx -n 5
  lexchain similar notes.db notes/beagles.md --vectors flex-3`,
	}
	flags := addSearchFlags(cmd)
	file := cmd.Flags().String("file", "", "compare with the document at `path`; - is text on stdin")
	encoding := cmd.Flags().String("encoding", "", "the `name` of the file's character set, if it is not UTF-8")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if *file != "" {
			return arguments(1, 1)(cmd, args)
		}
		return arguments(2, 2)(cmd, args)
	}
	cmd.RunE = withDB(func(cmd *cobra.Command, db *store.DB, args []string) error {
		o, err := flags.parse(cmd)
		if err != nil {
			return err
		}
		var results query.Results
		id := *file
		if id == "" {
			id = args[0]
			results, err = query.Similar(cmd.Context(), db, id, o)
		} else if d, readErr := readDocument(cmd, *file, *encoding); readErr != nil {
			return readErr
		} else {
			results, err = query.SimilarTo(cmd.Context(), db, d.Title, d.Text, o)
		}
		if err != nil {
			return err
		}
		return printResults(cmd, newHitWriter(cmd.OutOrStdout(), *flags.format, hitColumns{shared: true, explanation: o.Explain}), id, results)
	})
	return cmd
}
