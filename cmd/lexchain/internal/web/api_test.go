package web_test

import (
	"crypto/sha256"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"lexchain/ingest"
	"lexchain/query"
	"lexchain/store"
)

const endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "

func TestAnswers(t *testing.T) {
	s := serve(t, corpus)
	for _, test := range []struct {
		path   string
		status int
		want   string
	}{
		{"file", 200, `{"name":"corpus.db","documents":33}`},
		{"search?q=dog", 200, `"key":"pets/`},
		{"search?q=dog", 200, `"meaning":{"id":102084071,"name":"dog.n.01"`},
		{"search?q=dog&mode=text", 200, `{"hits":[],"words":[]`},
		{"search?q=zeppel*&syntax=true", 200, `"opening":"😀 Notes`},
		{"search?q=dog&where=label='sky'&mode=text", 200, `"hits":[]`},
		{"search?q=walrus", 200, `\u003cscript\u003e`},
		{"similar?key=pets/beagle&n=1", 200, `"key":"pets/`},
		{"document?key=long&start=58000", 200, `narwhal`},
		{"previews?key=long&key=none", 200, `{"long":{"key":"long","title":"Long"`},
		{"senses?word=banks", 200, `"name":"bank.n.01"`},
		{"concepts?n=3", 200, `"mentions"`},
		{"concept", 200, `"name":"entity.n.01"`},
		{"concept?synset=walrus.n.01", 200, `"documents":1,"mentions":3`},
		{"concordance?word=dog.n.01&kinds=true&n=1000", 200, `"word":"beagle"`},
		{"runs", 200, `[{"id":1,"method":"kmeans"`},
		{"run", 200, `"clusters":[{"cluster":1`},
		{"members?cluster=1&n=1", 200, `"score"`},
		{"map", 200, `{"run":1,"keys":["long",`},
		{"sql?q=SELECT+1+AS+one,+NULL+AS+none", 200, `{"columns":["one","none"],"rows":[[1,null]],"truncated":false}`},
		{"sql?q=" + url.QueryEscape(endless+"SELECT i FROM n"), 200, `[1000]],"truncated":true}`},
		{"cookbook", 200, `"sql":"`},

		{"search", 400, "q is missing"},
		{"search?q=dog&n=-1", 400, "n must be a whole number from 0 to 1000"},
		{"search?q=dog&n=1001", 400, "n must be"},
		{"search?q=dog&mode=fast", 400, "use hybrid, semantic or text"},
		{"search?q=dog&explain=maybe", 400, "explain must be true or false"},
		{"search?q=dog&were=1", 400, `takes no \"were\"`},
		{"search?q=100%", 400, "percent-encoded"},
		{"search?q=dog&where=nope", 400, "no such column"},
		{"search?q=" + strings.Repeat("é", query.MaxQuery/2+1), 400, "over the limit"},
		{"search?q=dog&cluster=99", 404, "99"},
		{"search?q=dog&cluster=1&run=9", 404, "9"},
		{"search?q=dog&vectors=flex-3", 404, "not stored"},
		{"document?key=none", 404, "no such document"},
		{"similar?key=none", 404, "no such document"},
		{"senses?word=qqq", 404, "not in WordNet"},
		{"concept?synset=run.v.01", 400, "not a noun"},
		{"members?cluster=99", 404, "99"},
		{"map?run=9", 404, "no such cluster run"},
		{"sql?q=SELEC", 400, "SELEC"},
		{"sql?q=SELECT+zeroblob(9e6)", 400, "larger than"},
		{"nothing", 404, "no such endpoint"},
	} {
		response, body := s.send(t, "GET", "/api/"+test.path)
		if response.StatusCode != test.status || !strings.Contains(body, test.want) ||
			response.Header.Get("Content-Type") != "application/json" {
			t.Errorf("%.80s: %s %.300s\nwant %d and %s", test.path, response.Status, body, test.status, test.want)
		}
	}
}

func TestSearchIsTheLibrarys(t *testing.T) {
	want, err := query.Search(t.Context(), corpus, "river bank", query.Options{Limit: 4, Explain: true})
	check(t, err)
	got := get[query.Results](t, serve(t, corpus), "/api/search?q=river+bank&n=4&explain=true")
	for i := range min(len(got.Hits), len(want.Hits)) {
		got.Hits[i].Meta = want.Hits[i].Meta // JSON, which may be spaced differently
	}
	if len(want.Hits) != 4 || !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestSQLChangesNothing(t *testing.T) {
	digest := func() [sha256.Size]byte {
		data, err := os.ReadFile(corpusPath)
		check(t, err)
		return sha256.Sum256(data)
	}
	s, before, other := serve(t, corpus), digest(), filepath.Join(t.TempDir(), "other.db")
	for _, statement := range []string{
		"UPDATE documents SET label = 'x'", "SELECT 1; DELETE FROM clusters", "PRAGMA user_version = 7",
		"VACUUM INTO '" + other + "'", "ATTACH '" + other + "' AS other",
	} {
		if response, body := s.send(t, "GET", "/api/sql?q="+url.QueryEscape(statement)); response.StatusCode != http.StatusBadRequest {
			t.Errorf("%s: %s %s", statement, response.Status, body)
		}
	}
	if _, err := os.Stat(other); err == nil || digest() != before {
		t.Error("a file was written")
	}
}

func TestEndlessSQLIsStopped(t *testing.T) {
	t.Parallel()
	s, count := serve(t, corpus), url.QueryEscape(endless+"SELECT count(*) FROM n")
	for name, path := range map[string]string{"sql": "sql?q=" + count, "where": "search?q=dog&where=" + count} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if response, body := s.send(t, "GET", "/api/"+path); response.StatusCode != http.StatusBadRequest || !strings.Contains(body, "out of time") {
				t.Errorf("%s %s", response.Status, body)
			}
		})
	}
}

func TestEmptyFileAndThenDocuments(t *testing.T) {
	t.Parallel()
	db := emptyDB(t)
	s := serve(t, db)
	for path, want := range map[string]string{
		"runs": `[]`, "concepts": `[]`, "search?q=dog&mode=text": `{"hits":[],"words":[]}`,
		"map": `{"run":0,"keys":[],"x":[],"y":[],"clusters":[],"labels":[]}`,
	} {
		if _, body := s.send(t, "GET", "/api/"+path); strings.TrimSpace(body) != want {
			t.Errorf("%s: %s", path, body)
		}
	}
	check(t, ingest.AddDocuments(t.Context(), db, "later", slices.Values([]store.Document{{Key: "a", Text: "A beagle barked."}})))
	if found := get[query.Results](t, s, "/api/search?q=dog"); len(found.Hits) != 1 {
		t.Errorf("the new document is not found: %+v", found)
	}
	if node := get[query.ConceptNode](t, s, "/api/concept?synset=dog.n.01"); node.Documents != 1 {
		t.Errorf("the tree counts %d documents", node.Documents)
	}
	if m := get[query.DocumentMap](t, s, "/api/map"); len(m.X) != 1 {
		t.Errorf("the map is %+v", m)
	}
}

func TestMapPutsEachDocumentAmongItsCluster(t *testing.T) {
	s := serve(t, corpus)
	m := get[query.DocumentMap](t, s, "/api/map")
	if len(m.Keys) != documents || !reflect.DeepEqual(m, get[query.DocumentMap](t, s, "/api/map?run=1")) {
		t.Fatalf("the map has %d documents, or is not the same twice", len(m.Keys))
	}
	square := func(i, j int) float32 { return (m.X[i]-m.X[j])*(m.X[i]-m.X[j]) + (m.Y[i]-m.Y[j])*(m.Y[i]-m.Y[j]) }
	var strays []string
	for i, key := range m.Keys {
		nearest := (i + 1) % documents
		for j := range m.Keys {
			if j != i && square(i, j) < square(i, nearest) {
				nearest = j
			}
		}
		if m.Clusters[nearest] != m.Clusters[i] {
			strays = append(strays, key)
		}
	}
	if len(strays) > documents/6 {
		t.Errorf("nearest to another cluster: %q", strays)
	}
}
