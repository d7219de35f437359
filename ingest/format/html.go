package format

// A web page is stored as its article: menus, scripts and footers are taken
// out, and Readability chooses among what is left.

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"mime"
	"slices"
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
	// maxClutterShare is the most of a page's prose that a menu or footer can
	// have, if that is over minArticle bytes. One with more was left unclosed,
	// and has the article inside it.
	maxClutterShare = 0.8
	minArticle      = 500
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
	removeClutter(page, max(minArticle, int(maxClutterShare*float64(proseLength(page)))))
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
			afterName := start + bytes.IndexAny(marked.Bytes()[start:], " \t\n\r\f/>")
			attributes := slices.Clone(marked.Bytes()[afterName:])
			marked.Truncate(afterName)
			fmt.Fprintf(&marked, ` %s="%d"%s`, lineAttribute, line, attributes)
		}
		if tag := atom.Lookup(name); kind == html.SelfClosingTagToken && (isUnseen(tag) || tag == atom.A) {
			z.NextIsNotRawText()
			fmt.Fprintf(&marked, "</%s>", name)
		}
	}
	if !errors.Is(z.Err(), io.EOF) {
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

// removeClutter takes out the elements that say they are not the content,
// unless they hold more than most bytes of prose.
func removeClutter(node *html.Node, most int) {
	for _, child := range slices.Collect(node.ChildNodes()) {
		if isClutter(child) && proseLength(child) <= most {
			node.RemoveChild(child)
		} else {
			removeClutter(child, most)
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
