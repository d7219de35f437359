package wordnet

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"math/bits"
	"slices"
)

// Compile turns a WordNet dict folder into an image for [Load]. It reads
// Princeton's 3.0 and 3.1 and others in their format. The same folder always
// gives the same bytes.
func Compile(dict fs.FS) ([]byte, error) {
	d, err := readDict(dict)
	if err != nil {
		return nil, err
	}
	m := image{version: d.version(), licence: d.licence}
	for _, step := range []func() error{
		d.readExceptions,
		d.readTagCounts,
		func() error { return m.writeHierarchy(d) },
		func() error { return m.writeWords(d) },
		func() error { return m.writeProfiles(d) },
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return m.join(), nil
}

func (m *image) join() []byte {
	data := append([]byte(magic), 0, 0, 0, 0)
	for _, section := range m.sections() {
		data = binary.LittleEndian.AppendUint32(data, uint32(len(*section)))
	}
	for _, section := range m.sections() {
		data = append(data, *section...)
	}
	binary.LittleEndian.PutUint32(data[len(magic):], crc32.ChecksumIEEE(data[len(magic)+4:]))
	return data
}

func newColumn(rows []uint32) column {
	data := make([]byte, 0, 4*len(rows))
	for _, row := range rows {
		data = binary.LittleEndian.AppendUint32(data, row)
	}
	return column(data)
}

// A place is where a synset stands in the hierarchy.
type place struct {
	parent                   Synset
	depth, shortest, longest int
	entered, done            bool
}

// places measures the hierarchy, leaving out each pointer that closes a cycle.
func (d *dict) places() []place {
	places := make([]place, len(d.synsets))
	var visit func(Synset)
	visit = func(s Synset) {
		p := &places[s]
		if p.entered {
			return
		}
		p.entered, p.parent = true, None
		for _, pointer := range d.synsets[s].pointers {
			if pointer.relation != Hypernym {
				break
			}
			visit(pointer.target)
			above := places[pointer.target]
			if !above.done {
				continue
			}
			if p.parent == None {
				p.parent, p.depth, p.shortest = pointer.target, above.depth+1, above.shortest+1
			}
			p.shortest, p.longest = min(p.shortest, above.shortest+1), max(p.longest, above.longest+1)
		}
		p.done = true
	}
	for s := range places {
		visit(Synset(s))
	}
	return places
}

func (m *image) writeHierarchy(d *dict) error {
	var ids, shapes, parents, pointers []uint32
	starts := []uint32{0}
	counts := make([]uint32, countRows)
	for i, p := range d.places() {
		s := d.synsets[i]
		if p.longest > deepest {
			return fmt.Errorf("%w: synset %d is more than %d hypernyms deep", ErrDict, s.id, deepest)
		}
		facts := shape(s.lexfile | p.depth<<8 | p.shortest<<16 | p.longest<<24)
		if s.satellite {
			facts |= shapeSatellite
		}
		if s.instance {
			facts |= shapeInstance
		}
		switch POS(s.id / idsPerPOS) {
		case Noun:
			counts[countNouns]++
			counts[countNounDepth] = max(counts[countNounDepth], uint32(p.longest))
		case Verb:
			counts[countVerbDepth] = max(counts[countVerbDepth], uint32(p.longest))
		}
		for _, pointer := range s.pointers {
			if pointer.relation != otherRelation {
				pointers = append(pointers, uint32(pointer.target)<<relationBits|uint32(pointer.relation))
			}
		}
		ids, shapes = append(ids, uint32(s.id)), append(shapes, uint32(facts))
		parents, starts = append(parents, uint32(p.parent+1)), append(starts, uint32(len(pointers)))
	}
	m.counts, m.ids, m.shapes, m.parents = newColumn(counts), newColumn(ids), newColumn(shapes), newColumn(parents)
	m.pointerStarts, m.pointers = newColumn(starts), newColumn(pointers)
	return nil
}

// A stringTable numbers distinct strings in the order they are first seen.
type stringTable struct {
	numbers map[string]uint32
	starts  []uint32
	text    []byte
}

func (t *stringTable) number(s string) uint32 {
	n, ok := t.numbers[s]
	if !ok {
		n = uint32(len(t.numbers))
		t.numbers[s] = n
		t.text = append(t.text, s...)
		t.starts = append(t.starts, uint32(len(t.text)))
	}
	return n
}

func (m *image) writeWords(d *dict) error {
	entries := slices.Collect(maps.Keys(d.senses))
	for _, e := range d.exceptions {
		entries = append(entries, e.form, e.base)
	}
	slices.Sort(entries)
	entries = slices.Compact(entries)
	if len(entries) >= entryMask {
		return fmt.Errorf("%w: it has more than %d lemmas", ErrDict, entryMask-1)
	}
	table := stringTable{numbers: map[string]uint32{}, starts: []uint32{0}}

	var senses []uint32
	senseStarts := []uint32{0}
	for _, entry := range entries {
		table.number(entry)
		for _, s := range d.senses[entry] {
			info := uint32(s.pos) | uint32(s.spelling)<<3 | uint32(s.lexID)<<5 | uint32(s.tagCount)<<12
			senses = append(senses, uint32(s.synset), info)
		}
		senseStarts = append(senseStarts, uint32(len(senses)/2))
	}

	var members []uint32
	memberStarts := []uint32{0}
	for _, s := range d.synsets {
		for _, member := range s.members {
			members = append(members, table.number(member.spelling))
		}
		memberStarts = append(memberStarts, uint32(len(members)))
	}

	var exceptions []uint32
	slices.SortStableFunc(d.exceptions, func(a, b dictException) int {
		return cmp.Or(cmp.Compare(a.form, b.form), cmp.Compare(a.pos, b.pos))
	})
	for _, e := range d.exceptions {
		exceptions = append(exceptions, table.number(e.form)<<posBits|uint32(e.pos), table.number(e.base))
	}

	m.textStarts, m.text = newColumn(table.starts), string(table.text)
	m.senseStarts, m.senses = newColumn(senseStarts), newColumn(senses)
	m.memberStarts, m.members = newColumn(memberStarts), newColumn(members)
	m.exceptions = newColumn(exceptions)
	m.writeHashes(entries)
	return nil
}

func (m *image) writeHashes(entries []string) {
	slots := make([]uint32, 1<<bits.Len(uint(len(entries)*3/2))) // at most two thirds full
	prefixes := make([]uint32, max(len(slots)/16, 1))
	for entry, word := range entries {
		i, fingerprint := KeyOf(word).slot(len(slots))
		for slots[i] != 0 {
			i = (i + 1) % len(slots)
		}
		slots[i] = fingerprint<<entryBits | uint32(entry+1)
		for end := range len(word) {
			if partsWords(word[end]) {
				row, bits := KeyOf(word[:end]).bloom(len(prefixes))
				prefixes[row] |= bits
			}
		}
	}
	m.slots, m.prefixes = newColumn(slots), newColumn(prefixes)
}
