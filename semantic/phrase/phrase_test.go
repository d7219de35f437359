package phrase_test

import (
	"strings"
	"testing"

	"lexchain/semantic/phrase"
	"lexchain/semantic/wordnet"
)

func TestFind(t *testing.T) {
	for _, c := range []struct{ word, text, want string }{
		{"bank", "Banks bank on a banker's bank's embankment", "Banks|bank|bank's"},
		{"mouse", "mice, a mouse and a moussaka", "mice|mouse"},
		{"mice", "mice and a mouse", "mice|mouse"},
		{"go", "He went, she goes, it is good", "went|goes"},
		{"universe", "universes, a university, universal", "universes"},
		{"saw", "I see that he saws what I saw", "saws|saw"},
		{"cafe", "Cafés and a CAFE", "Cafés|CAFE"},
		{"éclair", "an Éclair, two eclairs", "Éclair|eclairs"},
		{"pentium", "Pentiums, a pentium, pentiumish", "Pentiums|pentium"},
		{"interest rates", "interest rate, interest-rates, interest\n rate", "interest rate|interest-rates|interest\n rate"},
		{"interest_rate", "the interest rate", "interest rate"},
		{"interest rate", "of interest. Rates, interested rate, interest", ""},
		{"give up", "She gave up and gives up", "gave up|gives up"},
		{"attorney general", "two attorneys general", "attorneys general"},
		{"points of view", "a point of view", "point of view"},
		{"bank account", "banks account for it", ""},
		{"snake_case", "snake_case or snake case", "snake_case"},
		{"C++", "C, C++ and C#", "C++"},
		{"AT&T", "at AT&T", "AT&T"},
		{"e-mail", "E-mails", "E-mails"},
		{"東京", "東京と京都", "東京"},
		{"?!", "what?!", ""},
	} {
		var found []string
		for _, s := range phrase.New(wordnet.Builtin(), c.word).Find(c.text) {
			found = append(found, c.text[s.Start:s.End])
		}
		if got := strings.Join(found, "|"); got != c.want {
			t.Errorf("%q in %q: found %q, want %q", c.word, c.text, got, c.want)
		}
	}
}
