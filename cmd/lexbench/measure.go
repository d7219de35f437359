package main

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A figure is the cost of one run, or the summary of several. What does not
// apply, or is not known, is 0.
type figure struct {
	Seconds    float64 `json:"seconds,omitempty"`
	CPUSeconds float64 `json:"cpu_seconds,omitempty"`
	PeakBytes  int64   `json:"peak_bytes,omitempty"`
	FileBytes  int64   `json:"file_bytes,omitempty"`
	Runs       int     `json:"runs,omitempty"`
}

// summarize takes the median of the times and the largest of the sizes.
func summarize(runs []figure) figure {
	summary := figure{Runs: len(runs)}
	var wall, cpu []float64
	for _, run := range runs {
		wall, cpu = append(wall, run.Seconds), append(cpu, run.CPUSeconds)
		summary.PeakBytes = max(summary.PeakBytes, run.PeakBytes)
		summary.FileBytes = max(summary.FileBytes, run.FileBytes)
	}
	summary.Seconds, summary.CPUSeconds = median(wall), median(cpu)
	return summary
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// A side is one of the things compared. It does its work once for each round.
type side func(round int) (figure, error)

// interleave runs the sides in turn, so that load on the machine falls on all
// of them, and rotates who goes first. A nil side gets a zero figure.
func interleave(rounds int, sides ...side) ([]figure, error) {
	runs := make([][]figure, len(sides))
	for round := range rounds {
		for turn := range sides {
			i := (round + turn) % len(sides)
			if sides[i] == nil {
				continue
			}
			run, err := sides[i](round)
			if err != nil {
				return nil, err
			}
			runs[i] = append(runs[i], run)
		}
	}
	summaries := make([]figure, len(sides))
	for i := range sides {
		if sides[i] != nil {
			summaries[i] = summarize(runs[i])
		}
	}
	return summaries, nil
}

// A command is a process to time.
type command struct {
	dir   string
	stdin string // a file in dir, or none
	args  []string
}

// run times the command with the stopwatch program, and returns what it printed.
func (c command) run(ctx context.Context, stopwatch string) (figure, []byte, error) {
	const report = "stopwatch.txt"
	cmd := exec.CommandContext(ctx, stopwatch, append([]string{report}, c.args...)...)
	var stdout, stderr bytes.Buffer
	cmd.Dir, cmd.Stdout, cmd.Stderr = c.dir, &stdout, &stderr
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // so that it ends its child
	cmd.WaitDelay = 5 * time.Second
	if c.stdin != "" {
		file, err := os.Open(filepath.Join(c.dir, c.stdin))
		if err != nil {
			return figure{}, nil, err
		}
		defer func() { _ = file.Close() }()
		cmd.Stdin = file
	}
	if err := cmd.Run(); err != nil {
		if message := strings.TrimSpace(stderr.String()); message != "" {
			return figure{}, nil, fmt.Errorf("%s: %s", filepath.Base(c.args[0]), message)
		}
		return figure{}, nil, fmt.Errorf("%s: %w", filepath.Base(c.args[0]), err)
	}
	text, err := os.ReadFile(filepath.Join(c.dir, report))
	if err != nil {
		return figure{}, nil, err
	}
	var wall, cpu time.Duration
	var peak int64
	_, err = fmt.Sscan(string(text), &wall, &cpu, &peak)
	return figure{Seconds: wall.Seconds(), CPUSeconds: cpu.Seconds(), PeakBytes: peak}, stdout.Bytes(), err
}

// sizeOf returns the bytes of a file, or of all files under a folder.
func sizeOf(path string) (size int64, err error) {
	err = filepath.WalkDir(path, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			size += info.Size()
		}
		return err
	})
	return size, err
}
