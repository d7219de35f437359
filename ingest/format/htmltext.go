package format

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// writeHTML adds the visible text under root, a paragraph for each block.
func writeHTML(b *builder, root *html.Node) {
	line := 0
	var walk func(node *html.Node, preformatted bool)
	walk = func(node *html.Node, preformatted bool) {
		if node.Type == html.TextNode {
			for part := range strings.Lines(node.Data) {
				b.words(part, line)
				ends := strings.HasSuffix(part, "\n")
				if ends && preformatted {
					b.gap("\n")
				}
				if ends && line > 0 {
					line++
				}
			}
			return
		}
		if isUnseen(node.DataAtom) || isHidden(node) {
			return
		}
		if value, ok := attribute(node, lineAttribute); ok {
			line, _ = strconv.Atoi(value)
		}
		b.gap(gapAround(node.DataAtom))
		for child := range node.ChildNodes() {
			walk(child, preformatted || node.DataAtom == atom.Pre)
		}
		b.gap(gapAround(node.DataAtom))
	}
	walk(root, false)
}

// gapAround returns the white space that sets an element off.
func gapAround(tag atom.Atom) string {
	switch tag {
	case atom.P, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Blockquote, atom.Pre,
		atom.Ul, atom.Ol, atom.Dl, atom.Table, atom.Hr, atom.Section, atom.Article, atom.Main,
		atom.Header, atom.Footer, atom.Aside, atom.Nav, atom.Figure, atom.Body:
		return "\n\n"
	case atom.Br, atom.Div, atom.Li, atom.Dt, atom.Dd, atom.Tr, atom.Caption, atom.Figcaption,
		atom.Address, atom.Center, atom.Details, atom.Summary, atom.Form, atom.Fieldset, atom.Legend:
		return "\n"
	case atom.Td, atom.Th:
		return "\t"
	case atom.Img, atom.Button, atom.Input, atom.Label:
		return " "
	}
	return ""
}
