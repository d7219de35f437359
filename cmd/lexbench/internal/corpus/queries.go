package corpus

import (
	"errors"
	"math/rand/v2"
	"strings"
	"unicode"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
)

const (
	longQueryWords = 30
	// maxWordBytes keeps encoded attachments and the like out of queries.
	maxWordBytes = 20
	// maxDraws is how many documents in a row may have no word fit for a query.
	maxDraws = 10_000
)

// ErrNoQueries reports a corpus that has nothing but stop words.
var ErrNoQueries = errors.New("the corpus has too few English words to draw queries from")

// ShortQueries returns n queries of 2 and 3 words that stand together in a
// document, stop words aside. Common words come up as often as they occur.
func ShortQueries(docs []Document, n int, seed uint64) ([]string, error) {
	stop := analysis.NewTokenMap()
	if err := stop.LoadBytes(en.EnglishStopWords); err != nil {
		return nil, err
	}
	return drawQueries(docs, n, newRandom(seed),
		func(i int) int { return 2 + i%2 },
		func(word string) bool { return len(word) > 2 && !stop[word] })
}

// LongQueries returns n passages of 30 words, stop words included.
func LongQueries(docs []Document, n int, seed uint64) ([]string, error) {
	return drawQueries(docs, n, newRandom(seed),
		func(int) int { return longQueryWords },
		func(string) bool { return true })
}

// drawQueries takes each query from one document, or from several if that is too short.
func drawQueries(docs []Document, n int, random *rand.Rand, length func(i int) int, keep func(string) bool) ([]string, error) {
	queries := make([]string, n)
	for i := range queries {
		var query []string
		for draws := 0; len(query) < length(i); draws++ {
			if draws == maxDraws {
				return nil, ErrNoQueries
			}
			found := plainWords(pick(random, docs).Content(), keep)
			take := min(length(i)-len(query), len(found))
			start := random.IntN(len(found) - take + 1)
			query = append(query, found[start:start+take]...)
		}
		queries[i] = strings.Join(query, " ")
	}
	return queries, nil
}

// plainWords returns, in lower case, the words that are all letters. Addresses,
// contractions and the like are left out: each program cuts them in its own way.
func plainWords(text string, keep func(string) bool) []string {
	var found []string
	for field := range strings.FieldsSeq(strings.ToLower(text)) {
		word := strings.TrimFunc(field, unicode.IsPunct)
		plain := !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })
		if plain && word != "" && len(word) <= maxWordBytes && keep(word) {
			found = append(found, word)
		}
	}
	return found
}

// Keys returns the ids of n documents.
func Keys(docs []Document, n int, seed uint64) []string {
	random := newRandom(seed)
	keys := make([]string, n)
	for i := range keys {
		keys[i] = pick(random, docs).ID
	}
	return keys
}
