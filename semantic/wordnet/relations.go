package wordnet

// A Relation is a kind of pointer from one synset to another.
type Relation uint8

// The relations that an image keeps.
const (
	Hypernym    Relation = iota // dog → canine; Paris → national capital
	Hyponym                     // the inverse
	Holonym                     // part, member or substance of: wheel → wheeled vehicle
	Meronym                     // the inverse
	TopicDomain                 // home run → baseball
	Derivation                  // teach ↔ teacher
	Pertainym                   // dental → tooth; quickly → quick
	Attribute                   // heavy ↔ weight
	SimilarTo                   // between a head adjective and its satellites

	otherRelation // antonyms and the rest, which count only in profiles
)

func parseRelation(symbol string) Relation {
	switch symbol {
	case "@", "@i":
		return Hypernym
	case "~", "~i":
		return Hyponym
	case "#m", "#s", "#p":
		return Holonym
	case "%m", "%s", "%p":
		return Meronym
	case ";c":
		return TopicDomain
	case "+":
		return Derivation
	case `\`:
		return Pertainym
	case "=":
		return Attribute
	case "&":
		return SimilarTo
	}
	return otherRelation
}

func (l *Lexicon) pointer(i int) (Synset, Relation) {
	p := l.pointers.at(i)
	return Synset(p >> relationBits), Relation(p & (1<<relationBits - 1))
}

// Related appends to dst the synsets that s points to by r, each once, in the
// order of WordNet's file.
func (l *Lexicon) Related(dst []Synset, s Synset, r Relation) []Synset {
	from, to := l.pointerStarts.span(int(s))
	for i := from; i < to; i++ {
		target, relation := l.pointer(i)
		if relation > r {
			break
		}
		if relation == r {
			dst = append(dst, target)
		}
	}
	return dst
}

// Degree returns the number of synsets related to s, over all relations.
func (l *Lexicon) Degree(s Synset) int {
	from, to := l.pointerStarts.span(int(s))
	return to - from
}

// Hypernym returns the first hypernym of s, or None for a root. Following it
// always ends: where WordNet has a cycle, one synset of it is made a root.
func (l *Lexicon) Hypernym(s Synset) Synset { return Synset(l.parents.at(int(s))) - 1 }

// An Ancestor is a synset that lies so many hypernym steps above another.
type Ancestor struct {
	Synset   Synset
	Distance int
}

// Ancestors appends to dst s itself and then its ancestors over all paths,
// nearest first, each at its shortest distance.
func (l *Lexicon) Ancestors(dst []Ancestor, s Synset) []Ancestor {
	first := len(dst)
	dst = append(dst, Ancestor{s, 0})
	var buffer [8]Synset
	for next := first; next < len(dst); next++ {
		for _, parent := range l.Related(buffer[:0], dst[next].Synset, Hypernym) {
			if _, seen := distanceTo(dst[first:], parent); !seen {
				dst = append(dst, Ancestor{parent, dst[next].Distance + 1})
			}
		}
	}
	return dst
}

func distanceTo(ancestors []Ancestor, s Synset) (int, bool) {
	for _, a := range ancestors {
		if a.Synset == s {
			return a.Distance, true
		}
	}
	return 0, false
}

// Subsumer returns the deepest synset that a and b both reach along first
// hypernyms, which may be one of them, or None. This is the common subsumer of
// Ruas & Grosky, section 3.1.
func (l *Lexicon) Subsumer(a, b Synset) Synset {
	depthA, depthB := l.Depth(a), l.Depth(b)
	for ; depthA > depthB; depthA-- {
		a = l.Hypernym(a)
	}
	for ; depthB > depthA; depthB-- {
		b = l.Hypernym(b)
	}
	for a != b {
		a, b = l.Hypernym(a), l.Hypernym(b)
	}
	return a
}
