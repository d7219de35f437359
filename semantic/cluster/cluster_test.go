package cluster_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"lexchain/semantic/cluster"
	"lexchain/semantic/matrix"
)

// planted returns word counts for documents that take turns among k topics. Each
// has a dozen words from its topic's 30, and a few from anywhere.
func planted(n, k int) (rows [][]float32, topics []int) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range n {
		row := make([]float32, 30*k)
		for range 12 {
			row[i%k*30+random.IntN(30)]++
		}
		for range 4 {
			row[random.IntN(len(row))]++
		}
		rows, topics = append(rows, row), append(topics, i%k)
	}
	return rows, topics
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestKMeansFindsPlantedTopics(t *testing.T) {
	rows, topics := planted(200, 5)
	for kind, points := range bothKinds(rows) {
		if ari := cluster.ARI(must(cluster.KMeans(t.Context(), points, 5, 1)), topics); ari != 1 {
			t.Errorf("%s: ARI %v", kind, ari)
		}
		if choice := must(cluster.ChooseK(t.Context(), points, 1)); choice.K != 5 || choice.Margin <= 0 {
			t.Errorf("%s: chose %+v", kind, choice)
		}
	}
}

// Small whole numbers make duplicates and empty rows common.
func TestKMeansLeavesNoClusterEmpty(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.SampledFrom([]float32{0, 0, 1, 2})
		rows := rapid.SliceOfN(rapid.SliceOfN(value, 3, 3), 1, 14).Draw(t, "rows")
		k := rapid.IntRange(1, len(rows)).Draw(t, "k")
		for kind, points := range bothKinds(rows) {
			partition := must(cluster.KMeans(t.Context(), points, k, 1))
			if err := cluster.Polish(t.Context(), points, points, partition, k); err != nil {
				t.Fatal(err)
			}
			if used := slices.Compact(slices.Sorted(slices.Values(partition))); len(used) != k || used[k-1] != k-1 {
				t.Fatalf("%s: %v for k = %d", kind, partition, k)
			}
			if s := cluster.Silhouette(points, partition, k); !(s >= -1 && s <= 1) {
				t.Fatalf("%s: silhouette %v", kind, s)
			}
			if choice := must(cluster.ChooseK(t.Context(), points, 1)); choice.K < 1 || choice.K > len(rows) {
				t.Fatalf("%s: chose %+v", kind, choice)
			}
		}
	})
}

// The points that a step skips must be those that would not have moved.
func TestKMeansEndsWithEveryPointAtItsNearestCentre(t *testing.T) {
	rows, _ := planted(400, 4)
	_, dense := toMatrices(rows)
	const k = 11
	partition := must(cluster.KMeans(t.Context(), cluster.Dense(dense), k, 1))
	centres := matrix.NewDense(k, dense.Columns)
	for i, c := range partition {
		matrix.AddScaled(centres.Row(c), 1, dense.Row(i))
	}
	cluster.Dense(centres)
	for i, own := range partition {
		for other := range k {
			if matrix.Dot(dense.Row(i), centres.Row(other)) > matrix.Dot(dense.Row(i), centres.Row(own))+1e-5 {
				t.Fatalf("point %d is in %d, but nearer to %d", i, own, other)
			}
		}
	}
}

func TestTheSameResultOnAnyNumberOfCores(t *testing.T) {
	rows, topics := planted(900, 6)
	run := func(cores int) ([]int, []cluster.Group) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		words, latent := toMatrices(rows)
		groups := must(cluster.Overlapping(t.Context(), words, 0.5))
		smoothed := must(cluster.Smooth(t.Context(), words, latent))
		partition := must(cluster.KMeans(t.Context(), smoothed, 6, 9))
		if err := cluster.Polish(t.Context(), smoothed, cluster.Sparse(words), partition, 6); err != nil {
			t.Fatal(err)
		}
		return partition, groups
	}
	partition, groups := run(1)
	if ari := cluster.ARI(partition, topics); ari < 0.99 {
		t.Errorf("ARI %v", ari)
	}
	if again, groupsAgain := run(5); !slices.Equal(partition, again) || !reflect.DeepEqual(groups, groupsAgain) {
		t.Error("the results differ")
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	rows, _ := planted(60, 3)
	words, latent := toMatrices(rows)
	_, exact := cluster.Exact(ctx, words, 0.5)
	_, overlapping := cluster.Overlapping(ctx, words, 0.5)
	_, smooth := cluster.Smooth(ctx, words, latent)
	_, kmeans := cluster.KMeans(ctx, cluster.Dense(latent), 3, 1)
	_, choose := cluster.ChooseK(ctx, cluster.Dense(latent), 1)
	for i, err := range []error{exact, overlapping, smooth, kmeans, choose} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("call %d: %v", i, err)
		}
	}
}

func TestExactFollowsAlgorithm2(t *testing.T) {
	lengths, _ := toMatrices([][]float32{
		{4, 3, 1, 0, 0}, // totals 4 3 1: keeps 0 and 1
		{1, 0, 0, 2, 0}, // totals 5 2: keeps 0, though it has more words of 3
		{0, 3, 1, 0, 1}, // totals 6 2 1: keeps 1
		{0, 0, 0, 0, 2}, // one chain is not above its own mean
		{2, 0, 1, 0, 0}, // keeps 0, and so has the cluster of row 1
	})
	for threshold, want := range map[float64][][]int{
		0.5: {{0, 1, 2, 4}, {0, 1, 4}, {0, 2}, {3}},
		1:   {{0}, {0, 1, 4}, {0, 2}, {3}},
	} {
		var got [][]int
		for _, group := range must(cluster.Exact(t.Context(), lengths, threshold)) {
			got = append(got, group.Members)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("threshold %v: got %v, want %v", threshold, got, want)
		}
	}
	tooMany := &matrix.Sparse{Offsets: make([]int, cluster.MaxExact+2)}
	if _, err := cluster.Exact(t.Context(), tooMany, 0.5); !errors.Is(err, cluster.ErrTooLarge) {
		t.Errorf("past the limit: %v", err)
	}
}

func TestOverlappingPutsAMixedDocumentInBothTopics(t *testing.T) {
	rows, topics := planted(300, 6)
	mixed := make([]float32, len(rows[0]))
	for word := range 15 {
		mixed[word], mixed[30+word] = 1, 1
	}
	lengths, _ := toMatrices(append(rows, mixed, make([]float32, len(mixed))))
	groups := must(cluster.Overlapping(t.Context(), lengths, 0.5))
	var withMixed []int
	for _, group := range groups {
		topic := topics[group.Members[0]]
		if slices.Contains(group.Members, 300) {
			withMixed = append(withMixed, topic)
		}
		if slices.Contains(group.Members, 301) || int(group.Chains[0])/30 != topic || len(group.Members) > 55 {
			t.Errorf("topic %d: members %v, chains %v", topic, group.Members, group.Chains)
		}
	}
	if slices.Sort(withMixed); len(groups) != 6 || !slices.Equal(withMixed, []int{0, 1}) {
		t.Errorf("%d clusters; the mixed document is in those of topics %v", len(groups), withMixed)
	}
}

func TestPlaceLeavesOutANewTopic(t *testing.T) {
	rows, topics := planted(200, 4)
	members := make([][]int, 3)
	for i, topic := range topics[:160] {
		if topic < 3 {
			members[topic] = append(members[topic], i)
		}
	}
	nearest, _, err := cluster.Place(bothKinds(rows)["sparse"], members)
	if err != nil {
		t.Fatal(err)
	}
	placed := 0
	for i, got := range nearest {
		if got >= 0 && (i < 160 || got != topics[i]) {
			t.Errorf("row %d of topic %d went to %d", i, topics[i], got)
		} else if got >= 0 {
			placed++
		}
	}
	if placed < 28 {
		t.Errorf("placed %d of 30", placed)
	}
}
