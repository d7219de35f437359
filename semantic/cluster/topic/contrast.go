package topic

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// A contrast compares the clusters' use of one kind of thing.
type contrast[K cmp.Ordered] struct {
	profiles []*Profile
	shares   []map[K]float64 // by cluster: how much of it uses each thing, up to 1
	weights  []float64       // by cluster: its share of the corpus
	overall  map[K]float64   // the weighted mean of the shares
	floor    float64         // what a thing's share may be, though the sample has none
}

// newContrast takes the things that things returns for each profile, but for
// those that just one of several documents uses.
func newContrast[K cmp.Ordered](profiles []*Profile, things func(*Profile) map[K]*usage) *contrast[K] {
	c := &contrast[K]{profiles: profiles, overall: map[K]float64{}}
	size, documents := 0, 0
	for _, p := range profiles {
		size, documents = size+p.size, documents+p.documents
	}
	c.floor = min(1/float64(documents+1), 0.1) + commonness
	for _, p := range profiles {
		shares, weight := map[K]float64{}, float64(p.size)/float64(max(size, 1))
		for thing, u := range things(p) {
			share := u.weight / float64(p.documents)
			c.overall[thing] += weight * share
			if u.documents > 1 || p.documents <= 2 {
				shares[thing] = share
			}
		}
		c.shares, c.weights = append(c.shares, shares), append(c.weights, weight)
	}
	return c
}

// commonness is added to the share of a thing outside a cluster. It favours what
// is common inside over what is only rare outside, such as one writer's name.
const commonness = 0.005

// score says how well a thing sets some clusters apart from the rest. It is the
// thing's term in the Kullback-Leibler divergence between the two, taking for
// the inside the cluster that uses it least.
func (c *contrast[K]) score(thing K, clusters ...int) float64 {
	inside, outside, rest := 1.0, c.overall[thing], 1.0
	for _, cluster := range clusters {
		share := c.shares[cluster][thing]
		inside, outside, rest = min(inside, share), outside-c.weights[cluster]*share, rest-c.weights[cluster]
	}
	if inside == 0 {
		return 0
	}
	return inside * math.Log((inside+c.floor)/(max(outside, 0)/max(rest, 1e-9)+c.floor))
}

// A ranked is a thing with its score.
type ranked[K cmp.Ordered] struct {
	thing K
	score float64
}

// rank returns the things of a cluster that have a positive score, best first.
func (c *contrast[K]) rank(cluster int, score func(K) float64) (list []ranked[K]) {
	for thing := range c.shares[cluster] {
		if s := score(thing); s > 0 {
			list = append(list, ranked[K]{thing, s})
		}
	}
	return bestFirst(list)
}

// bestFirst sorts a list by falling score, then by thing, and returns it.
func bestFirst[K cmp.Ordered](list []ranked[K]) []ranked[K] {
	slices.SortFunc(list, func(a, b ranked[K]) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.thing, b.thing))
	})
	return list
}

// commonest returns the least key with the highest count, and that count.
func commonest[K cmp.Ordered](counts map[K]int) (best K, most int) {
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		if counts[key] > most {
			best, most = key, counts[key]
		}
	}
	return best, most
}
