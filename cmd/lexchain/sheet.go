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
	cut bool
	// wrap says that the last of some columns is wrapped where it would be cut.
	wrap  bool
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
		lead, last := "  ", row[len(row)-1]
		for i, c := range row[:len(row)-1] {
			padding := strings.Repeat(" ", widths[i]-text.StringWidthWithoutEscSequences(c))
			if slices.Contains(right, i) {
				lead += padding + c + "  "
			} else {
				lead += c + padding + "  "
			}
		}
		switch line := strings.TrimRight(lead+last, " "); {
		case !s.cut:
			s.lines = append(s.lines, line)
		case s.wrap && last != "":
			s.paragraph(lead, last)
		default:
			s.lines = append(s.lines, text.Snip(line, s.width, "…"))
		}
	}
}

// name paints the name of a synset, and shortens it if it would crowd a terminal.
func (s *sheet) name(synset string) string {
	if synset = safe(synset); s.cut && text.StringWidth(synset) > s.width/4 {
		const tail = len(".n.01")
		synset = text.Trim(synset, s.width/4-tail) + "…" + synset[len(synset)-tail+1:]
	}
	return s.paint(byMeaning, synset)
}

func (s *sheet) print() error {
	_, err := fmt.Fprintln(s.out, strings.Join(s.lines, "\n"))
	return err
}

// printObject prints one value as JSON, on one line.
func printObject[T any](w io.Writer, value T) error {
	_, err := fmt.Fprintln(w, valueCell(value).json())
	return err
}
