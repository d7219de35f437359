package words

import (
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"lexchain/semantic/wordnet"
)

func TestMemoIsAMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, want := newMemo(), map[string]*Form{}
		for _, raw := range rapid.SliceOfN(rapid.StringMatching(`a{0,14}[abé]{1,4}`), 0, 200).Draw(t, "tokens") {
			if got := m.get(pack(raw), raw).form; got != want[raw] {
				t.Fatalf("%q gives %v, want %v", raw, got, want[raw])
			}
			if want[raw] == nil {
				want[raw] = &Form{Text: raw}
				m.put(raw, spelling{form: want[raw]})
			}
		}
	})
}

func TestMemoIsBounded(t *testing.T) {
	v := NewVocabulary(wordnet.Builtin(), FunctionWords(), BuiltinTagger())
	term := func(word string) int32 {
		items, _ := v.Scan(nil, word, 0)
		return items[0].Form.Term
	}
	for i := range memoLimit {
		term(strconv.Itoa(i))
	}
	// A full memo still gives a stem one number.
	if dogs, dog := term("dogs"), term("Dog"); dogs != dog || v.spellings.len() != memoLimit {
		t.Errorf("terms %d and %d, with %d spellings", dogs, dog, v.spellings.len())
	}
	v.Trim()
	v.Trim()
	if cats := term("cats"); v.Epoch() != 1 || cats != 0 || v.Terms()[0] != "cat" {
		t.Errorf("after Trim: epoch %d, terms %q", v.Epoch(), v.Terms())
	}
}
