package postings_test

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"lexchain/store/postings"
)

// build makes a segment of documents that are lists of terms; ids count from 1.
func build(docs [][]string) *postings.Segment {
	var b postings.Builder
	for i, terms := range docs {
		for position, term := range terms {
			b.Add(postings.Text, b.Term(term), int32(position))
		}
		b.Add(postings.Concepts, b.Term("length"), int32(len(terms)+1))
		b.EndDocument(postings.Document{ID: int64(i + 1), Terms: int32(len(terms))})
	}
	return b.Segment()
}

// documents draws terms that share prefixes, some long enough to fill blocks.
func documents(t *rapid.T, name string) [][]string {
	term := rapid.Custom(func(t *rapid.T) string {
		return strings.Repeat(rapid.StringMatching(`[ab]{1,4}`).Draw(t, "term"), rapid.SampledFrom([]int{1, 1, 90}).Draw(t, "times"))
	})
	return rapid.SliceOfN(rapid.SliceOfN(term, 0, 200), 0, 12).Draw(t, name)
}

func TestSegmentHoldsItsDocuments(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		docs := documents(t, "docs")
		segment, got := build(docs), make([][]string, len(docs))
		for i := range docs {
			got[i] = make([]string, len(docs[i]))
		}
		counts := map[string]int{}
		cursor := segment.Cursor(postings.Text, true)
		for cursor.Next() {
			counts[string(cursor.Term)] = len(cursor.List)
			positions := cursor.Positions
			for _, p := range cursor.List {
				for _, position := range positions[:p.Frequency] {
					got[p.Doc][position] = string(cursor.Term)
				}
				positions = positions[p.Frequency:]
			}
		}
		if cursor.Err() != nil || !slices.EqualFunc(got, docs, slices.Equal) {
			t.Fatalf("read back %q, %v", got, cursor.Err())
		}
		for _, term := range append(slices.Sorted(maps.Keys(counts)), "", "abc", "c") {
			if found := find(t, segment.Blocks[postings.Text], term); found != counts[term] {
				t.Fatalf("Find gives %q %d documents, want %d", term, found, counts[term])
			}
		}
	})
}

// find looks in the last block that starts at or before term, as the store does.
func find(t *rapid.T, blocks []postings.Block, term string) int {
	for _, b := range slices.Backward(blocks) {
		if string(b.First) <= term {
			entry, err := postings.Find(b.Data, []byte(term))
			if err != nil {
				t.Fatal(err)
			}
			return entry.Documents
		}
	}
	return 0
}

func TestMergeEqualsFreshBuild(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var segments []*postings.Segment
		var kept [][]string
		for range rapid.IntRange(1, 4).Draw(t, "segments") {
			docs := documents(t, "docs")
			segment := build(docs)
			for i, doc := range docs {
				if segment.Documents[i].ID = 0; rapid.Bool().Draw(t, "keep") {
					kept = append(kept, doc)
					segment.Documents[i].ID = int64(len(kept))
				}
			}
			segments = append(segments, segment)
		}
		merged, err := postings.Merge(segments...)
		if want := build(kept); err != nil || !reflect.DeepEqual(merged, want) {
			t.Fatalf("merged %v, %v; want %v", merged, err, want)
		}
	})
}

func FuzzDecoders(f *testing.F) {
	sound := build([][]string{{"a", "ab", "a"}, {"b"}, {"ab", "ab"}})
	table := postings.EncodeDocuments(sound.Documents)
	f.Add(table, sound.Blocks[postings.Text][0].Data, sound.Blocks[postings.TextPositions][0].Data)
	f.Add(table, []byte{0, 1, 'a', 1, 1, 0xff}, []byte{9})
	f.Add(table[:5], []byte{0, 1, 'a', 1, 6, 2, 0xff, 0xff, 0xff, 0xff, 7}, []byte{0, 1, 'a', 1, 1, 0})
	f.Fuzz(func(t *testing.T, table, frequencies, positions []byte) {
		docs, err := postings.AppendDocuments(nil, table)
		segment := &postings.Segment{Documents: docs}
		segment.Blocks[postings.Text] = []postings.Block{{Data: frequencies}}
		segment.Blocks[postings.TextPositions] = []postings.Block{{Data: positions}}
		_, findErr := postings.Find(frequencies, []byte("ab"))
		merged, mergeErr := postings.Merge(segment)
		for _, err := range []error{err, findErr, mergeErr} {
			if err != nil && !errors.Is(err, postings.ErrDamaged) {
				t.Fatal(err)
			}
		}
		if mergeErr == nil && len(merged.Documents) > len(docs) {
			t.Fatal("the merge made documents up")
		}
	})
}
