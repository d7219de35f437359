package ingest

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"lexchain/semantic"
	"lexchain/semantic/recipe"
	"lexchain/store"
)

const (
	// batchSize is the text in one transaction: about a second of work. Batches
	// are cut by size and never by time, so the file does not depend on the machine.
	batchSize = 6 << 20
	// documentOverhead is what a document counts for beside its text, which bounds
	// a batch of one-liners.
	documentOverhead = 160
	// maxInFlight bounds the text that has been read but not committed, and with
	// it the memory of an add. A larger document goes through alone.
	maxInFlight = 3*batchSize + batchSize/2
	// maxIndexers is as many as the one writer can keep up with.
	maxIndexers = 2
)

// A pipeline analyses documents on several cores, and writes them in order.
// One goroutine feeds it, and must call close.
type pipeline struct {
	ctx      context.Context
	group    *errgroup.Group
	inFlight *semaphore.Weighted
	toIndex  chan *parcel
	toWrite  chan *parcel
	open     *parcel
	keys     map[string]bool // of the open parcel
}

// A parcel is a batch on its way.
type parcel struct {
	docs    []store.Document
	after   []func(*store.Tx) error
	size    int64
	indexed chan func() *store.Batch
}

// A batchWriter writes a batch, which may be empty, and then does the rest in
// the same transaction.
type batchWriter func(b *store.Batch, rest func(*store.Tx) error) error

// commitEach returns a batchWriter that gives each batch a transaction, and calls
// committed after it.
func commitEach(w *store.Writer, committed func(*store.Batch)) batchWriter {
	return func(b *store.Batch, rest func(*store.Tx) error) error {
		err := w.Commit(func(tx *store.Tx) error {
			if err := tx.Put(b); err != nil {
				return err
			}
			return rest(tx)
		})
		if err == nil {
			committed(b)
		}
		return err
	}
}

// startAdding starts a pipeline that analyses as the file's settings say. The
// caller holds the file's writer lock, so they cannot change.
func startAdding(ctx context.Context, db *store.DB, write batchWriter) (p *pipeline, err error) {
	err = db.Read(ctx, func(s *store.Snapshot) error {
		model, err := s.Model()
		if err != nil {
			return err
		}
		recipes, err := s.Recipes()
		if err == nil {
			p = startPipeline(ctx, model, recipes, write)
		}
		return err
	})
	return p, err
}

func startPipeline(ctx context.Context, model *semantic.Model, recipes []recipe.Recipe, write batchWriter) *pipeline {
	group, ctx := errgroup.WithContext(ctx)
	p := &pipeline{
		ctx: ctx, group: group, inFlight: semaphore.NewWeighted(maxInFlight),
		toIndex: make(chan *parcel), toWrite: make(chan *parcel, maxIndexers+1),
		open: &parcel{}, keys: map[string]bool{},
	}
	// An indexer and the writer nearly fill two cores, and a second costs 170 MB.
	for range min((runtime.GOMAXPROCS(0)+1)/2, maxIndexers) {
		group.Go(func() error {
			var indexer *store.Indexer
			for parcel := range p.toIndex {
				if indexer == nil {
					indexer = store.NewIndexer(model, recipes)
				}
				parcel.indexed <- indexer.Index(parcel.docs, ctx.Done())
			}
			return nil
		})
	}
	group.Go(func() error { return p.writeAll(write) })
	return p
}

func (p *pipeline) writeAll(write batchWriter) error {
	for parcel := range p.toWrite {
		batch := (<-parcel.indexed)()
		if batch == nil {
			return context.Cause(p.ctx)
		}
		err := write(batch, func(tx *store.Tx) error {
			for _, fn := range parcel.after {
				if err := fn(tx); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		p.inFlight.Release(parcel.size)
	}
	return nil
}

// add queues a document. Of two with one key, the later replaces the earlier.
func (p *pipeline) add(d store.Document) error {
	size := int64(len(d.Title) + len(d.Text) + len(d.Meta) + documentOverhead)
	if p.keys[d.Key] || p.open.size+size > batchSize {
		if err := p.send(); err != nil {
			return err
		}
	}
	p.keys[d.Key] = true
	p.open.docs, p.open.size = append(p.open.docs, d), p.open.size+size
	return context.Cause(p.ctx)
}

// then queues fn for the transaction that commits what was queued before it.
func (p *pipeline) then(fn func(*store.Tx) error) error {
	p.open.after = append(p.open.after, fn)
	if len(p.open.after) >= batchSize/documentOverhead {
		return p.send()
	}
	return context.Cause(p.ctx)
}

func (p *pipeline) send() error {
	next := p.open
	if len(next.docs)+len(next.after) == 0 {
		return nil
	}
	p.open = &parcel{}
	clear(p.keys)
	next.size, next.indexed = min(next.size, maxInFlight), make(chan func() *store.Batch, 1)
	if p.inFlight.Acquire(p.ctx, next.size) != nil {
		return context.Cause(p.ctx)
	}
	for _, queue := range []chan *parcel{p.toIndex, p.toWrite} {
		select {
		case queue <- next:
		case <-p.ctx.Done():
			return context.Cause(p.ctx)
		}
	}
	return nil
}

// close writes what is queued and stops the pipeline. It returns the pipeline's
// own error if it has one, and else feedErr, which is the feeder's.
func (p *pipeline) close(feedErr error) error {
	if err := p.send(); feedErr == nil {
		feedErr = err
	}
	close(p.toIndex)
	close(p.toWrite)
	if err := p.group.Wait(); err != nil {
		return err
	}
	return feedErr
}
