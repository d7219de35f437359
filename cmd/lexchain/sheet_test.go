package main

import (
	"strings"
	"testing"

	"github.com/jedib0t/go-pretty/v6/text"

	"lexchain/query"
)

func TestSheetFitsATerminal(t *testing.T) {
	const name = "depository_financial_institution.n.01"
	long := strings.Repeat(" 東京 words", 20)
	for _, width := range []int{60, 80, 132} {
		s := &sheet{painter: true, width: width, cut: true}
		s.concordanceLines([]query.ConcordanceLine{
			{Key: strings.Repeat("folder/", 20), Left: long + " ", Word: "bank", Right: long, Sense: name},
			{Key: "k", Word: "bank"},
		}, true, false)
		column := func(line string) int {
			before, _, _ := strings.Cut(text.StripEscape(line), "bank")
			return text.StringWidth(before)
		}
		if column(s.lines[0]) != column(s.lines[1]) {
			t.Errorf("at width %d the words do not line up:\n%s", width, strings.Join(s.lines, "\n"))
		}
		s.cut = true
		for _, s.wrap = range []bool{false, true} {
			s.columns([][]string{{s.name(name), s.strip([]int{1, 0, 9}), long}})
		}
		for _, line := range s.lines {
			if text.StringWidthWithoutEscSequences(line) > width {
				t.Errorf("wider than %d: %s", width, text.StripEscape(line))
			}
		}
	}
}

func TestStrip(t *testing.T) {
	dispersion := make([]int, query.DispersionParts)
	dispersion[0], dispersion[1], dispersion[60], dispersion[119] = 7, 7, 7, 1
	if got, want := (&sheet{width: 80}).strip(dispersion), "█·········▅········▂"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
