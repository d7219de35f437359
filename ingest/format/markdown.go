package format

// A Markdown document is stored as the text that a reader sees, without link
// addresses or markup. YAML front matter goes to meta. The title is the front
// matter's, or else that of a heading which opens the document.

import (
	"bytes"
	"html"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

const (
	// pieceSize is about how much is parsed at a time, in bytes or in cells of a
	// table, because a syntax tree takes 30 times the memory of its text.
	pieceSize = 1 << 20
	// maxLineCost bounds a line's length times its markup characters, which is
	// what parsing it may cost. A line past it is kept as it is, unless it has
	// only fewMarks, as one with an embedded picture has.
	maxLineCost = 1 << 22
	fewMarks    = 64
)

func readMarkdown(in *input) error {
	source, err := in.wholeText()
	if err != nil {
		return err
	}
	doc, body := frontMatter(source)
	var m markdownText
	line := 1 + bytes.Count(source[:len(source)-len(body)], []byte("\n"))
	parser := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser()
	for len(body) > 0 {
		size, plain := markdownPiece(body)
		m.source, m.offset, m.line = body[:size], 0, line
		if plain {
			m.words(string(m.source), line)
		} else if err := ast.Walk(parser.Parse(text.NewReader(m.source)), m.visit); err != nil {
			return err
		}
		body, line = body[size:], line+bytes.Count(m.source, []byte("\n"))
		if err := in.ctx.Err(); err != nil {
			return err
		}
	}
	if doc.Title == "" {
		doc.Title = m.title
	}
	doc.Text, doc.Marks = m.text.String(), m.marks
	return in.emit(doc)
}

// markdownPiece returns how much of source to take next, and whether that is
// one line to keep as plain text. An ordinary document is one piece.
func markdownPiece(source []byte) (size int, plain bool) {
	var fence []byte // of the code block that is open
	lines, columns := 0, 0
	for line := range bytes.Lines(source) {
		trimmed := bytes.TrimSpace(line)
		if fence != nil {
			if bytes.HasPrefix(trimmed, fence) {
				fence = nil
			}
		} else if bytes.HasPrefix(trimmed, []byte("```")) || bytes.HasPrefix(trimmed, []byte("~~~")) {
			if !bytes.Contains(bytes.TrimLeft(trimmed, "`~"), []byte("`")) {
				fence = trimmed[:len(trimmed)-len(bytes.TrimLeft(trimmed, string(trimmed[:1])))]
			}
		}
		if isDenseMarkup(line) {
			if size == 0 {
				return len(line), true
			}
			break
		}
		size += len(line)
		if lines, columns = lines+1, max(columns, bytes.Count(line, []byte("|"))); len(trimmed) == 0 {
			lines, columns = 0, 0
		}
		if size > pieceSize && len(trimmed) == 0 && fence == nil || size > 2*pieceSize || lines*columns > pieceSize {
			break
		}
	}
	return size, false
}

func isDenseMarkup(line []byte) bool {
	if len(line) <= fewMarks {
		return false
	}
	markup := 0
	for _, b := range []byte("[]*_`<>|-") {
		markup += bytes.Count(line, []byte{b})
	}
	return markup > fewMarks && markup*len(line) > maxLineCost
}

// markdownText gathers the text of a syntax tree.
type markdownText struct {
	builder
	source       []byte
	offset, line int // a place in source, and its line in the file
	headingFirst bool
	title        string
}

// lineAt returns the line of a place in the source. Places come in order.
func (m *markdownText) lineAt(offset int) int {
	if offset > m.offset {
		m.line += bytes.Count(m.source[m.offset:offset], []byte("\n"))
		m.offset = offset
	}
	return m.line
}

func (m *markdownText) visit(node ast.Node, entering bool) (ast.WalkStatus, error) {
	switch node.(type) {
	case *tables.TableCell:
		m.gap("\t")
	case *tables.TableRow, *tables.TableHeader, *ast.ListItem, *ast.TextBlock:
		m.gap("\n")
	case *ast.Heading:
		if !entering && m.headingFirst {
			m.title = m.text.String()
		}
		m.headingFirst = entering && m.text.Len() == 0
		m.gap("\n\n")
	default:
		if node.Type() == ast.TypeBlock {
			m.gap("\n\n")
		}
	}
	if !entering {
		return ast.WalkContinue, nil
	}
	switch node := node.(type) {
	case *ast.Text:
		value := node.Value(m.source)
		if !node.IsRaw() {
			value = []byte(html.UnescapeString(string(util.UnescapePunctuations(value))))
		}
		m.words(string(value), m.lineAt(node.Segment.Start))
		if node.SoftLineBreak() || node.HardLineBreak() {
			m.gap("\n")
		}
	case *ast.AutoLink:
		m.words(string(node.Label(m.source)), 0)
	case *ast.RawHTML:
		m.inlineHTML(string(node.Segments.Value(m.source)))
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		if lines := node.Lines(); lines.Len() > 0 {
			m.write(strings.TrimRight(string(lines.Value(m.source)), "\n"), m.lineAt(lines.At(0).Start))
		}
	case *ast.HTMLBlock:
		if lines := node.Lines(); lines.Len() > 0 {
			page, err := parseHTML(lines.Value(m.source), m.lineAt(lines.At(0).Start))
			if err != nil {
				return ast.WalkStop, err
			}
			writeHTML(&m.builder, page)
		}
	}
	return ast.WalkContinue, nil
}

// inlineHTML drops a tag, but keeps what only looks like one: List<Item>.
func (m *markdownText) inlineHTML(tag string) {
	name := strings.FieldsFunc(tag, func(r rune) bool { return strings.ContainsRune("</> \t\n", r) })
	switch {
	case len(name) == 0 || strings.HasPrefix(tag, "<!"):
	case strings.EqualFold(name[0], "br"):
		m.gap(" ")
	case !isHTMLTag(name[0]):
		m.words(tag, 0)
	}
}
