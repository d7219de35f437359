package query

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// snippetBytes is about three lines of a terminal, of which the matches span
	// at most matchBytes.
	snippetBytes = 240
	matchBytes   = 180
	// repeatShare is what a clue adds to a passage that already has it.
	repeatShare = 0.15
)

// bestPassage returns the bytes of text to show: where the most different clues
// come together, from the start of that sentence if it is near.
func bestPassage(text string, found []match) (start, end int) {
	start, end = densest(found)
	slack := max(snippetBytes-(end-start), 0)
	lead := text[alignRune(text, max(start-slack, 0)):start]
	if i := lastSentenceStart(lead); i >= 0 {
		start -= len(lead) - i
	} else if len(lead) == start {
		start = 0
	} else {
		lead = lead[len(lead)/2:]
		if i := strings.IndexFunc(lead, unicode.IsSpace); i >= 0 {
			start -= len(lead) - i
		}
	}

	limit := alignRune(text, min(max(start+snippetBytes, end), len(text)))
	if tail := text[end:limit]; limit < len(text) {
		if i := lastSentenceStart(tail); i >= 0 && end+i-start > snippetBytes/2 {
			limit = end + i
		} else if i := strings.LastIndexFunc(tail, unicode.IsSpace); i >= 0 {
			limit = end + i
		}
	}
	passage := strings.TrimLeftFunc(text[start:limit], unicode.IsSpace)
	start = limit - len(passage)
	return start, start + len(strings.TrimRightFunc(passage, unicode.IsSpace))
}

// densest returns the span of the best run of matches, the earliest of equals.
func densest(found []match) (start, end int) {
	var best float64
	var seen []match    // the strongest of each clue in the run
	to, bound := 0, 0.0 // a run ends before to, and scores at most bound
	for i, first := range found {
		if i > 0 {
			if bound -= found[i-1].strength; found[i-1].start == first.start {
				continue
			}
		}
		for ; to < len(found) && (found[to].end-first.start <= matchBytes || found[to].start <= first.start); to++ {
			bound += found[to].strength
		}
		if bound <= best {
			continue
		}
		seen = seen[:0]
		score, last := 0.0, first.end
		for _, m := range found[i:to] {
			at := slices.IndexFunc(seen, func(other match) bool { return other.clue == m.clue })
			if at < 0 {
				at, seen = len(seen), append(seen, match{clue: m.clue})
			}
			before := seen[at].strength
			score += max(m.strength-before, 0) + repeatShare*min(m.strength, before)
			seen[at].strength, last = max(before, m.strength), max(last, m.end)
		}
		if score > best {
			best, start, end = score, first.start, last
		}
	}
	return start, end
}

// lastSentenceStart returns where the last sentence or paragraph that starts
// within text does, or -1.
func lastSentenceStart(text string) int {
	for i := len(text) - 1; i > 0; i-- {
		if space, before := text[i], text[i-1]; (space == ' ' || space == '\n') && strings.IndexByte(".?!", before) >= 0 ||
			space == '\n' && before == '\n' {
			return i + 1
		}
	}
	return -1
}

// alignRune moves an offset back to the start of its character.
func alignRune(text string, offset int) int {
	for offset > 0 && offset < len(text) && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return offset
}
