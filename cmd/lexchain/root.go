package main

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"lexchain/store"
)

// subcommands returns the commands, in the groups and order of the help.
func subcommands() []commandGroup {
	return []commandGroup{
		{"Build:", []*cobra.Command{demoCommand(), addCommand(), metaCommand(), glossesCommand()}},
		{"Search:", []*cobra.Command{searchCommand(), similarCommand(), sqlCommand(), vectorsCommand()}},
		{"Cluster:", []*cobra.Command{clusterCommand(), runsCommand(), compareCommand()}},
		{"Explore:", []*cobra.Command{infoCommand(), showCommand(), concordanceCommand(), wordnetCommand(), serveCommand(), mcpCommand()}},
		{"Maintain:", []*cobra.Command{removeCommand(), reindexCommand(), checkCommand(), packCommand()}},
	}
}

type commandGroup struct {
	title    string
	commands []*cobra.Command
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "lexchain",
		Short: "Search, cluster and query English documents by meaning, in one SQLite file",
		Long: `lexchain turns English documents into one SQLite file that knows what their
words mean. Search it by meaning, cluster it, query it with plain SQL, and send
it to a colleague. The database comes first in every command, as with sqlite3.

Exit status: 0 success, 1 failure, 2 wrong usage, 3 done but for some inputs
that could not be read.`,
		Example: `  lexchain demo
  lexchain add notes.db ~/Documents/notes
  lexchain search notes.db "dog training"
  lexchain cluster notes.db`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	cobra.EnableCommandSorting = false
	for _, group := range subcommands() {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, command := range group.commands {
			command.GroupID, command.ValidArgsFunction = group.title, completeArguments
			run := command.RunE
			command.RunE = func(cmd *cobra.Command, args []string) error {
				if err := run(cmd, args); err != nil {
					return runError{err}
				}
				return nil
			}
			root.AddCommand(command)
		}
	}
	return root
}

func version() string {
	release := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		release = info.Main.Version
	}
	return fmt.Sprintf("%s, file format %d", release, store.FormatVersion)
}

// withDB makes the RunE of a command whose first argument is an existing
// database. run gets the other arguments.
func withDB(run func(cmd *cobra.Command, db *store.DB, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		db, err := store.Open(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		announceWaits(cmd, db)
		return errors.Join(run(cmd, db, args[1:]), db.Close())
	}
}

// announceWaits has db say on stderr whom it is waiting for.
func announceWaits(cmd *cobra.Command, db *store.DB) {
	db.OnWait = func(holder string) { note(cmd, "Waiting for "+holder+" to finish.") }
}

// note prints a message, which may quote users' text, on stderr.
func note(cmd *cobra.Command, message string) {
	_, _ = fmt.Fprintln(cmd.ErrOrStderr(), safeLines(message))
}

// arguments checks that a command has from least to most arguments; -1 is any number.
func arguments(least, most int) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return errors.New("an argument is missing")
		case most >= 0 && len(args) > most:
			return fmt.Errorf("unexpected argument %q; quote one that has spaces", args[most])
		}
		return nil
	}
}
