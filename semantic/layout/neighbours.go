package layout

import (
	"cmp"
	"context"
	"slices"

	"lexchain/semantic/matrix"
)

const (
	// trees and leafSize trade time for true neighbours. A map needs only near
	// ones: more of either changes little that the eye can see.
	trees    = 6
	leafSize = 96
)

// A neighbour is another row, and its cosine with the row in hand.
type neighbour struct {
	row    int32
	cosine float32
}

// neighbours returns, for each unit row, the rows that are among its degree
// nearest or have it among theirs.
//
// Comparing all pairs would be quadratic. Instead each of a few random projection
// trees (Dasgupta & Freund 2008) splits the rows into small leaves of like ones,
// and only the rows of one leaf are compared.
func neighbours(ctx context.Context, vectors *matrix.Dense, degree int) ([][]int32, error) {
	forest := make([][][]neighbour, trees)
	matrix.Parallel(trees, 1, func(tree, _ int) {
		rows := make([]neighbour, vectors.Rows)
		for i := range rows {
			rows[i].row = int32(i)
		}
		forest[tree] = split(ctx, vectors, rows, newRandom(tree, -2), nil)
	})
	nearest, room := make([][]neighbour, vectors.Rows), make([]neighbour, vectors.Rows*degree)
	for i := range nearest {
		nearest[i] = room[i*degree : i*degree : (i+1)*degree]
	}
	for _, leaves := range forest {
		// The leaves of one tree share no row, so they can be compared at once.
		matrix.Parallel(len(leaves), 4, func(lo, hi int) {
			for i := lo; i < hi && ctx.Err() == nil; i++ {
				compare(vectors, leaves[i], nearest)
			}
		})
	}
	links := make([][]int32, vectors.Rows)
	for i, list := range nearest {
		for _, n := range list {
			links[i], links[n.row] = append(links[i], n.row), append(links[n.row], int32(i))
		}
	}
	return links, ctx.Err()
}

// split halves rows along the line between two of them until the parts are
// leaves, which it appends.
func split(ctx context.Context, vectors *matrix.Dense, rows []neighbour, r *random, leaves [][]neighbour) [][]neighbour {
	if len(rows) <= leafSize || ctx.Err() != nil {
		return append(leaves, rows)
	}
	line := slices.Clone(vectors.Row(int(rows[r.below(len(rows))].row)))
	matrix.AddScaled(line, -1, vectors.Row(int(rows[r.below(len(rows))].row)))
	for i, n := range rows {
		rows[i].cosine = matrix.Dot(line, vectors.Row(int(n.row)))
	}
	slices.SortFunc(rows, func(a, b neighbour) int { return cmp.Compare(a.cosine, b.cosine) })
	half := len(rows) / 2
	return split(ctx, vectors, rows[half:], r, split(ctx, vectors, rows[:half], r, leaves))
}

func compare(vectors *matrix.Dense, leaf []neighbour, nearest [][]neighbour) {
	for i, a := range leaf {
		v := vectors.Row(int(a.row))
		for _, b := range leaf[:i] {
			if cosine := matrix.Dot(v, vectors.Row(int(b.row))); cosine > 0 {
				nearest[a.row] = offer(nearest[a.row], neighbour{b.row, cosine})
				nearest[b.row] = offer(nearest[b.row], neighbour{a.row, cosine})
			}
		}
	}
}

// offer puts n in its place in a list that is nearest first and keeps its capacity.
func offer(list []neighbour, n neighbour) []neighbour {
	full := len(list) == cap(list)
	if full && n.cosine <= list[len(list)-1].cosine || slices.Contains(list, n) {
		return list
	}
	if !full {
		list = append(list, n)
	}
	at := len(list) - 1
	for ; at > 0 && list[at-1].cosine < n.cosine; at-- {
		list[at] = list[at-1]
	}
	list[at] = n
	return list
}
