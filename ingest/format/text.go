package format

import (
	"bytes"
	"strings"
	"unicode"
)

// readText reads a plain text file, which is stored as it is, with no title.
func readText(in *input) error {
	if err := in.asText(); err != nil {
		return err
	}
	return emitText(in)
}

func emitText(in *input) error {
	text, err := in.restOfText()
	if err != nil {
		return err
	}
	return in.emit(Document{Text: clean(string(text)), Marks: []Mark{{Line: 1, Flows: true}}})
}

// readUnnamed reads a file with no extension, or standard input, as what its
// first bytes show it to be.
func readUnnamed(in *input) error {
	head, err := in.head()
	if err != nil {
		return err
	}
	if bytes.HasPrefix(head, []byte("%PDF-")) {
		return readPDF(in)
	}
	if isBinary(head) && !strings.Contains(in.Encoding, "16") {
		return ErrNotDocument
	}
	if err := in.asText(); err != nil {
		return err
	}
	if head, err = in.head(); err != nil {
		return err
	}
	start := strings.ToLower(strings.Join(strings.Fields(string(head[:min(len(head), 256)])), ""))
	switch {
	case strings.HasPrefix(start, `{"`), strings.HasPrefix(start, `[{"`):
		return emitJSON(in, false)
	case strings.HasPrefix(start, "<!doctypehtml"), strings.HasPrefix(start, "<html"):
		return emitHTML(in)
	case strings.HasPrefix(start, "#!/"):
		return ErrNotDocument
	case isMbox(head):
		return emitMbox(in)
	case isMessage(head):
		return emitMessage(in)
	}
	return emitText(in)
}

// isBinary reports whether a file starts with more control bytes than text has.
func isBinary(head []byte) bool {
	if bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff")) {
		return false
	}
	controls := 0
	for _, b := range head {
		if b < '\b' || b > '\r' && b < 0x1b {
			controls++
		}
	}
	return controls > 1 && controls*50 > len(head)
}

// A builder assembles the text of a marked-up document, and its marks. White
// space is held back until a word follows, so none leads, trails or piles up.
type builder struct {
	text    strings.Builder
	marks   []Mark
	line    int    // the source line that the marks give for the end of text
	pending string // the white space owed before the next word
}

// gap asks for white space before the next word; the widest request wins.
func (b *builder) gap(space string) {
	const widening = "| |\t|\n|\n\n|"
	if b.pending == "" || strings.Index(widening, space) > strings.Index(widening, b.pending) {
		b.pending = space
	}
}

// write adds text that starts on a source line (0 if unknown), as it is.
func (b *builder) write(text string, line int) {
	if text == "" {
		return
	}
	if b.text.Len() > 0 {
		b.text.WriteString(b.pending)
		b.line += strings.Count(b.pending, "\n")
	}
	b.pending = ""
	if line != 0 && (line != b.line || b.marks == nil) {
		b.marks = append(b.marks, Mark{Offset: b.text.Len(), Line: line, Flows: true})
		b.line = line
	}
	text = clean(text)
	b.text.WriteString(text)
	b.line += strings.Count(text, "\n")
}

// words adds text from one source line, with its white space collapsed.
func (b *builder) words(text string, line int) {
	if strings.TrimLeftFunc(text, unicode.IsSpace) != text {
		b.gap(" ")
	}
	// A soft hyphen shows only at a line's end, but would split its word.
	b.write(strings.ReplaceAll(oneLine(text), "\u00ad", ""), line)
	if strings.TrimRightFunc(text, unicode.IsSpace) != text {
		b.gap(" ")
	}
}
