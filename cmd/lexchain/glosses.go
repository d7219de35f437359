package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"lexchain/ingest"
	"lexchain/store"
)

func glossesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "glosses DB [DIR]",
		Short: "Copy in WordNet's definitions",
		Long: `Glosses copies the definitions from an installed WordNet into synsets.gloss, and
every view then shows them. Until then a sense is described by its synonyms and
its hypernym. Search and clustering do not use glosses.

DIR is WordNet's dict folder, the folder above that, or NLTK's wordnet.zip.
Without it, glosses looks in $WNSEARCHDIR, $WNHOME, where Debian's wordnet-base
and Princeton's installer put it, and in NLTK's data. The version must be the
file's, which is 3.0 unless it was made with --wordnet.`,
		Example: `  lexchain glosses notes.db
  lexchain glosses notes.db ~/Downloads/WordNet-3.0`,
		Args: arguments(1, 2),
	}
	format := formatFlag(cmd)
	cmd.RunE = withDB(func(cmd *cobra.Command, db *store.DB, args []string) error {
		r, err := ingest.CopyGlosses(cmd.Context(), db, append(args, "")[0])
		if err != nil {
			return err
		}
		if *format != "table" {
			return printRows(cmd.OutOrStdout(), *format, []string{"path", "version", "glosses", "missing"},
				[][]cell{{textCell(r.Path), textCell(r.Version), intCell(r.Copied), intCell(r.Missing)}})
		}
		message := fmt.Sprintf("Copied %s of WordNet %s from %s.", counted(r.Copied, "definition"), r.Version, r.Path)
		if r.Missing > 0 {
			message += fmt.Sprintf(" It has none for %s.", counted(r.Missing, "synset"))
		}
		note(cmd, message)
		return nil
	})
	return cmd
}
