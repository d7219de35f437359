package semantic_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"lexchain/semantic"
	"lexchain/semantic/wordnet"
)

var lexicon = wordnet.Builtin()

func newModel(t testing.TB, s semantic.Settings) *semantic.Model {
	t.Helper()
	m, err := semantic.NewModel(s)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func newAnalyzer(t testing.TB, s semantic.Settings) *semantic.Analyzer {
	t.Helper()
	return newModel(t, s).NewAnalyzer()
}

func describe(words []semantic.Word, part func(semantic.Word) string) string {
	var parts []string
	for _, w := range words {
		parts = append(parts, part(w))
	}
	return strings.Join(parts, " ")
}

func lemma(w semantic.Word) string { return w.Lemma }
func bsid(w semantic.Word) string  { return lexicon.Name(w.BSID) }

func TestNouns(t *testing.T) {
	a := newAnalyzer(t, semantic.Settings{})
	for _, test := range [][2]string{
		// Noun or verb.
		{"They book a flight", "flight"},
		{"I read a book on the flight.", "book flight"},
		{"Book a flight to Rome.", "flight rome"},
		{"They park the car in the park.", "car park"},
		{"The can is full. We can go, and they will stay.", "can"},
		// Lemmas.
		{"He told us that it was his teeth that he possesses.", "tooth"},
		{"The children's geese were in 3 boxes.", "child goose box"},
		// Compounds.
		{"My mother-in-law eats ice-cream.", "mother-in-law ice_cream"},
		{"We sold two station\nwagons.", "station_wagon"},
		{"We left the station. Wagons passed.", "station wagon"},
		{"The station\n\nwagons", "station wagon"},
		{"The attorneys general have points of view.", "attorney_general point_of_view"},
		{"She studies Alzheimer’s disease and vitamin C.", "alzheimer's_disease vitamin_c"},
		{"The boys and girls are human beings, and each is a human being.", "boy girl human_being human_being"},
		{"The price rose by a few per cent.", "price percent"},
		{"We need their co-operation.", "cooperation"},
		{"For example, this kind of dog lives in the city.", "kind dog city"},
		{"He lives in a white house near the White House.", "house white_house"},
		{"They left St. Louis for the United States of America.", "st._louis united_states_of_america"},
		// Names.
		{"Toyota Corolla station wagons", "toyota station_wagon"},
		{"Toyota Corolla station wagons stand among the flowers.", "toyota station_wagon flower"},
		{"I drove my Corolla to the shop.", "shop"},
		{"The corolla of this flower has petals.", "corolla flower petal"},
		{"The Beagle is a breed of hound, like the Poodle.", "beagle breed hound poodle"},
		{"Apple sold a telephone. Investors like Apple.", "telephone investor"},
		{"We met Mr. Plumber at the Harvard Museum.", "harvard museum"},
		{"A letter by Paul D. Bourke and Paul Oakeshott quotes Einstein.", "letter einstein"},
		{"They said so in the US, and in the U.S. too.", "us u.s."},
		// Capitals that mean nothing.
		{"THEY BOOK A FLIGHT AND READ A BOOK", "flight book"},
		{"TOYOTA COROLLA STATION WAGONS FOR SALE", "toyota station_wagon sale"},
		{"Beagles and Poodles in the Garden", "beagle poodle garden"},
		{"My Dog Has Fleas", "dog flea"},
		// Keywords.
		{"children rights survival development protection book flights car reviews", "child right survival development protection book flight car review"},
	} {
		if got := describe(a.Analyze("", test[0]).Words, lemma); got != test[1] {
			t.Errorf("%q has %q, want %q", test[0], got, test[1])
		}
	}
}

func TestSenses(t *testing.T) {
	a := newAnalyzer(t, semantic.Settings{})
	for _, test := range [][2]string{
		{"We fished from the bank of the river", "bank.n.01"},
		{"The bank raised its interest rate on loans", "depository_financial_institution.n.01"},
		{"The crane lifted steel beams at the construction site.", "crane.n.04"},
		{"The crane waded in the marsh with other birds.", "crane.n.05"},
		{"Plug the keyboard and the mouse into the computer.", "mouse.n.04"},
		{"The mouse ate the cheese and ran from the cat.", "mouse.n.01"},
		{"She flew to Paris.", "paris.n.01"},
		{"They flew to China.", "china.n.01"},
		{"We ate from the best china.", "china.n.02"},
		{"Doctors Fight AIDS in Africa", "aids.n.01"},
	} {
		if got := describe(a.Analyze("", test[0]).Words, bsid); !slices.Contains(strings.Fields(got), test[1]) {
			t.Errorf("%q has %s, want %s", test[0], got, test[1])
		}
	}
	if got := describe(a.Analyze("The bank", "Its loans and deposits earn money.").TitleWords, bsid); got != "depository_financial_institution.n.01" {
		t.Errorf("the text is no context for the title: %s", got)
	}
	first := newAnalyzer(t, semantic.Settings{Senses: "first"})
	if got := describe(first.Analyze("", "The bank made loans to Turkey.").Words, bsid); got != "bank.n.01 loan.n.01 turkey.n.02" {
		t.Errorf("first senses: %s", got)
	}
}

func TestModifiersOfCompounds(t *testing.T) {
	for _, test := range []struct{ senses, text, want string }{
		{"context", "lung cancer", "lung_cancer.n.01 1 lung.n.01 0.5"},
		{"context", "Eiffel Tower", "eiffel_tower.n.01 1"},
		{"first", "lung cancer", "lung_cancer.n.01 1"},
	} {
		result := newAnalyzer(t, semantic.Settings{Senses: test.senses}).Analyze("", test.text)
		var got []string
		for _, m := range result.Mentions {
			got = append(got, fmt.Sprint(lexicon.Name(m.Synset), " ", m.Weight))
		}
		if strings.Join(got, " ") != test.want || len(result.Words) != 1 {
			t.Errorf("%q under %s mentions %v, in %d words", test.text, test.senses, got, len(result.Words))
		}
	}
}

func TestQueries(t *testing.T) {
	a := newAnalyzer(t, semantic.Settings{})
	for query, want := range map[string]string{
		"bank":          "bank.n.01 depository_financial_institution.n.01",
		"Beagle":        "beagle.n.01",
		"find a Beagle": "beagle.n.01",
		"paris hotels":  "paris.n.01 hotel.n.01",
		"ice cream":     "ice_cream.n.01",
		"AIDS":          "aids.n.01",
		"pc":            "personal_computer.n.01",
		"dance":         "dance.n.01 dance.v.02",
		"swim":          "swimming.n.01 swim.v.01",
	} {
		var got []string
		for _, m := range a.AnalyzeQuery(query).Mentions {
			got = append(got, lexicon.Name(m.Synset))
		}
		for name := range strings.FieldsSeq(want) {
			if !slices.Contains(got, name) {
				t.Errorf("%q mentions %v, want %s", query, got, name)
			}
		}
	}
}

func TestStopwords(t *testing.T) {
	for _, test := range []struct {
		list        []string
		stop, nouns string
	}{
		{nil, "The and the", "dog cafe"},
		{[]string{}, "", "dog cafe"},
		{[]string{" DOG\r", "cafe", ""}, "dog café", ""},
	} {
		const text = "The dog and the café"
		result := newAnalyzer(t, semantic.Settings{Stopwords: test.list}).Analyze("", text)
		var stop []string
		for _, token := range result.Tokens {
			if token.Stop {
				stop = append(stop, text[token.Start:token.End])
			}
		}
		if nouns := describe(result.Words, lemma); strings.Join(stop, " ") != test.stop || nouns != test.nouns {
			t.Errorf("with %q the stop words are %q and the nouns %q", test.list, stop, nouns)
		}
	}
}

func TestEnglish(t *testing.T) {
	a := newAnalyzer(t, semantic.Settings{})
	for text, want := range map[string]bool{
		"": true, "Guten Morgen": true, sample: true,
		"nginx kubectl helm ingress yaml config reload timeout proxy header cluster deploy":                                                                                                                                                   true,
		"func main() { buf := bytes.NewBuffer(nil); fmt.Fprintf(buf, tmpl, argv); os.Exit(rc) }":                                                                                                                                              true,
		"Der kleine Hund läuft jeden Morgen durch den Garten, weil er dort immer etwas findet und sich sehr darüber freut":                                                                                                                    false,
		"Le petit chien traverse chaque matin le jardin, parce qu'il y trouve toujours quelque chose qui lui plaît beaucoup et qu'il aime courir avec les enfants du voisin":                                                                  false,
		"Le gouvernement a présenté une nouvelle version de son plan pour la culture, qui doit permettre aux régions de financer plus de concerts et de festivals dans les communes rurales, selon un document publié mardi par le ministère": false,
		"El gobierno ha presentado una nueva versión de su plan para la cultura, que debe permitir a las ciudades financiar más conciertos":                                                                                                   false,
		"Маленькая собака каждое утро бегает по саду, потому что там всегда можно найти новую палку":                                                                                                                                          false,
		"小さな犬は毎朝庭を走り回って、いつも何か新しい物を見つけて家族に見せに来ます":                                                                                                                                                                                              false,
	} {
		if got := a.Analyze("", text).English(); got != want {
			t.Errorf("English(%q) = %v", text, got)
		}
	}
}

const sample = `The Farmer's Dogs

Mr. Oakes keeps two beagles and an old Border Collie on the bank of the river.
They chase hares, and sleep in his station
wagon. "It's a fine life," he says at the café.
`

func TestHowTextWasSavedDoesNotMatter(t *testing.T) {
	a := newAnalyzer(t, semantic.Settings{})
	want := a.Analyze("", sample)
	for _, change := range [][2]string{
		{"\n", "\r\n"}, {"'", "’"}, {"é", "e\u0301"}, {"fi", "ﬁ"}, {"eag", "ea\u00adg"}, {" ", "\u00a0"}, {". ", ".  "},
	} {
		got := a.Analyze("", strings.ReplaceAll(sample, change[0], change[1]))
		sameTerm := func(x, y semantic.Token) bool { return x.Term == y.Term }
		if !slices.EqualFunc(got.Tokens, want.Tokens, sameTerm) || !slices.Equal(got.Mentions, want.Mentions) {
			t.Errorf("%+q for %q changes the analysis: %s", change[1], change[0], describe(got.Words, bsid))
		}
	}
}

// verify checks what an Analysis promises about itself.
func verify(result *semantic.Analysis) error {
	for i, words := range [][]semantic.Word{result.TitleWords, result.Words} {
		text, end := []rune([]string{result.Title, result.Text}[i]), int32(1)
		for _, w := range words {
			if w.Start < end || string(text[w.Start-1:][:w.Length]) != w.Form {
				return fmt.Errorf("%+v overlaps another word or is misplaced", w)
			}
			end = w.Start + w.Length
			if inTitle := int(w.Token+w.Tokens) <= result.TitleTokens; inTitle != (i == 0) {
				return fmt.Errorf("%+v is in the wrong field", w)
			}
			at, _ := slices.BinarySearchFunc(result.Mentions, w.Token, func(m semantic.Mention, token int32) int { return int(m.Token - token) })
			if m := result.Mentions[at]; m.Synset != w.BSID || m.Tokens != w.Tokens {
				return fmt.Errorf("%+v has the mention %+v", w, m)
			}
			if lexicon.Senses(w.Lemma, wordnet.Noun)[0].Synset != w.First {
				return fmt.Errorf("%+v has the wrong first sense", w)
			}
		}
	}
	var previous semantic.Mention
	var sum float32
	for _, m := range result.Mentions {
		if m.Token != previous.Token || m.Tokens != previous.Tokens {
			sum = 0
		}
		if sum += m.Weight; m.Token < previous.Token || !(m.Weight > 0 && sum < 1.0001) {
			return fmt.Errorf("%+v after %+v", m, previous)
		}
		previous = m
	}
	return nil
}

var allSettings = []semantic.Settings{{}, semantic.Paper(), {Senses: "bsd"}, {Senses: "first"}, {Nouns: "any"}}

func TestAnalysisIsConsistent(t *testing.T) {
	pieces := append(strings.Fields(sample+` the The a A of in US us AIDS Toyota Corolla Mr May may can book Book
		points view attorneys general ice cream lung cancer give up New York 語 é C++ 10 U.S. x_y`), "\xff", "'s")
	piece := rapid.Custom(func(t *rapid.T) string {
		return rapid.SampledFrom(pieces).Draw(t, "word") + rapid.SampledFrom([]string{" ", " ", " ", "-", "", ". ", "\n", ", "}).Draw(t, "gap")
	})
	texts := rapid.Map(rapid.SliceOf(piece), func(p []string) string { return strings.Join(p, "") })
	for _, settings := range allSettings {
		model := newModel(t, settings)
		used := model.NewAnalyzer()
		rapid.Check(t, func(t *rapid.T) {
			title, text := texts.Draw(t, "title"), texts.Draw(t, "text")
			got := used.Analyze(title, text)
			for _, result := range []*semantic.Analysis{got, used.AnalyzeQuery(text)} {
				if err := verify(result); err != nil {
					t.Fatal(err)
				}
			}
			if tokens := append(used.Tokenize(title), used.Tokenize(text)...); !slices.Equal(tokens, got.Tokens) {
				t.Fatalf("Tokenize gives %v, and Analyze %v", tokens, got.Tokens)
			}
			fresh := model.NewAnalyzer().Analyze(title, text)
			if fresh.Tokens = got.Tokens; !reflect.DeepEqual(fresh, got) {
				t.Fatalf("a new analyzer gives %+v, and a used one %+v", fresh, got)
			}
		})
	}
}

func TestTextsOfManyPassages(t *testing.T) {
	for _, settings := range allSettings {
		a := newAnalyzer(t, settings)
		for _, piece := range []string{sample, "dog "} {
			const times = 7000
			text := strings.Repeat(piece, times/len(strings.Fields(piece))*2)
			result := a.Analyze(text, text)
			if err := verify(result); err != nil {
				t.Fatal(err)
			}
			if tokens := len(a.Tokenize(text)); result.TitleTokens != tokens || len(result.Tokens) != 2*tokens || len(result.Words) < times/2 {
				t.Errorf("%d tokens of %d in the title, %d in all, %d words", result.TitleTokens, tokens, len(result.Tokens), len(result.Words))
			}
		}
	}
}

func FuzzAnalyze(f *testing.F) {
	f.Add("The Title", sample)
	f.Add("\u037a", strings.Repeat("é", 2000)+"'s a."+strings.Repeat("_", 99))
	a := newAnalyzer(f, semantic.Settings{})
	f.Fuzz(func(t *testing.T, title, text string) {
		for _, result := range []*semantic.Analysis{a.Analyze(title, text), a.AnalyzeQuery(text)} {
			if err := verify(result); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func BenchmarkAnalyze(b *testing.B) {
	a, text := newAnalyzer(b, semantic.Settings{}), strings.Repeat(sample, 10)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		a.Analyze("", text)
	}
}

func BenchmarkFirstQuery(b *testing.B) {
	for b.Loop() {
		newAnalyzer(b, semantic.Settings{}).AnalyzeQuery("how do dogs find their way home")
	}
}

func ExampleAnalyzer_Analyze() {
	model, err := semantic.NewModel(semantic.Settings{})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, w := range model.NewAnalyzer().Analyze("", "The bank raised its interest rate on loans").Words {
		fmt.Println(w.Form, "=", model.Lexicon().Name(w.BSID))
	}
	// Output:
	// bank = depository_financial_institution.n.01
	// interest rate = interest_rate.n.01
	// loans = loan.n.01
}
