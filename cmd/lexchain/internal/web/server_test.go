package web_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lexchain/cmd/lexchain/internal/web"
	"lexchain/ingest"
	"lexchain/ingest/sample"
	"lexchain/query"
	"lexchain/semantic"
	"lexchain/store"
)

// markup would show if any of it were ever parsed. It is in each field of a document.
const markup = `<script>window.ran = 1</script><img src=x onerror="window.ran = 1">`

// extras go with the sample corpus. The emoji take two UTF-16 units each.
var extras = []store.Document{
	{
		Key: "odd/" + markup + "?&#", Title: "Walrus " + markup, Label: markup,
		Meta: json.RawMessage(`{"<b>name</b>": "<script>window.ran = 1</script>"}`),
		Text: "😀😀😀 A walrus lay on the ice. " + markup + " 😀 The walrus had one tusk, and a second walrus had none.",
	},
	{Key: "untitled", Text: "😀 Notes on the zeppelin\n\nA zeppelin floats over the harbour."},
	{Key: "long", Title: "Long", Text: strings.Repeat("The kettle stood on the stove all day. ", 1500) + "Then came a narwhal."},
}

const documents = 33

var (
	corpusPath string // of the sample and the extras, with one run of five clusters
	corpus     *store.DB
)

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "lexchain-web")
	if err == nil {
		err = buildCorpus(folder)
	}
	status := 1
	if err == nil {
		status, err = m.Run(), corpus.Close()
	}
	if err = errors.Join(err, os.RemoveAll(folder)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		status = 1
	}
	os.Exit(status)
}

func buildCorpus(folder string) (err error) {
	ctx := context.Background()
	corpusPath = filepath.Join(folder, "corpus.db")
	if corpus, err = sample.Build(ctx, corpusPath); err != nil {
		return err
	}
	if err := ingest.AddDocuments(ctx, corpus, markup, slices.Values(extras)); err != nil {
		return err
	}
	_, err = query.Cluster(ctx, corpus, query.ClusterOptions{K: 5})
	return err
}

func emptyDB(t *testing.T) *store.DB {
	db, err := store.Create(context.Background(), filepath.Join(t.TempDir(), "empty.db"), semantic.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { check(t, db.Close()) })
	return db
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A site is the real server, on a port of its own.
type site struct {
	url  string
	stop func()
}

func serve(t *testing.T, db *store.DB) site {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := web.Serve(ctx, listener, db); err != nil {
			t.Error(err)
		}
	}()
	s := site{"http://" + listener.Addr().String(), func() { cancel(); <-done }}
	t.Cleanup(s.stop)
	return s
}

// send makes a request, with headers given as name, value and so on.
func (s site) send(t *testing.T, method, path string, headers ...string) (*http.Response, string) {
	t.Helper()
	request, err := http.NewRequest(method, s.url+path, nil)
	check(t, err)
	for pair := range slices.Chunk(headers, 2) {
		if request.Header.Set(pair[0], pair[1]); pair[0] == "Host" {
			request.Host = pair[1]
		}
	}
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	body, err := io.ReadAll(response.Body)
	check(t, errors.Join(err, response.Body.Close()))
	return response, string(body)
}

func get[Answer any](t *testing.T, s site, path string) (answer Answer) {
	t.Helper()
	response, body := s.send(t, http.MethodGet, path)
	if response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s %s", path, response.Status, body)
	}
	check(t, json.Unmarshal([]byte(body), &answer))
	return answer
}

func TestGuards(t *testing.T) {
	s := serve(t, corpus)
	for _, test := range []struct {
		method, path string
		headers      []string
		status       int
	}{
		{"GET", "/", nil, 200},
		{"HEAD", "/clusters", nil, 200},
		{"GET", "/api/file", []string{"Host", "LocalHost:9000"}, 200},
		{"GET", "/api/file", []string{"Host", "[::1]:9000"}, 200},
		{"GET", "/api/file", []string{"Host", "site.example"}, 403},
		{"GET", "/api/file", []string{"Host", "localhost.site.example:80"}, 403},
		{"GET", "/", []string{"Host", "127.0.0.1.site.example"}, 403},
		{"GET", "/api/file", []string{"Sec-Fetch-Site", "same-origin"}, 200},
		{"GET", "/api/file", []string{"Sec-Fetch-Site", "none"}, 200},
		{"GET", "/api/file", []string{"Sec-Fetch-Site", "same-site"}, 403},
		{"GET", "/api/file", []string{"Sec-Fetch-Site", "cross-site"}, 403},
		{"GET", "/api/file", []string{"Origin", "http://site.example"}, 403},
		{"GET", "/api/file", []string{"Origin", s.url}, 200},
		{"GET", "/document?key=long", []string{"Sec-Fetch-Site", "cross-site"}, 200}, // a link from elsewhere
		{"POST", "/api/sql?q=SELECT+1", nil, 405},
		{"DELETE", "/api/run", nil, 405},
		{"GET", "/nowhere", nil, 404},
		{"GET", "/static/js/", nil, 404},
		{"GET", "/static/%2e%2e/api.go", nil, 404},
	} {
		response, _ := s.send(t, test.method, test.path, test.headers...)
		if response.StatusCode != test.status {
			t.Errorf("%s %s %q: %s, want %d", test.method, test.path, test.headers, response.Status, test.status)
		}
		policy := response.Header.Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'none';") || strings.Contains(policy, "unsafe") ||
			response.Header.Get("X-Content-Type-Options") != "nosniff" || response.Header.Get("Access-Control-Allow-Origin") != "" {
			t.Errorf("%s %s has the headers %v", test.method, test.path, response.Header)
		}
	}
}
