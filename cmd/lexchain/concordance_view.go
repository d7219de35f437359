package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/jedib0t/go-pretty/v6/text"

	"lexchain/query"
)

const (
	// shownSenses is how many senses are counted above the lines; --senses has all.
	shownSenses = 10
	// pipedContext is the width of a word with its context where there is no terminal.
	pipedContext = 76
)

func printConcordance(w io.Writer, word string, c query.Concordance, o query.ConcordanceOptions, keepWidth bool) error {
	s, subject := newSheet(w), safe(word)
	if c.Synset != nil {
		subject = safe(c.Synset.Name)
	}
	if o.Kinds {
		subject += " and its kinds"
	}
	s.paragraph("", fmt.Sprintf("%s: %s in %s", s.paint(bold, subject), about(c, c.Uses, "use"), about(c, c.Documents, "document")))
	if c.Synset != nil {
		s.paragraph("", s.paint(faint, safe(c.Synset.Description)))
	}
	// One sense needs no table of senses, and nor does a word that is never a noun.
	bySense := o.Kinds || c.Synset == nil && len(c.Senses) > 0
	if bySense {
		s.gap()
		s.senseCounts(c)
	}
	s.gap()
	s.concordanceLines(c.Lines, bySense, keepWidth)
	return s.print()
}

func (s *sheet) senseCounts(c query.Concordance) {
	var rows [][]string
	for _, sense := range c.Senses {
		rows = append(rows, []string{fmt.Sprint(sense.Uses), s.paint(byMeaning, safe(sense.Name)), safe(sense.Description)})
	}
	if c.MoreSenses > 0 {
		rows = append(rows, []string{fmt.Sprint(c.MoreUses), counted(c.MoreSenses, "more sense"), "--senses lists them"})
	}
	if count := fmt.Sprint(c.Other); c.Other > 0 {
		if c.Estimated {
			count = "~" + count
		}
		rows = append(rows, []string{count, "other", otherUses})
	}
	s.columns(rows, 0)
}

// concordanceLines lines the words up, with as much context as the sheet has room
// for or, under keepWidth, with all of it.
func (s *sheet) concordanceLines(lines []query.ConcordanceLine, bySense, keepWidth bool) {
	keys, senses, before := 0, 0, 0
	for _, l := range lines {
		keys, before = max(keys, text.StringWidth(safe(l.Key))), max(before, text.StringWidth(safeLines(l.Left)))
		if bySense && l.Sense != "" {
			senses = max(senses, text.StringWidthWithoutEscSequences(s.name(l.Sense)))
		}
	}
	room := pipedContext
	if s.cut {
		keys = min(keys, s.width/6)
		room = max(s.width-keys-senses-len("      "), 20)
	}
	if !keepWidth {
		before = min(before, room*2/5)
	}
	rows := make([][]string, len(lines))
	for i, l := range lines {
		key, word, right := safe(l.Key), s.paint(byWord, safe(l.Word)), safeLines(l.Right)
		if text.StringWidth(key) > keys {
			key = "…" + keepEnd(key, keys-1)
		}
		if !s.painter {
			word = "[" + word + "]"
		}
		if !keepWidth {
			right = firstWords(right, room-before-text.StringWidthWithoutEscSequences(word))
		}
		left := lastWords(safeLines(l.Left), before)
		rows[i] = []string{s.paint(faint, key), strings.Repeat(" ", before-text.StringWidth(left)) + left + word + right, ""}
		if bySense && l.Sense != "" {
			rows[i][2] = s.name(l.Sense)
		}
	}
	s.cut = false
	s.columns(rows)
}

// keepEnd returns as much of the end of line as fits in so many columns.
func keepEnd(line string, width int) string {
	over := text.StringWidth(line) - width
	for i, r := range line {
		if over <= 0 {
			return line[i:]
		}
		over -= text.RuneWidth(r)
	}
	return ""
}

// lastWords is keepEnd without the part of a word that it may start with.
func lastWords(line string, width int) string {
	kept := keepEnd(line, width)
	if _, words, _ := strings.Cut(kept, " "); words != "" && kept != line && !strings.HasSuffix(line, " "+kept) {
		return words
	}
	return kept
}

// firstWords returns the first words of line that fit in so many columns.
func firstWords(line string, width int) string {
	wholeWords := 0
	for i, r := range line {
		if r == ' ' {
			wholeWords = i
		}
		if width -= text.RuneWidth(r); width < 0 {
			return line[:cmp.Or(wholeWords, i)]
		}
	}
	return line
}
