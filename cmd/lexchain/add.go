package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"lexchain/ingest"
	"lexchain/store"
)

func addCommand() *cobra.Command {
	var opts ingest.AddOptions
	cmd := &cobra.Command{
		Use:   "add DB [PATH...]",
		Short: "Add files, folders and records, or bring them up to date",
		Long: `Add reads documents into DB, which it creates if need be. It reads text, Markdown,
HTML, PDF, DOCX, EPUB and mail, and records in JSONL, JSON, CSV, TSV and XLSX,
each also under gzip. The path - is standard input, which is JSONL unless --type
says otherwise. With no path, it refreshes everything that was added before.

A file's key is its folder's name and its path there, and its label is its
sub-folder. A record's key is its id. Its title, text and label come from the
columns with those names, and the other columns go to meta.

A second add reads only what has changed, and keeps your edits to labels and
meta. A document that has gone from its source stays until --prune. Options are
remembered with the source. If add is interrupted, the same command finishes it.

What cannot be read is reported and listed in the table skipped. The rest goes
in, and the exit status is 3.`,
		Example: `  lexchain add notes.db ~/Documents/notes --exclude drafts
  lexchain add reviews.db reviews.csv --id review_no --text pros --text cons
  lexchain add tickets.db export-week2.jsonl --source export-week1.jsonl --prune
  echo '{"id": "1", "text": "A beagle barked."}' | lexchain add notes.db -
  lexchain add notes.db --dry-run`,
		Args: arguments(1, -1),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&opts.Source, "source", "", "the source's `NAME`; if it exists, PATH is its next version")
	flags.StringVar(&opts.Prefix, "prefix", "", "put `TEXT` before each key")
	flags.StringArrayVar(&opts.Include, "include", nil, "read only the files that match `GLOB` (may repeat)")
	flags.StringArrayVar(&opts.Exclude, "exclude", nil, "leave out files and folders that match `GLOB` (may repeat)")
	flags.StringVar(&opts.Format.ID, "id", "", "the `COLUMN` that gives a record's key")
	flags.StringVar(&opts.Format.Title, "title", "", "the `COLUMN` that gives its title")
	flags.StringArrayVar(&opts.Format.Text, "text", nil, "a `COLUMN` that gives its text (may repeat)")
	flags.StringVar(&opts.Format.Label, "label", "", "the `COLUMN` that gives its label")
	readingFlags(cmd, &opts.Format)
	flags.BoolVar(&opts.Reset, "reset", false, "forget the options remembered for this source")
	flags.BoolVar(&opts.Prune, "prune", false, "remove the documents that have gone from this source")
	flags.BoolVar(&opts.DryRun, "dry-run", false, "list what would change, and change nothing")
	format := formatFlag(cmd)
	settings := addSettingsFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		opts.Stdin = cmd.InOrStdin()
		if err := opts.Check(args[1:]); err != nil {
			return asUsage(err)
		}
		db, err := openForAdd(settings, args[0], len(args) > 1, opts.DryRun)
		if err != nil {
			return err
		}
		err = runAdd(cmd, db, args[1:], opts, *format)
		if db != nil {
			// A failure to create the file must not pass for a partial success.
			if closing := db.Close(); closing != nil && (err == nil || errors.Is(err, errPartial)) {
				return closing
			}
		}
		return err
	}
	return cmd
}

// openForAdd creates a database only if there is something to put in it. For a
// dry run, one that does not exist is nil.
func openForAdd(settings *settingsFlags, path string, hasPaths, dryRun bool) (*store.DB, error) {
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 && !info.IsDir() {
		if !hasPaths {
			return nil, fmt.Errorf("%s: no such database; to create it, give a file or folder after it", path)
		}
		if dryRun {
			return nil, nil
		}
	}
	return settings.openOrCreate(path)
}

// asUsage gives the library's usage errors their exit status.
func asUsage(err error) error {
	if errors.Is(err, ingest.ErrUsage) {
		return usagef(strings.Replace(err.Error(), ingest.ErrUsage.Error()+": ", "", 1))
	}
	return err
}

func runAdd(cmd *cobra.Command, db *store.DB, paths []string, opts ingest.AddOptions, format string) error {
	bar := &progressBar{out: cmd.ErrOrStderr()}
	if terminalWidth(bar.out) > 0 {
		opts.OnProgress = bar.show
	}
	skips := skipPrinter{cmd: cmd}
	opts.OnSkip = func(s ingest.Skip) {
		bar.clear()
		skips.print(s)
	}
	var plan *rowWriter
	if opts.DryRun {
		plan = newRowWriter(cmd.OutOrStdout(), format, "change", "key")
		opts.OnChange = func(change ingest.Change, key string) {
			_ = plan.write(textCell(string(change)), textCell(key)) // close reports the error
		}
	}
	report, err := ingest.Add(cmd.Context(), db, paths, opts)
	bar.clear()
	if err != nil && !errors.Is(err, ingest.ErrNotPruned) {
		return asUsage(err)
	}
	if skips.hidden > 0 && opts.DryRun {
		note(cmd, fmt.Sprintf("And %d more.", skips.hidden))
	} else if skips.hidden > 0 {
		note(cmd, fmt.Sprintf("And %d more; for all: lexchain sql %s 'SELECT * FROM skipped'", skips.hidden, cmd.Flags().Arg(0)))
	}
	explainAdd(cmd, report, opts)
	if printing := printAdd(cmd, report, plan, format); printing != nil {
		return printing
	}
	if err == nil && report.Skipped > 0 {
		return errPartial
	}
	return err
}

// printAdd prints the closing count, after the plan if there is one.
func printAdd(cmd *cobra.Command, report ingest.Report, plan *rowWriter, format string) error {
	switch {
	case plan != nil:
		var err error
		if plan.rows > 0 || format != "table" {
			err = plan.close()
		}
		note(cmd, "Dry run: "+summary(report.Counts))
		return err
	case format == "table":
		_, err := fmt.Fprintln(cmd.OutOrStdout(), summary(report.Counts))
		return err
	}
	var rows [][]cell
	for _, s := range report.Sources {
		rows = append(rows, []cell{textCell(s.Source), intCell(s.Added), intCell(s.Updated), intCell(s.Unchanged),
			intCell(s.Missing), intCell(s.Removed), intCell(s.Skipped), intCell(s.Ignored), intCell(s.Duplicates)})
	}
	return printRows(cmd.OutOrStdout(), format, []string{"source", "added", "updated", "unchanged",
		"missing", "removed", "skipped", "ignored", "duplicates"}, rows)
}

func summary(c ingest.Counts) string {
	line := fmt.Sprintf("%d added, %d updated, %d unchanged, %d missing", c.Added, c.Updated, c.Unchanged, c.Missing)
	for _, part := range []struct {
		count int
		words string
	}{
		{c.Removed, "removed"}, {c.Skipped, "skipped"}, {c.Duplicates, "repeated exactly and stored once"},
		{c.Ignored, "ignored (not documents, or excluded)"},
	} {
		if part.count > 0 {
			line += fmt.Sprintf(", %d %s", part.count, part.words)
		}
	}
	return line + "."
}

// explainAdd says what the counts do not.
func explainAdd(cmd *cobra.Command, report ingest.Report, opts ingest.AddOptions) {
	for _, s := range report.Sources {
		for _, name := range s.Absorbed {
			note(cmd, fmt.Sprintf("The source %q becomes part of %q.", name, s.Source))
		}
		if s.Missing > 0 && s.Skipped == 0 && !opts.Prune {
			note(cmd, fmt.Sprintf("What has gone from %q is kept; --dry-run lists it, and --prune removes it.", s.Source))
		}
	}
	if report.Foreign == 1 {
		note(cmd, fmt.Sprintf("%q does not look like English. It can be searched by word, but not by meaning.", report.FirstForeign))
	} else if report.Foreign > 1 {
		note(cmd, fmt.Sprintf("%d documents, such as %q, do not look like English. They can be searched by word, but not by meaning.",
			report.Foreign, report.FirstForeign))
	}
	switch {
	case len(report.Sources) == 0:
		note(cmd, "There is no file or folder to refresh; give the path of one.")
	case report.Found()+report.Skipped == 0 && report.Ignored > 0:
		note(cmd, "No documents were found. Check any globs; to read files of another kind as text, give --type txt.")
	case report.Found()+report.Skipped == 0:
		note(cmd, "No documents were found.")
	}
}
