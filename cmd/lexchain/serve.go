package main

import (
	"fmt"
	"net"
	"strconv"

	"github.com/spf13/cobra"

	"lexchain/cmd/lexchain/internal/web"
	"lexchain/store"
)

// defaultPort spells LEXC on a telephone.
const defaultPort = 5392

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve DB",
		Short: "Explore a database in your browser",
		Long: `Serve shows a database in your browser: search as you type, documents with their
senses and chains, a map of the clusters, the concept tree and an SQL console.
The same answers are at /api/, as JSON. It prints its address and runs until Ctrl-C.

It only reads, listens to this machine alone, and loads nothing from the network.
What other commands add to the database shows at once.`,
		Example: `  lexchain serve notes.db
  lexchain serve notes.db --port 0
  curl 'http://127.0.0.1:5392/api/search?q=dog'`,
		Args: arguments(1, 1),
	}
	port := cmd.Flags().Int("port", defaultPort, "the port to listen on; 0 is any free one")
	cmd.PreRunE = func(*cobra.Command, []string) error { return store.LimitMemory(web.SQLMemory) }
	cmd.RunE = withDB(func(cmd *cobra.Command, db *store.DB, _ []string) error {
		if *port < 0 || *port > 65535 {
			return usagef("--port must be from 0 to 65535")
		}
		listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(*port)))
		if err != nil {
			return fmt.Errorf("cannot use port %d; choose another with --port, or any free one with --port 0: %w", *port, err)
		}
		if _, err := fmt.Fprintf(cmd.OutOrStdout(), "http://%s/\n", listener.Addr()); err != nil {
			_ = listener.Close()
			return err
		}
		note(cmd, "Open that address in your browser. Ctrl-C stops the server.")
		return web.Serve(cmd.Context(), listener, db)
	})
	return cmd
}
