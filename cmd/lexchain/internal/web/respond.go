package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"lexchain/query"
	"lexchain/store"
)

// errParameter reports a parameter that is missing or makes no sense.
var errParameter = errors.New("bad parameter")

// A request is the parameters of one call. Reading them records the first fault,
// so that an endpoint reads them all and then checks once.
type request struct {
	values url.Values
	read   []string
	err    error
}

func (r *request) fail(format, name string) {
	if r.err == nil {
		r.err = fmt.Errorf("%w: "+format, errParameter, name)
	}
}

func (r *request) text(name string) string {
	r.read = append(r.read, name)
	return r.values.Get(name)
}

func (r *request) required(name string) string {
	if r.values.Get(name) == "" {
		r.fail("%s is missing", name)
	}
	return r.text(name)
}

// number returns a whole number from 0 to most. Like a missing one, 0 is the default.
func (r *request) number(name string, most int) int {
	text := r.text(name)
	n, err := strconv.Atoi(text)
	if text != "" && (err != nil || n < 0 || n > most) {
		r.fail("%s must be a whole number from 0 to "+strconv.Itoa(most), name)
	}
	return n
}

func (r *request) flag(name string) bool {
	text := r.text(name)
	set, err := strconv.ParseBool(text)
	if text != "" && err != nil {
		r.fail("%s must be true or false", name)
	}
	return set
}

// check returns the first fault. A parameter that nothing has read is one, as
// ignoring a misspelt filter would give a wrong answer.
func (r *request) check() error {
	for _, name := range slices.Sorted(maps.Keys(r.values)) {
		if !slices.Contains(r.read, name) {
			r.fail("this endpoint takes no %q", name)
		}
	}
	return r.err
}

// endpoint makes a handler of a function that returns an answer to send as JSON.
func endpoint[Answer any](answer func(context.Context, *request) (Answer, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		values, err := url.ParseQuery(r.URL.RawQuery)
		if err != nil {
			writeError(w, http.StatusBadRequest, "the parameters must be percent-encoded: "+err.Error())
			return
		}
		result, err := answer(r.Context(), &request{values: values})
		var body []byte
		if err == nil {
			body, err = json.Marshal(result)
		}
		if err != nil {
			writeError(w, statusOf(err), err.Error())
			return
		}
		writeJSON(w, http.StatusOK, body)
	}
}

func statusOf(err error) int {
	isAny := func(kinds ...error) bool {
		return slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) })
	}
	switch {
	case isAny(store.ErrNoDocument, store.ErrNoRun, store.ErrNoCluster, store.ErrNoRecipe, query.ErrNoSynset):
		return http.StatusNotFound
	case isAny(errParameter, query.ErrOptions, query.ErrSyntax, query.ErrLongQuery, query.ErrTimeout, store.ErrSQL):
		return http.StatusBadRequest
	case isAny(store.ErrBusy, context.Canceled):
		return http.StatusServiceUnavailable
	}
	return http.StatusInternalServerError
}

func writeError(w http.ResponseWriter, status int, message string) {
	body, _ := json.Marshal(map[string]string{"error": message}) // a string cannot fail
	writeJSON(w, status, body)
}

func writeJSON(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(append(body, '\n')) // the caller has gone
}
