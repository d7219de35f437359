package format

// A Markdown document is stored as the text that a reader sees, without link
// addresses or markup. YAML front matter goes to meta. The title is the front
// matter's, or else that of a heading which opens the document.

import (
	"bytes"
	"errors"
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"go.yaml.in/yaml/v3"
)

func readMarkdown(in *input) error {
	source, err := in.wholeText()
	if err != nil {
		return err
	}
	doc, body := frontMatter(source)
	m := markdownText{source: body, line: 1 + bytes.Count(source[:len(source)-len(body)], []byte("\n"))}
	root := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(body))
	if err := ast.Walk(root, m.visit); err != nil {
		return err
	}
	if doc.Title == "" {
		doc.Title = m.title
	}
	doc.Text, doc.Marks = m.text.String(), m.marks
	return in.emit(doc)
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

// frontMatter splits off a YAML mapping between two "---" lines. Anything
// else between such lines is part of the text.
func frontMatter(source []byte) (doc Document, body []byte) {
	at := 0
	for line := range bytes.Lines(source) {
		fence := string(bytes.TrimRight(line, " \t\n"))
		if at == 0 && fence != "---" || at > maxFrontMatter {
			break
		}
		if at > 0 && (fence == "---" || fence == "...") {
			mapping := parseYAMLMapping(source[:at])
			if mapping == nil {
				break
			}
			budget := maxFrontMatter
			meta, err := yamlJSON(mapping, 0, &budget)
			if err != nil {
				break
			}
			for pair := range slices.Chunk(mapping.Content, 2) {
				if strings.EqualFold(pair[0].Value, "title") && pair[1].Tag != "!!null" {
					doc.Title = pair[1].Value
				}
			}
			doc.Meta = meta
			return doc, source[at+len(line):]
		}
		at += len(line)
	}
	return doc, source
}

// maxFrontMatter bounds front matter in bytes, also once its aliases are
// expanded, which can double its size on every line.
const maxFrontMatter = 1 << 20

func parseYAMLMapping(source []byte) *yaml.Node {
	var root yaml.Node
	if yaml.Unmarshal(source, &root) != nil || len(root.Content) != 1 || root.Content[0].Kind != yaml.MappingNode {
		return nil
	}
	return root.Content[0]
}

// yamlJSON converts a YAML value. Scalars are typed as table cells are, so
// that 007 and 2024-01-31 stay as they were written.
func yamlJSON(node *yaml.Node, depth int, budget *int) (string, error) {
	if *budget -= 1 + len(node.Value); *budget < 0 || depth > MaxNesting {
		return "", errors.New("front matter is too large")
	}
	switch {
	case node.Kind == yaml.AliasNode:
		return yamlJSON(node.Alias, depth+1, budget)
	case node.Tag == "!!null":
		return "null", nil
	case node.Kind == yaml.ScalarNode && node.Style == 0:
		return cellJSON(node.Value), nil
	case node.Kind == yaml.ScalarNode:
		return quote(node.Value), nil
	}
	values := make([]string, len(node.Content))
	for i, child := range node.Content {
		var err error
		if values[i], err = yamlJSON(child, depth+1, budget); err != nil {
			return "", err
		}
	}
	if node.Kind == yaml.SequenceNode {
		return array(values), nil
	}
	var members []member
	for i := 0; i+1 < len(values); i += 2 {
		members = append(members, member{node.Content[i].Value, values[i+1]})
	}
	return object(members), nil
}
