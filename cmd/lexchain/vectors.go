package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"lexchain/ingest"
	"lexchain/query"
	"lexchain/semantic/recipe"
	"lexchain/store"
)

func vectorsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "vectors DB [RECIPE]",
		Short: "List, store, drop or export document vectors",
		Long: `Vectors lists the recipes that turn a document into a vector, or stores one.
Every database has concepts and latent. The others are those of Ruas & Grosky:
a bag of words, or a kind of chain and a method of counting how it is spread.
flex-3@16 is flex-3 with 16 bins.

A stored recipe is in the view histograms, works with search --vectors and
similar --vectors, and is kept current by add.

--export prints key, feature and weight for any recipe, stored or not, as CSV
unless --format says otherwise. A feature is a word, a synset, a synset and its
bin (dog.n.01:2), or a latent dimension. Weights that are zero are left out.`,
		Example: `  lexchain vectors notes.db
  lexchain vectors notes.db flex-3
  lexchain vectors notes.db flex-3 --drop
  lexchain vectors notes.db latent --export > latent.csv`,
		Args: arguments(1, 2),
	}
	format := formatFlag(cmd)
	drop := cmd.Flags().Bool("drop", false, "delete the stored recipe")
	export := cmd.Flags().Bool("export", false, "print the vectors, and store nothing")
	cmd.MarkFlagsMutuallyExclusive("drop", "export")
	cmd.RunE = withDB(func(cmd *cobra.Command, db *store.DB, args []string) error {
		switch {
		case len(args) == 0 && (*drop || *export):
			return usagef("say which recipe; `lexchain vectors DB` lists them")
		case len(args) == 0:
			return listRecipes(cmd, db, *format)
		case *export && !cmd.Flags().Changed("format"):
			return exportVectors(cmd, db, args[0], "csv")
		case *export:
			return exportVectors(cmd, db, args[0], *format)
		}
		message, err := changeRecipe(cmd, db, args[0], *drop)
		if err != nil {
			return err
		}
		return printOutcome(cmd, *format, message, []string{"recipe", "stored"}, textCell(args[0]), boolCell(!*drop))
	})
	return cmd
}

func listRecipes(cmd *cobra.Command, db *store.DB, format string) error {
	recipes, err := query.Recipes(cmd.Context(), db)
	if err != nil {
		return err
	}
	rows := make([][]cell, len(recipes))
	for i, r := range recipes {
		rows[i] = []cell{textCell(r.Name), boolCell(r.Stored)}
	}
	return printRows(cmd.OutOrStdout(), format, []string{"recipe", "stored"}, rows)
}

// changeRecipe stores or drops a recipe, and says what came of it.
func changeRecipe(cmd *cobra.Command, db *store.DB, name string, drop bool) (string, error) {
	r, err := recipe.Parse(name)
	switch builtIn := name == query.DefaultRecipe || name == "latent"; {
	case builtIn && drop:
		return "", usagef("search needs " + name + ", so it cannot be dropped")
	case builtIn:
		return name + " is always stored.", nil
	case err != nil:
		return "", usageError{err}
	case drop:
		return fmt.Sprintf("Dropped %s.", r), ingest.DropRecipe(cmd.Context(), db, r)
	}
	if stored, err := ingest.StoreRecipe(cmd.Context(), db, r); !stored {
		return fmt.Sprintf("%s is stored already.", r), err
	}
	return fmt.Sprintf("Stored %s.", r), nil
}

func exportVectors(cmd *cobra.Command, db *store.DB, name, format string) error {
	out := newRowWriter(cmd.OutOrStdout(), format, "key", "feature", "weight")
	err := query.Export(cmd.Context(), db, name, func(w query.Weight) error {
		return out.write(textCell(w.Key), textCell(w.Feature), floatCell(w.Weight))
	})
	if err != nil {
		return errors.Join(err, out.abandon())
	}
	return out.close()
}
