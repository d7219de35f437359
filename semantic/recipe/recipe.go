// Package recipe makes the document vectors that Ruas & Grosky compare in Table 3
// of "Semantic Feature Structure Extraction from Documents Based on Extended
// Lexical Chains": three kinds of chain under three methods of counting their
// dispersion, and four bags of words.
package recipe

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	paperBins = 256
	// maxBins is more than any document has use for, and keeps gap × bins small.
	maxBins = 65536
)

// ErrUnknown reports a name that is not a recipe of the paper.
var ErrUnknown = errors.New("no such recipe")

// A Recipe is one way to turn a document into a histogram. Recipes can be
// compared with ==. The zero Recipe is not valid.
type Recipe struct {
	source string // a kind of chain, or the whole name of a bag
	method int    // 1 to 3 for the paper's Methods I to III, and 0 for a bag
	bins   int
}

const (
	flex, flex2fix, fixed               = "flex", "flex2fix", "fixed"
	bowRaw, bowNouns, bowFirst, bowBSID = "bow-raw", "bow-nouns", "bow-first", "bow-bsid"
)

// Paper returns the thirteen recipes in the order of Table 3, rows A to M. The
// table calls both L and M Method III; here M is Method II.
func Paper() []Recipe {
	chains := func(kind string, method int) Recipe { return Recipe{kind, method, paperBins} }
	bag := func(name string) Recipe { return Recipe{name, 0, 1} }
	return []Recipe{
		chains(flex, 3), chains(flex, 2), bag(bowNouns), bag(bowBSID), chains(flex2fix, 1), chains(flex2fix, 3),
		bag(bowRaw), chains(flex2fix, 2), bag(bowFirst), chains(flex, 1), chains(fixed, 1), chains(fixed, 3),
		chains(fixed, 2),
	}
}

// Parse reads a name such as bow-nouns, flex-3, or flex-3@16 for 16 bins.
func Parse(name string) (Recipe, error) {
	base, count, hasBins := strings.Cut(name, "@")
	recipes := Paper()
	at := slices.IndexFunc(recipes, func(r Recipe) bool { return strings.EqualFold(r.String(), base) })
	if at < 0 {
		return Recipe{}, fmt.Errorf("%w: %q; the paper's are flex-1 to flex-3, flex2fix-1 to flex2fix-3, "+
			"fixed-1 to fixed-3, bow-raw, bow-nouns, bow-first and bow-bsid", ErrUnknown, name)
	}
	r := recipes[at]
	if !hasBins {
		return r, nil
	}
	if r.method == 0 {
		return Recipe{}, fmt.Errorf("%w: %q; a bag of words has one bin, so use %s", ErrUnknown, name, r)
	}
	bins, err := strconv.Atoi(count)
	if err != nil || bins < 1 || bins > maxBins {
		return Recipe{}, fmt.Errorf("%w: %q; after @ give a number of bins from 1 to %d", ErrUnknown, name, maxBins)
	}
	r.bins = bins
	return r, nil
}

// String returns the recipe's shortest name.
func (r Recipe) String() string {
	switch {
	case r.method == 0:
		return r.source
	case r.bins == paperBins:
		return fmt.Sprintf("%s-%d", r.source, r.method)
	}
	return fmt.Sprintf("%s-%d@%d", r.source, r.method, r.bins)
}
