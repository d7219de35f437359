package query_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"lexchain/ingest"
	"lexchain/query"
	"lexchain/semantic"
	"lexchain/store"
)

// Documents that share nothing with the rest must not seem to share a topic.
func TestUnrelatedNotesAreNotAlike(t *testing.T) {
	db, _, err := store.OpenOrCreate(t.Context(), filepath.Join(t.TempDir(), "notes.db"), semantic.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	var notes []store.Document
	for i, text := range []string{
		"My beagle sleeps all day.", "Error code XJ-4021 in a test of the new version.",
		"The prime minister spoke to parliament, and resigned from the government after the election.",
		"Station wagons are popular.", "She parked the car outside.", "Trucks are slow.",
		"We fished from the bank of the river.", "The bank raised its interest rate on loans.",
		"The mouse ate the cheese and ran from the cat.", "Click the mouse and press a key on the keyboard.",
		"The plant was closed and the workers lost their jobs.", "Water the plant so that its leaves and roots grow.",
		"The crane lifted steel beams.", "A crane waded through the marsh with other birds.",
	} {
		notes = append(notes, store.Document{Key: fmt.Sprint(i), Text: text})
	}
	if err := ingest.AddDocuments(t.Context(), db, "notes", slices.Values(notes)); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{"XJ-4021": "1", "parliament": "2"} {
		if got := hitKeys(searcher{db}.hits(t, text, query.Options{})); !slices.Equal(got, []string{want}) {
			t.Errorf("%s: got %v, want only %s", text, got, want)
		}
	}
	results, err := query.Similar(t.Context(), db, "1", query.Options{})
	if err != nil || len(results.Hits) > 0 && results.Hits[0].Score > 0.1 {
		t.Errorf("like an error code: %+v, %v", results.Hits, err)
	}
}
