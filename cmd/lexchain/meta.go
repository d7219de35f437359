package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"lexchain/ingest"
	"lexchain/store"
)

func metaCommand() *cobra.Command {
	var opts ingest.MetaOptions
	cmd := &cobra.Command{
		Use:   "meta DB FILE",
		Short: "Merge a table's columns into documents' meta",
		Long: `Meta reads a table in CSV, TSV, XLSX, JSON or JSONL, and sets its columns as fields
in the meta of the document that each row names. An empty cell changes nothing.
Rows that match no document are reported. The fields survive later adds.
The file - is standard input, which is JSONL unless --type says otherwise.`,
		Example: `  lexchain meta books.db catalogue.csv --key file --prefix books/
  lexchain search books.db whaling --where "meta->>'year' < 1900"`,
		Args: arguments(2, 2),
	}
	flags := cmd.Flags()
	flags.StringVar(&opts.Format.ID, "key", "", "the `COLUMN` that holds documents' keys (default: one named id or key)")
	flags.StringVar(&opts.Format.Label, "label", "", "a `COLUMN` that sets documents' labels")
	flags.StringVar(&opts.Prefix, "prefix", "", "put `TEXT` before each key")
	readingFlags(cmd, &opts.Format)
	format := formatFlag(cmd)

	cmd.RunE = withDB(func(cmd *cobra.Command, db *store.DB, args []string) error {
		name, table := args[0], cmd.InOrStdin()
		if name == "-" {
			name, opts.Format.Type = "stdin", cmp.Or(opts.Format.Type, "jsonl")
		} else {
			file, err := os.Open(name)
			if err != nil {
				return err
			}
			defer func() { _ = file.Close() }()
			table = file
		}
		skips := skipPrinter{cmd: cmd}
		opts.OnSkip = skips.print
		report, err := ingest.MergeMeta(cmd.Context(), db, name, table, opts)
		if err != nil {
			return asUsage(err)
		}
		if skips.hidden > 0 {
			note(cmd, fmt.Sprintf("And %d more.", skips.hidden))
		}
		if *format == "table" {
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%d merged, %d unmatched, %d skipped.\n",
				report.Merged, report.Unmatched, report.Skipped)
		} else {
			err = printRows(cmd.OutOrStdout(), *format, []string{"merged", "unmatched", "skipped"},
				[][]cell{{intCell(report.Merged), intCell(report.Unmatched), intCell(report.Skipped)}})
		}
		switch {
		case err != nil:
			return err
		case report.Merged == 0 && report.Unmatched > 0:
			return errors.New("no row matches a document; a file's key starts with its folder's name, which --prefix can add")
		case report.Skipped > 0:
			return errPartial
		}
		return nil
	})
	return cmd
}
