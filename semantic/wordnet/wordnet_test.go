package wordnet_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"lexchain/semantic/wordnet"
)

var lexicon = wordnet.Builtin()

func synset(t testing.TB, name string) wordnet.Synset {
	t.Helper()
	s, ok := lexicon.ByName(name)
	if !ok {
		t.Fatalf("no synset %s", name)
	}
	return s
}

func names(l *wordnet.Lexicon, synsets ...wordnet.Synset) string {
	var list []string
	for _, s := range synsets {
		if s == wordnet.None {
			list = append(list, "none")
		} else {
			list = append(list, l.Name(s))
		}
	}
	return strings.Join(list, " ")
}

// checksum is the SHA-256 of lines, each with a newline.
func checksum(lines []string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(lines, "\n")+"\n")))
}

func TestBuiltin(t *testing.T) {
	dog := synset(t, "dog.n.01")
	got := fmt.Sprintln(lexicon.Version(), lexicon.Len(), lexicon.Nouns(), lexicon.ID(dog), lexicon.POS(dog),
		lexicon.Lemmas(dog), lexicon.Lexname(dog), lexicon.Depth(dog), lexicon.IsInstance(dog))
	want := "3.0 117659 82115 102084071 n [dog domestic_dog Canis_familiaris] noun.animal 13 false\n"
	if got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	if !lexicon.IsInstance(synset(t, "paris.n.01")) {
		t.Error("Paris is not an instance")
	}
	if entity, organism := lexicon.Depth(0), lexicon.Depth(synset(t, "organism.n.01")); entity != 0 || organism != 5 {
		t.Errorf("entity has depth %d and organism %d, want 0 and 5", entity, organism)
	}
	if !strings.Contains(lexicon.Licence(), "Copyright 2006 by Princeton University") {
		t.Errorf("licence: %q", lexicon.Licence())
	}
}

func TestNamesAreNLTKs(t *testing.T) {
	var all []string
	for s := range wordnet.Synset(lexicon.Len()) {
		name := lexicon.Name(s)
		byName, _ := lexicon.ByName(name)
		if byID, _ := lexicon.ByID(lexicon.ID(s)); byName != s || byID != s {
			t.Fatalf("%s is %d, but %d by name and %d by ID", name, s, byName, byID)
		}
		all = append(all, name)
	}
	// Computed with NLTK 3.8.
	if got := checksum(all); got != "f2d79d6a35709d6dce89c874999d14b0084456d19f82ea00dd6a1b96759d24d9" {
		t.Errorf("checksum of all names: %s", got)
	}
}

func TestByName(t *testing.T) {
	for name, want := range map[string]string{
		"domestic_dog.n.01": "dog.n.01", "Dog.N.1": "dog.n.01", "u.s..n.01": "united_states_government.n.01",
		"emergent.a.02": "emergent.s.02",
		"":              "none", "dog": "none", "dog.n": "none", "dog.n.00": "none", "dog.n.99": "none",
		"dog.x.01": "none", "dog.n.+1": "none", "..": "none", ".n.01": "none",
	} {
		if s, ok := lexicon.ByName(name); names(lexicon, s) != want || ok != (want != "none") {
			t.Errorf("ByName(%q) = %s, %v; want %s", name, names(lexicon, s), ok, want)
		}
	}
	for _, id := range []int64{-1, 0, 102084072, 1 << 40} {
		if _, ok := lexicon.ByID(id); ok {
			t.Errorf("ByID(%d) found a synset", id)
		}
	}
}

func TestSensesEqualIndexSense(t *testing.T) {
	var lines []string
	for s := range lexicon.AllSenses() {
		lines = append(lines, fmt.Sprintf("%s %08d %d %d", lexicon.SenseKey(s), lexicon.ID(s.Synset)%1e8, s.Rank, s.TagCount))
	}
	slices.Sort(lines)
	// That of Princeton's index.sense.
	if got := checksum(lines); got != "68b3a468cddfd8e92134b9b0624339a02a1b837159243c297c5f138a3d618392" {
		t.Errorf("checksum of %d senses: %s", len(lines), got)
	}
}

func TestRelated(t *testing.T) {
	for _, test := range []struct {
		from     string
		relation wordnet.Relation
		want     string
	}{
		{"dog.n.01", wordnet.Hypernym, "canine.n.02 domestic_animal.n.01"},
		{"paris.n.01", wordnet.Hypernym, "national_capital.n.01"},
		{"entity.n.01", wordnet.Hypernym, ""},
		{"entity.n.01", wordnet.Hyponym, "physical_entity.n.01 abstraction.n.06 thing.n.08"},
		{"dog.n.01", wordnet.Holonym, "canis.n.01 pack.n.06"},
		{"dog.n.01", wordnet.Meronym, "flag.n.07"},
		{"pitcher.n.01", wordnet.TopicDomain, "baseball.n.01 softball.n.02"},
		{"dental.a.01", wordnet.Pertainym, "tooth.n.01"},
		{"heavy.a.01", wordnet.Attribute, "weight.n.01"},
		{"emergent.s.02", wordnet.Derivation, "come_forth.v.02 emergence.n.03"},
		{"emergent.s.02", wordnet.SimilarTo, "nascent.a.01"},
	} {
		if got := names(lexicon, lexicon.Related(nil, synset(t, test.from), test.relation)...); got != test.want {
			t.Errorf("%s, relation %d: %s, want %s", test.from, test.relation, got, test.want)
		}
	}
}

func TestAncestors(t *testing.T) {
	rows := 0
	for s := range wordnet.Synset(lexicon.Nouns()) {
		rows += len(lexicon.Ancestors(nil, s))
	}
	if rows != 825_356 {
		t.Errorf("the closure of the nouns has %d rows", rows)
	}
	// What dst already holds is no ancestor, and hides none.
	dog := synset(t, "dog.n.01")
	ancestors := lexicon.Ancestors([]wordnet.Ancestor{{Synset: 0, Distance: 99}}, dog)[1:]
	if ancestors[0] != (wordnet.Ancestor{Synset: dog}) || !slices.Contains(ancestors, wordnet.Ancestor{Synset: 0, Distance: 8}) {
		t.Errorf("dog should be at 0, and entity at 8 by way of domestic animal: %v", ancestors)
	}
}

func TestSubsumer(t *testing.T) {
	for _, test := range [][3]string{
		{"dog.n.01", "cat.n.01", "carnivore.n.01"},
		{"carnivore.n.01", "child.n.01", "organism.n.01"},
		{"beagle.n.01", "dog.n.01", "dog.n.01"},
		{"dog.n.01", "domestic_animal.n.01", "animal.n.01"}, // not dog's first hypernym
		{"park.n.01", "summer.n.01", "entity.n.01"},
		{"dog.n.01", "run.v.01", "none"},
	} {
		if got := names(lexicon, lexicon.Subsumer(synset(t, test[0]), synset(t, test[1]))); got != test[2] {
			t.Errorf("Subsumer(%s, %s) = %s, want %s", test[0], test[1], got, test[2])
		}
	}
}

func TestBaseForms(t *testing.T) {
	for _, test := range []struct {
		word string
		pos  wordnet.POS
		want string
	}{
		{"dogs", wordnet.Noun, "dog"},
		{"teeth", wordnet.Noun, "tooth teeth"},
		{"glasses", wordnet.Noun, "glass glasses"},
		{"boss", wordnet.Noun, "boss"},
		{"us", wordnet.Noun, "us"},
		{"possesses", wordnet.Noun, ""}, // one rule, so no posse
		{"possesses", wordnet.Verb, "possess"},
		{"was", wordnet.Verb, "be"},
		{"firemen", wordnet.Noun, "fireman"},
		{"station_wagons", wordnet.Noun, "station_wagon"},
		{"hoping", wordnet.Verb, "hope hop"},
		{"stopped", wordnet.Verb, "stop"},
		{"wider", wordnet.Adjective, "wide"},
		{"", wordnet.Noun, ""},
		{"dogs", 0, ""},
	} {
		if got := strings.Join(lexicon.BaseForms(test.word, test.pos), " "); got != test.want {
			t.Errorf("BaseForms(%q, %s) = %q, want %q", test.word, test.pos, got, test.want)
		}
	}
}

func TestEveryCompoundIsFoundWordByWord(t *testing.T) {
	for sense := range lexicon.AllSenses() {
		words := strings.Split(strings.NewReplacer("-", "_", "/", "_").Replace(sense.Lemma), "_")
		key := wordnet.KeyOf(words[0])
		for _, word := range words[1:] {
			if !lexicon.MayContinue(key) {
				t.Fatalf("%s cannot continue before %s", sense.Lemma, word)
			}
			key = key.Then(wordnet.KeyOf(word))
		}
		if !slices.Contains(lexicon.Spellings(nil, key), sense.Lemma) {
			t.Fatalf("%s is not found by its key", sense.Lemma)
		}
	}
}

func TestProfilesAgreeByTopic(t *testing.T) {
	agreement := func(a, b string) int64 {
		var topic wordnet.Topic
		p := lexicon.Profile(synset(t, a))
		for i := range p.Len() {
			stem, weight := p.At(i)
			topic[stem] = int32(weight)
		}
		return lexicon.Profile(synset(t, b)).Dot(&topic)
	}
	if agreement("river.n.01", "bank.n.01") <= agreement("river.n.01", "bank.n.02") ||
		agreement("loan.n.01", "bank.n.02") <= agreement("loan.n.01", "bank.n.01") {
		t.Error("rivers should go with the slope, and loans with the lender")
	}
}

func BenchmarkAncestors(b *testing.B) {
	var ancestors []wordnet.Ancestor
	for b.Loop() {
		for s := range wordnet.Synset(lexicon.Nouns()) {
			ancestors = lexicon.Ancestors(ancestors[:0], s)
		}
	}
}
