package semantic

import (
	"slices"
	"unicode/utf8"

	"lexchain/semantic/internal/senses"
	"lexchain/semantic/internal/words"
	"lexchain/semantic/wordnet"
)

// A limit says which senses of a word are worth a mention, beside the likeliest.
type limit struct {
	senses int
	weight float32
}

var (
	documentLimit = limit{senses: 3, weight: 0.15}
	// A query has little context to go by, and few words to spare.
	queryLimit = limit{senses: 5, weight: 0.1}
)

// An Analyzer analyses texts of up to 2 GiB. It is for one goroutine, and gets
// faster as it goes, since it remembers the words it has met. Its results do
// not depend on what it analysed before, but for the numbers of the terms.
type Analyzer struct {
	model      *Model
	vocabulary *words.Vocabulary
	context    *senses.Context
	bsd        *senses.BSD

	// Working space for one passage.
	items    []words.Item
	units    []words.Unit
	nouns    []Word
	mentions []Mention
}

// NewAnalyzer returns an analyzer, at almost no cost.
func (m *Model) NewAnalyzer() *Analyzer {
	return &Analyzer{
		model:      m,
		vocabulary: words.NewVocabulary(m.lexicon, m.stop(), words.BuiltinTagger()),
		context:    senses.NewContext(m.lexicon),
	}
}

// Term returns the text of a term.
func (a *Analyzer) Term(id TermID) string { return a.vocabulary.Terms()[id] }

// Terms returns the terms met so far in this epoch, by TermID. They never change,
// so another goroutine may read them while the analyzer goes on.
func (a *Analyzer) Terms() []string { return a.vocabulary.Terms() }

// Epoch changes when the analyzer has forgotten its terms to bound its memory,
// which voids all earlier TermIDs. That happens only at the start of Tokenize,
// Analyze or AnalyzeQuery, after half a million distinct words.
func (a *Analyzer) Epoch() int { return a.vocabulary.Epoch() }

// Tokenize returns the tokens that Analyze would, without consulting WordNet.
func (a *Analyzer) Tokenize(text string) []Token {
	a.vocabulary.Trim()
	var tokens []Token
	for from := 0; from < len(text); {
		a.items, from = a.vocabulary.Scan(a.items[:0], text, from)
		tokens = appendTokens(tokens, a.items, from, len(text))
	}
	return tokens
}

func appendTokens(tokens []Token, items []words.Item, read, size int) []Token {
	tokens = reserve(tokens, len(items), read, size)
	for i := range items {
		it := &items[i]
		tokens = append(tokens, Token{TermID(it.Form.Term), it.Start, it.End, it.Form.Stop})
	}
	return tokens
}

// reserve makes room for more elements, which come from the first read bytes
// of a text of the given size. When it must grow it aims at the whole text's
// need, since growing by steps would double the peak memory of a large one.
func reserve[T Token | Word | Mention](list []T, more, read, size int) []T {
	need := len(list) + more
	if need <= cap(list) {
		return list
	}
	if read < size {
		const margin, farthest = 1.1, 64 // the rest may be denser, or far sparser
		need = int(float64(need) * margin * min(farthest, float64(size)/float64(read)))
	}
	return slices.Grow(list, need-len(list))
}

// Analyze analyses a document. The title, which may be empty, is context for
// the text and the text for it. The caller owns the result.
func (a *Analyzer) Analyze(title, text string) *Analysis { return a.analyze(title, text, false) }

// AnalyzeQuery analyses a query as the text of a document, except that it puts
// little trust in case, and that a few keywords keep their likely senses in all
// their likely parts of speech.
func (a *Analyzer) AnalyzeQuery(text string) *Analysis { return a.analyze("", text, true) }

// A field is the title or the text, as it is being read.
type field struct {
	text  string
	read  int // bytes scanned
	words *[]Word

	counted, points int32 // so many bytes hold so many code points

	// What BSD needs, which waits for the whole sequence.
	nouns    []words.Unit
	mentions []int
}

// point returns the number of code points before a byte. Calls go forwards.
func (f *field) point(offset int32) int32 {
	f.points += int32(utf8.RuneCountInString(f.text[f.counted:offset]))
	f.counted = offset
	return f.points
}

func (a *Analyzer) analyze(title, text string, query bool) *Analysis {
	a.vocabulary.Trim()
	result := &Analysis{Title: title, Text: text}
	head, body := field{text: title, words: &result.TitleWords}, field{text: text, words: &result.Words}
	for head.read < len(title) || body.read < len(text) {
		// The end of the title shares a passage with the start of the text.
		a.items, head.read = a.vocabulary.Scan(a.items[:0], title, head.read)
		inTitle := len(a.items)
		result.TitleTokens += inTitle
		if head.read == len(title) {
			a.items, body.read = a.vocabulary.Scan(a.items, text, body.read)
		}
		a.findUnits(query)
		result.evidence.Add(a.items)
		a.record(result, &head, &body, inTitle, query)
	}
	if a.model.settings.Senses == sensesBSD {
		a.applyBSD(result, &head)
		a.applyBSD(result, &body)
	}
	return result
}

func (a *Analyzer) findUnits(query bool) {
	a.vocabulary.Prepare(a.items)
	switch {
	case a.model.settings.Nouns == nounsAny:
		a.units = words.AnyNouns(a.units[:0], a.items)
	case query:
		a.units = a.vocabulary.QueryUnits(a.units[:0], a.items)
	default:
		a.vocabulary.Tag(a.items)
		a.units = a.vocabulary.Units(a.units[:0], a.items)
	}
}

// record adds the passage to result. Its first inTitle items are of the title.
func (a *Analyzer) record(result *Analysis, head, body *field, inTitle int, query bool) {
	method, keep := a.model.settings.Senses, documentLimit
	if query {
		keep = queryLimit
	}
	base := int32(len(result.Tokens))
	a.nouns, a.mentions = a.nouns[:0], a.mentions[:0]
	titleNouns := 0
	a.context.Weigh(a.units, func(i int, choices []senses.Choice) {
		unit, f := a.units[i], body
		if unit.Modifier && method != sensesContext {
			return
		}
		if int(unit.First) < inTitle {
			f = head
		}
		// Further units of the same word are its less likely parts of speech.
		noun := unit.Reading.POS == wordnet.Noun && !unit.Modifier && (i == 0 || a.units[i-1].First != unit.First)
		var chosen *wordnet.Sense
		if noun && method != sensesContext {
			unit = senses.Settle(unit, choices)
			chosen = senses.First(unit)
			if method == sensesBSD {
				f.nouns, f.mentions = append(f.nouns, unit), append(f.mentions, len(result.Mentions)+len(a.mentions))
			}
			a.mentions = append(a.mentions, Mention{base + unit.First, unit.Length, chosen.Synset, unit.Share})
		} else {
			chosen = a.mention(unit, base, choices, keep)
		}
		if noun {
			a.nouns = append(a.nouns, a.word(f, unit, base, chosen))
			if f == head {
				titleNouns++
			}
		}
	})
	read, size := head.read+body.read, len(head.text)+len(body.text)
	result.Tokens = appendTokens(result.Tokens, a.items, read, size)
	result.Mentions = append(reserve(result.Mentions, len(a.mentions), read, size), a.mentions...)
	result.TitleWords = append(result.TitleWords, a.nouns[:titleNouns]...)
	result.Words = append(reserve(result.Words, len(a.nouns)-titleNouns, body.read, len(body.text)), a.nouns[titleNouns:]...)
	clear(a.nouns) // their forms are parts of the text
}

// mention records the likely senses of a unit, and returns the likeliest.
// It overwrites choices.
func (a *Analyzer) mention(unit words.Unit, base int32, choices []senses.Choice, keep limit) *wordnet.Sense {
	var chosen *wordnet.Sense
	for range keep.senses {
		best := senses.Likeliest(choices)
		weight := choices[best].Weight * unit.Share
		if chosen == nil {
			chosen = &unit.Reading.Senses[best]
		} else if weight < keep.weight {
			break
		}
		a.mentions = append(a.mentions, Mention{base + unit.First, unit.Length, choices[best].Synset, weight})
		choices[best].Weight = 0
	}
	return chosen
}

func (a *Analyzer) word(f *field, unit words.Unit, base int32, chosen *wordnet.Sense) Word {
	start, end := a.items[unit.First].Start, a.items[unit.First+unit.Length-1].WordEnd(f.text)
	first := unit.Reading.Senses[0].Synset
	if chosen.Lemma != unit.Reading.Lemma() {
		first = a.model.lexicon.Senses(chosen.Lemma, wordnet.Noun)[0].Synset
	}
	point := f.point(start)
	return Word{
		Start: point + 1, Length: f.point(end) - point, Token: base + unit.First, Tokens: unit.Length,
		Form: f.text[start:end], Lemma: chosen.Lemma, BSID: chosen.Synset, First: first,
	}
}

func (a *Analyzer) applyBSD(result *Analysis, f *field) {
	if len(f.nouns) < 2 {
		return // a lone noun keeps sense 1, and needs no information content
	}
	if a.bsd == nil {
		s := a.model.settings
		a.bsd = &senses.BSD{Lexicon: a.model.lexicon, IC: a.model.IC(), Measure: wordnet.Measure(s.Measure), MinDepth: s.MinDepth}
	}
	for i, bsid := range a.bsd.Choose(f.nouns) {
		(*f.words)[i].BSID, result.Mentions[f.mentions[i]].Synset = bsid, bsid
	}
}
