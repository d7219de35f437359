package main

import (
	"io"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// safeLines replaces the characters with which text could drive a terminal or
// reorder a line. It keeps newlines and tabs.
func safeLines(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && drivesTerminal(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// safe is safeLines for one line: each run of white space becomes a space.
func safe(text string) string { return safeLines(strings.Join(strings.Fields(text), " ")) }

func drivesTerminal(r rune) bool {
	return unicode.IsControl(r) || 0x202a <= r && r <= 0x202e || 0x2066 <= r && r <= 0x2069
}

// terminalWidth returns the columns of w, or 0 if it is not a terminal.
func terminalWidth(w io.Writer) int {
	file, ok := w.(*os.File)
	if !ok {
		return 0
	}
	width, _, err := term.GetSize(int(file.Fd()))
	if err != nil {
		return 0
	}
	return max(width, 40)
}

// A style is the parameters of an ANSI colour sequence.
type style string

const (
	bold      style = "1"
	faint     style = "2"
	byWord    style = "1;33"
	byMeaning style = "1;36"
)

// A painter colours text if it is true.
type painter bool

// painterFor colours only for a terminal, and not under NO_COLOR.
func painterFor(w io.Writer) painter {
	return terminalWidth(w) > 0 && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// paint colours text that is already safe.
func (p painter) paint(s style, text string) string {
	if !p || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}
