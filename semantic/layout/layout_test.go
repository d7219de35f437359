package layout_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"lexchain/semantic/layout"
	"lexchain/semantic/matrix"
)

// topics returns noisy vectors around k axes, none of them the first two, which
// are all that a projection would show.
func topics(n, k int) (*matrix.Dense, []int) {
	random := rand.New(rand.NewPCG(1, 2))
	vectors, truth := matrix.NewDense(n, 100), make([]int, n)
	for i := range n {
		for j := range vectors.Columns {
			vectors.Row(i)[j] = 0.1 * float32(random.NormFloat64())
		}
		truth[i] = i % k
		vectors.Row(i)[2+truth[i]]++
	}
	return vectors, truth
}

// purity returns the share of points whose nearest on the map has their topic.
func purity(points []layout.Point, truth []int) float64 {
	same := 0
	for i, p := range points {
		nearest, least := 0, math.Inf(1)
		for j, q := range points {
			if d := math.Hypot(float64(p.X-q.X), float64(p.Y-q.Y)); j != i && d < least {
				nearest, least = j, d
			}
		}
		if truth[nearest] == truth[i] {
			same++
		}
	}
	return float64(same) / float64(len(points))
}

func TestTopicsLieApart(t *testing.T) {
	for _, test := range []struct {
		name    string
		n, k    int
		grouped bool
	}{
		{"twenty topics", 2000, 20, false},
		{"twenty clusters", 2000, 20, true},
		{"a handful", 30, 3, false},
	} {
		t.Run(test.name, func(t *testing.T) {
			vectors, truth := topics(test.n, test.k)
			var groups []int
			if test.grouped {
				groups = truth
			}
			points, err := layout.Embed(t.Context(), vectors, groups)
			if got := purity(points, truth); err != nil || got < 0.95 {
				t.Errorf("purity %.3f, error %v", got, err)
			}
		})
	}
}

func TestSameMapOnAnyNumberOfCores(t *testing.T) {
	embed := func(cores int) []layout.Point {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		vectors, groups := topics(3000, 7)
		points, err := layout.Embed(t.Context(), vectors, groups)
		if err != nil {
			t.Fatal(err)
		}
		return points
	}
	if !slices.Equal(embed(1), embed(4)) {
		t.Error("the maps differ")
	}
}

// Few values make equal rows, empty rows and empty groups common.
func TestEveryPointIsOnTheMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 120).Draw(t, "rows")
		vectors := matrix.NewDense(n, rapid.IntRange(1, 4).Draw(t, "columns"))
		for i := range vectors.Values {
			vectors.Values[i] = float32(rapid.IntRange(-1, 1).Draw(t, "value"))
		}
		groups := rapid.SliceOfN(rapid.IntRange(-1, 5), n, n).Draw(t, "groups")
		points, err := layout.Embed(context.Background(), vectors, groups)
		if err != nil || len(points) != n {
			t.Fatalf("%d points, error %v", len(points), err)
		}
		for _, p := range points {
			if inside := p.X >= 0 && p.X <= 1 && p.Y >= 0 && p.Y <= 1; !inside {
				t.Fatalf("%v is outside the unit square", p)
			}
		}
	})
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	vectors, groups := topics(500, 5)
	if _, err := layout.Embed(ctx, vectors, groups); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}

func BenchmarkEmbed(b *testing.B) {
	vectors, groups := topics(20000, 20)
	for b.Loop() {
		if _, err := layout.Embed(b.Context(), vectors, groups); err != nil {
			b.Fatal(err)
		}
	}
}
