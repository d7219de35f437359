package query

import (
	"cmp"
	"slices"
	"strings"

	"github.com/blevesearch/bleve/v2/search"

	"lexchain/semantic"
	"lexchain/store"
	"lexchain/store/postings"
)

const (
	// Words of under shortestTypo letters are near too many others, and a query
	// of over mostTypos unknown words is not a slip of the finger.
	shortestTypo = 4
	mostTypos    = 4
	// So many near stems are looked up as words, each in so many documents.
	spellings, witnesses = 8, 5
)

// suggest returns the query with each word that the corpus lacks replaced by a
// near one that it has, or "" if there is none to replace.
func (s *session) suggest(q *request) (string, error) {
	var pairs []string
	typos := 0
	for _, t := range q.terms {
		list, err := s.postings(postings.Text, t.key)
		if err != nil {
			return "", err
		} else if len(list) > 0 || len(t.from) < shortestTypo {
			continue
		}
		if typos++; typos > mostTypos {
			break
		}
		word, err := s.respell(strings.ToLower(t.from), t.key)
		if err != nil {
			return "", err
		} else if word != "" {
			pairs = append(pairs, t.from, word)
		}
	}
	if len(pairs) == 0 {
		return "", nil
	}
	return strings.TrimSpace(strings.NewReplacer(pairs...).Replace(q.text)), nil
}

// respell returns the word of the corpus that is nearest to a misspelt one. The
// index has only stems, so it finds near stems, and then a word for each in a
// document.
func (s *session) respell(word, stem string) (string, error) {
	most := 2
	var buffer []int
	distance := func(a, b string) (d int) {
		if len(a) > len(b)+most || len(b) > len(a)+most {
			return most + 1
		}
		d, _, buffer = search.LevenshteinDistanceMaxReuseSlice(a, b, most+1, buffer)
		return d
	}
	// A typo can keep a suffix from being stemmed, so stems meet the word's start too.
	stemDistance := func(term string) int {
		d := distance(stem, term)
		if len(term) >= shortestTypo && len(term) < len(word) && len(word) <= 2*len(term) {
			d = min(d, 1+distance(word[:len(term)], term))
		}
		return d
	}
	terms, err := s.index.Terms(postings.Text, "", func(term []byte) bool {
		return (term[0] == word[0] || len(term) > 1 && term[1] == word[1] || term[0] == word[1]) && stemDistance(string(term)) <= most
	})
	if err != nil {
		return "", err
	}
	slices.SortStableFunc(terms, func(a, b store.Term) int {
		return cmp.Or(stemDistance(a.Text)-stemDistance(b.Text), b.Documents-a.Documents)
	})
	best, least := "", min(most, len(word)/3)+1
	for _, term := range terms[:min(len(terms), spellings)] {
		forms, err := s.forms(term.Text)
		if err != nil {
			return "", err
		}
		for _, form := range forms {
			d := distance(word, form)
			if d == 2 && sameLetters(word, form) {
				d = 1 // two letters changed places
			}
			if d < least {
				best, least = form, d
			}
		}
	}
	return best, nil
}

// forms returns the words with a stem, in lower case, from the shortest documents that have it.
func (s *session) forms(stem string) (forms []string, err error) {
	list, err := s.postings(postings.Text, stem)
	if err != nil {
		return nil, err
	}
	var wanted semantic.TermSet
	wanted.Add(stem)
	documents := s.index.Documents
	slices.SortStableFunc(list, func(a, b postings.Posting) int { return cmp.Compare(documents[a.Doc].Terms, documents[b.Doc].Terms) })
	for i, p := range list[:min(len(list), witnesses)] {
		if i > 0 && documents[p.Doc].Terms > longDocument {
			break
		}
		d, err := s.document(int(p.Doc))
		if err != nil {
			return nil, err
		}
		text := d.Title + "\n" + d.Text
		for _, t := range s.analyzer.Find(text, &wanted) {
			forms = append(forms, strings.ToLower(text[t.Start:t.End]))
		}
	}
	return forms, nil
}

func sameLetters(a, b string) bool {
	return slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
}
