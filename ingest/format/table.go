package format

// CSV, TSV and XLSX files are tables: a header row that names the columns,
// then a record to a row. People put titles and notes above the header and
// leave rows empty, so the header is looked for among the first rows.

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const (
	// headerRows is how many filled rows may come before the header.
	headerRows = 30
	// proseWords is the length at which a cell is more likely a document's
	// text than a fact about it.
	proseWords = 8
	// noteLines is how much prose a sheet may have and still be only notes.
	noteLines = 10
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
	// separator is 0 for a sheet, whose cells cannot be split by mistake.
	separator byte
}

// openTable reads the first rows and chooses the header: the row that names
// the most parts. A cell of data can read "comment" too, so a row that names
// only one part must also be wider than every row above it.
func (in *input) openTable(next func() (tableRow, error)) (*table, error) {
	t := &table{next: next}
	for size := 0; len(t.sample) <= headerRows && size < MaxText; {
		r, err := next()
		if errors.Is(err, io.EOF) {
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
			if i != c.title && isProse(cell) {
				return in.columnsError(c)
			}
		}
	}
	return nil
}

func isProse(cell string) bool { return strings.Count(cell, " ") >= proseWords-1 }

// listsProse reports whether the rows below the header look like documents: prose
// beside other cells, or more lines of it than notes would have.
func (t *table) listsProse() bool {
	lines := 0
	for _, r := range t.sample[t.header+1:] {
		if slices.ContainsFunc(r.cells, isProse) {
			if lines++; lines > noteLines || r.filled() > 1 {
				return true
			}
		}
	}
	return false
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
		if errors.Is(err, io.EOF) {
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
		if t.separator != 0 {
			return in.reject(r.line, fmt.Errorf("the row has %d cells and the header %d: "+
				"put quotes around a cell that holds the separator", len(r.cells), width))
		}
		t.columns = in.chooseColumns(columnNames(append(t.columns.names, make([]string, len(r.cells)-width)...)))
	}
	cell := func(column int) string {
		if column < 0 || column >= len(r.cells) {
			return ""
		}
		return strings.TrimSpace(r.cells[column])
	}
	c := &t.columns
	hasText := cell(c.title) != "" || slices.ContainsFunc(c.text, func(i int) bool { return cell(i) != "" })
	if !hasText && !in.metaOnly && (len(r.cells) == 1 && t.separator != 0 || strings.EqualFold(cell(0), "total")) {
		return in.reject(r.line, errors.New("the row is a note or a total, not a record"))
	}
	return in.emitRecord(c, row{
		line: r.line, width: len(r.cells),
		text: func(column int) (string, error) {
			if column == c.id || column == c.label {
				return wholeNumber(cell(column)), nil
			}
			return cell(column), nil
		},
		json: func(column int) string { return t.cellJSON(cell(column)) },
	})
}

// cellJSON types a cell, which a spreadsheet may have written as it shows it.
func (t *table) cellJSON(cell string) string {
	if cell == "" {
		return ""
	}
	if number, ok := ungroup(cell, t.separator); ok {
		if json := cellJSON(number); json[0] != '"' {
			return json
		}
	}
	return cellJSON(cell)
}

// numberForms are the ways to write a number with grouped digits or a decimal
// comma, each as a whole part and a fraction. 1,234 fits the first and the
// last: it is a thousand in a file of commas, and elsewhere is left as text.
var numberForms = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{
		regexp.MustCompile(`^(-?[1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?$`),
		regexp.MustCompile(`^(-?[1-9]\d{0,2}(?:\.\d{3})+),(\d+)$`),
		regexp.MustCompile(`^(-?[1-9]\d{0,2}(?:[\x{a0}\x{202f}]\d{3})+)(?:[.,](\d+))?$`),
		regexp.MustCompile(`^(-?\d+),(\d+)$`),
	}
})

// ungroup rewrites such a number as JSON would have it, if it has one reading.
func ungroup(cell string, separator byte) (number string, ok bool) {
	if len(cell) > 2*maxDigits || !strings.ContainsAny(cell, ",\u00a0\u202f") {
		return "", false
	}
	forms := numberForms()
	if separator == ',' {
		forms = forms[:len(forms)-1]
	}
	readings := 0
	for _, form := range forms {
		if parts := form.FindStringSubmatch(cell); parts != nil {
			readings++
			whole := strings.NewReplacer(",", "", ".", "", "\u00a0", "", "\u202f", "").Replace(parts[1])
			number = strings.TrimSuffix(whole+"."+parts[2], ".")
		}
	}
	return number, readings == 1
}
