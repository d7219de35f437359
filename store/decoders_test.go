package store

import (
	"slices"
	"testing"
)

func FuzzMarks(f *testing.F) {
	f.Add(encodeMarks([]Mark{{0, 1, 0, true}, {300, 7, 2, false}}))
	f.Add([]byte{0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x01, 0, 0})
	f.Fuzz(func(t *testing.T, data []byte) {
		marks, err := decodeMarks(data)
		if err != nil {
			return
		}
		if again, err := decodeMarks(encodeMarks(marks)); err != nil || !slices.Equal(again, marks) {
			t.Errorf("%v came back as %v, %v", marks, again, err)
		}
		d := Document{Text: "one\ntwo\n", Origin: Origin{Marks: marks}}
		for offset := range len(d.Text) + 2 {
			if line, page := d.Locate(offset); line < 0 || page < 0 {
				t.Errorf("byte %d is at line %d, page %d", offset, line, page)
			}
		}
	})
}

// Whatever a page holds, scrubbing ends, and only ever zeroes bytes after its header.
func FuzzScrub(f *testing.F) {
	f.Add([]byte{0x0d, 0, 20, 0, 1, 0, 16, 0, 0, 16, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 0, 0, 0, 8, 3, 3, 3, 3})
	f.Add([]byte{0x02, 0, 12, 0, 0, 0, 12, 0, 0, 0, 0, 2, 0, 12, 0, 4})
	f.Fuzz(func(t *testing.T, data []byte) {
		before := make([]byte, 512)
		copy(before, data)
		page := slices.Clone(before)
		scrubTreePage(page)
		for i := range page {
			if page[i] != before[i] && (i < 8 || page[i] != 0) {
				t.Fatalf("byte %d went from %d to %d", i, before[i], page[i])
			}
		}
	})
}
