package wordnet

import (
	"errors"
	"fmt"
	"hash/crc32"
)

// The image is one flat file that is read where it lies. It begins with
//
//	magic     16 bytes, which name the format's version
//	checksum  CRC-32 of all that follows
//	lengths   the byte length of each section
//
// and the sections follow in the order of [image.sections]. Numbers are
// little-endian and 32 bits wide. Most sections are columns with a row for
// each synset, in order of ID, or for each string. A "starts" column has one
// row more than its table: rows i and i+1 bound i's run in another section.
//
// The strings are first the entries, which are all the lower-case lemmas and
// irregular forms in byte order, and then the spellings that have capitals.
// Entries are found through a hash table, because analysis looks up several
// candidate base forms for each new word and a binary search would touch
// seventeen places in memory for each.
//
// WordNet 3.0 takes 19 MB, half of it profiles. No gloss is kept.
type image struct {
	version, licence string
	counts           column // see countNouns and the following

	ids           column // synset → ID
	shapes        column // synset → see shape
	parents       column // synset → its first hypernym + 1, or 0
	memberStarts  column
	members       column // strings: a synset's lemmas, as WordNet spells them
	pointerStarts column
	pointers      column // target<<relationBits | relation, sorted by relation
	profileSpans  column // synset → first stem<<8 | number of stems
	profiles      string // see Profile
	background    column // stem → its weight in ordinary text, in units of 1/backgroundUnit

	textStarts  column
	text        string
	senseStarts column // entry → its senses, by part of speech and then rank
	senses      column // two numbers each: the synset; see senseInfo
	exceptions  column // two numbers each: form<<posBits | pos; base form. Sorted
	slots       column // open addressing on Key: fingerprint<<entryBits | entry+1, or 0
	prefixes    column // Bloom filter of the Keys of the first words of compounds
}

const (
	magic = "lexchain wn v2\n\x00"

	relationBits = 4
	posBits      = 3
	entryBits    = 22
	entryMask    = 1<<entryBits - 1
	idsPerPOS    = 100_000_000
)

// The rows of image.counts.
const (
	countNouns     = iota // synsets that are nouns
	countNounDepth        // longest path from a noun to its root
	countVerbDepth        // and from a verb
	countRows
)

// ErrImage reports a compiled WordNet that is damaged or of another format.
var ErrImage = errors.New("not a usable compiled WordNet")

func (m *image) sections() []*string {
	c := func(c *column) *string { return (*string)(c) }
	return []*string{
		&m.version, &m.licence, c(&m.counts),
		c(&m.ids), c(&m.shapes), c(&m.parents), c(&m.memberStarts), c(&m.members),
		c(&m.pointerStarts), c(&m.pointers), c(&m.profileSpans), &m.profiles, c(&m.background),
		c(&m.textStarts), &m.text, c(&m.senseStarts), c(&m.senses),
		c(&m.exceptions), c(&m.slots), c(&m.prefixes),
	}
}

// A column is an array of little-endian 32-bit numbers.
type column string

func (c column) len() int { return len(c) / 4 }

func (c column) at(i int) uint32 {
	b := c[4*i : 4*i+4]
	return uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24
}

// span returns rows i and i+1 of a starts column.
func (c column) span(i int) (from, to int) { return int(c.at(i)), int(c.at(i + 1)) }

// A shape holds a synset's small facts. From the low end: its lexicographer
// file (6 bits), two flags, and a byte each for its depth along first
// hypernyms and its shortest and longest path to a root.
type shape uint32

const (
	shapeSatellite shape = 1 << 6
	shapeInstance  shape = 1 << 7
	deepest              = 255
)

func (s shape) lexfile() int  { return int(s & 63) }
func (s shape) depth() int    { return int(s >> 8 & 255) }
func (s shape) minDepth() int { return int(s >> 16 & 255) }
func (s shape) maxDepth() int { return int(s >> 24) }

// A senseInfo holds, from the low end, a sense's part of speech (3 bits), its
// Case (2 bits), the lex_id of its sense key (7 bits) and its tag count.
type senseInfo uint32

const maxTagCount = 1<<20 - 1

func (s senseInfo) pos() POS       { return POS(s & 7) }
func (s senseInfo) spelling() Case { return Case(s >> 3 & 3) }
func (s senseInfo) lexID() int     { return int(s >> 5 & 127) }
func (s senseInfo) tagCount() int  { return int(s >> 12) }

// split finds the sections of data, reading nothing but the header.
func (m *image) split(data string) error {
	sections := m.sections()
	header := len(magic) + 4 + 4*len(sections)
	if len(data) < header || data[:len(magic)] != magic {
		return fmt.Errorf("%w: unknown format", ErrImage)
	}
	lengths, rest := column(data[len(magic)+4:header]), data[header:]
	for i, section := range sections {
		n := lengths.at(i)
		if uint64(n) > uint64(len(rest)) {
			return fmt.Errorf("%w: cut short", ErrImage)
		}
		*section, rest = rest[:n], rest[n:]
	}
	return nil
}

// Load opens an image made by [Compile]. It checks all of it, so that a
// damaged image is an [ErrImage] now and not a panic later.
func Load(image []byte) (*Lexicon, error) {
	l := new(Lexicon)
	data := string(image)
	if err := l.split(data); err != nil {
		return nil, err
	}
	if column(data[len(magic):]).at(0) != crc32.ChecksumIEEE(image[len(magic)+4:]) {
		return nil, fmt.Errorf("%w: wrong checksum", ErrImage)
	}
	for _, check := range []struct {
		part  string
		sound func() bool
	}{
		{"tables", l.tablesSound},
		{"synsets", l.synsetsSound},
		{"entries", l.entriesSound},
	} {
		if !check.sound() {
			return nil, fmt.Errorf("%w: its %s are inconsistent", ErrImage, check.part)
		}
	}
	return l, nil
}

// bounds reports whether c is a starts column for so many rows, over a section
// of the given size.
func (c column) bounds(rows, size int) bool {
	if rows < 0 || c.len() != rows+1 {
		return false
	}
	for i := range rows {
		if c.at(i) > c.at(i+1) {
			return false
		}
	}
	return uint64(c.at(rows)) <= uint64(size)
}

func (c column) every(ok func(uint32) bool) bool {
	for i := range c.len() {
		if !ok(c.at(i)) {
			return false
		}
	}
	return true
}

func (l *Lexicon) tablesSound() bool {
	n, texts := l.Len(), l.textStarts.len()-1
	powerOfTwo := func(c column) bool { return c.len() > 0 && c.len()&(c.len()-1) == 0 }
	return l.counts.len() == countRows && l.counts.at(countNouns) <= uint32(n) &&
		l.counts.at(countNounDepth) <= deepest && l.counts.at(countVerbDepth) <= deepest &&
		l.shapes.len() == n && l.parents.len() == n && l.profileSpans.len() == n &&
		l.memberStarts.bounds(n, l.members.len()) &&
		l.pointerStarts.bounds(n, l.pointers.len()) &&
		l.textStarts.bounds(texts, len(l.text)) &&
		l.entries() <= texts && l.senseStarts.bounds(l.entries(), l.senses.len()/2) &&
		powerOfTwo(l.slots) && powerOfTwo(l.prefixes) &&
		l.parents.every(func(p uint32) bool { return p <= uint32(n) }) &&
		l.members.every(func(m uint32) bool { return m < uint32(texts) }) &&
		l.pointers.every(func(p uint32) bool { return p>>relationBits < uint32(n) }) &&
		l.profileSpans.every(func(p uint32) bool { return int(p>>8+p&255)*stemBytes <= len(l.profiles) })
}

func (l *Lexicon) synsetsSound() bool {
	for i := range l.Len() {
		s := Synset(i)
		pos := l.ID(s) / idsPerPOS
		if pos < int64(Noun) || pos > int64(Adverb) || (pos == int64(Noun)) != (i < l.Nouns()) ||
			i > 0 && l.ID(s-1) >= l.ID(s) {
			return false
		}
		if from, to := l.memberStarts.span(i); from == to || l.shape(s).lexfile() >= len(lexnames) {
			return false
		}
		// Depths that fall by one at each step leave no room for a cycle.
		depth := 0
		if parent := l.Hypernym(s); parent != None {
			depth = l.Depth(parent) + 1
		}
		if l.Depth(s) != depth {
			return false
		}
	}
	return true
}

func (l *Lexicon) entriesSound() bool {
	entries := uint32(l.entries())
	for i := range l.senses.len() / 2 {
		s := l.senses.at(2 * i)
		if s >= uint32(l.Len()) || senseInfo(l.senses.at(2*i+1)).pos() != l.POS(Synset(s)) {
			return false
		}
	}
	for i := range l.exceptions.len() / 2 {
		if l.exceptions.at(2*i+1) >= entries {
			return false
		}
	}
	// A probe ends at an empty slot.
	full := l.slots.every(func(slot uint32) bool { return slot != 0 })
	return !full && l.slots.every(func(slot uint32) bool { return slot == 0 || slot&entryMask-1 < entries })
}
