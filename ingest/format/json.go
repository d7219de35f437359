package format

// JSON records come one to a line, as the elements of an array, or as objects
// that follow one another; the content decides, since people name all three
// .json. The file is first cut into records, and each is then parsed alone,
// so that a syntax error costs one record. A file that is one object holding
// one array of records, as web services return, is read as that array.

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

func readJSON(in *input) error {
	if err := in.asText(); err != nil {
		return err
	}
	return emitJSON(in, false)
}

func readJSONL(in *input) error {
	in.brief = true
	if err := in.asText(); err != nil {
		return err
	}
	return emitJSON(in, true)
}

func emitJSON(in *input, namedLines bool) error {
	head, err := in.head()
	if err != nil {
		return err
	}
	j := jsonRecords{in: in}
	if isLines(head, namedLines) {
		err = j.readLines()
	} else {
		j.whole = bytes.HasPrefix(bytes.TrimSpace(head), []byte("{"))
		err = splitJSON(in.r, j.record)
	}
	if err != nil || j.good || len(j.unusable) == 0 {
		return err
	}
	if j.whole && len(j.unusable) == 1 {
		// One object without text is a program's settings, such as package.json.
		return fmt.Errorf("%w: %w", ErrNotDocument, j.whyUnusable)
	}
	return j.whyUnusable
}

// isLines reports whether a file that starts with head has a record a line.
func isLines(head []byte, namedLines bool) bool {
	head = bytes.TrimSpace(head)
	if rest, ok := bytes.CutPrefix(head, []byte("[")); ok {
		rest = bytes.TrimSpace(rest)
		return namedLines && len(rest) > 0 && rest[0] != '{' && rest[0] != ']'
	}
	first, rest, whole := bytes.Cut(head, []byte("\n"))
	if whole && bytes.HasPrefix(rest, []byte(`{"`)) {
		return true
	}
	return namedLines && string(bytes.TrimSpace(first)) != "{"
}

// jsonRecords turns JSON objects into documents.
type jsonRecords struct {
	in      *input
	whole   bool // the first object may be the whole file
	decoder jsontext.Decoder
	names   []string
	values  []jsontext.Value
	columns columns // of the last record; the next usually has the same
	scratch []byte

	// Records without text are held back until one has some. If none does,
	// the file gets one message and not one for each line.
	good        bool
	unusable    []int
	whyUnusable error
}

func (j *jsonRecords) readLines() error {
	lines := newLineReader(j.in.r)
	for {
		line, err := lines.next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil && !errors.Is(err, errLongLine) {
			return err
		}
		// Joining files with cat leaves byte-order marks between them.
		line = bytes.TrimPrefix(bytes.TrimSpace(line), []byte("\ufeff"))
		if len(line) > 0 || err != nil {
			if err := j.record(bytes.TrimSuffix(line, []byte(",")), lines.number, err); err != nil {
				return err
			}
		}
	}
}

// record handles the record at a line, or the failure to read it.
func (j *jsonRecords) record(raw []byte, line int, err error) error {
	if err == nil {
		raw, err = j.in.decode(raw, "")
	}
	if err == nil {
		if err = j.parse(raw); err != nil {
			if mended := mendJSON(raw); j.parse(mended) == nil {
				raw, err = mended, nil
			}
		}
	}
	if err != nil {
		return j.in.reject(line, err)
	}
	return j.object(raw, line)
}

// object makes documents of the object that has just been parsed.
func (j *jsonRecords) object(raw []byte, line int) error {
	if j.columns.inMeta == nil || !slices.Equal(j.names, j.columns.names) {
		j.columns = j.in.chooseColumns(slices.Clone(j.names))
	}
	c := &j.columns
	if j.whole && !j.good && len(j.unusable) == 0 && len(c.text) == 0 && c.id < 0 {
		if list := j.onlyList(); list != nil {
			line += bytes.Count(raw[:bytes.Index(raw, list)], []byte("\n"))
			j.whole = false
			return splitJSON(bytes.NewReader(slices.Clone(list)), func(raw []byte, at int, err error) error {
				return j.record(raw, line+at-1, err)
			})
		}
	}
	// Settings such as package.json often have a description, and nothing else of a record.
	settings := j.whole && len(c.text) == 1 && c.found() == 1 && len(j.in.Text) == 0 &&
		foldName(c.names[c.text[0]]) == "description"
	// A chosen field may be absent from some records, but not from the first.
	lacksChosen := !j.good && len(c.text) == 0 && len(j.in.Text) > 0 || j.in.ID != "" && c.id < 0
	if !j.in.usable(c) || lacksChosen || settings {
		if j.good {
			return j.in.reject(line, j.in.columnsError(c))
		}
		if j.unusable = append(j.unusable, line); j.whyUnusable == nil {
			j.whyUnusable = j.in.columnsError(c)
		}
		return nil
	}
	j.good = true
	for ; len(j.unusable) > 0; j.unusable = j.unusable[1:] {
		if err := j.in.reject(j.unusable[0], j.whyUnusable); err != nil {
			return err
		}
	}
	return j.in.emitRecord(c, row{line: line, width: len(j.values), text: j.text, json: j.json})
}

// parse checks one object and notes its fields, which point into raw.
func (j *jsonRecords) parse(raw []byte) error {
	j.names, j.values = j.names[:0], j.values[:0]
	if jsontext.Value(raw).Kind() != '{' {
		return errors.New(`not a JSON object such as {"id": "1", "text": "..."}; another format needs --type`)
	}
	// The bytes are valid UTF-8. Allowing the invalid admits the half of a
	// surrogate pair that is left when a program cuts a string in an emoji.
	d := &j.decoder
	d.Reset(bytes.NewBuffer(raw), jsontext.AllowInvalidUTF8(true))
	_, err := d.ReadToken()
	for err == nil && d.PeekKind() != '}' {
		var name jsontext.Token
		if name, err = d.ReadToken(); err != nil {
			break
		}
		j.names = append(j.names, strings.TrimSpace(name.String()))
		var value jsontext.Value
		if value, err = d.ReadValue(); err != nil {
			break
		}
		if kind := value.Kind(); (kind == '{' || kind == '[') && nesting(value) > MaxNesting {
			return fmt.Errorf("%w: nested more than %d levels deep", ErrTooLarge, MaxNesting)
		}
		end := int(d.InputOffset())
		j.values = append(j.values, raw[end-len(value):end])
	}
	if err == nil {
		_, err = d.ReadToken()
	}
	if err != nil {
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			return fmt.Errorf("invalid JSON at byte %d of the record: %w", syntax.ByteOffset+1, syntax.Err)
		}
		return fmt.Errorf("invalid JSON: %w", err)
	}
	if len(bytes.TrimSpace(raw[d.InputOffset():])) > 0 {
		return errors.New("invalid JSON: more follows the record on its line")
	}
	return nil
}

// onlyList returns the record's array of objects, if it has exactly one.
func (j *jsonRecords) onlyList() jsontext.Value {
	var list jsontext.Value
	for _, value := range j.values {
		if value.Kind() == '[' && value[1:].Kind() == '{' {
			if list != nil {
				return nil
			}
			list = value
		}
	}
	return list
}

func (j *jsonRecords) text(column int) (string, error) { return j.textOf(j.values[column]) }

// textOf reads a value as text. A list gives a paragraph for each item, and
// MongoDB's {"$oid": "…"} what it wraps.
func (j *jsonRecords) textOf(value jsontext.Value) (string, error) {
	switch value.Kind() {
	case 'n':
		return "", nil
	case '"':
		j.scratch, _ = jsontext.AppendUnquote(j.scratch[:0], value) // half a pair becomes U+FFFD
		return string(j.scratch), nil
	case '0':
		return wholeNumber(string(value)), nil
	case 't', 'f':
		return string(value), nil
	}
	d := jsontext.NewDecoder(bytes.NewBuffer(value), jsontext.AllowInvalidUTF8(true))
	_, _ = d.ReadToken() // parse has checked the syntax
	if value.Kind() == '{' {
		if name, _ := d.ReadToken(); !strings.HasPrefix(name.String(), "$") {
			return "", errors.New("is an object, where text was expected")
		}
		wrapped, _ := d.ReadValue()
		return j.textOf(wrapped)
	}
	var paragraphs []string
	for d.PeekKind() != ']' {
		item, _ := d.ReadValue()
		text, err := j.textOf(item)
		if err != nil {
			return "", err
		}
		paragraphs = append(paragraphs, text)
	}
	return strings.Join(paragraphs, "\n\n"), nil
}

// json returns a field in one spelling, whatever its spacing, escapes and order.
func (j *jsonRecords) json(column int) string {
	value := j.values[column].Clone()
	_ = value.Format(jsontext.ReorderRawObjects(true), jsontext.AllowInvalidUTF8(true)) // parse has checked it
	return string(value)
}
