package main

import (
	"bufio"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/jedib0t/go-pretty/v6/text"

	"lexchain/query"
)

// hitColumns are the columns that only some lists of hits have.
type hitColumns struct{ query, shared, explanation bool }

// A hitWriter prints the hits of one or more searches.
type hitWriter struct {
	format  string
	columns hitColumns
	rows    *rowWriter // for the formats that have columns
	out     *bufio.Writer
	painter painter
	width   int
}

func newHitWriter(w io.Writer, format string, columns hitColumns) *hitWriter {
	h := &hitWriter{format: format, columns: columns, out: bufio.NewWriter(w), painter: painterFor(w), width: terminalWidth(w)}
	if format == "table" || format == "trec" {
		return h
	}
	names := []string{"rank", "key", "title", "score", "snippet", "start", "length", "path", "line", "page", "meta"}
	if format != "csv" {
		names = append(names, "marks")
	}
	if columns.shared {
		names = append(names, "shared")
	}
	if columns.explanation {
		names = append(names, "explanation")
	}
	if columns.query {
		names = append([]string{"query"}, names...)
	}
	h.rows = newRowWriter(w, format, names...)
	return h
}

func (h *hitWriter) write(id string, hits []query.Hit) error {
	if h.format == "table" && h.columns.query {
		_, _ = fmt.Fprintf(h.out, "%s\n\n", h.painter.paint(bold, "Query "+safe(id)))
	}
	for _, hit := range hits {
		switch h.format {
		case "table":
			_, _ = h.out.WriteString(h.render(hit))
		case "trec":
			_, _ = fmt.Fprintf(h.out, "%s Q0 %s %d %v lexchain\n", trecField(id), trecField(hit.Key), hit.Rank, hit.Score)
		default:
			if err := h.rows.write(h.cells(id, hit)...); err != nil {
				return err
			}
		}
	}
	return nil
}

// close ends the output. out keeps its first error for Flush.
func (h *hitWriter) close() error {
	if h.rows != nil {
		return h.rows.close()
	}
	return h.out.Flush()
}

// trecField percent-encodes white space and controls, as TREC's format has no quoting.
func trecField(field string) string {
	var encoded strings.Builder
	for _, r := range field {
		if unicode.IsSpace(r) || drivesTerminal(r) {
			encoded.WriteString(url.PathEscape(string(r)))
		} else {
			encoded.WriteRune(r)
		}
	}
	return encoded.String()
}

func (h *hitWriter) cells(id string, hit query.Hit) (cells []cell) {
	if h.columns.query {
		cells = append(cells, textCell(id))
	}
	cells = append(cells, intCell(hit.Rank), textCell(hit.Key), textCell(hit.Title), floatCell(hit.Score),
		textCell(hit.Snippet), intCell(hit.Start), intCell(hit.Length),
		textCell(hit.Path).orNull(), intCell(hit.Line).orNull(), intCell(hit.Page).orNull(), jsonCell(hit.Meta))
	if h.format != "csv" {
		cells = append(cells, valueCell(hit.Marks))
	}
	if h.columns.shared {
		cells = append(cells, valueCell(hit.Shared))
	}
	if h.columns.explanation {
		cells = append(cells, valueCell(hit.Explanation))
	}
	return cells
}

// render returns a hit for people to read.
func (h *hitWriter) render(hit query.Hit) string {
	heading := fmt.Sprintf("%2d. %s  %s", hit.Rank, h.painter.paint(bold, safe(hit.Key)),
		h.painter.paint(faint, strconv.FormatFloat(hit.Score, 'f', 4, 64)+place(hit)))
	lines := []string{h.highlight(hit.Title, hit.TitleMarks), h.highlight(hit.Snippet, hit.Marks)}
	if len(hit.Shared) > 0 {
		lines = append(lines, h.painter.paint(faint, "shares: "+safe(strings.Join(hit.Shared, ", "))))
	}
	if hit.Explanation != nil {
		for _, line := range explanationLines(hit.Explanation) {
			lines = append(lines, h.painter.paint(faint, safe(line)))
		}
	}
	const indent = "\n    "
	for _, line := range lines {
		if h.width > 0 {
			line = text.WrapSoft(line, min(h.width, widestColumn)-len(indent))
		}
		if line != "" {
			heading += indent + strings.ReplaceAll(line, "\n", indent)
		}
	}
	return heading + "\n\n"
}

// place says where a hit's passage is. It names the file unless the key does.
func place(hit query.Hit) string {
	var place string
	if hit.Path != "" && !strings.HasSuffix(filepath.ToSlash(hit.Path), "/"+hit.Key) {
		path := hit.Path
		if here, err := os.Getwd(); err == nil {
			path = strings.TrimPrefix(path, here+string(filepath.Separator))
		}
		place = "  " + safe(path)
	}
	if hit.Page > 0 {
		place += "  page " + strconv.Itoa(hit.Page)
	}
	if hit.Line > 0 {
		place += "  line " + strconv.Itoa(hit.Line)
	}
	return place
}

// highlight returns a passage on one line, with its marks in colour or brackets.
func (h *hitWriter) highlight(passage string, marks []query.Mark) string {
	var line strings.Builder
	runes, at := []rune(passage), 0
	plain := func(end int) string { // white space goes last, so that it stays beside marks
		piece := strings.Map(func(r rune) rune {
			if unicode.IsSpace(r) {
				return ' '
			}
			return r
		}, string(runes[at:end]))
		at = end
		return safeLines(piece)
	}
	for _, m := range marks {
		line.WriteString(plain(m.Start - 1))
		switch word := plain(at + m.Length); {
		case !bool(h.painter):
			line.WriteString("[" + word + "]")
		case m.ByMeaning:
			line.WriteString(h.painter.paint(byMeaning, word))
		default:
			line.WriteString(h.painter.paint(byWord, word))
		}
	}
	line.WriteString(plain(len(runes)))
	return strings.Join(strings.Fields(line.String()), " ")
}

func explanationLines(e *query.Explanation) []string {
	parts := make([]string, len(e.Parts))
	for i, p := range e.Parts {
		parts[i] = fmt.Sprintf("%s %.4f", p.Name, p.Score)
	}
	lines := []string{"score: " + strings.Join(parts, " + ")}
	if e.FeedbackOnly {
		lines = append(lines, "only through feedback: it has nothing of the query, but resembles the best hits")
	}
	words := map[string][]string{}
	for _, r := range e.Reasons {
		if r.Kind != "meaning" {
			words[r.Kind] = append(words[r.Kind], r.Word)
			continue
		}
		path := strings.Join(r.Path, " → ")
		if !strings.EqualFold(r.Word, r.Path[0]) {
			path = r.Word + " = " + path
		}
		lines = append(lines, fmt.Sprintf("meaning: %s (%s)", path, r.Synsets[len(r.Synsets)-1]))
	}
	for _, kind := range []string{"word", "feedback"} {
		if len(words[kind]) > 0 {
			lines = append(lines, kind+": "+strings.Join(words[kind], ", "))
		}
	}
	return lines
}
