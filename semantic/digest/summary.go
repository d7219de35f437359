package digest

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// A sentence of a summary is best from shortSentence to longSentence bytes, and
	// is never over longestSentence.
	shortSentence, longSentence, longestSentence = 60, 220, 600
	// Prose has at least this share of letters and spaces; tables and code have less.
	proseShare = 0.85
	// A heading, a list item or a quotation from a mail is worth this share.
	fragmentShare = 0.3
	// The first sentence is worth 1 + leadBonus times its chains, the second 1 +
	// leadBonus ÷ 2, and so on: writers say first what they are about.
	leadBonus = 1.0
	// A chain that the summary already has keeps this share of its strength.
	repeatShare = 0.4
)

// A Sentence is a span of a text, in bytes.
type Sentence struct{ Start, End int }

// Summary returns at most limit sentences that carry the strongest chains
// between them, in the order of the text.
func Summary(text string, nouns []Noun, chains []Chain, limit int) []Sentence {
	sentences := Sentences(text)
	carried := make([][]int, len(sentences)) // the chains in each
	strengths := make([]float64, len(chains))
	for c, chain := range chains {
		strengths[c] = chain.Strength
		for _, n := range chain.Nouns {
			i, _ := slices.BinarySearchFunc(sentences, nouns[n].Start+1, func(s Sentence, at int) int { return s.End - at })
			if i < len(sentences) && !slices.Contains(carried[i], c) {
				carried[i] = append(carried[i], c)
			}
		}
	}
	worth := make([]float64, len(sentences))
	for i, s := range sentences {
		if carried[i] != nil {
			worth[i] = readability(text[s.Start:s.End]) * (1 + leadBonus/float64(i+1))
		}
	}

	var summary []Sentence
	for len(summary) < limit {
		best, bestScore := -1, 0.0
		for i := range sentences {
			score := 0.0
			for _, c := range carried[i] {
				score += strengths[c] * worth[i]
			}
			if score > bestScore {
				best, bestScore = i, score
			}
		}
		if best < 0 {
			break
		}
		chosen := sentences[best]
		summary = append(summary, chosen)
		for _, c := range carried[best] {
			strengths[c] *= repeatShare
		}
		for i, s := range sentences {
			if text[s.Start:s.End] == text[chosen.Start:chosen.End] {
				worth[i] = 0
			}
		}
	}
	slices.SortFunc(summary, func(a, b Sentence) int { return a.Start - b.Start })
	return summary
}

// readability says, from 0 to 1, how well a sentence would stand in a summary.
func readability(sentence string) float64 {
	letters, all := 0, 0
	for _, r := range sentence {
		if all++; unicode.IsLetter(r) || unicode.IsSpace(r) {
			letters++
		}
	}
	if all > longestSentence {
		return 0
	}
	length := float64(all)
	worth := min(1, length/shortSentence, longSentence/length)
	worth *= math.Pow(min(1, float64(letters)/length/proseShare), 8)
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(sentence, openers))
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(sentence, closers))
	if !unicode.IsUpper(first) || last != '.' || strings.Contains(sentence, "\n>") {
		worth *= fragmentShare
	}
	return worth
}

const (
	openers = `"'“‘([`
	closers = `"'”’)]`
	// abbreviations come before a name, and so end no sentence.
	abbreviations = " Mr Mrs Ms Dr Prof St Mt Gen Col Lt Sgt Capt Sen Rep Gov Rev Fig No vs v cf "
	// A line of from shortLine to longLine bytes may have been broken only for its width.
	shortLine, longLine = 36, 100
)

// Sentences cuts text at full stops, blank lines and the ends of lines that were
// not wrapped. Unicode's rules would cut at every line break, and so shred a mail.
func Sentences(text string) []Sentence {
	var sentences []Sentence
	start, lineStart, previous := -1, 0, Sentence{}
	for at := 0; ; {
		word := nextWord(text, at)
		gap := text[at:word.Start]
		breaks := strings.Count(gap, "\n")
		next := text[word.Start:word.End]
		if start >= 0 && (next == "" || breaks > 1 || breaks == 1 && endsLine(text[lineStart:at], next) ||
			endsSentence(text[previous.Start:previous.End], next)) {
			sentences, start = append(sentences, Sentence{start, at}), -1
		}
		if word.Start == len(text) {
			return sentences
		}
		if start < 0 {
			start = word.Start
		}
		if breaks > 0 || at == 0 {
			lineStart = word.Start
		}
		previous, at = word, word.End
	}
}

// nextWord returns the next run of anything but white space.
func nextWord(text string, from int) Sentence {
	start := len(text) - len(strings.TrimLeftFunc(text[from:], unicode.IsSpace))
	if length := strings.IndexFunc(text[start:], unicode.IsSpace); length >= 0 {
		return Sentence{start, start + length}
	}
	return Sentence{start, len(text)}
}

// endsLine reports whether a line ends a sentence though it has no full stop: it is
// a paragraph, a heading or an item of a list, or a mail's quotation starts or ends.
func endsLine(line, next string) bool {
	first, _ := utf8.DecodeRuneInString(next)
	return len(line) > longLine || len(line) < shortLine && unicode.IsUpper(first) ||
		next == "-" || next == "*" || next == "•" || strings.HasPrefix(line, ">") != (first == '>')
}

func endsSentence(word, next string) bool {
	word = strings.TrimRight(word, closers)
	if strings.HasSuffix(word, "?") || strings.HasSuffix(word, "!") {
		first, _ := utf8.DecodeRuneInString(next)
		return !unicode.IsLower(first)
	}
	word, stopped := strings.CutSuffix(word, ".")
	if !stopped {
		return false
	}
	word = strings.TrimLeft(word, openers)
	last := word[strings.LastIndexByte(word, '.')+1:] // as in J. Smith, U.S. and e.g.
	initial := len(last) == 1 && word != "I" && unicode.IsLetter(rune(last[0]))
	return !initial && !strings.HasSuffix(word, ".") && !strings.Contains(abbreviations, " "+word+" ")
}
