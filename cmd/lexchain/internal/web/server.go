// Package web is `lexchain serve`: a page, embedded in the program, and the JSON
// API that it reads. Each endpoint is a thin shell over a call of package query.
//
// The page is in static: plain HTML, CSS and ES modules, served as they are.
package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"sync"
	"time"

	"lexchain/query"
	"lexchain/store"
)

const (
	// A browser on the same machine sends a request at once. The time to answer
	// allows for a reader that waits out another command's commit.
	readTimeout, writeTimeout, idleTimeout = 10 * time.Second, 2 * time.Minute, 2 * time.Minute
	// maxHeader has room for the longest query, with each byte escaped, in the URL.
	maxHeader = 256 << 10
	// grace is how long requests have to end after they have been cancelled.
	grace = time.Second
)

// Serve answers on listener until ctx is done, which is no error.
func Serve(ctx context.Context, listener net.Listener, db *store.DB) error {
	a, mux := api{db, query.NewConceptTree(db)}, http.NewServeMux()
	a.addTo(mux)
	addPage(mux)

	ctx, stop := context.WithCancel(ctx)
	var warming sync.WaitGroup
	defer warming.Wait()
	defer stop()
	warming.Go(func() { a.warm(ctx) })

	server := &http.Server{
		Handler:        guard(mux),
		BaseContext:    func(net.Listener) context.Context { return ctx },
		ReadTimeout:    readTimeout,
		WriteTimeout:   writeTimeout,
		IdleTimeout:    idleTimeout,
		MaxHeaderBytes: maxHeader,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if err := server.Shutdown(last); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}
