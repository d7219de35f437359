package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// readXLSX reads every visible sheet that has the needed columns. Beside such a
// sheet, a cover, a few notes or a table of figures does no harm, but a table of
// prose whose columns are not known is reported.
func readXLSX(in *input) error {
	data, err := readAll(in.r, MaxUnpacked)
	if err != nil {
		return err
	}
	if _, err := openArchive(data); err != nil {
		return err
	}
	// With equal limits nothing is unpacked to a temporary file.
	book, err := excelize.OpenReader(bytes.NewReader(data),
		excelize.Options{UnzipSizeLimit: MaxUnpacked, UnzipXMLSizeLimit: MaxUnpacked})
	if err != nil {
		return fmt.Errorf("cannot open the workbook: %w", err)
	}
	defer func() { _ = book.Close() }()

	var refusal error // of the widest sheet that was not read
	var lost []error  // of those with prose
	read, widest := false, 0
	for _, name := range book.GetSheetList() {
		if visible, err := book.GetSheetVisible(name); err != nil || !visible {
			continue
		}
		s, err := openSheet(book, name)
		if err != nil {
			return fmt.Errorf("sheet %q: %w", name, err)
		}
		t, err := in.openTable(s.next)
		if err != nil {
			return fmt.Errorf("sheet %q: %w", name, err)
		}
		if len(t.sample) == 0 {
			continue
		}
		if err := t.check(in); err != nil {
			if err = fmt.Errorf("sheet %q: %w", name, err); t.listsProse() {
				lost = append(lost, err)
			} else if len(t.columns.names) > widest {
				refusal, widest = err, len(t.columns.names)
			}
			continue
		}
		read = true
		if err := t.emit(in); err != nil {
			return err
		}
	}
	switch {
	case read && len(lost) > 0:
		return fmt.Errorf("%w; the other sheets were read, so rename that column, or hide the sheet", errors.Join(lost...))
	case len(lost) > 0:
		return errors.Join(lost...)
	case read:
		return nil
	}
	return refusal
}

// A sheet is read twice in step. A cell's stored value keeps all of a number,
// and only the value as shown tells that 45292 is a date or that 7 is "007".
type sheet struct {
	stored, shown *excelize.Rows
	row           int
	from1904      bool
}

func openSheet(book *excelize.File, name string) (*sheet, error) {
	properties, err := book.GetWorkbookProps()
	if err != nil {
		return nil, err
	}
	s := &sheet{from1904: properties.Date1904 != nil && *properties.Date1904}
	if s.stored, err = book.Rows(name); err != nil {
		return nil, err
	}
	s.shown, err = book.Rows(name)
	return s, err
}

func (s *sheet) next() (tableRow, error) {
	if !s.stored.Next() || !s.shown.Next() {
		if err := s.stored.Error(); err != nil {
			return tableRow{}, err
		}
		return tableRow{}, io.EOF
	}
	s.row++
	stored, err := s.stored.Columns(excelize.Options{RawCellValue: true})
	if err != nil {
		return tableRow{}, err
	}
	shown, err := s.shown.Columns()
	for i := range min(len(stored), len(shown)) {
		stored[i] = s.value(stored[i], shown[i])
	}
	return tableRow{line: s.row, cells: stored}, err
}

// value returns a cell as a CSV file would best hold it: a date in ISO 8601,
// a number without its currency sign or rounding, and all else as shown.
func (s *sheet) value(stored, shown string) string {
	if stored == shown {
		return stored
	}
	number, err := strconv.ParseFloat(stored, 64)
	switch {
	case err != nil, shown == "TRUE", shown == "FALSE":
		return shown
	case len(shown) > 1 && shown[0] == '0' && strings.Trim(shown, "0123456789") == "":
		return shown
	}
	if date, err := excelize.ExcelDateToTime(number, s.from1904); err == nil && showsDate(shown, date) {
		switch {
		case number < 1:
			return date.Format(time.TimeOnly)
		case number == math.Trunc(number):
			return date.Format(time.DateOnly)
		}
		return date.Round(time.Second).Format(time.DateTime)
	}
	if !strings.ContainsAny(stored, ".eE") {
		return stored
	}
	// Excel keeps 15 digits; those beyond are noise from binary fractions.
	number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'g', 15, 64), 64)
	return strconv.FormatFloat(number, 'f', -1, 64)
}

// showsDate reports whether a formatted number is date, in any order of parts:
// it names the month, or holds the month's number and the day or year, or the
// minutes after a colon.
func showsDate(shown string, date time.Time) bool {
	if strings.Contains(shown, date.Format("Jan")) || strings.Contains(shown, date.Round(time.Second).Format(":04")) {
		return true
	}
	has := map[int]bool{}
	parts := strings.FieldsFunc(shown, func(r rune) bool { return r < '0' || r > '9' })
	for _, part := range parts {
		n, _ := strconv.Atoi(part)
		has[n] = true
	}
	return (len(parts) > 2 || len(parts) == 2 && strings.ContainsAny(strings.TrimLeft(shown, "-"), "-/")) &&
		has[int(date.Month())] && (has[date.Day()] || has[date.Year()] || has[date.Year()%100])
}
