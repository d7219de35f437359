package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
)

// A Snapshot is one unchanging state of the file. It is for one goroutine, and
// good only inside the function that was given it.
type Snapshot struct {
	db   *DB
	conn *conn
	// ctx cannot be cancelled, which makes statements several times cheaper.
	// Long loops check caller between them.
	ctx, caller context.Context

	generation, revision int64
	index                *Index
	private              bool // it holds changes that others must not cache
}

// Revision counts the documents that have ever been added, changed or removed.
func (s *Snapshot) Revision() int64 { return s.revision }

// Path returns the absolute path of the file.
func (s *Snapshot) Path() string { return s.db.path }

// A Tx is a Snapshot that can be changed.
type Tx struct{ Snapshot }

// Read calls fn on the current state of the file. A writer cannot commit until
// fn returns, so long computations belong after it.
func (db *DB) Read(ctx context.Context, fn func(*Snapshot) error) error {
	p := db.pool
	if blank := db.creation.standIn(); blank != nil {
		p = blank
	} else if err := db.creation.wait(ctx); err != nil {
		return err
	}
	return db.transact(ctx, p, beginRead, fn)
}

const beginRead = "BEGIN"

// transact runs fn between begin and COMMIT. Any other way out, a panic too,
// closes the connection, which rolls back and leaves nothing half reset.
func (db *DB) transact(ctx context.Context, p *pool, begin string, fn func(*Snapshot) error) (err error) {
	defer func() {
		if err != nil && ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		err = explain(err)
	}()
	c, err := p.get(ctx)
	if err != nil {
		return err
	}
	committed := false
	defer func() {
		if committed {
			p.put(c)
		} else {
			c.close()
		}
	}()

	s := &Snapshot{db: db, conn: c, ctx: context.WithoutCancel(ctx), caller: ctx}
	if err := s.begin(begin); err != nil {
		return err
	}
	if err := fn(s); err != nil {
		return err
	}
	end := ctx // a writer may have to wait for readers
	if begin == beginRead {
		end = s.ctx
	}
	err = c.run(end, "COMMIT")
	committed = err == nil
	return err
}

// readCaches are the page caches of a connection's first and second transactions.
// Most processes read once, and a page costs less to read again than the fresh
// memory to keep it in. One that reads twice is likely to go on.
var readCaches = []string{"PRAGMA cache_size = -384", "PRAGMA cache_size = -8192"}

// begin starts the transaction, and takes its lock by reading the state.
func (s *Snapshot) begin(statements string) (err error) {
	c := s.conn
	if c.uses++; c.uses <= len(readCaches) {
		_, err = c.ExecContext(s.caller, readCaches[c.uses-1]+";"+statements)
	} else if statements == beginRead {
		err = c.run(s.ctx, beginRead)
	} else {
		_, err = c.ExecContext(s.caller, statements)
	}
	if err != nil {
		return err
	}
	state, err := c.prepared(`SELECT generation, revision FROM _state`)
	if err != nil {
		return err
	}
	err = state.QueryRowContext(s.caller).Scan(&s.generation, &s.revision)
	if errors.Is(err, sql.ErrNoRows) {
		return fmt.Errorf("%w: _state is empty", ErrDamaged)
	}
	return err
}

// A Writer has the sole right to change the file, over several transactions.
type Writer struct {
	db  *DB
	ctx context.Context
}

// Job waits until no other lexchain is writing to the file, and calls fn. The
// name, such as "add", is what those who wait in turn are told. After fn the
// index is settled: removed documents are purged and new ones get vectors.
func (db *DB) Job(ctx context.Context, name string, fn func(*Writer) error) error {
	release, err := db.lock.takeTurn(ctx, name, db.OnWait)
	if err != nil {
		return err
	}
	defer release()
	w := &Writer{db, ctx}
	if err := fn(w); err != nil {
		return err
	}
	if err := db.creation.wait(ctx); err != nil {
		return err
	}
	var unsettled bool
	err = db.Read(ctx, func(s *Snapshot) (err error) {
		unsettled, err = s.unsettled()
		return err
	})
	if err != nil || !unsettled {
		return err
	}
	return w.Commit((*Tx).Settle)
}

// Write is a [DB.Job] of one transaction, the settling included.
func (db *DB) Write(ctx context.Context, name string, fn func(*Tx) error) error {
	return db.Job(ctx, name, func(w *Writer) error {
		return w.Commit(func(tx *Tx) error {
			if err := fn(tx); err != nil {
				return err
			}
			return tx.Settle()
		})
	})
}

// writeCache holds the pages that a batch changes. While they fit, readers are
// kept out only during the commit itself.
const writeCache = "PRAGMA cache_size = -40960"

// Commit calls fn in a transaction, and commits it unless fn returns an error
// or the job's context has been cancelled.
func (w *Writer) Commit(fn func(*Tx) error) error { return w.commit("", fn) }

// commit is Commit with statements that come before all else in the transaction.
func (w *Writer) commit(prelude string, fn func(*Tx) error) error {
	if err := w.db.creation.wait(w.ctx); err != nil {
		return err
	}
	return w.db.transact(w.ctx, w.db.pool, writeCache+"; BEGIN IMMEDIATE;"+prelude, func(s *Snapshot) error {
		tx := &Tx{*s}
		tx.private = true
		if _, err := tx.conn.ExecContext(tx.ctx, `UPDATE _state SET writing = 1`); err != nil {
			return err
		}
		if err := fn(tx); err != nil {
			return err
		}
		if err := w.ctx.Err(); err != nil {
			return err
		}
		_, err := tx.conn.ExecContext(tx.ctx,
			`UPDATE _state SET writing = 0, generation = generation + 1, revision = ?`, tx.revision)
		return err
	})
}
