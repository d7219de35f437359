package format

// A cell of a delimited file is either bare, and ends at the separator or the
// line's end, or is in double quotes, which it doubles to hold one (RFC 4180).
//
// encoding/csv is not used, because a stray quote makes it lose rows: when
// strict it refuses `5" disk`, and with LazyQuotes `"Hello" she said` swallows
// the lines that follow without a word. Here a cell is quoted only if its
// closing quote ends it. If not, its quotes are text, and the lines that were
// read in search of the closing quote are read again as rows.

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// sniffSize is how much of a file is parsed to find its separator.
const sniffSize = 64 << 10

func readCSV(in *input) error { return readDelimited(in, ",;\t|") }
func readTSV(in *input) error { return readDelimited(in, "\t,;|") }

// readDelimited reads a table with whichever separator gives the best header,
// the first if they tie, or the one that Excel's "sep=;" line names.
func readDelimited(in *input, separators string) error {
	if err := in.asText(); err != nil {
		return err
	}
	r := bufio.NewReaderSize(in.r, sniffSize)
	head, err := r.Peek(sniffSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if len(head) > 5 && bytes.EqualFold(head[:4], []byte("sep=")) && head[5] == '\n' {
		separators = string(head[4:5])
	}
	separator, best := separators[0], 0
	for _, candidate := range []byte(separators) {
		t, err := in.openTable(newCSVReader(in, bytes.NewReader(head), candidate).next)
		if err != nil {
			return err
		}
		if score := t.columns.found()*sniffSize + len(t.columns.names); score > best {
			separator, best = candidate, score
		}
	}
	t, err := in.openTable(newCSVReader(in, r, separator).next)
	if err != nil {
		return err
	}
	t.separator = separator
	return t.emit(in)
}

type csvReader struct {
	in        *input
	lines     *lineReader
	separator byte
	ahead     []byte // whole lines that are read but not yet parsed
	line      int    // the number of the first of them
	end       error  // why there are no more lines
}

func newCSVReader(in *input, r io.Reader, separator byte) *csvReader {
	return &csvReader{in: in, lines: newLineReader(r), separator: separator, line: 1}
}

// more appends a line to c.ahead, if there is one and there is room.
func (c *csvReader) more() bool {
	if c.end != nil || len(c.ahead) > MaxText {
		return false
	}
	var line []byte
	if line, c.end = c.lines.next(); c.end != nil {
		return false
	}
	if c.ahead = append(c.ahead, line...); line[len(line)-1] != '\n' {
		c.ahead = append(c.ahead, '\n')
	}
	return true
}

func (c *csvReader) next() (tableRow, error) {
	r := tableRow{line: c.line}
	if len(c.ahead) == 0 && !c.more() {
		if errors.Is(c.end, errLongLine) {
			c.line, c.end, r.err = c.line+1, nil, c.end
			return r, nil
		}
		return r, c.end
	}
	at := 0
	for ; at == 0 || c.ahead[at-1] != '\n'; at++ {
		var cell []byte
		var err error
		if cell, at, err = c.cell(at); errors.Is(err, ErrTooLarge) {
			return r, &RecordError{Line: r.line, Err: err} // where the row ends is unknown
		} else if err == nil {
			cell, err = c.in.decode(cell, "")
		}
		if r.cells = append(r.cells, string(cell)); err != nil {
			r.err = err
		}
	}
	c.line += bytes.Count(c.ahead[:at], []byte("\n"))
	if c.ahead = c.ahead[at:]; r.err != nil {
		r.cells = nil
	}
	return r, nil
}

// cell parses the cell at an index of c.ahead, and returns the index of the
// separator or newline that ends it.
func (c *csvReader) cell(start int) (cell []byte, end int, err error) {
	if open := c.skipSpaces(start); c.ahead[open] == '"' {
		closing := c.closingQuote(open + 1)
		if closing < 0 && len(c.ahead) > MaxText {
			return nil, 0, errLongLine
		}
		if closing >= 0 {
			if end = c.skipSpaces(closing + 1); c.ahead[end] == c.separator || c.ahead[end] == '\n' {
				return bytes.ReplaceAll(c.ahead[open+1:closing], []byte(`""`), []byte(`"`)), end, nil
			}
		}
		// Programs write TSV without quoting, so any quote there may be text.
		if c.separator != '\t' && (closing < 0 || bytes.IndexByte(c.ahead[open:closing], '\n') >= 0) {
			err = errors.New("a quote opens a cell and none closes it")
		}
	}
	for end = start; c.ahead[end] != c.separator && c.ahead[end] != '\n'; {
		end++
	}
	return c.ahead[start:end], end, err
}

func (c *csvReader) skipSpaces(at int) int {
	for c.ahead[at] == ' ' && c.separator != ' ' {
		at++
	}
	return at
}

// closingQuote returns the index of the next quote that is not doubled, or -1.
func (c *csvReader) closingQuote(at int) int {
	for {
		i := bytes.IndexByte(c.ahead[at:], '"')
		switch {
		case i < 0:
			if at = len(c.ahead); !c.more() {
				return -1
			}
		case c.ahead[at+i+1] == '"':
			at += i + 2
		default:
			return at + i
		}
	}
}
