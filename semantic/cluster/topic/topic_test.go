package topic_test

import (
	"slices"
	"strings"
	"testing"

	"lexchain/semantic"
	"lexchain/semantic/cluster/topic"
)

func describe(t *testing.T, clusters ...[]string) (topics, groups []topic.Topic) {
	t.Helper()
	model, err := semantic.NewModel(semantic.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	analyzer := model.NewAnalyzer()
	var profiles []*topic.Profile
	for _, texts := range clusters {
		profile := topic.NewProfile(model.Lexicon(), len(texts))
		for _, text := range texts {
			profile.Add(analyzer, "", text)
		}
		profiles = append(profiles, profile)
	}
	return topic.Describe(profiles)
}

var (
	cars   = []string{"The car needs a wash.", "She parked her car outside.", "His car was stolen."}
	trucks = []string{"The truck carried sand.", "A truck blocked the lane.", "That truck is heavy."}
	music  = []string{"He plays the violin.", "The violin was out of tune.", "She sold her violin."}
)

// The example is that of Jayarajan et al., section 5.
func TestCarAndTruckGroupUnderMotorVehicle(t *testing.T) {
	topics, groups := describe(t, cars, music, trucks)
	if topics[0].Label != "car" || topics[1].Label != "violin" || topics[2].Label != "truck" {
		t.Errorf("topics: %+v", topics)
	}
	if len(groups) != 1 || groups[0].Label != "motor vehicle" || !slices.Equal(groups[0].Children, []int{0, 2}) {
		t.Errorf("groups: %+v", groups)
	}
}

func TestLabels(t *testing.T) {
	for want, texts := range map[string][]string{
		// A word as it is written, not its stem.
		"batteries": {"Batteries are dear.", "We recycle batteries.", "The batteries leaked."},
		// A name keeps its capitals, and a phrase its order.
		"Quillon Marsh": {"We met Quillon Marsh.", "Ask Quillon Marsh.", "It was Quillon Marsh's turn."},
		// A hypernym, where the texts share no word.
		"dog": {"The poodle slept.", "A terrier barked.", "My dalmatian swims.", "Her pug snores."},
		// Two words for one thing count once.
		"physician": {"The physician came.", "A physician, or doctor.", "Call a physician!", "That doctor is a physician."},
		// Who wrote is not what about.
		"tulips": {"Ada Finch <ada@example.org> wrote:\nMy tulips are up.", "Ada Finch <ada@example.org> wrote:\nNo tulips."},
		// Numbers and addresses say nothing.
		"miscellaneous": {"1234 https://example.org/kettle", "1234 https://example.org/kettle", "1234"},
	} {
		if topics, _ := describe(t, texts, music, trucks); topics[0].Label != want {
			t.Errorf("got %q, want %q", topics[0].Label, want)
		}
	}
}

func TestGeneralConceptsNameNothing(t *testing.T) {
	texts := []string{"An entity is an object.", "The object is an entity.", "Each entity is an object."}
	topics, groups := describe(t, texts, music, []string{"A stone fell.", "The stone broke."})
	if len(topics[0].Concepts) > 0 || strings.Contains(topics[0].Label, ":") || len(groups) > 0 {
		t.Errorf("topic %+v, groups %+v", topics[0], groups)
	}
}
