// Package sample is the corpus of `lexchain demo`: thirty short documents in five
// topics, for examples and tests. Their people, firms and events are invented.
//
// They are written so that keywords fail. Those about dogs never say dog, those
// about cars and trucks never say automobile or vehicle, and bank is a riverside
// in one topic and a lender in another.
package sample

import (
	_ "embed"
	"encoding/json"
	"iter"
	"strings"

	"go.yaml.in/yaml/v3"

	"lexchain/store"
)

// Source is the name under which the demo adds the documents.
const Source = "lexchain demo"

//go:embed documents.yaml
var documents []byte

type meta struct {
	Author string `json:"author"`
	Year   int    `json:"year"`
}

// Documents yields the sample documents. A key is a label, a slash and a name,
// and the meta has an author and a year.
func Documents() iter.Seq[store.Document] {
	var records []struct {
		Key, Title, Text string
		Meta             meta `yaml:",inline"`
	}
	if err := yaml.Unmarshal(documents, &records); err != nil {
		panic(err) // the file is part of the program
	}
	return func(yield func(store.Document) bool) {
		for _, r := range records {
			label, _, _ := strings.Cut(r.Key, "/")
			data, _ := json.Marshal(r.Meta) // it has no value that can fail
			// A folded block keeps one line break where the file has a blank line.
			text := strings.ReplaceAll(strings.TrimSpace(r.Text), "\n", "\n\n")
			if !yield(store.Document{Key: r.Key, Title: r.Title, Label: label, Meta: data, Text: text}) {
				return
			}
		}
	}
}
