package format

// A web page is stored as its article: menus, scripts and footers are taken
// out, and Readability chooses among what is left.

import (
	"bytes"
	"fmt"
	"io"
	"mime"
	"slices"
	"strconv"
	"strings"
	"time"

	readability "codeberg.org/readeck/go-readability/v2"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

const (
	// lineAttribute carries each element's source line through the parser
	// and Readability, neither of which keeps positions.
	lineAttribute = "data-lexchain-line"
	// minArticleShare is how much of a page's prose, not counting links, the
	// article must have. Below it the page is a list or a manual, of which
	// Readability would keep one section, and all of it is kept.
	minArticleShare = 0.6
	// maxArticleBytes is the largest page given to Readability, whose time
	// grows faster than the page. Larger ones are books, with little clutter.
	maxArticleBytes = 4 << 20
)

func readHTML(in *input) error {
	if err := in.asText(); err != nil {
		return err
	}
	return emitHTML(in)
}

func emitHTML(in *input) error {
	raw, err := readAll(in.r, MaxText)
	if err != nil {
		return err
	}
	source, err := in.decode(raw, declaredCharset(raw))
	if err != nil {
		return err
	}
	page, err := parseHTML(source, 1)
	if err != nil {
		return err
	}
	var doc Document
	for node := range page.Descendants() {
		if node.DataAtom == atom.Title && node.Namespace == "" && node.FirstChild != nil {
			doc.Title = node.FirstChild.Data
			break
		}
	}
	removeClutter(page)
	if len(source) <= maxArticleBytes {
		if article, err := readability.FromDocument(page, nil); err == nil && article.Node != nil {
			doc.Title, doc.Meta = article.Title(), articleMeta(article)
			if float64(proseLength(article.Node)) >= minArticleShare*float64(proseLength(page)) {
				page = article.Node
			}
		}
	}
	var b builder
	writeHTML(&b, page)
	doc.Text, doc.Marks = b.text.String(), b.marks
	return in.emit(doc)
}

func articleMeta(article readability.Article) string {
	properties := map[string]string{"author": article.Byline(), "site": article.SiteName()}
	if published, err := article.PublishedTime(); err == nil {
		properties["date"] = published.Format(time.RFC3339)
	}
	return textObject(properties)
}

// declaredCharset returns the charset that a page names, or "". Unlike
// x/net/html/charset, it reads past the first kilobyte and never guesses.
func declaredCharset(raw []byte) string {
	z := html.NewTokenizer(bytes.NewReader(raw))
	for z.Next() != html.ErrorToken {
		token := z.Token()
		if _, rest, ok := strings.Cut(token.Data, "encoding="); ok && strings.HasPrefix(token.Data, "?xml") {
			name, _, _ := strings.Cut(rest, " ")
			return strings.Trim(name, `"'?`)
		}
		if token.DataAtom == atom.Body {
			break
		} else if token.DataAtom != atom.Meta {
			continue
		}
		for _, a := range token.Attr {
			if a.Key == "charset" {
				return a.Val
			}
			if _, params, _ := mime.ParseMediaType(a.Val); a.Key == "content" && params["charset"] != "" {
				return params["charset"]
			}
		}
	}
	return ""
}

// parseHTML parses source, giving each element its line unless line, that of
// the first byte, is 0. It also honours XHTML's <script/> and <title/>, which
// to an HTML parser would open an element that takes the rest of the page.
func parseHTML(source []byte, line int) (*html.Node, error) {
	var marked bytes.Buffer
	z := html.NewTokenizer(bytes.NewReader(source))
	for kind := z.Next(); kind != html.ErrorToken; kind = z.Next() {
		start := marked.Len()
		marked.Write(z.Raw())
		if line > 0 {
			line += bytes.Count(z.Raw(), []byte("\n"))
		}
		if kind != html.StartTagToken && kind != html.SelfClosingTagToken {
			continue
		}
		name, _ := z.TagName()
		if line > 0 {
			attributes := slices.Clone(marked.Bytes()[start+1+len(name):])
			marked.Truncate(start + 1 + len(name))
			fmt.Fprintf(&marked, ` %s="%d"%s`, lineAttribute, line, attributes)
		}
		if tag := atom.Lookup(name); kind == html.SelfClosingTagToken && (isUnseen(tag) || tag == atom.A) {
			z.NextIsNotRawText()
			fmt.Fprintf(&marked, "</%s>", name)
		}
	}
	if z.Err() != io.EOF {
		return nil, z.Err()
	}
	return html.ParseWithOptions(&marked, html.ParseOptionEnableScripting(false))
}

func isHTMLTag(name string) bool { return atom.Lookup([]byte(strings.ToLower(name))) != 0 }

// isUnseen reports whether an element's content is never prose on the page.
func isUnseen(tag atom.Atom) bool {
	switch tag {
	case atom.Head, atom.Title, atom.Script, atom.Style, atom.Template, atom.Noscript, atom.Iframe,
		atom.Svg, atom.Select, atom.Textarea, atom.Annotation:
		return true
	}
	return false
}

func attribute(node *html.Node, name string) (value string, ok bool) {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val, true
		}
	}
	return "", false
}

func isHidden(node *html.Node) bool {
	_, hidden := attribute(node, "hidden")
	style, _ := attribute(node, "style")
	return hidden || strings.Contains(strings.ReplaceAll(style, " ", ""), "display:none")
}

// removeClutter takes out the elements that say they are not the content.
func removeClutter(node *html.Node) {
	for _, child := range slices.Collect(node.ChildNodes()) {
		if isClutter(child) {
			node.RemoveChild(child)
		} else {
			removeClutter(child)
		}
	}
}

func isClutter(node *html.Node) bool {
	switch node.DataAtom {
	case atom.Nav, atom.Footer:
		return true
	case atom.Html, atom.Body, atom.Main, atom.Article:
		return false
	case atom.Aside:
		if node.Parent.DataAtom == atom.Body {
			return true
		}
	}
	for _, a := range node.Attr {
		if a.Key != "role" && a.Key != "class" && a.Key != "id" {
			continue
		}
		for word := range strings.FieldsSeq(a.Val) {
			switch word {
			case "navigation", "contentinfo", "navbar", "nav", "footer", "breadcrumb", "breadcrumbs",
				"noprint", "headerlink", "mw-editsection", "navbox", "catlinks":
				return true
			}
		}
	}
	return false
}

// proseLength counts the bytes of visible text outside links.
func proseLength(node *html.Node) (n int) {
	if node.Type == html.TextNode {
		return len(strings.TrimSpace(node.Data))
	}
	if node.DataAtom == atom.A || isUnseen(node.DataAtom) || isHidden(node) {
		return 0
	}
	for child := range node.ChildNodes() {
		n += proseLength(child)
	}
	return n
}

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
