package sample_test

import (
	"encoding/json"
	"regexp"
	"testing"

	"lexchain/ingest/sample"
)

func TestDocuments(t *testing.T) {
	avoided := regexp.MustCompile(`(?i)dog|automobile|vehicle`)
	labels, keys := map[string]int{}, map[string]bool{}
	for d := range sample.Documents() {
		labels[d.Label]++
		keys[d.Key] = true
		if word := avoided.FindString(d.Title + d.Text + d.Key); word != "" {
			t.Errorf("%s says %q, which the demo claims that no document does", d.Key, word)
		}
		var meta struct {
			Author string
			Year   int
		}
		if err := json.Unmarshal(d.Meta, &meta); err != nil || meta.Author == "" || meta.Year == 0 || d.Title == "" || d.Text == "" {
			t.Errorf("%s is incomplete: %+v, %v", d.Key, d, err)
		}
	}
	if len(labels) != 5 || len(keys) != 30 {
		t.Errorf("%d keys under the labels %v, want 30 under 5", len(keys), labels)
	}
}
