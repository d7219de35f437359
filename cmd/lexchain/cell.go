package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A cell is one value of a printed row. The zero cell is NULL.
type cell struct {
	kind  cellKind
	value string
	brief string // for a table, if that differs
}

type cellKind int

const (
	nullKind cellKind = iota
	textKind
	numberKind
	jsonKind
)

func textCell(s string) cell { return cell{kind: textKind, value: s} }

func intCell[T int | int32 | int64](n T) cell {
	return cell{kind: numberKind, value: strconv.FormatInt(int64(n), 10)}
}

func boolCell(b bool) cell {
	return cell{jsonKind, strconv.FormatBool(b), map[bool]string{true: "yes", false: "no"}[b]}
}

// floatCell has all the digits of x, but four decimals in a table. NaN and the
// infinities are NULL.
func floatCell(x float64) cell {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return cell{}
	}
	return cell{numberKind, strconv.FormatFloat(x, 'g', -1, 64), strconv.FormatFloat(x, 'f', 4, 64)}
}

// jsonCell nests JSON in JSON output, and is its text elsewhere.
func jsonCell(data json.RawMessage) cell {
	var compact bytes.Buffer
	if json.Compact(&compact, data) != nil {
		return textCell(string(data))
	}
	return cell{kind: jsonKind, value: compact.String()}
}

// valueCell is jsonCell for a Go value.
func valueCell[T any](value T) cell {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		return cell{}
	}
	return jsonCell(data.Bytes())
}

// orNull makes NULL of empty text and of 0.
func (c cell) orNull() cell {
	if c.value == "" || c.kind == numberKind && c.value == "0" {
		return cell{}
	}
	return c
}

func (c cell) json() string {
	switch c.kind {
	case nullKind:
		return "null"
	case numberKind:
		return c.value
	case textKind:
		c = valueCell(c.value)
	}
	return escapeControls(c.value)
}

// escapeControls escapes, in JSON, the characters that JSON allows as they are
// but that a terminal would obey.
func escapeControls(data string) string {
	if !strings.ContainsFunc(data, drivesTerminal) && utf8.ValidString(data) {
		return data
	}
	var escaped strings.Builder
	for _, r := range data {
		if r != '\n' && drivesTerminal(r) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// csv puts an apostrophe before text that a spreadsheet would take for a formula.
func (c cell) csv() string {
	value := safeLines(strings.ReplaceAll(c.value, "\r\n", "\n"))
	if start := strings.TrimLeft(value, " \t\n"); c.kind == textKind && start != "" && strings.Contains("=+-@", start[:1]) {
		return "'" + value
	}
	return value
}

func (c cell) table() string {
	if c.brief != "" {
		return c.brief
	}
	return safe(c.value)
}
