package ingest

import "sync"

// progress counts reading a byte as a third of the work and committing it as
// the rest, because reading runs many megabytes ahead. Its lock keeps the
// caller's functions from running together.
type progress struct {
	sync.Mutex
	report                  func(done, total int64)
	total, read, done       int64
	queuedText, writtenText int64
}

func (p *progress) advance(read, queued, written int64) {
	if p.report == nil {
		return
	}
	p.Lock()
	defer p.Unlock()
	p.read, p.queuedText, p.writtenText = p.read+read, p.queuedText+queued, p.writtenText+written
	share := float64(p.writtenText+1) / float64(p.queuedText+1)
	p.done = max(p.done, int64(float64(p.read)*(1+2*share)/3))
	if p.total > 0 {
		p.done = min(p.done, p.total) // a file may grow
	}
	p.report(p.done, max(p.total, 0))
}
