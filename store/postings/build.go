package postings

import (
	"cmp"
	"slices"
)

// A Builder inverts documents into a segment. The zero value is ready.
//
// It notes occurrences as they come and sorts them once, by counting. A growing
// list for each term is simpler, but spends its time in the allocator.
type Builder struct {
	documents   []Document
	terms       []string
	numbers     map[string]Term
	occurrences [Fields][]occurrence
	ends        [Fields][]int // of each document's occurrences
	sorted      []Posting     // a buffer, whose Frequency holds an occurrence's value
}

// A Term is a Builder's number for a term.
type Term int32

type occurrence struct {
	term  Term
	value int32
}

// Term returns the number of a term, in whatever field it is used.
func (b *Builder) Term(term string) Term {
	n, ok := b.numbers[term]
	if !ok {
		if b.numbers == nil {
			b.numbers = map[string]Term{}
		}
		n = Term(len(b.terms))
		b.terms, b.numbers[term] = append(b.terms, term), n
	}
	return n
}

// Add notes a term of the open document. In a field with positions, value is
// a position, higher than those before it. In another field it is the term's
// frequency, given once.
func (b *Builder) Add(f Field, t Term, value int32) {
	b.occurrences[f] = append(b.occurrences[f], occurrence{t, value})
}

// EndDocument closes the open document and opens the next.
func (b *Builder) EndDocument(d Document) {
	b.documents = append(b.documents, d)
	for f, list := range b.occurrences {
		b.ends[f] = append(b.ends[f], len(list))
	}
}

// Segment returns the documents as a segment, and empties the Builder.
func (b *Builder) Segment() *Segment {
	order := make([]Term, len(b.terms))
	for i := range order {
		order[i] = Term(i)
	}
	slices.SortFunc(order, func(x, y Term) int { return cmp.Compare(b.terms[x], b.terms[y]) })

	s := &Segment{Documents: b.documents}
	for _, f := range []Field{Text, Title, Concepts} {
		b.invert(s, f, order)
	}
	for f := range Fields {
		b.occurrences[f], b.ends[f] = b.occurrences[f][:0], b.ends[f][:0]
	}
	b.documents, b.terms = nil, b.terms[:0]
	clear(b.numbers)
	return s
}

func (b *Builder) invert(s *Segment, f Field, order []Term) {
	next := make([]int32, len(b.terms))
	for _, o := range b.occurrences[f] {
		next[o.term]++
	}
	total := int32(0)
	for _, t := range order {
		next[t], total = total, total+next[t]
	}
	b.sorted = slices.Grow(b.sorted[:0], int(total))
	sorted, first := b.sorted[:total], 0
	for doc, end := range b.ends[f] {
		for _, o := range b.occurrences[f][first:end] {
			sorted[next[o.term]] = Posting{int32(doc), o.value}
			next[o.term]++
		}
		first = end
	}

	var (
		w         fieldWriter
		term      []byte
		positions []int32
		start     int32
	)
	_, positional := f.Positions()
	for _, t := range order {
		list := sorted[start:next[t]]
		start = next[t]
		if positional {
			list, positions = countPositions(list, positions[:0])
		}
		term = append(term[:0], b.terms[t]...)
		w.add(term, list, positions)
	}
	w.finish(s, f)
}

// countPositions turns one element for each occurrence into one for each
// document, in place, and moves the positions onto dst.
func countPositions(occurrences []Posting, dst []int32) ([]Posting, []int32) {
	list := occurrences[:0]
	for _, o := range occurrences {
		dst = append(dst, o.Frequency)
		if n := len(list); n > 0 && list[n-1].Doc == o.Doc {
			list[n-1].Frequency++
		} else {
			list = append(list, Posting{o.Doc, 1})
		}
	}
	return list, dst
}
