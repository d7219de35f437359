package query

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

func contextAfter(text string, width int) string {
	return string(gather(width, func() (r rune, size int) {
		r, size = utf8.DecodeRuneInString(text)
		text = text[size:]
		return r, size
	}))
}

func contextBefore(text string, width int) string {
	runes := gather(width, func() (r rune, size int) {
		r, size = utf8.DecodeLastRuneInString(text)
		text = text[:len(text)-size]
		return r, size
	})
	slices.Reverse(runes)
	return string(runes)
}

// gather takes up to width characters, with one space for each run of white
// space, and leaves out a last word that does not fit.
func gather(width int, next func() (r rune, size int)) (runes []rune) {
	whole := 0 // how many of them end a word
	for len(runes) <= width {
		r, size := next()
		if size == 0 {
			return runes[:len(runes)-trailingSpace(runes)]
		}
		if !unicode.IsSpace(r) {
			runes = append(runes, r)
		} else if trailingSpace(runes) == 0 {
			whole, runes = len(runes), append(runes, ' ')
		}
	}
	if whole < width/2 {
		whole = width
	}
	return runes[:whole]
}

func trailingSpace(runes []rune) int {
	if len(runes) > 0 && runes[len(runes)-1] == ' ' {
		return 1
	}
	return 0
}
