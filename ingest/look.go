package ingest

import (
	"io/fs"
	"time"
)

// A look is what can be told of a file without reading it. While it stays the
// same, so does the content.
type look struct {
	size int64
	// stamp is the sum of the times of the last write and of the last change of
	// status. The second catches a file replaced by one with the same date.
	stamp int64
	// settles is when a further write is sure to change the stamp. Clocks of
	// file systems tick coarsely, so until then the look proves nothing.
	settles time.Time
}

const (
	fineTick   = 20 * time.Millisecond // twice that of Linux's coarse clock
	coarseTick = 2 * time.Second       // FAT's
)

func lookOf(info fs.FileInfo) look {
	written, changed := info.ModTime(), changeTime(info)
	tick := fineTick
	if changed.Nanosecond() == 0 {
		tick = coarseTick
	}
	return look{info.Size(), written.UnixNano() + changed.UnixNano(), changed.Add(tick)}
}

// settled reports whether a file read from now on can be known by this look.
// A date far ahead is a wrong clock's, and no write is near it.
func (l look) settled() bool {
	wait := time.Until(l.settles)
	return wait <= 0 || wait > 2*coarseTick
}
