package query

import (
	_ "embed" // the cookbook
	"strings"
)

// In cookbook.sql, each example is a line "-- # Title", comment lines that say
// what it is about, and one statement.
//
//go:embed cookbook.sql
var cookbook string

// An Example is a query of the cookbook. It runs as it is on any file.
type Example struct {
	Title string `json:"title"`
	About string `json:"about"` // Markdown, with nothing but `code`
	SQL   string `json:"sql"`
}

// Cookbook returns queries that show what the tables can answer.
func Cookbook() []Example {
	var examples []Example
	for _, section := range strings.Split(strings.ReplaceAll(cookbook, "\r\n", "\n"), "-- # ")[1:] {
		title, rest, _ := strings.Cut(section, "\n")
		var about []string
		for strings.HasPrefix(rest, "-- ") {
			var line string
			line, rest, _ = strings.Cut(rest[len("-- "):], "\n")
			about = append(about, line)
		}
		examples = append(examples, Example{title, strings.Join(about, " "), strings.TrimSpace(rest)})
	}
	return examples
}
