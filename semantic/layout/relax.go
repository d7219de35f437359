package layout

import (
	"context"
	"slices"

	"lexchain/semantic/matrix"
)

const (
	// In each of the steps, a point feels so many of its links and so many other
	// points. Twice the steps give much the same map.
	steps, pulls, pushes = 120, 3, 8
	// push is the strength of repulsion; much more blurs the topics together.
	// softness keeps it finite between points that nearly meet.
	push, softness = 2.2, 0.15
	// foreign is the share of its strength that a link to another group keeps.
	foreign = 0.12
	// cohesion draws a point to its group's centre, and gravity to the map's, so
	// that one with no links does not drift away.
	cohesion, gravity = 0.025, 0.007
)

// relax moves the points until the pull of links and the push of all other points
// balance. Both forces are sampled, and both are those of the Cauchy kernel.
//
// The usual method moves both ends of a link at once, in whatever order threads
// arrive. Here a step reads only the places of the step before, and a point moves
// only itself, so no order matters.
func relax(ctx context.Context, points []Point, links [][]int32, groups []int) ([]Point, error) {
	next := slices.Clone(points)
	// A few small groups would be specks far apart, so they are drawn in harder.
	inward := gravity + 1/float32(len(points)+1)
	for step := 0; step < steps && ctx.Err() == nil; step++ {
		rate := 1 - float32(step)/steps
		centres := groupCentres(points, groups)
		matrix.Parallel(len(points), grain, func(lo, hi int) {
			for i := lo; i < hi; i++ {
				p, r := points[i], newRandom(i, step)
				for range min(pulls, pulls*len(links[i])) {
					j := links[i][r.below(len(links[i]))]
					strength := rate
					if groups != nil && groups[i] >= 0 && groups[i] != groups[j] {
						strength *= foreign
					}
					p = p.towards(points[j], strength/(1+p.squareTo(points[j])))
				}
				for range pushes {
					if j := r.below(len(points)); j != i {
						square := p.squareTo(points[j])
						p = p.towards(points[j], -rate*push/((softness+square)*(1+square)))
					}
				}
				if groups != nil && groups[i] >= 0 {
					p = p.towards(centres[groups[i]], rate*cohesion)
				}
				next[i] = p.towards(Point{}, rate*inward)
			}
		})
		points, next = next, points
	}
	return points, ctx.Err()
}

func (p Point) squareTo(q Point) float32 { return (p.X-q.X)*(p.X-q.X) + (p.Y-q.Y)*(p.Y-q.Y) }

// towards returns p moved by a share of the way to q.
func (p Point) towards(q Point, share float32) Point {
	return Point{p.X + share*(q.X-p.X), p.Y + share*(q.Y-p.Y)}
}

func groupCentres(points []Point, groups []int) []Point {
	centres := make([]Point, countGroups(groups))
	sizes := make([]float32, len(centres))
	for i, group := range groups {
		if group >= 0 {
			sizes[group]++
			centres[group] = centres[group].towards(points[i], 1/sizes[group])
		}
	}
	return centres
}
