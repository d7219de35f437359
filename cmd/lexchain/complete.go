package main

import (
	"strings"

	"github.com/spf13/cobra"

	"lexchain/store"
)

// mostCompletions is the most keys that a shell is offered.
const mostCompletions = 500

// completeArguments has a shell complete a command's arguments by the names that
// its usage line gives them: DB, KEY, and PATH and its like.
func completeArguments(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	switch argumentName(cmd.Use, len(args)) {
	case "DB":
		return []cobra.Completion{"db", "sqlite", "sqlite3"}, cobra.ShellCompDirectiveFilterFileExt
	case "KEY":
		return completeKeys(cmd, args[0], typed), cobra.ShellCompDirectiveNoFileComp
	case "PATH", "FILE", "DIR", "OUT":
		return nil, cobra.ShellCompDirectiveDefault
	}
	return nil, cobra.ShellCompDirectiveNoFileComp
}

// argumentName returns what a usage line calls the argument with an index.
func argumentName(usage string, index int) string {
	for i, name := range strings.Fields(usage)[1:] {
		name = strings.Trim(name, "[]")
		if name == "|" || strings.HasPrefix(name, "-") {
			break
		}
		if name, repeats := strings.CutSuffix(name, "..."); i == index || repeats {
			return name
		}
	}
	return ""
}

// completeKeys offers nothing where it fails, as a shell has nowhere to say why.
func completeKeys(cmd *cobra.Command, path, typed string) (offers []cobra.Completion) {
	db, err := store.Open(cmd.Context(), path)
	if err != nil {
		return nil
	}
	defer func() { _ = db.Close() }()
	_ = db.Read(cmd.Context(), func(s *store.Snapshot) error {
		keys, err := s.KeysFrom(typed, mostCompletions-1)
		if len(keys) == mostCompletions-1 {
			// A shell fills in what all offers start with, so the last key is among them.
			var last string
			last, err = s.LastKeyFrom(typed)
			keys = append(keys, last)
		}
		for _, key := range keys {
			if !strings.ContainsFunc(key, drivesTerminal) {
				offers = append(offers, key)
			}
		}
		return err
	})
	return offers
}
