// Stopwatch runs a program and writes to a file the nanoseconds it took, its
// nanoseconds of CPU, and its peak memory in bytes, or 0 if that is not known.
//
//	stopwatch REPORT PROGRAM [ARG...]
//
// lexbench cannot ask the system itself: Linux starts a child's peak at its
// parent's, so every search would seem to need as much memory as the corpus.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"time"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) < 2 {
		return errors.New("usage: stopwatch REPORT PROGRAM [ARG...]")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	cmd := exec.CommandContext(ctx, args[1], args[2:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr

	// Go tries out the system's process handles on first use, which on Linux
	// takes a child process. Have that done before the clock starts.
	if self, err := os.FindProcess(os.Getpid()); err == nil {
		_ = self.Release()
	}
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return err
	}
	wall, state := time.Since(start), cmd.ProcessState
	cpu := state.UserTime() + state.SystemTime()
	return os.WriteFile(args[0], fmt.Appendln(nil, wall.Nanoseconds(), cpu.Nanoseconds(), peakBytes(state)), 0o600)
}
