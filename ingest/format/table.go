package format

// CSV, TSV and XLSX files are tables: a header row that names the columns,
// then a record to a row. People put titles and notes above the header and
// leave rows empty, so the header is looked for among the first rows.

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	// headerRows is how many filled rows may come before the header.
	headerRows = 30
	// proseWords is the length at which a cell is more likely a document's
	// text than a fact about it.
	proseWords = 8
)

// A tableRow is a row's cells, or why it could not be read.
type tableRow struct {
	line  int
	cells []string
	err   error
}

// filled counts the cells that are not blank.
func (r tableRow) filled() (n int) {
	for _, cell := range r.cells {
		if strings.TrimSpace(cell) != "" {
			n++
		}
	}
	return n
}

// A table is a stream of rows whose header has been looked for.
type table struct {
	next    func() (tableRow, error) // io.EOF after the last row
	sample  []tableRow               // the first rows that are not empty
	header  int                      // an index of sample
	columns columns
	// decimalComma says that 3,5 is a number, as in files with semicolons.
	decimalComma bool
	// padded says that a row may be wider than the header, as in a sheet,
	// where a cell cannot have been split by mistake.
	padded bool
}

// openTable reads the first rows and chooses the header: the row that names
// the most parts. A cell of data can read "comment" too, so a row that names
// only one part must also be wider than every row above it.
func (in *input) openTable(next func() (tableRow, error)) (*table, error) {
	t := &table{next: next}
	for size := 0; len(t.sample) <= headerRows && size < MaxText; {
		r, err := next()
		if err == io.EOF {
			break
		} else if err != nil {
			return nil, err
		}
		if r.filled() > 0 || r.err != nil {
			t.sample = append(t.sample, r)
		}
		for _, cell := range r.cells {
			size += len(cell)
		}
	}
	widest, best := 0, 0
	for i, r := range t.sample {
		c := in.chooseColumns(columnNames(r.cells))
		found, wider := c.found(), r.filled() > widest
		if wider && (found > 0 && found >= best || best == 0 && widest < 2) || found > max(best, 1) {
			t.header, t.columns, best = i, c, found
		}
		widest = max(widest, r.filled())
	}
	return t, nil
}

// columnNames trims a header's cells, and names the blank ones by position.
func columnNames(cells []string) []string {
	names := make([]string, len(cells))
	for i, cell := range cells {
		if len(cell) > headSize {
			cell = "" // prose, not a name, and slow to fold
		}
		if names[i] = oneLine(cell); names[i] == "" {
			names[i] = fmt.Sprintf("column %d", i+1)
		}
	}
	return names
}

// check reports a header from which documents cannot be made. With a title
// but no text column, prose in another column would go to meta unsearched.
func (t *table) check(in *input) error {
	c := &t.columns
	if c.names == nil && len(t.sample) > 0 {
		return &RecordError{Line: t.sample[0].line, Err: t.sample[0].err}
	}
	if !in.usable(c) || len(c.absent) > 0 {
		return in.columnsError(c)
	}
	if len(c.text) > 0 || in.Title != "" || in.metaOnly {
		return nil
	}
	for _, r := range t.sample[t.header+1:] {
		for i, cell := range r.cells {
			if i != c.title && strings.Count(cell, " ") >= proseWords-1 {
				return in.columnsError(c)
			}
		}
	}
	return nil
}

// emit makes a document of each row below the header.
func (t *table) emit(in *input) error {
	if len(t.sample) == 0 {
		return nil
	}
	if err := t.check(in); err != nil {
		return err
	}
	for _, r := range t.sample[t.header+1:] {
		if err := t.emitRow(in, r); err != nil {
			return err
		}
	}
	for {
		r, err := t.next()
		if err == io.EOF {
			return nil
		}
		if err == nil {
			err = t.emitRow(in, r)
		}
		if err != nil {
			return err
		}
	}
}

func (t *table) emitRow(in *input, r tableRow) error {
	if r.err != nil {
		return in.reject(r.line, r.err)
	}
	if r.filled() == 0 || slices.Equal(r.cells, t.sample[t.header].cells) {
		return nil // empty, or the header again, as in files joined by cat
	}
	width := len(t.columns.names)
	if len(r.cells) > width && (tableRow{cells: r.cells[width:]}).filled() > 0 {
		if !t.padded {
			return in.reject(r.line, fmt.Errorf("the row has %d cells and the header %d: "+
				"put quotes around a cell that holds the separator", len(r.cells), width))
		}
		t.columns = in.chooseColumns(columnNames(append(t.columns.names, make([]string, len(r.cells)-width)...)))
	}
	cell := func(column int) string {
		if column >= len(r.cells) {
			return ""
		}
		return strings.TrimSpace(r.cells[column])
	}
	return in.emitRecord(&t.columns, row{
		line: r.line,
		text: func(column int) (string, error) { return cell(column), nil },
		json: func(column int) string { return t.cellJSON(cell(column)) },
	})
}

func (t *table) cellJSON(cell string) string {
	if cell == "" {
		return ""
	}
	// With three digits after it, the comma could separate thousands.
	if whole, fraction, ok := strings.Cut(cell, ","); ok && t.decimalComma && (len(fraction) != 3 || whole == "0") {
		if json := cellJSON(whole + "." + fraction); json[0] != '"' {
			return json
		}
	}
	return cellJSON(cell)
}
