package main

// What add and meta share: flags, messages about inputs, and the progress bar.

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"lexchain/ingest"
	"lexchain/ingest/format"
)

const (
	// maxSkipLines keeps a file of a million bad records from burying the count.
	maxSkipLines = 50
	// barInterval is how often the progress bar is drawn.
	barInterval = 100 * time.Millisecond
)

func readingFlags(cmd *cobra.Command, opts *format.Options) {
	cmd.Flags().StringVar(&opts.Encoding, "encoding", "", "the `CHARSET` of text that is not UTF-8, such as windows-1252")
	cmd.Flags().StringVar(&opts.Type, "type", "", "read as this `EXTENSION`, such as txt or csv, what has none or another")
}

// A skipPrinter prints inputs that were left out, as compilers do: file:line: cause.
type skipPrinter struct {
	cmd           *cobra.Command
	shown, hidden int
	lastPath      string
}

func (p *skipPrinter) print(s ingest.Skip) {
	// Each file gets a line, however many came before it, up to a second bound.
	if p.shown >= maxSkipLines && (s.Path == p.lastPath || p.shown >= 4*maxSkipLines) {
		p.hidden++
		return
	}
	p.shown, p.lastPath = p.shown+1, s.Path
	place := nearPath(s.Path)
	if s.Line > 0 {
		place = fmt.Sprintf("%s:%d", place, s.Line)
	}
	note(p.cmd, safe(place+": "+s.Err.Error()))
}

// nearPath shortens a path that lies under the current folder.
func nearPath(path string) string {
	here, err := os.Getwd()
	if err == nil {
		here, err = filepath.EvalSymlinks(here)
	}
	if rel, outside := filepath.Rel(here, path); err == nil && outside == nil && filepath.IsLocal(rel) {
		return rel
	}
	return path
}

// A progressBar appears at its first use, when its total is known.
type progressBar struct {
	out io.Writer
	bar *progressbar.ProgressBar
}

func (p *progressBar) show(done, total int64) {
	if p.bar == nil {
		if done == 0 {
			return
		}
		if total == 0 {
			total = -1 // a spinner
		}
		p.bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(p.out),
			progressbar.OptionSetDescription("Adding"), progressbar.OptionShowBytes(true),
			progressbar.OptionShowCount(), progressbar.OptionSetWidth(24), progressbar.OptionThrottle(barInterval),
			progressbar.OptionSetSpinnerChangeInterval(0))
	}
	// A full bar would stop, with the index still to be settled.
	if total > 0 {
		done = min(done, total-1)
	}
	_ = p.bar.Set64(done) // a bar that cannot be drawn is no loss
}

func (p *progressBar) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
