package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lexchain/ingest"
	"lexchain/store"
)

// printOutcome prints what a command did: a sentence, or one row for a program.
func printOutcome(cmd *cobra.Command, format, sentence string, columns []string, row ...cell) error {
	if format != "table" {
		return printRows(cmd.OutOrStdout(), format, columns, [][]cell{row})
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), safe(sentence))
	return err
}

func removeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "remove DB KEY...",
		Short: "Remove documents, and overwrite their text",
		Long: `Remove deletes documents from the database, its index and its cluster runs, and
overwrites their text. If any key has no document, it removes none.

Their sources are not touched, so the next add of a source brings back what it
still has; add --exclude keeps a file out. Before you send a database to someone,
use pack.`,
		Example: `  lexchain remove notes.db notes/diary.md notes/2019/taxes.txt
  sqlite3 notes.db "SELECT key FROM documents WHERE label = 'drafts'" | tr '\n' '\0' | xargs -0 lexchain remove notes.db --`,
		Args: arguments(2, -1),
	}
	format := formatFlag(cmd)
	cmd.RunE = withDB(func(cmd *cobra.Command, db *store.DB, keys []string) error {
		n, err := ingest.Remove(cmd.Context(), db, keys...)
		if err != nil {
			return err
		}
		return printOutcome(cmd, *format, "Removed "+counted(n, "document")+".", []string{"removed"}, intCell(n))
	})
	return cmd
}

func reindexCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reindex DB",
		Short: "Analyse all documents again, to change settings or mend the file",
		Long: `Reindex rebuilds all that follows from the stored text: words, chains,
histograms, the search index, its fitted weights and the WordNet tables. It needs
no source file. Ids, labels, meta, glosses, stored recipes, cluster runs and your
own tables stay, and so does any setting that you do not give. --stopwords ""
and --wordnet "" go back to the built-in ones.

It is one transaction: if it is interrupted, the database is as it was. It needs
free space about the size of the database, and readers may have to wait for it.`,
		Example: `  lexchain reindex notes.db
  lexchain reindex notes.db --paper
  lexchain reindex notes.db --wordnet ~/wordnet-3.1/dict --chunk 8`,
		Args: arguments(1, 1),
	}
	format, settings := formatFlag(cmd), addSettingsFlags(cmd)
	cmd.RunE = withDB(func(cmd *cobra.Command, db *store.DB, _ []string) error {
		o, out := ingest.ReindexOptions{Settings: settings.apply}, cmd.ErrOrStderr()
		shown := false
		if terminalWidth(out) > 0 {
			o.OnProgress = func(done, total int) {
				_, _ = fmt.Fprintf(out, "\rAnalysed %d of %d", done, total)
				shown = true
			}
		}
		r, err := ingest.Reindex(cmd.Context(), db, o)
		if shown {
			note(cmd, "")
		}
		if err != nil {
			return err
		}
		if len(r.Lost) > 0 {
			note(cmd, "These tables were lost, and their rows cannot be worked out from the text: "+strings.Join(r.Lost, ", ")+".")
		}
		if slices.Contains(r.Lost, "settings") {
			note(cmd, "The settings that you did not give are now the defaults.")
		}
		return printOutcome(cmd, *format, "Reindexed "+counted(r.Documents, "document")+".", []string{"documents"}, intCell(r.Documents))
	})
	return cmd
}

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check DB",
		Short: "Verify a database",
		Long: `Check verifies SQLite's pages, the schema, the settings and the WordNet tables,
and then the text, its rows and the search index against each other. It changes
nothing. If it finds anything, it lists it and exits with status 1.`,
		Example: `  lexchain check notes.db
  lexchain check notes.db || lexchain reindex notes.db`,
		Args: arguments(1, 1),
	}
	format := formatFlag(cmd)
	cmd.RunE = withDB(func(cmd *cobra.Command, db *store.DB, _ []string) error {
		findings, err := db.Check(cmd.Context())
		if err != nil {
			return err
		}
		if len(findings) == 0 && *format == "table" {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "ok")
			return err
		}
		rows := make([][]cell, len(findings))
		for i, f := range findings {
			rows[i] = []cell{textCell(f.Part), textCell(f.Problem)}
		}
		if err := printRows(cmd.OutOrStdout(), *format, []string{"part", "problem"}, rows); err != nil || len(rows) == 0 {
			return err
		}
		return fmt.Errorf("the database has faults; `lexchain reindex %s` mends all that follows from the text", cmd.Flags().Arg(0))
	})
	return cmd
}

func packCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pack DB OUT",
		Short: "Write a compact copy that is safe to send",
		Long: `Pack writes a compact copy of the database to OUT, which must not exist. The copy
has the documents as they are now, with their index, the cluster runs and your
own tables. It has no trace of removed documents, of earlier text, labels or
meta, of inputs that were skipped, or of where the sources are on this machine.`,
		Example: `  lexchain pack notes.db for-ada.db`,
		Args:    arguments(2, 2),
	}
	format := formatFlag(cmd)
	cmd.RunE = withDB(func(cmd *cobra.Command, db *store.DB, args []string) error {
		if err := db.Pack(cmd.Context(), args[0]); err != nil {
			return err
		}
		info, err := os.Stat(args[0])
		if err != nil {
			return err
		}
		return printOutcome(cmd, *format, fmt.Sprintf("Wrote %s, %s.", args[0], megabytes(info.Size())),
			[]string{"path", "bytes"}, textCell(args[0]), intCell(info.Size()))
	})
	return cmd
}
