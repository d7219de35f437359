package format

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// headSize is how much of a file is looked at to tell what it is. It fits in
// a default bufio.Reader and holds the first headers of any message.
const headSize = 4096

// lookupEncoding returns the encoding with a name, or nil for no name.
func lookupEncoding(name string) (encoding.Encoding, error) {
	if name == "" {
		return nil, nil
	}
	// Python's spellings (latin-1, utf_16_le, mac_roman) are as common as the web's.
	bare := strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(name))
	for _, spelling := range []string{name, bare, strings.Replace(bare, "utf", "utf-", 1),
		strings.Replace(bare, "macroman", "macintosh", 1)} {
		if enc, err := htmlindex.Get(spelling); err == nil {
			return enc, nil
		}
	}
	return nil, fmt.Errorf("unknown encoding %q: try windows-1252, latin1, macintosh or utf-16le", name)
}

// asText makes in.r a stream of bytes in which ASCII is ASCII and lines end
// in LF: it drops a byte-order mark and decodes UTF-16. Other bytes are left
// for decode, so that one bad byte costs one record.
func (in *input) asText() error {
	head, err := in.head()
	if err != nil {
		return err
	}
	wide := encoding.Nop
	if mostlyNUL(head) && strings.Contains(in.Encoding, "16") {
		wide, _ = lookupEncoding(in.Encoding)
	}
	var r io.Reader = in.r
	switch {
	case bytes.HasPrefix(head, []byte("\xef\xbb\xbf")):
		_, _ = in.r.Discard(3) // the bytes are in the buffer
	case wide != encoding.Nop, bytes.HasPrefix(head, []byte("\xff\xfe")), bytes.HasPrefix(head, []byte("\xfe\xff")):
		r = transform.NewReader(r, unicode.BOMOverride(wide.NewDecoder()))
	}
	in.r = bufio.NewReader(&lfReader{r: r})
	if head, err = in.head(); err != nil {
		return err
	}
	if mostlyNUL(head) {
		return fmt.Errorf("%w: it is binary, or UTF-16 that needs --encoding utf-16le", ErrEncoding)
	}
	return nil
}

// head returns the start of the input without consuming it. With in.brief,
// a whole JSON record is enough, so that a slow stream is read as it comes.
func (in *input) head() ([]byte, error) {
	for seen := 0; in.brief; {
		if _, err := in.r.Peek(seen + 1); err != nil {
			break
		}
		head, _ := in.r.Peek(in.r.Buffered())
		if seen = len(head); bytes.HasSuffix(head, []byte("}\n")) || bytes.HasSuffix(head, []byte("}\r\n")) {
			return head, nil
		}
	}
	head, err := in.r.Peek(headSize)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return head, err
}

// mostlyNUL tells UTF-16 English, half of which is NUL, from a stray NUL.
func mostlyNUL(head []byte) bool {
	n := bytes.Count(head, []byte{0})
	return n > 1 && n*4 > len(head)
}

// decode returns raw as UTF-8. Bytes that are valid UTF-8 are never anything
// else in practice, so a declared or given encoding applies only to the rest,
// and one --encoding serves a folder that has both kinds.
func (in *input) decode(raw []byte, declared string) ([]byte, error) {
	if utf8.Valid(raw) {
		return raw, nil
	}
	for _, name := range []string{declared, in.Encoding} {
		enc, _ := lookupEncoding(name)
		if enc == nil || strings.HasPrefix(strings.ToLower(name), "utf") {
			continue
		}
		if text, err := enc.NewDecoder().Bytes(raw); err == nil && !bytes.ContainsRune(text, utf8.RuneError) {
			return text, nil
		}
	}
	return nil, fmt.Errorf("%w: name its encoding, as in --encoding windows-1252", ErrEncoding)
}

// wholeText reads all of a text file as UTF-8 with LF line ends.
func (in *input) wholeText() ([]byte, error) {
	if err := in.asText(); err != nil {
		return nil, err
	}
	return in.restOfText()
}

// restOfText is wholeText for an input that asText has prepared.
func (in *input) restOfText() ([]byte, error) {
	raw, err := readAll(in.r, MaxText)
	if err != nil {
		return nil, err
	}
	text, err := in.decode(raw, "")
	if err != nil {
		return nil, &RecordError{Line: firstInvalidLine(raw), Err: err}
	}
	return text, nil
}

func firstInvalidLine(raw []byte) int {
	number := 0
	for line := range bytes.Lines(raw) {
		if number++; !utf8.Valid(line) {
			break
		}
	}
	return number
}

// readAll reads r to its end, unless that is more than limit bytes away.
func readAll(r io.Reader, limit int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err == nil && len(data) > limit {
		return nil, tooLarge(limit)
	}
	return data, err
}

// A stickyReader repeats its first error. bufio.Reader.Peek reports one only
// once, and a terminal would wait for a second end of input.
type stickyReader struct {
	r   io.Reader
	err error
}

func (s *stickyReader) Read(p []byte) (n int, _ error) {
	if s.err == nil {
		n, s.err = s.r.Read(p)
	}
	return n, s.err
}

// lfReader turns CRLF and CR into LF.
type lfReader struct {
	r       io.Reader
	afterCR bool
}

func (l *lfReader) Read(p []byte) (int, error) {
	n, err := l.r.Read(p)
	rest, kept := p[:n], p[:0]
	for len(rest) > 0 {
		if l.afterCR && rest[0] == '\n' {
			rest = rest[1:]
		}
		var line []byte
		line, rest, l.afterCR = bytes.Cut(rest, []byte{'\r'})
		if kept = append(kept, line...); l.afterCR {
			kept = append(kept, '\n')
		}
	}
	return len(kept), err
}

// lineReader reads lines of at most MaxText bytes.
type lineReader struct {
	r      *bufio.Reader
	number int // of the last line read
	buf    []byte
}

func newLineReader(r io.Reader) *lineReader {
	return &lineReader{r: bufio.NewReaderSize(r, 64<<10)}
}

// errLongLine is the one error after which a lineReader can go on.
var errLongLine = fmt.Errorf("%w: the limit is 64 MiB a record; split it", ErrTooLarge)

// next returns a line with its LF, valid until the next call, or io.EOF.
func (l *lineReader) next() ([]byte, error) {
	line, err := l.r.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		l.buf = append(l.buf[:0], line...)
		for errors.Is(err, bufio.ErrBufferFull) {
			if line, err = l.r.ReadSlice('\n'); len(l.buf) <= MaxText {
				l.buf = append(l.buf, line...)
			}
		}
		line = l.buf
	}
	if err != nil && (!errors.Is(err, io.EOF) || len(line) == 0) {
		return nil, err
	}
	if l.number++; len(line) > MaxText {
		return nil, errLongLine
	}
	return line, nil
}

// clean gives text LF line ends, and a space for each NUL, at which SQLite's
// string functions would stop.
func clean(text string) string {
	if strings.IndexByte(text, '\r') >= 0 {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	return strings.ReplaceAll(text, "\x00", " ")
}

// oneLine trims text and makes each run of white space one space.
func oneLine(text string) string {
	return strings.Join(strings.Fields(clean(text)), " ")
}
