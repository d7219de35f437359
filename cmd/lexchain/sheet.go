package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/jedib0t/go-pretty/v6/text"
)

// A sheet is a page of headings, paragraphs and aligned lines, for people to read.
type sheet struct {
	painter
	out   io.Writer
	width int
	// cut says that lines are cut to the width, as they are for a terminal.
	cut   bool
	lines []string
}

func newSheet(w io.Writer) *sheet {
	s := &sheet{painter: painterFor(w), out: w, width: terminalWidth(w)}
	if s.cut = s.width > 0; !s.cut {
		s.width = widestColumn
	}
	return s
}

// heading starts a section. Like the other methods, it takes text that is safe.
func (s *sheet) heading(title string) {
	s.gap()
	s.lines = append(s.lines, s.paint(bold, title))
}

func (s *sheet) gap() {
	if len(s.lines) > 0 {
		s.lines = append(s.lines, "")
	}
}

// paragraph wraps text. Its first line follows lead, and the rest line up with it.
func (s *sheet) paragraph(lead, words string) {
	indent := text.StringWidthWithoutEscSequences(lead)
	for line := range strings.Lines(text.WrapSoft(words, max(min(s.width, widestColumn)-indent, 20))) {
		s.lines, lead = append(s.lines, lead+strings.TrimRight(line, " \n")), strings.Repeat(" ", indent)
	}
}

// columns lines up rows of cells, with the columns of right on the right.
func (s *sheet) columns(rows [][]string, right ...int) {
	var widths []int
	for _, row := range rows {
		widths = append(widths, make([]int, max(len(row)-len(widths), 0))...)
		for i, c := range row {
			widths[i] = max(widths[i], text.StringWidthWithoutEscSequences(c))
		}
	}
	for _, row := range rows {
		line := ""
		for i, c := range row {
			align := text.AlignLeft
			if slices.Contains(right, i) {
				align = text.AlignRight
			}
			line += "  " + align.Apply(c, widths[i])
		}
		if line = strings.TrimRight(line, " "); s.cut {
			line = text.Snip(line, s.width, "…")
		}
		s.lines = append(s.lines, line)
	}
}

func (s *sheet) print() error {
	_, err := fmt.Fprintln(s.out, strings.Join(s.lines, "\n"))
	return err
}

// printObject prints one value as JSON: on one line for jsonl.
func printObject[T any](w io.Writer, value T) error {
	_, err := fmt.Fprintln(w, valueCell(value).json())
	return err
}
