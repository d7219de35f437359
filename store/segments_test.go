package store

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// Whatever the sizes of the adds, a search meets few segments, and no byte is
// rewritten often.
func TestMergePolicy(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var sizes []int64
		var added, rewritten int64
		scale := rapid.Int64Range(1, 500_000).Draw(t, "scale")
		for _, n := range rapid.SliceOfN(rapid.Int64Range(1, 4), 100, 1000).Draw(t, "adds") {
			sizes, added = append(sizes, n*scale), added+n*scale
			for {
				slices.Sort(sizes)
				start, ok := chooseMerge(sizes)
				if !ok {
					break
				}
				var merged int64
				for _, size := range sizes[start:][:mergeWidth] {
					merged += size
				}
				sizes, rewritten = slices.Replace(sizes, start, start+mergeWidth, merged), rewritten+merged
			}
		}
		if most := 4*mergeWidth + int(added*mergeWidth/maxSegment); len(sizes) > most {
			t.Fatalf("%d segments, want at most %d", len(sizes), most)
		}
		if most := 12*added + 1000*minSegment*mergeWidth/(mergeWidth-1); rewritten > most {
			t.Fatalf("rewrote %d bytes of %d", rewritten, added)
		}
	})
}
