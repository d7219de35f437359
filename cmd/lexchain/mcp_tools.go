package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"lexchain/query"
	"lexchain/store"
)

// What a tool returns goes into a model's context, so all of it is bounded. The
// descriptions below state these figures.
const (
	mcpHits, mcpMostHits         = 10, 50
	mcpPage, mcpLongestPage      = 8_000, 30_000 // code points of a document
	mcpClusters, mcpConcepts     = 50, 5
	mcpRows, mcpMostRows         = 100, 1_000
	mcpRowBytes                  = 30_000
	mcpText, mcpMeta             = 600, 1_000 // bytes of a title or snippet, and of meta
	mcpTimeout                   = 10 * time.Second
	mcpReasons, mcpScoreDecimals = 4, 1e4
)

type mcpTools struct{ db *store.DB }

func (t mcpTools) addTo(server *mcp.Server) error {
	return errors.Join(
		addTool(server, mcp.Tool{Name: "search", Title: "Search documents", Description: `Find documents by their words and by ` +
			`what they mean: "dog" also finds one that says only "beagle". Returns the best first, each with its key, its best ` +
			`passage and the words that matched. Give a few keywords or a question, not boolean operators. ` +
			`To read around a passage, pass its key and start to get_document.`}, t.search),
		addTool(server, mcp.Tool{Name: "similar", Title: "Find similar documents", Description: `Find the documents most ` +
			`like a stored one (give key) or like a passage of any length (give text), and the concepts that they share.`}, t.similar),
		addTool(server, mcp.Tool{Name: "get_document", Title: "Read a document", Description: `Read a document by its key, ` +
			`a page at a time. If the result has next, pass that as start for the following page. The first page also has ` +
			`the whole document's key concepts and a summary made of its own sentences.`}, t.document),
		addTool(server, mcp.Tool{Name: "clusters", Title: "List the topics", Description: `List the topics of the corpus, ` +
			`largest first, as a stored clustering found them: each has a label, a size and its most typical documents. ` +
			`To search within one, pass its number to search. This makes no new clustering: if there is none, ` +
			`the user must run "lexchain cluster".`}, t.clusters),
		addTool(server, mcp.Tool{Name: "sql", Title: "Query with SQL", Description: sqlToolDescription}, t.sql),
	)
}

const sqlToolDescription = `Run one read-only SQLite statement, for up to 10 seconds. Rows past the limit or past 30 kB are ` +
	`left out and truncated is true, so aggregate, and take substr() of text. Tables:
documents(id, key, source, title, label, word_count, updated_at, meta, text): meta is JSON, as in meta->>'year'
words(doc_id, position, start, length, form, lemma, bsid): each noun of a text; bsid is the synsets.id of its sense
concept_counts(synset_id, doc_id, count): fast by synset_id
synsets(id, name, pos, lemmas, lexname, depth, ic, gloss): name is like 'dog.n.01'; gloss may be NULL
senses(lemma, pos, synset_id, rank): a word's meanings; lemma is in lower case, with underscores
hypernym_closure(synset_id, ancestor_id, distance): every noun is its own ancestor at distance 0
chains(doc_id, kind, number, synset_id, first_position, last_position, size)
cluster_runs(id, method, k), clusters(run_id, cluster, parent, label, size), cluster_members(run_id, cluster, doc_id, score)
For example, the documents that most mention any kind of vehicle:
` + sqlToolExample

const sqlToolExample = `SELECT d.key, sum(c.count) AS mentions FROM synsets s JOIN hypernym_closure h ON h.ancestor_id = s.id ` +
	`JOIN concept_counts c ON c.synset_id = h.synset_id JOIN documents d ON d.id = c.doc_id ` +
	`WHERE s.name = 'vehicle.n.01' GROUP BY d.id ORDER BY mentions DESC LIMIT 10`

// clip cuts text to about so many bytes, and marks the cut.
func clip(text string, size int) string {
	for i := range text {
		if i >= size {
			return text[:i] + "…"
		}
	}
	return text
}

// clipMeta leaves out meta that is empty, and stands in for meta that is long.
func clipMeta(meta json.RawMessage) json.RawMessage {
	if len(meta) > mcpMeta {
		return json.RawMessage(`"too long to show here; select its fields with the sql tool"`)
	} else if string(meta) == "{}" {
		return nil
	}
	return meta
}

// within returns a count that a model gave, or usual if it gave none.
func within(name string, n, usual, most int) (int, error) {
	if n < 0 || n > most {
		return 0, fmt.Errorf("%s must be from 1 to %d", name, most)
	}
	return cmp.Or(n, usual), nil
}

// withDeadline bounds a call whose where may be any SQL.
func withDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, mcpTimeout, fmt.Errorf("%w after %v", query.ErrTimeout, mcpTimeout))
}

type mcpPageOf struct {
	Key    string `json:"key" jsonschema:"the document's key, as another tool gave it"`
	Start  int    `json:"start,omitempty" jsonschema:"where to start, in characters from 1"`
	Length int    `json:"length,omitempty" jsonschema:"about how many characters to return: 8000 by default, up to 30000"`
}

type mcpDocument struct {
	Key      string          `json:"key"`
	Title    string          `json:"title,omitempty"`
	Label    string          `json:"label,omitempty"`
	Path     string          `json:"path,omitempty" jsonschema:"the source file"`
	Meta     json.RawMessage `json:"meta,omitempty"`
	Length   int             `json:"length" jsonschema:"of the whole text, in characters"`
	Concepts []string        `json:"concepts,omitempty" jsonschema:"WordNet names, which search accepts"`
	Summary  []string        `json:"summary,omitempty"`
	Start    int             `json:"start"`
	Next     int             `json:"next,omitempty" jsonschema:"the start of the following page, if there is one"`
	Text     string          `json:"text"`
}

func (t mcpTools) document(ctx context.Context, in mcpPageOf) (mcpDocument, error) {
	length, err := within("length", in.Length, mcpPage, mcpLongestPage)
	if err != nil {
		return mcpDocument{}, err
	}
	v, err := query.View(ctx, t.db, in.Key, query.ViewOptions{Start: in.Start, Length: length})
	d := mcpDocument{
		Key: v.Key, Title: clip(v.Title, mcpText), Label: clip(v.Label, mcpText), Path: v.Path, Meta: clipMeta(v.Meta),
		Length: v.Length, Start: v.Start, Next: v.Next, Text: v.Text,
	}
	if v.Start > 1 {
		return d, err
	}
	for _, c := range v.Concepts {
		d.Concepts = append(d.Concepts, c.Name)
	}
	for _, s := range v.Summary {
		d.Summary = append(d.Summary, s.Text)
	}
	return d, err
}

type mcpRunOf struct {
	Run    int64 `json:"run,omitempty" jsonschema:"which clustering; the latest by default"`
	Offset int   `json:"offset,omitempty" jsonschema:"how many clusters to skip; 50 are returned at a time"`
}

type mcpRun struct {
	Run       int64        `json:"run"`
	Documents int          `json:"documents"`
	Changes   int64        `json:"changes" jsonschema:"documents added, changed or removed since the clustering was made"`
	Total     int          `json:"total" jsonschema:"how many clusters there are"`
	Clusters  []mcpCluster `json:"clusters"`
}

type mcpCluster struct {
	Cluster  int          `json:"cluster"`
	Label    string       `json:"label"`
	Size     int          `json:"size"`
	Concepts []string     `json:"concepts"`
	Typical  []mcpTypical `json:"typical"`
}

type mcpTypical struct {
	Key   string `json:"key"`
	Title string `json:"title,omitempty"`
}

func (t mcpTools) clusters(ctx context.Context, in mcpRunOf) (mcpRun, error) {
	if in.Offset < 0 {
		return mcpRun{}, errors.New("offset cannot be negative")
	}
	run, err := query.Run(ctx, t.db, in.Run)
	if err != nil {
		return mcpRun{}, err
	}
	result := mcpRun{Run: run.ID, Documents: run.Documents, Changes: run.Changes, Total: len(run.Clusters), Clusters: []mcpCluster{}}
	page := run.Clusters[min(in.Offset, len(run.Clusters)):]
	for _, c := range page[:min(len(page), mcpClusters)] {
		cluster := mcpCluster{c.Number, clip(c.Label, mcpText), c.Size, c.Concepts[:min(len(c.Concepts), mcpConcepts)], []mcpTypical{}}
		for _, d := range c.Typical {
			cluster.Typical = append(cluster.Typical, mcpTypical{d.Key, clip(d.Title, mcpText)})
		}
		result.Clusters = append(result.Clusters, cluster)
	}
	return result, nil
}

type mcpSQL struct {
	Query string `json:"query" jsonschema:"one SQLite statement that only reads"`
	Limit int    `json:"limit,omitempty" jsonschema:"the most rows to return: 100 by default, up to 1000"`
}

func (t mcpTools) sql(ctx context.Context, in mcpSQL) (query.SQLResult, error) {
	rows, err := within("limit", in.Limit, mcpRows, mcpMostRows)
	if err != nil {
		return query.SQLResult{}, err
	}
	return query.SQL(ctx, t.db, in.Query, query.SQLOptions{MaxRows: rows, MaxBytes: mcpRowBytes, Timeout: mcpTimeout})
}
