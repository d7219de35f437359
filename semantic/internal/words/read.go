package words

import (
	"slices"
	"strings"

	"lexchain/semantic/internal/token"
	"lexchain/semantic/wordnet"
)

// Text is read in passages, which end at the first sentence end after
// passageTokens, or at twice that. A passage is the context of its words: it is
// long enough for a whole article, and keeps the chapters of a book apart and
// the working memory small.
const passageTokens = 3000

// An Item is a token in its place.
type Item struct {
	Form       *Form
	Start, End int32       // in bytes
	Gap        token.Gap   // before it
	Tag        wordnet.POS // 0 for a function word, or a word that WordNet lacks

	letters    wordnet.Case
	possessive bool
	// telling is set where the writer was free to choose the case: not at the
	// start of a sentence, in a headline or in text without capitals.
	telling bool
}

// WordEnd returns the end of the item in text, before any possessive 's.
func (it *Item) WordEnd(text string) int32 {
	return it.Start + int32(len(withoutPossessive(text[it.Start:it.End], it.possessive)))
}

// Scan appends to dst the next passage of text, which begins at byte from, and
// returns where the one after it begins: len(text) after the last.
func (v *Vocabulary) Scan(dst []Item, text string, from int) (items []Item, next int) {
	items, next = cut(dst, text, from)
	added := items[len(dst):]
	v.keys = v.keys[:0]
	for i := range added {
		v.keys = append(v.keys, pack(text[added[i].Start:added[i].End]))
	}
	v.spellings.warm(v.keys)
	for i, key := range v.keys {
		it := &added[i]
		raw := text[it.Start:min(it.End, it.Start+token.MaxRaw)]
		s := v.spellings.get(key, raw)
		if s.form == nil {
			s = v.learn(raw)
		}
		it.Form, it.letters, it.possessive = s.form, s.letters, s.possessive
	}
	return items, next
}

// cut is Scan, but sets only the place of each item and the gap before it.
func cut(dst []Item, text string, from int) (items []Item, next int) {
	for count, previous := 0, 0; ; count++ {
		start, end := token.Next(text, from)
		if start == end {
			return dst, len(text)
		}
		gap := token.Sentence
		if count > 0 {
			if gap = token.Space; start != from+1 || text[from] != ' ' {
				gap = gapAfter(text[previous:from], text[from:start])
			}
		}
		if count >= passageTokens && gap == token.Sentence || count == 2*passageTokens {
			return dst, start
		}
		dst = append(dst, Item{Start: int32(start), End: int32(end), Gap: gap})
		previous, from = start, end
	}
}

// gapAfter is GapOf, but that the dot of Mr. or of an initial ends no sentence.
func gapAfter(word, between string) token.Gap {
	if rest, dotted := strings.CutPrefix(between, "."); dotted && len(word) <= len("Prof") && word[0]-'A' < 26 {
		if word = strings.ToLower(word); len(word) == 1 && word != "i" || isTitle(word) || word == "st" || word == "mt" {
			return token.GapOf(rest)
		}
	}
	return token.GapOf(between)
}

// Prepare looks the items up in WordNet and notes where their case is telling.
func (v *Vocabulary) Prepare(items []Item) {
	v.warm(items)
	cased := false
	for i := range items {
		if f := items[i].Form; !f.resolved {
			v.resolve(f)
		}
		cased = cased || items[i].letters != wordnet.Lower
	}
	for from := 0; cased && from < len(items); {
		to := from + 1
		for to < len(items) && items[to].Gap != token.Sentence && items[to].Gap != token.Line {
			to++
		}
		markTelling(items[from:to])
		from = to
	}
}

// warm brings what is known of the items into the processor's cache. See memo.warm.
func (v *Vocabulary) warm(items []Item) {
	var sum int
	for i := range items {
		sum += len(items[i].Form.Text) + int(items[i].Form.state)
	}
	for i := range items {
		if e := items[i].Form.entry; e != nil {
			sum += len(e.singulars)
			likeliest := e.readings[e.traits.likeliest]
			sum += likeliest.seenLower + likeliest.Index
		}
	}
	v.warmed = sum
}

// markTelling sets telling for the items of a line or sentence.
func markTelling(line []Item) {
	if !isHeadline(line) {
		for i := range line {
			// Only a first capital is forced on the word that opens a sentence.
			line[i].telling = line[i].letters != wordnet.Capitalised || line[i].Gap < token.Symbol
		}
		return
	}
	// An acronym still stands out in Title Case, and alone.
	titleCase := func(it Item) bool { return it.letters == wordnet.Capitalised && len(it.Form.Text) > 1 }
	if len(line) == 1 || slices.ContainsFunc(line, titleCase) {
		for i := range line {
			line[i].telling = line[i].letters == wordnet.Upper
		}
	}
}

// isHeadline reports whether a line or sentence is in Title Case or in capitals.
// Title Case leaves only short function words in lower case, so that "She is in
// Bath" is not one.
func isHeadline(line []Item) bool {
	capitals := 0
	for i := range line {
		switch it := &line[i]; {
		case it.letters != wordnet.Lower:
			capitals++
		case it.Form.numeric, it.Gap == token.Hyphen, isMinor(it.Form):
		default:
			return false
		}
	}
	// The last word of a wrapped sentence is alone on its line too.
	return capitals > 1 || line[0].Gap == token.Sentence
}
