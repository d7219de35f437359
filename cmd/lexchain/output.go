package main

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
	"github.com/spf13/cobra"
)

// A choice is the value of a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("use one of %s", strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}

// choiceFlag adds a flag whose default is the first of the allowed words.
func choiceFlag(cmd *cobra.Command, name, usage string, allowed ...string) *string {
	c := &choice{allowed[0], allowed}
	cmd.Flags().Var(c, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp))
	return &c.value
}

// formatFlag adds --format, with any formats that only this command has.
func formatFlag(cmd *cobra.Command, extra ...string) *string {
	return choiceFlag(cmd, "format", "how to print the result", append([]string{"table", "json", "jsonl", "csv"}, extra...)...)
}

// A table is laid out a page at a time, which ends at the first of these bounds,
// so that a result of any size is printed in little memory.
const (
	pageRows  = 2000
	pageBytes = 1 << 20
)

// A rowWriter prints rows in one of the formats.
type rowWriter struct {
	format  string
	columns []string
	width   int
	out     *bufio.Writer
	csv     *csv.Writer
	table   []table.Row
	held    int // bytes in table
	numeric []bool
	rows    int
}

func newRowWriter(w io.Writer, format string, columns ...string) *rowWriter {
	r := &rowWriter{format: format, width: terminalWidth(w), out: bufio.NewWriter(w), numeric: make([]bool, len(columns))}
	for _, name := range columns {
		switch format {
		case "table":
			r.columns = append(r.columns, safe(name))
		case "csv":
			r.columns = append(r.columns, textCell(name).csv())
		default:
			r.columns = append(r.columns, textCell(name).json())
		}
	}
	if format == "csv" {
		r.csv = csv.NewWriter(r.out)
		_ = r.csv.Write(r.columns) // close reports the error
	}
	return r
}

// write prints a row, which has a cell for each column.
func (r *rowWriter) write(cells ...cell) error {
	defer func() { r.rows++ }()
	switch r.format {
	case "table":
		row := make(table.Row, len(cells))
		for i, c := range cells {
			row[i], r.numeric[i] = c.table(), r.numeric[i] || c.kind == numberKind
			r.held += len(c.value)
		}
		if r.table = append(r.table, row); len(r.table) < pageRows && r.held < pageBytes {
			return nil
		}
		_, err := r.out.WriteString(r.render())
		r.table, r.held = r.table[:0], 0
		return err
	case "csv":
		record := make([]string, len(cells))
		for i, c := range cells {
			record[i] = c.csv()
		}
		return r.csv.Write(record)
	}
	members := make([]string, len(cells))
	for i, c := range cells {
		members[i] = r.columns[i] + ":" + c.json()
	}
	before, after := ",\n", ""
	if r.format == "jsonl" {
		before, after = "", "\n"
	} else if r.rows == 0 {
		before = "[\n"
	}
	_, err := r.out.WriteString(before + "{" + strings.Join(members, ",") + "}" + after)
	return err
}

// close ends the output. out keeps its first error for Flush.
func (r *rowWriter) close() error {
	switch {
	case r.format == "table" && (len(r.table) > 0 || r.rows == 0):
		_, _ = r.out.WriteString(r.render())
	case r.format == "csv":
		r.csv.Flush()
	case r.format == "json" && r.rows == 0:
		_, _ = r.out.WriteString("[]\n")
	case r.format == "json":
		_, _ = r.out.WriteString("\n]\n")
	}
	return r.out.Flush()
}

// abandon ends the output of a command that has failed, after a whole row. JSON
// is left open, so that it cannot be taken for the whole result. r may be nil.
func (r *rowWriter) abandon() error {
	switch {
	case r == nil || r.rows == 0:
		return nil
	case r.format == "json":
		_, _ = r.out.WriteString("\n")
		return r.out.Flush()
	}
	return r.close()
}

// widestColumn is where a table's text wraps. Without a bound, one long value
// would pad every other row to its length.
const widestColumn = 100

func (r *rowWriter) render() string {
	t := table.NewWriter()
	look := table.StyleLight
	look.Options = table.Options{SeparateHeader: true, SeparateColumns: true}
	look.Box.PaddingLeft, look.Box.PaddingRight = "", ""
	look.Box.MiddleVertical, look.Box.MiddleSeparator = "  ", "  "
	look.Format.Header = text.FormatDefault
	t.SetStyle(look)
	t.SuppressTrailingSpaces()

	header, configs := make(table.Row, len(r.columns)), make([]table.ColumnConfig, len(r.columns))
	widest := widestColumn
	if r.width > 0 && len(r.columns) > 1 {
		widest = max(r.width*3/5, 30)
	}
	for i, name := range r.columns {
		header[i] = name
		configs[i] = table.ColumnConfig{Number: i + 1, WidthMax: widest, WidthMaxEnforcer: text.WrapSoft}
		if r.numeric[i] {
			configs[i].Align, configs[i].AlignHeader = text.AlignRight, text.AlignRight
		}
	}
	t.AppendHeader(header)
	t.AppendRows(r.table)
	t.SetColumnConfigs(configs)
	return t.Render() + "\n"
}

// printRows prints rows that are already at hand.
func printRows(w io.Writer, format string, columns []string, rows [][]cell) error {
	out := newRowWriter(w, format, columns...)
	for _, row := range rows {
		if err := out.write(row...); err != nil {
			return err
		}
	}
	return out.close()
}
