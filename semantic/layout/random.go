package layout

// A random is a SplitMix64 generator. Each point has a new one at each step, which
// with math/rand would cost more than the step itself.
type random struct{ state uint64 }

func newRandom(item, step int) *random {
	r := &random{uint64(item)<<32 ^ uint64(uint32(step))}
	r.state = r.next()
	return r
}

func (r *random) next() uint64 {
	r.state += 0x9e3779b97f4a7c15
	z := (r.state ^ r.state>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// below returns a number in [0, n).
func (r *random) below(n int) int { return int(r.next() >> 32 * uint64(n) >> 32) }

// signed returns a number in [−1, 1).
func (r *random) signed() float32 { return float32(r.next()>>40)/(1<<23) - 1 }
