package ingest

import (
	"context"
	"errors"
	"io"
	"os"
	"runtime"

	"golang.org/x/sync/semaphore"

	"lexchain/ingest/format"
)

const (
	// maxOpenFiles is how many files are read at once. Each may be large.
	maxOpenFiles = 8
	// readAhead is the text that one file's reader may have waiting.
	readAhead = 2 << 20
	// itemsAhead is how many records it may have waiting.
	itemsAhead = 256
	// bytesPerItem is how much of a file earns it a place for one more.
	bytesPerItem = 4096
)

// An item is a document of a file, a fault in it, or its end.
type item struct {
	file  *file
	order int // among the file's items
	doc   format.Document
	err   error
	end   bool
	fresh bool  // on the end: the file was written too lately for its look to be trusted
	bytes int64 // of the file, read since the item before
}

// A feed is the items of one file.
type feed struct {
	items chan item
	room  *semaphore.Weighted
}

func (it *item) weight() int64 { return int64(min(len(it.doc.Text)+len(it.doc.Meta), readAhead)) }

// readFiles reads several files at once, and returns their feeds in order.
// Cancelling ctx stops it.
func readFiles(ctx context.Context, files []*file) <-chan feed {
	feeds := make(chan feed, min(2*runtime.GOMAXPROCS(0), maxOpenFiles)-2)
	go func() {
		defer close(feeds)
		for _, f := range files {
			// Most files are one document, and need room only for it and the end.
			buffer := int(min(2+f.look.size/bytesPerItem, itemsAhead))
			if f.target.root == "" {
				buffer = itemsAhead
			}
			next := feed{make(chan item, buffer), semaphore.NewWeighted(readAhead)}
			select {
			case feeds <- next:
				go next.fill(ctx, f)
			case <-ctx.Done():
				return
			}
		}
	}()
	return feeds
}

func (fd feed) fill(ctx context.Context, f *file) {
	var input meter
	order := 0
	send := func(it item) bool {
		it.file, it.order, it.bytes, input.n = f, order, input.n, 0
		order++
		if fd.room.Acquire(ctx, it.weight()) != nil {
			return false
		}
		select {
		case fd.items <- it:
			return true
		case <-ctx.Done():
			return false
		}
	}
	end := item{end: true, fresh: !f.look.settled(), err: f.err}
	defer func() { send(end) }()
	if end.err != nil {
		return
	}
	t := f.target
	if input.r = t.stream; input.r == nil {
		opened, err := os.Open(f.location())
		if end.err = err; err != nil {
			return
		}
		defer func() { _ = opened.Close() }()
		input.r = opened
	}
	for doc, err := range format.Read(ctx, t.fileName(f.path), &input, t.readingFor(f.path).Options) {
		if fault, ok := errors.AsType[*format.RecordError](err); err != nil && (!ok || fault.Final) {
			end.err = err
		} else if !send(item{doc: doc, err: err}) {
			return
		}
	}
}

// A meter counts the bytes that are read through it.
type meter struct {
	r io.Reader
	n int64
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.r.Read(p)
	m.n += int64(n)
	return n, withoutPath(err)
}
