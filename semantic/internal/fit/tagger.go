package main

import (
	"fmt"
	"math/rand/v2"

	"lexchain/semantic/internal/words"
	"lexchain/semantic/wordnet"
)

const (
	taggerEpochs = 4
	taggerRate   = 0.12
	// This share of the words must be tagged by their context alone. Otherwise
	// the tag counts, which come from these very texts, explain too much, and
	// book is never a verb.
	hiddenShare = 0.4
)

// fitTagger fits the tagger on its own earlier decisions, as it will meet them.
func fitTagger(documents []document) words.Tagger {
	v := words.NewVocabulary(wordnet.Builtin(), words.FunctionWords(), "")
	passages := make([][]words.Item, len(documents))
	for i, d := range documents {
		passages[i] = scan(v, d.text)
	}
	w := newWeights(4*words.TaggerRows, taggerRate)
	random := rand.New(rand.NewPCG(1, 1))
	for range taggerEpochs {
		for _, i := range random.Perm(len(documents)) {
			learnTags(w, passages[i], documents[i].labels, random)
		}
	}
	return words.Tagger(w.quantise(words.WeightScale))
}

func learnTags(w *weights, items []words.Item, labels map[int32]label, random *rand.Rand) {
	var features words.Features
	for i := range items {
		prior, open := words.TagFeatures(items, i, &features)
		if !open {
			items[i].Tag = prior.Best()
			continue
		}
		rows := features[:]
		scores := score(w, prior, rows)
		items[i].Tag = scores.Best()
		gold := labels[items[i].Start]
		if !gold.single || !prior.Possible(gold.pos) {
			continue
		}
		if random.Float64() < hiddenShare {
			for pos := range prior {
				if prior.Possible(wordnet.POS(pos)) {
					prior[pos] = 0
				}
			}
			rows = rows[:words.ContextFeatures]
			scores = score(w, prior, rows)
		}
		softmax(scores[:])
		scores[gold.pos]--
		for _, row := range rows {
			for pos := range 4 {
				w.step(4*int(row)+pos, scores[pos+1])
			}
		}
	}
}

func score(w *weights, scores words.Scores, rows []uint32) words.Scores {
	for _, row := range rows {
		for pos := range 4 {
			scores[pos+1] += w.values[4*int(row)+pos]
		}
	}
	return scores
}

// scan returns all the prepared items of a text.
func scan(v *words.Vocabulary, text string) []words.Item {
	var items []words.Item
	for from := 0; from < len(text); {
		items, from = v.Scan(items, text, from)
	}
	v.Prepare(items)
	return items
}

// reportTagger prints how often a tagger is right on words that it must decide.
func reportTagger(tagger words.Tagger, documents []document) {
	v := words.NewVocabulary(wordnet.Builtin(), words.FunctionWords(), tagger)
	var total, right, byCounts, nounOrNot float64
	for _, d := range documents {
		items := scan(v, d.text)
		v.Tag(items)
		for i, it := range items {
			gold := d.labels[it.Start]
			if prior, open := words.TagFeatures(items, i, new(words.Features)); open && gold.single {
				total++
				right += count(it.Tag == gold.pos)
				byCounts += count(prior.Best() == gold.pos)
				nounOrNot += count((it.Tag == wordnet.Noun) == (gold.pos == wordnet.Noun))
			}
		}
	}
	fmt.Printf("tagger, %.0f held-out words: %.3f right (%.3f by tag counts alone); noun or not %.3f\n",
		total, right/total, byCounts/total, nounOrNot/total)
}

func count(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
