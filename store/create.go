package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"lexchain"
	"lexchain/semantic"
)

const (
	pageSize = 8192
	// afterLoad divides the schema: what follows it is quicker to make once the
	// WordNet tables are full.
	afterLoad = "Made after WordNet has been loaded"
)

// A creation is the making of a new file, which goes on while the caller reads
// and analyses its first documents. Until it is done, an empty database in
// memory answers reads. The methods do nothing on a nil creation.
type creation struct {
	done  chan struct{}
	err   error
	blank *pool
}

// Create makes a new file with the given analysis settings, or returns
// [ErrExists]. The file appears complete or not at all.
//
// Filling the WordNet tables takes about a second, so Create returns at once
// and does it in the background. The first write, or else [DB.Close], waits for
// it and reports any failure. Cancelling ctx abandons the file.
func Create(ctx context.Context, path string, settings semantic.Settings) (*DB, error) {
	model, err := semantic.NewModel(settings)
	if err != nil {
		return nil, err
	}
	db, err := newDB(path)
	if err != nil {
		return nil, err
	}
	if err := db.create(ctx, model); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), db.Close())
	}
	return db, nil
}

// OpenOrCreate opens the file at path, or creates it if there is none. The
// settings apply only to a new file; created says whether it is one.
func OpenOrCreate(ctx context.Context, path string, settings semantic.Settings) (db *DB, created bool, err error) {
	if db, err = Open(ctx, path); !errors.Is(err, ErrNotFound) {
		return db, false, err
	}
	if db, err = Create(ctx, path, settings); !errors.Is(err, ErrExists) {
		return db, err == nil, err
	}
	db, err = Open(ctx, path) // another process was quicker
	return db, false, err
}

func (db *DB) create(ctx context.Context, model *semantic.Model) (err error) {
	if err := db.lock.claim(ctx, "add", db.path); err != nil {
		return err
	}
	defer func() {
		if db.creation == nil {
			db.lock.release()
		}
	}()
	blank, err := newPool(fmt.Sprintf("file:/blank-%p-%d?vfs=memdb", db, time.Now().UnixNano()))
	if err != nil {
		return err
	}
	if err := db.initialise(ctx, blank, model, false); err != nil {
		return errors.Join(err, blank.close())
	}
	db.model, db.digest = model, digestOf(model.Settings())
	db.creation = &creation{done: make(chan struct{}), blank: blank}
	go func() {
		defer close(db.creation.done)
		defer db.lock.release()
		db.creation.err = publish(db.path, func(draft string) error {
			p, err := newPool(fileURI(draft, "_pragma=journal_mode(OFF)&_pragma=temp_store(MEMORY)"))
			if err != nil {
				return err
			}
			return errors.Join(explain(db.initialise(ctx, p, model, true)), p.close())
		})
	}()
	return nil
}

// vacant returns ErrExists unless there is nothing at path, or an empty file.
func vacant(path string) error {
	if info, err := os.Stat(path); err == nil && (info.Size() > 0 || !info.Mode().IsRegular()) {
		return ErrExists
	}
	return nil
}

// publish has build write a database under another name, and then moves it to
// path. The caller holds path's writer lock, so a draft found there is a dead one.
func publish(path string, build func(draft string) error) error {
	draft := path + draftSuffix
	if err := removeIfThere(draft); err != nil {
		return err
	}
	err := build(draft)
	if err == nil {
		// A journal left by an earlier file of this name would be played into this one.
		err = errors.Join(vacant(path), removeIfThere(path+"-journal"))
	}
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		return errors.Join(err, removeIfThere(draft))
	}
	return nil
}

func removeIfThere(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// initialise writes the schema and the settings into an empty database.
func (db *DB) initialise(ctx context.Context, p *pool, model *semantic.Model, withWordNet bool) error {
	c, err := p.get(ctx)
	if err != nil {
		return err
	}
	defer p.put(c)
	tx := &Tx{Snapshot{db: db, conn: c, ctx: context.WithoutCancel(ctx), caller: ctx, private: true}}
	tables, indexes, _ := strings.Cut(lexchain.Schema, afterLoad)
	_, err = c.ExecContext(ctx, fmt.Sprintf(`PRAGMA page_size = %d; PRAGMA cache_size = -16384; BEGIN;
		PRAGMA application_id = %d; PRAGMA user_version = %d; %s
		INSERT INTO _state VALUES (%s)`,
		pageSize, applicationID, FormatVersion, tables+"\n", firstState()))
	if err != nil {
		return err
	}
	if err := tx.putSettings(model); err != nil {
		return err
	}
	if withWordNet {
		if err := tx.putWordNet(model); err != nil {
			return err
		}
	}
	_, err = c.ExecContext(ctx, indexes+plannerStatistics+"COMMIT")
	return err
}

// firstState returns the values of a new row of _state. Generations start from
// the clock, so that no other file shares them.
func firstState() string { return fmt.Sprintf("%d, 0, 0", time.Now().UnixMicro()) }

// standIn returns the database to read while there is no file yet, or nil.
func (c *creation) standIn() *pool {
	if c == nil {
		return nil
	}
	select {
	case <-c.done:
		return nil
	default:
		return c.blank
	}
}

func (c *creation) wait(ctx context.Context) error {
	if c == nil {
		return nil
	}
	select {
	case <-c.done:
		return c.err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (c *creation) close() error {
	if c == nil {
		return nil
	}
	<-c.done
	return errors.Join(c.err, c.blank.close())
}
