package store

import (
	"errors"
	"strings"

	"lexchain/semantic"
	"lexchain/semantic/wordnet"
)

// putWordNet fills the four WordNet tables, which are empty, each in the order
// of its key so that SQLite only ever appends.
func (tx *Tx) putWordNet(model *semantic.Model) error {
	lexicon := model.Lexicon()
	return errors.Join(
		tx.putSynsets(lexicon, model.IC()), tx.putSenses(lexicon), tx.putHypernyms(lexicon), tx.putClosure(lexicon))
}

func (tx *Tx) putSynsets(lexicon *wordnet.Lexicon, ic *wordnet.IC) error {
	in := tx.insert("synsets", "id, name, pos, lemmas, lexname, depth, ic")
	for s := range wordnet.Synset(lexicon.Len()) {
		in.id(lexicon.ID(s)).text(lexicon.Name(s)).text(lexicon.POS(s).String())
		in.text(strings.Join(lexicon.Lemmas(s), ", ")).text(lexicon.Lexname(s)).int(lexicon.Depth(s))
		if content, ok := ic.Of(s); ok {
			in.real(content)
		} else {
			in.null()
		}
	}
	return in.close()
}

func (tx *Tx) putSenses(lexicon *wordnet.Lexicon) error {
	in := tx.insert("senses", "lemma, pos, synset_id, rank, tag_count, sense_key")
	for s := range lexicon.AllSenses() {
		in.text(s.Lemma).text(lexicon.POS(s.Synset).String()).id(lexicon.ID(s.Synset))
		in.int(s.Rank).int(s.TagCount).text(lexicon.SenseKey(s))
	}
	return in.close()
}

func (tx *Tx) putHypernyms(lexicon *wordnet.Lexicon) error {
	in := tx.insert("hypernyms", "synset_id, hypernym_id, rank")
	var hypernyms []wordnet.Synset
	for s := range wordnet.Synset(lexicon.Len()) {
		hypernyms = lexicon.Related(hypernyms[:0], s, wordnet.Hypernym)
		for i, h := range hypernyms {
			in.id(lexicon.ID(s)).id(lexicon.ID(h)).int(i + 1)
		}
	}
	return in.close()
}

func (tx *Tx) putClosure(lexicon *wordnet.Lexicon) error {
	type descendant struct{ synset, distance int32 }
	below := make([][]descendant, lexicon.Nouns())
	var ancestors []wordnet.Ancestor
	for s := range wordnet.Synset(lexicon.Nouns()) {
		ancestors = lexicon.Ancestors(ancestors[:0], s)
		for _, a := range ancestors {
			below[a.Synset] = append(below[a.Synset], descendant{int32(s), int32(a.Distance)})
		}
	}
	in := tx.insert("hypernym_closure", "ancestor_id, synset_id, distance")
	for ancestor, descendants := range below {
		for _, d := range descendants {
			in.id(lexicon.ID(wordnet.Synset(ancestor))).id(lexicon.ID(wordnet.Synset(d.synset))).int(int(d.distance))
		}
	}
	return in.close()
}
