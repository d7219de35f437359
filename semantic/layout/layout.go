// Package layout draws document vectors as a map: points on a plane, with like
// documents close together and topics apart.
//
// A linear projection cannot do that, as two axes tell only three or four topics
// apart. This is a neighbour embedding instead: each point is drawn to its nearest
// neighbours and pushed from random others, as in LargeVis (Tang et al. 2016) and
// UMAP (McInnes et al. 2018). Its time is n log n, and the same input gives the
// same map on any number of cores.
package layout

import (
	"context"
	"math"
	"slices"

	"lexchain/semantic/matrix"
)

const (
	// degree is how many neighbours hold a point. Fewer tear a topic into shreds.
	degree = 10
	// groupDegree is the same among the centres of groups, which are few.
	groupDegree = 3
	// strays is the share of points, at each edge, that may not set the map's
	// scale, and margin is the share of the map into which they are squeezed.
	strays, margin = 0.005, 0.03
	// grain is how many points a goroutine takes at a time.
	grain = 512
)

// A Point is a place on the map.
type Point struct{ X, Y float32 }

// Embed returns a place in the unit square for each row of vectors, which it
// scales to unit length. The map is wider than it is high, and centred.
//
// groups has each row's cluster, from 0, or −1 for none; it may be nil. The members
// of a cluster start together and keep a slight pull to its centre, so that it is
// one region of the map and can carry one label.
func Embed(ctx context.Context, vectors *matrix.Dense, groups []int) ([]Point, error) {
	for i := range vectors.Rows {
		matrix.Normalise(vectors.Row(i))
	}
	points, err := embed(ctx, vectors, groups, degree)
	if err != nil {
		return nil, err
	}
	level(points)
	fit(points)
	return points, nil
}

func embed(ctx context.Context, vectors *matrix.Dense, groups []int, degree int) ([]Point, error) {
	if vectors.Rows == 0 {
		return nil, nil
	}
	points, err := start(ctx, vectors, groups)
	if err != nil {
		return nil, err
	}
	// Among a handful of documents, ten neighbours would be all of them.
	degree = min(degree, int(math.Sqrt(float64(vectors.Rows))))
	links, err := neighbours(ctx, vectors, degree)
	if err != nil {
		return nil, err
	}
	return relax(ctx, points, links, groups)
}

// start puts each point where its group lies on a map of the groups' centres or,
// if it has none, at its first two coordinates, which a latent vector has strongest.
func start(ctx context.Context, vectors *matrix.Dense, groups []int) ([]Point, error) {
	centres := matrix.NewDense(countGroups(groups), vectors.Columns)
	for i, group := range groups {
		if group >= 0 {
			matrix.AddScaled(centres.Row(group), 1, vectors.Row(i))
		}
	}
	for group := range centres.Rows {
		matrix.Normalise(centres.Row(group))
	}
	places, err := embed(ctx, centres, nil, groupDegree)
	if err != nil {
		return nil, err
	}
	fit(places)

	const width, jitter = 12, 0.5
	points := make([]Point, vectors.Rows)
	for i := range points {
		var p Point
		if v := vectors.Row(i); groups != nil && groups[i] >= 0 {
			p = Point{places[groups[i]].X - 0.5, places[groups[i]].Y - 0.5}
		} else if len(v) >= 2 {
			p = Point{v[0], v[1]}
		}
		r := newRandom(i, -1)
		points[i] = Point{width*p.X + jitter*r.signed(), width*p.Y + jitter*r.signed()}
	}
	return points, nil
}

func countGroups(groups []int) int {
	if len(groups) == 0 {
		return 0
	}
	return slices.Max(groups) + 1
}

// level turns the points so that their longest axis is horizontal, like a screen's.
func level(points []Point) {
	var meanX, meanY, xx, xy, yy float64
	for _, p := range points {
		meanX, meanY = meanX+float64(p.X)/float64(len(points)), meanY+float64(p.Y)/float64(len(points))
	}
	for _, p := range points {
		x, y := float64(p.X)-meanX, float64(p.Y)-meanY
		xx, xy, yy = xx+x*x, xy+x*y, yy+y*y
	}
	sin, cos := math.Sincos(math.Atan2(2*xy, xx-yy) / 2)
	for i, p := range points {
		x, y := float64(p.X), float64(p.Y)
		points[i] = Point{float32(x*cos + y*sin), float32(y*cos - x*sin)}
	}
}

// fit scales the points into the unit square, keeping their proportions. A few
// far-flung ones are drawn in to the edge and do not shrink all the rest.
func fit(points []Point) {
	if len(points) == 0 {
		return
	}
	xs, ys := make([]float32, len(points)), make([]float32, len(points))
	for i, p := range points {
		xs[i], ys[i] = p.X, p.Y
	}
	x, y := bulk(xs), bulk(ys)
	size := max(x.high-x.low, y.high-y.low, math.SmallestNonzeroFloat32) / (1 - 2*margin)
	for i, p := range points {
		points[i] = Point{x.place(p.X, size), y.place(p.Y, size)}
	}
}

// An extent is the range of one coordinate.
type extent struct{ low, high float64 }

// bulk returns the extent of all values but the strays. It sorts them.
func bulk(values []float32) extent {
	slices.Sort(values)
	skip := int(strays * float64(len(values)))
	return extent{float64(values[skip]), float64(values[len(values)-1-skip])}
}

func (e extent) place(value float32, size float64) float32 {
	inside := max(e.low, min(e.high, float64(value)))
	beyond := margin * math.Tanh((float64(value)-inside)/size/margin)
	return float32(max(0, min(1, 0.5+(inside-(e.low+e.high)/2)/size+beyond)))
}
