package query

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"lexchain/semantic/matrix"
	"lexchain/semantic/recipe"
	"lexchain/semantic/vector"
	"lexchain/semantic/wordnet"
	"lexchain/store"
)

// A Recipe is a way to turn a document into a vector.
type Recipe struct {
	Name   string `json:"name"`
	Stored bool   `json:"stored"`
}

// Recipes returns concepts and latent, which every file stores, then the thirteen
// of Ruas & Grosky's Table 3, and then any others that the file stores.
func Recipes(ctx context.Context, db *store.DB) ([]Recipe, error) {
	var stored []string
	if err := db.Read(ctx, func(s *store.Snapshot) (err error) {
		stored, err = storedRecipes(s)
		return err
	}); err != nil {
		return nil, err
	}
	recipes := []Recipe{{conceptsRecipe, true}, {latentRecipe, true}}
	for _, r := range recipe.Paper() {
		recipes = append(recipes, Recipe{r.String(), slices.Contains(stored, r.String())})
	}
	for _, name := range stored {
		if r := (Recipe{name, true}); !slices.Contains(recipes, r) {
			recipes = append(recipes, r)
		}
	}
	return recipes, nil
}

func storedRecipes(s *store.Snapshot) ([]string, error) {
	recipes, err := s.Recipes()
	names := []string{conceptsRecipe}
	for _, r := range recipes {
		names = append(names, r.String())
	}
	return names, err
}

// A Weight is one element of a document's vector.
type Weight struct {
	Key     string  `json:"key"`
	Feature string  `json:"feature"`
	Weight  float64 `json:"weight"`
}

// Export calls each with the elements of every document's vector that are not
// zero, a document at a time. The recipe need not be stored.
//
//	recipe      feature                    weight
//	concepts    dog.n.01                   TF-IDF, of unit length for a document
//	latent      a dimension, from 0        of unit length, to within rounding
//	bow-...     a word, or dog.n.01        a count
//	the others  dog.n.01:2, with its bin   a count
func Export(ctx context.Context, db *store.DB, name string, each func(Weight) error) error {
	visit := func(w Weight) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return each(w)
	}
	switch name {
	case conceptsRecipe:
		return withSession(ctx, db, func(s *session) error { return s.exportConcepts(visit) })
	case latentRecipe:
		return withSession(ctx, db, func(s *session) error { return s.exportLatent(visit) })
	}
	r, err := recipe.Parse(name)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrOptions, err)
	}
	return withSession(ctx, db, func(s *session) error { return s.exportHistograms(r, visit) })
}

func (s *session) exportHistograms(r recipe.Recipe, visit func(Weight) error) error {
	binned := !strings.HasPrefix(r.String(), "bow-")
	return s.snapshot.EachHistograms(r, func(docs []store.Document, bins [][]recipe.Bin) error {
		for i, d := range docs {
			for _, bin := range bins[i] {
				feature := bin.Term
				if bin.Synset != wordnet.None {
					feature = s.lexicon.Name(bin.Synset)
				}
				if binned {
					feature += ":" + strconv.Itoa(bin.Bin)
				}
				if err := visit(Weight{d.Key, feature, float64(bin.Count)}); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func (s *session) exportConcepts(visit func(Weight) error) error {
	space, err := s.index.Space()
	if err != nil {
		return err
	}
	return s.index.EachCounts(func(first int, counts *vector.Counts) error {
		if _, err := space.Weigh(counts); err != nil {
			return err
		}
		byDocument, stems := counts.Matrix.Transpose(), int32(len(counts.Stems))
		return s.eachKey(first, byDocument.Rows(), func(number int, key string) (err error) {
			rows, weights := byDocument.Row(number - first)
			skip, _ := slices.BinarySearch(rows, stems)
			rows, weights = rows[skip:], weights[skip:]
			length := math.Sqrt(float64(matrix.Dot(weights, weights)))
			for i := 0; i < len(rows) && err == nil; i++ {
				name := s.lexicon.Name(counts.Concepts[rows[i]-stems])
				err = visit(Weight{key, name, shortest(weights[i] / float32(length))})
			}
			return err
		})
	})
}

func (s *session) exportLatent(visit func(Weight) error) error {
	latent, err := s.index.Latent()
	if err != nil {
		return err
	}
	v := make([]float32, latent.Dimensions)
	return s.eachKey(0, len(s.index.Documents), func(number int, key string) (err error) {
		clear(v)
		latent.AddTo(v, 1, number)
		for i := 0; i < len(v) && err == nil; i++ {
			if v[i] != 0 {
				err = visit(Weight{key, strconv.Itoa(i), shortest(v[i])})
			}
		}
		return err
	})
}

// eachKey visits the live documents among n that are numbered from first.
func (s *session) eachKey(first, n int, visit func(number int, key string) error) error {
	var numbers []int
	var ids []int64
	for i, d := range s.index.Documents[first:][:n] {
		if d.ID != 0 {
			numbers, ids = append(numbers, first+i), append(ids, d.ID)
		}
	}
	keys, err := s.snapshot.Keys(ids)
	for i := 0; i < len(keys) && err == nil; i++ {
		err = visit(numbers[i], keys[i])
	}
	return err
}

// shortest returns the float64 that prints with the digits of x, and no more.
func shortest(x float32) float64 {
	y, _ := strconv.ParseFloat(strconv.FormatFloat(float64(x), 'g', -1, 32), 64)
	return y
}
