package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"lexchain/ingest"
	"lexchain/ingest/sample"
	"lexchain/query"
	"lexchain/store"
)

// An mcpClient talks to the real program.
type mcpClient struct {
	*testing.T
	session *mcp.ClientSession
}

func (c mcpClient) check(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

// call returns the text of a tool's result.
func (c mcpClient) call(tool, arguments string) (text string, failed bool) {
	c.Helper()
	result, err := c.session.CallTool(c.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	c.check(err)
	if !result.IsError && result.StructuredContent == nil {
		c.Errorf("%s %s has no structured result", tool, arguments)
	}
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

func TestMCP(t *testing.T) {
	c, path := mcpClient{T: t}, filepath.Join(t.TempDir(), "sample.db")
	db, err := sample.Build(t.Context(), path)
	c.check(err)
	defer func() { c.check(db.Close()) }()
	server := exec.Command("lexchain", "mcp", path)
	server.Stderr = os.Stderr
	c.session, err = mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
	c.check(err)

	var names []string
	for tool, err := range c.session.Tools(t.Context(), nil) {
		c.check(err)
		if names = append(names, tool.Name); !tool.Annotations.ReadOnlyHint || *tool.Annotations.OpenWorldHint || tool.OutputSchema == nil {
			t.Errorf("%s is not declared read-only, closed and typed", tool.Name)
		}
	}
	if want := []string{"clusters", "get_document", "search", "similar", "sql"}; !slices.Equal(slices.Sorted(slices.Values(names)), want) {
		t.Errorf("the tools are %v", names)
	}
	if text, failed := c.call("clusters", `{}`); !failed || !strings.Contains(text, "lexchain cluster") {
		t.Errorf("with no run, clusters says %s", text)
	}

	// The server sees what is added while it runs.
	_, err = query.Cluster(t.Context(), db, query.ClusterOptions{K: 5})
	c.check(err)
	book := store.Document{
		Key: "book", Title: strings.Repeat("Tuba ", 9000), Text: strings.Repeat("The tuba played in the café. ", 3000),
		Meta: json.RawMessage(`{"note":"` + strings.Repeat("x", 90_000) + `"}`),
	}
	c.check(ingest.AddDocuments(t.Context(), db, "extra", slices.Values([]store.Document{book})))
	before, err := os.ReadFile(path)
	c.check(err)

	c.answers()
	c.pages(book)
	c.check(c.session.Close())
	if after, err := os.ReadFile(path); err != nil || string(after) != string(before) || !server.ProcessState.Success() {
		t.Errorf("the file changed, or the server ended badly: %v, %v", err, server.ProcessState)
	}
}

func (c mcpClient) answers() {
	for _, x := range []struct {
		tool, arguments, want string
		fails                 bool
	}{
		{"search", `{"query": "dog", "limit": 1}`, `{"hits":[{"key":"pets/`, false},
		{"search", `{"query": "dog", "mode": "text"}`, `{"hits":[]`, false},
		{"search", `{"query": "bank", "where": "key = 'money/fraud'"}`, `"meta":{"author":"Sam Berrow","year":2021},"matched":["bank"`, false},
		{"search", `{"query": "tuba"}`, `too long to show here`, false},
		{"search", `{"query": "dog", "limit": 51}`, `from 1 to 50`, true},
		{"search", `{"query": "dog", "mode": "fuzzy"}`, `hybrid, semantic or text`, true},
		{"search", `{"query": "dog", "cluster": 99}`, `99`, true},
		{"search", `{}`, `query`, true},
		{"similar", `{"key": "sky/mars", "limit": 1}`, `{"hits":[{"key":"sky/`, false},
		{"similar", `{"text": "The lender raised the interest on our loan.", "limit": 1}`, `{"hits":[{"key":"money/`, false},
		{"similar", `{}`, `either key or text`, true},
		{"get_document", `{"key": "pets/beagle"}`, `"summary":["A beagle on a scent`, false},
		{"get_document", `{"key": "book", "start": 99999999}`, `"text":""`, false},
		{"get_document", `{"key": "absent"}`, `no such document`, true},
		{"get_document", `{"key": "book", "length": 30001}`, `from 1 to 30000`, true},
		{"clusters", `{}`, `"changes":1,"total":5,"clusters":[{"cluster":1,`, false},
		{"clusters", `{"offset": 5}`, `"clusters":[]`, false},
		{"sql", `{"query": ` + valueCell(sqlToolExample).value + `}`, `"rows":[["roads/`, false},
		{"sql", `{"query": "SELECT 9007199254740993, NULL, 1.5"}`, `[[9007199254740993,null,1.5]]`, false},
		{"sql", `{"query": "SELECT name FROM synsets"}`, `"truncated":true`, false},
		{"sql", `{"query": "SELECT * FROM synsets", "limit": 1000}`, `"truncated":true`, false},
		{"sql", `{"query": "SELECT text FROM documents WHERE key = 'book'"}`, `substr()`, true},
		{"sql", `{"query": "UPDATE documents SET label = 'x'"}`, `read`, true},
	} {
		text, failed := c.call(x.tool, x.arguments)
		if failed != x.fails || !strings.Contains(text, x.want) || len(text) > mcpRowBytes {
			c.Errorf("%s %s: failed %v, with %d bytes: %s", x.tool, x.arguments, failed, len(text), clip(text, 400))
		}
	}
}

func (c mcpClient) pages(book store.Document) {
	whole := ""
	for page := (mcpDocument{Next: 1}); page.Next != 0; whole += page.Text {
		text, _ := c.call("get_document", valueCell(mcpPageOf{Key: book.Key, Start: page.Next}).value)
		page = mcpDocument{}
		if c.check(json.Unmarshal([]byte(text), &page)); len(text) > 2*mcpPage {
			c.Errorf("a page has %d bytes", len(text))
		}
	}
	if whole != book.Text {
		c.Errorf("the pages have %d bytes of the book's %d", len(whole), len(book.Text))
	}
}
