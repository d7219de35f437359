package cluster_test

import (
	"math"
	"slices"
	"testing"

	"lexchain/semantic/cluster"
	"lexchain/semantic/matrix"
)

// The expected values in this file are those of scikit-learn 1.2.1.

func TestSilhouetteEqualsScikitLearn(t *testing.T) {
	rows := [][]float32{{1, 0, 0}, {2, 1, 0}, {3, 0, 1}, {0, 1, 0}, {0, 2, 1}, {1, 1, 1}, {0, 0, 4}, {0, 0, 0}}
	for _, test := range []struct {
		partition []int
		want      float64
	}{
		{[]int{0, 0, 0, 1, 1, 1, 2, 2}, 0.4449048289464201},
		{[]int{0, 0, 0, 1, 1, 0, 2, 1}, 0.36067944142626335},
		{[]int{0, 1, 0, 1, 0, 1, 0, 1}, -0.08485303835724362},
	} {
		for kind, points := range bothKinds(rows) {
			got := cluster.Silhouette(points, test.partition, slices.Max(test.partition)+1)
			if math.Abs(got-test.want) > 1e-6 {
				t.Errorf("%s %v: got %v, want %v", kind, test.partition, got, test.want)
			}
		}
	}
}

func TestARIAndNMIEqualScikitLearn(t *testing.T) {
	for _, test := range []struct {
		a, b     []int
		ari, nmi float64
	}{
		{[]int{0, 0, 1, 1}, []int{1, 1, 0, 0}, 1, 1},
		{[]int{0, 0, 1, 2}, []int{0, 0, 1, 1}, 0.5714285714285714, 0.8},
		{[]int{0, 0, 1, 1}, []int{0, 1, 0, 1}, -0.5, 0},
		{[]int{0, 0, 0, 0}, []int{0, 1, 2, 3}, 0, 0},
		{[]int{0, 0, 0}, []int{5, 5, 5}, 1, 1},
		{[]int{0, 1, 2}, []int{2, 1, 0}, 1, 1},
		{[]int{0, 0, 0, 1, 1, 1, 2, 2, 2, 2}, []int{0, 0, 1, 1, 1, 2, 2, 2, 0, 3}, 0.07407407407407407, 0.42954169878661985},
	} {
		ari, nmi := cluster.ARI(test.a, test.b), cluster.NMI(test.a, test.b)
		if !(math.Abs(ari-test.ari) < 1e-12 && math.Abs(nmi-test.nmi) < 1e-12) {
			t.Errorf("%v, %v: ARI %v and NMI %v, want %v and %v", test.a, test.b, ari, nmi, test.ari, test.nmi)
		}
	}
}

func TestParetoFrontOfTable3(t *testing.T) {
	rowsAToG := [][2]float64{
		{1, 0.1908}, {1, 0.1775}, {1, 0.1757}, {1, 0.1686}, {0.898, 0.3964}, {0.898, 0.3878}, {0.898, 0.1591},
	}
	want := []bool{true, false, false, false, true, false, false}
	if got := cluster.ParetoFront(rowsAToG); !slices.Equal(got, want) {
		t.Errorf("got %v, want A and E", got)
	}
}

func toMatrices(rows [][]float32) (*matrix.Sparse, *matrix.Dense) {
	sparse, dense := &matrix.Sparse{Columns: len(rows[0])}, matrix.NewDense(len(rows), len(rows[0]))
	for i, row := range rows {
		copy(dense.Row(i), row)
		var columns []int32
		var values []float32
		for column, value := range row {
			if value != 0 {
				columns, values = append(columns, int32(column)), append(values, value)
			}
		}
		sparse.Append(columns, values)
	}
	return sparse, dense
}

func bothKinds(rows [][]float32) map[string]cluster.Points {
	sparse, dense := toMatrices(rows)
	return map[string]cluster.Points{"sparse": cluster.Sparse(sparse), "dense": cluster.Dense(dense)}
}
