package store

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"

	bleve "github.com/blevesearch/bleve_index_api"

	"lexchain/store/postings"
)

// bleveFields are the names by which Bleve's queries know the fields.
var bleveFields = []string{"text", "title"}

// Bleve returns the index as Bleve's searchers read one. A document's internal
// id is its number, and its external id is its id in the documents table.
func (ix *Index) Bleve() bleve.BM25Reader { return bleveReader{ix} }

type bleveReader struct{ ix *Index }

func fieldNamed(name string) (postings.Field, error) {
	if i := slices.Index(bleveFields, name); i >= 0 {
		return []postings.Field{postings.Text, postings.Title}[i], nil
	}
	return 0, fmt.Errorf("there is no field %q: the fields are text and title, and --where filters on the rest", name)
}

func (r bleveReader) TermFieldReader(_ context.Context, term []byte, field string, _, _, vectors bool) (bleve.TermFieldReader, error) {
	f, err := fieldNamed(field)
	if err != nil {
		return nil, err
	}
	t := &termReader{ix: r.ix, term: string(term), field: field}
	if vectors {
		t.list, t.positions, err = r.ix.Positions(f, t.term)
	} else {
		t.list, err = r.ix.Postings(nil, f, t.term)
	}
	t.count = len(t.list)
	return t, err
}

func (r bleveReader) FieldDict(field string) (bleve.FieldDict, error) {
	return r.FieldDictPrefix(field, nil)
}

func (r bleveReader) FieldDictPrefix(field string, prefix []byte) (bleve.FieldDict, error) {
	return r.dictionary(field, string(prefix), func([]byte) bool { return true })
}

func (r bleveReader) FieldDictRange(field string, start, end []byte) (bleve.FieldDict, error) {
	return r.dictionary(field, "", func(term []byte) bool {
		return string(term) >= string(start) && (end == nil || string(term) <= string(end))
	})
}

func (r bleveReader) dictionary(field, prefix string, keep func([]byte) bool) (bleve.FieldDict, error) {
	f, err := fieldNamed(field)
	if err != nil {
		return nil, err
	}
	terms, err := r.ix.Terms(f, prefix, keep)
	return &dictionary{terms: terms}, err
}

// FieldCardinality is what Bleve's BM25 divides by the documents to get their
// mean length. So this is their total length, where scorch counts distinct terms.
func (r bleveReader) FieldCardinality(string) (int, error) {
	return int(math.Round(r.ix.MeanTerms * float64(r.ix.Live))), nil
}

func (r bleveReader) DocIDReaderAll() (bleve.DocIDReader, error) {
	return r.documents(func(int64) bool { return true }), nil
}

func (r bleveReader) DocIDReaderOnly(ids []string) (bleve.DocIDReader, error) {
	return r.documents(func(id int64) bool { return slices.Contains(ids, strconv.FormatInt(id, 10)) }), nil
}

func (r bleveReader) documents(keep func(id int64) bool) *documentReader {
	reader := &documentReader{}
	for number, d := range r.ix.Documents {
		if d.ID != 0 && keep(d.ID) {
			reader.numbers = append(reader.numbers, number)
		}
	}
	return reader
}

func (r bleveReader) ExternalID(id bleve.IndexInternalID) (string, error) {
	return strconv.FormatInt(r.ix.Documents[id.Value()].ID, 10), nil
}

func (r bleveReader) InternalID(id string) (bleve.IndexInternalID, error) {
	reader, _ := r.DocIDReaderOnly([]string{id})
	return reader.Next()
}

// Stored fields and doc values are not in the index; they are rows of documents.

func (r bleveReader) Document(string) (bleve.Document, error) { return nil, errors.ErrUnsupported }
func (r bleveReader) DocValueReader([]string) (bleve.DocValueReader, error) {
	return noValues{}, nil
}
func (r bleveReader) GetInternal([]byte) ([]byte, error) { return nil, nil }
func (r bleveReader) Fields() ([]string, error)          { return slices.Clone(bleveFields), nil }
func (r bleveReader) DocCount() (uint64, error)          { return uint64(r.ix.Live), nil }
func (r bleveReader) Close() error                       { return nil }

type noValues struct{}

func (noValues) VisitDocValues(bleve.IndexInternalID, bleve.DocValueVisitor) error { return nil }
func (noValues) BytesRead() uint64                                                 { return 0 }

// A termReader walks the postings of one term.
type termReader struct {
	ix          *Index
	term, field string
	count       int
	list        []postings.Posting // those still to come
	positions   []int32
}

func (t *termReader) Next(doc *bleve.TermFieldDoc) (*bleve.TermFieldDoc, error) {
	if len(t.list) == 0 {
		return nil, nil
	}
	if doc == nil {
		doc = &bleve.TermFieldDoc{}
	}
	p, positions := t.pop()
	doc.Term, doc.ID, doc.Freq = t.term, bleve.NewIndexInternalID(doc.ID, uint64(p.Doc)), uint64(p.Frequency)
	doc.Norm = float64(float32(1 / math.Sqrt(float64(max(t.ix.Documents[p.Doc].Terms, 1)))))
	vectors := make([]bleve.TermFieldVector, len(positions))
	for i, position := range positions {
		vectors[i] = bleve.TermFieldVector{Field: t.field, Pos: uint64(position) + 1}
		doc.Vectors = append(doc.Vectors, &vectors[i])
	}
	return doc, nil
}

func (t *termReader) pop() (p postings.Posting, positions []int32) {
	if p, t.list = t.list[0], t.list[1:]; len(t.positions) > 0 {
		positions, t.positions = t.positions[:p.Frequency], t.positions[p.Frequency:]
	}
	return p, positions
}

func (t *termReader) Advance(id bleve.IndexInternalID, doc *bleve.TermFieldDoc) (*bleve.TermFieldDoc, error) {
	for len(t.list) > 0 && uint64(t.list[0].Doc) < id.Value() {
		t.pop()
	}
	return t.Next(doc)
}

func (t *termReader) Count() uint64 { return uint64(t.count) }
func (t *termReader) Size() int     { return 8*len(t.list) + 4*len(t.positions) }
func (t *termReader) Close() error  { return nil }

type dictionary struct {
	terms []Term
	next  int
}

func (d *dictionary) Next() (*bleve.DictEntry, error) {
	if d.next == len(d.terms) {
		return nil, nil
	}
	term := d.terms[d.next]
	d.next++
	return &bleve.DictEntry{Term: term.Text, Count: uint64(term.Documents)}, nil
}

func (d *dictionary) Cardinality() int  { return len(d.terms) }
func (d *dictionary) BytesRead() uint64 { return 0 }
func (d *dictionary) Close() error      { return nil }

type documentReader struct{ numbers []int }

func (d *documentReader) Next() (bleve.IndexInternalID, error) {
	if len(d.numbers) == 0 {
		return nil, nil
	}
	id := bleve.NewIndexInternalID(nil, uint64(d.numbers[0]))
	d.numbers = d.numbers[1:]
	return id, nil
}

func (d *documentReader) Advance(id bleve.IndexInternalID) (bleve.IndexInternalID, error) {
	d.numbers = d.numbers[sort.SearchInts(d.numbers, int(id.Value())):]
	return d.Next()
}

func (d *documentReader) Size() int    { return 8 * len(d.numbers) }
func (d *documentReader) Close() error { return nil }
