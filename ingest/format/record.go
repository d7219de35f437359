package format

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// The usual names of columns, best first, in the form that foldName gives.
// A column found by one of the looser names for an id, title or label also
// stays in meta, where a query may expect it.
var (
	idNames    = []string{"id", "docid", "documentid", "key", "uuid", "uid"}
	titleNames = []string{"title", "headline", "subject", "heading"}
	labelNames = []string{"label", "category", "class", "topic"}
	textNames  = []string{"text", "body", "content", "contents", "fulltext", "bodytext", "abstract",
		"article", "transcript", "message", "review", "reviewtext", "comment", "description", "summary"}
)

// foldName makes "Doc ID", "doc_id" and "docId" one name.
func foldName(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(name))
}

// columns says which of a record's fields play which part; -1 is none.
type columns struct {
	names            []string
	id, title, label int
	text             []int
	inMeta           []bool
	absent           []string // names in the options that the record lacks
}

// chooseColumns finds the parts among a record's field names.
func (in *input) chooseColumns(names []string) columns {
	c := columns{names: names, title: -1, label: -1, inMeta: make([]bool, len(names))}
	folded := make([]string, len(names))
	for i, name := range names {
		folded[i], c.inMeta[i] = foldName(name), true
	}
	named := func(name string) int {
		i := slices.Index(names, name)
		if i < 0 {
			i = slices.Index(folded, foldName(name))
		}
		return i
	}
	// Chosen columns are taken first, so that --text title leaves no title.
	taken := make([]bool, len(names))
	for _, name := range append([]string{in.ID, in.Title, in.Label}, in.Text...) {
		if i := named(name); name != "" && i >= 0 {
			taken[i], c.inMeta[i] = true, false
		} else if name != "" {
			c.absent = append(c.absent, name)
		}
	}
	find := func(chosen string, usual []string) int {
		if chosen != "" {
			return named(chosen)
		}
		for rank, name := range usual {
			if i := named(name); i >= 0 && !taken[i] {
				c.inMeta[i] = rank > 0
				return i
			}
		}
		return -1
	}
	if c.id = find(in.ID, idNames); in.metaOnly {
		if c.label = find(in.Label, nil); c.id >= 0 {
			c.inMeta[c.id] = false
		}
		return c
	}
	c.title, c.label = find(in.Title, titleNames), find(in.Label, labelNames)
	chosen := in.Text
	if len(chosen) == 0 {
		chosen = []string{""}
	}
	for _, name := range chosen {
		if i := find(name, textNames); i >= 0 {
			c.text, c.inMeta[i] = append(c.text, i), false
		}
	}
	return c
}

// found counts the parts that have a column.
func (c *columns) found() int {
	n := len(c.text)
	for _, i := range []int{c.id, c.title, c.label} {
		if i >= 0 {
			n++
		}
	}
	return n
}

// usable reports whether the columns are enough to make a document.
func (in *input) usable(c *columns) bool {
	if in.metaOnly {
		return c.id >= 0
	}
	return len(c.text) > 0 || c.title >= 0
}

// columnsError lists the columns and the flags that choose among them.
func (in *input) columnsError(c *columns) error {
	const most, longest = 40, 40 // a first row of prose must not fill the screen
	var list []string
	for _, name := range c.names[:min(len(c.names), most)] {
		list = append(list, fmt.Sprintf("%.*q", longest, name))
	}
	problem, flags := "none is named like text", "--text COLUMN (it may repeat), --id, --title and --label"
	if in.metaOnly {
		problem, flags = "none is named like a key", "--key COLUMN"
	}
	if len(c.absent) > 0 {
		problem = "none is named " + strconv.Quote(c.absent[0])
	}
	return fmt.Errorf("%w: of %s, %s; choose with %s", ErrColumns, strings.Join(list, ", "), problem, flags)
}

// A row is one record's values, in the order of its columns.
type row struct {
	line  int
	width int // the columns past it are empty
	// text returns a value as text, and json as JSON, or "" to leave it out.
	text func(column int) (string, error)
	json func(column int) string
}

// emitRecord makes a document of a row.
func (in *input) emitRecord(c *columns, r row) error {
	var failure error
	value := func(column int) string {
		if column < 0 {
			return ""
		}
		text, err := r.text(column)
		if err != nil {
			failure = fmt.Errorf("%q %w", c.names[column], err)
		}
		return clean(text)
	}
	doc := Document{
		Key:   strings.TrimSpace(value(c.id)),
		Title: oneLine(value(c.title)),
		Label: norm.NFC.String(oneLine(value(c.label))),
		Line:  r.line,
		Marks: []Mark{{Line: r.line}},
	}
	var paragraphs []string
	for _, column := range c.text {
		if text := value(column); strings.TrimSpace(text) != "" {
			paragraphs = append(paragraphs, text)
		}
	}
	doc.Text = strings.Join(paragraphs, "\n\n")
	var members []member
	for i, name := range c.names[:min(r.width, len(c.names))] {
		if !c.inMeta[i] {
			continue
		}
		if json := r.json(i); json != "" {
			members = append(members, member{name, json})
		}
	}
	doc.Meta = object(members)

	switch {
	case failure != nil:
		return in.reject(r.line, failure)
	case doc.Key == "" && in.metaOnly:
		return in.reject(r.line, errors.New("the row has no key"))
	case doc.Key == "" && doc.Title == "" && doc.Text == "":
		return in.reject(r.line, errors.New("the record has no id, title or text"))
	case doc.Key == "":
		doc.Key = contentKey(doc.Title, doc.Label, doc.Meta, doc.Text)
	}
	return in.emit(doc)
}

// contentKey is the key of a record that has no id: 80 bits of a hash, which
// a billion records share by chance once in two million corpora.
func contentKey(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:10])
}

// wholeNumber turns 12.0, as pandas writes a whole number, into 12.
func wholeNumber(text string) string {
	if whole, ok := strings.CutSuffix(text, ".0"); ok && whole != "" && strings.Trim(whole, "-0123456789") == "" {
		return whole
	}
	return text
}
