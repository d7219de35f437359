package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// The files that stand beside a database while it is written are named after it.
// They are deleted when found, so no one else's file may be likely to share a name.
const (
	lockSuffix  = "-lexchain-lock"
	draftSuffix = "-lexchain-new"
)

const lockRetry = 50 * time.Millisecond

// A writerLock keeps other writers out for a whole job; SQLite's own lock ends
// with each batch. It is an advisory lock on a file beside the database, which
// names the holder and is there only while there is one. The system frees it
// when a process dies, and the next writer then removes the file.
type writerLock struct {
	path string
	turn chan struct{} // among this DB's own jobs

	mu    sync.Mutex
	users int // a creation shares the lock with the job that follows it
	file  *flock.Flock
}

func newLock(database string) *writerLock {
	return &writerLock{path: database + lockSuffix, turn: make(chan struct{}, 1)}
}

// claim acquires the lock of a database that must not exist yet.
func (l *writerLock) claim(ctx context.Context, job, path string) error {
	if _, err := os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) {
		return errors.New("its folder does not exist")
	}
	if err := vacant(path); err != nil {
		return err
	}
	if err := l.acquire(ctx, job, nil); err != nil {
		return err
	}
	err := vacant(path)
	if err != nil {
		l.release()
	}
	return err
}

// takeTurn waits for this DB's other jobs, and then for other processes.
func (l *writerLock) takeTurn(ctx context.Context, job string, onWait func(string)) (release func(), err error) {
	select {
	case l.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if err := l.acquire(ctx, job, onWait); err != nil {
		<-l.turn
		return nil, err
	}
	return func() { l.release(); <-l.turn }, nil
}

func (l *writerLock) acquire(ctx context.Context, job string, onWait func(string)) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	for l.users == 0 {
		locked, err := l.try()
		if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) {
			return ErrReadOnly
		} else if err != nil {
			return err
		}
		if locked {
			// The name is a courtesy, which Windows and a full disk do not allow.
			_ = os.WriteFile(l.path, fmt.Appendf(nil, "lexchain %s (process %d)", job, os.Getpid()), 0o666)
			break
		}
		select {
		case <-time.After(lockRetry):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
		if onWait != nil {
			onWait(l.holder())
			onWait = nil
		}
	}
	l.users++
	return nil
}

func (l *writerLock) try() (bool, error) {
	l.file = flock.New(l.path, flock.SetPermissions(0o666))
	if locked, err := l.file.TryLock(); !locked {
		return false, err
	}
	// The last holder may have removed the file after we opened it.
	held, err := l.file.Stat()
	if named, missing := os.Stat(l.path); err == nil && missing == nil && os.SameFile(held, named) {
		return true, nil
	}
	return false, errors.Join(err, l.file.Unlock())
}

func (l *writerLock) holder() string {
	if name, _ := os.ReadFile(l.path); strings.HasPrefix(string(name), "lexchain ") {
		return string(name)
	}
	return "another lexchain"
}

func (l *writerLock) release() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.users--; l.users > 0 {
		return
	}
	err := os.Remove(l.path)
	_ = l.file.Unlock()
	if err != nil { // Windows removes only a file that nobody has open
		_ = os.Remove(l.path)
	}
}
