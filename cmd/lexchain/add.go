package main

import (
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"lexchain/ingest"
	"lexchain/store"
)

func init() { commands = append(commands, addCommand) }

func addCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "add DB FILE", Short: "Add a file of records", Args: arguments(2, 2)}
	settings := addSettingsFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		db, err := settings.openOrCreate(args[0])
		if err != nil {
			return err
		}
		var readErr error
		err = ingest.AddDocuments(cmd.Context(), db, filepath.Base(args[1]), func(yield func(store.Document) bool) {
			for d, err := range readRecords(cmd, args[1]) {
				readErr = err
				if err != nil || !yield(store.Document{Key: d.Key, Title: d.Title, Label: d.Label, Text: d.Text, Meta: []byte(d.Meta)}) {
					return
				}
			}
		})
		return errors.Join(readErr, err, db.Close())
	}
	return cmd
}
