// Command lexchain turns English documents into one SQLite file, and searches,
// clusters and queries it. Run `lexchain help` for the commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	_ "lexchain/cmd/lexchain/internal/startup"
	"lexchain/query"
)

// Exit statuses.
const (
	exitFailure     = 1
	exitUsage       = 2
	exitPartial     = 3
	exitInterrupted = 130
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	command, err := rootCommand().ExecuteContextC(ctx)
	os.Exit(report(ctx, os.Stderr, command, err))
}

// errPartial ends a command that did its work but for inputs that it has reported.
var errPartial = errors.New("some inputs could not be read")

// A usageError is a fault in the command line.
type usageError struct{ error }

func usagef(message string) error { return usageError{errors.New(message)} }

// A runError is any error from a command that had a sound command line, as far
// as cobra could tell.
type runError struct{ error }

func (e runError) Unwrap() error { return e.error }

// report prints the error with which a command ended, and returns the exit status.
func report(ctx context.Context, w io.Writer, command *cobra.Command, err error) int {
	_, ran := errors.AsType[runError](err)
	_, misused := errors.AsType[usageError](err)
	misused = misused || errors.Is(err, query.ErrOptions)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errPartial):
		return exitPartial
	case ctx.Err() != nil:
		_, _ = fmt.Fprintln(w, "lexchain: interrupted")
		return exitInterrupted
	}
	_, _ = fmt.Fprintln(w, "lexchain:", safeLines(err.Error()))
	if ran && !misused {
		return exitFailure
	}
	_, _ = fmt.Fprintf(w, "Usage: %s\nRun '%s --help' for more.\n", command.UseLine(), command.CommandPath())
	return exitUsage
}
