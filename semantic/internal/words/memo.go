package words

import (
	"math/bits"
	"math/rand/v2"
)

// A memo maps raw tokens to their spellings. A Go map would do, but this lookup
// is made for every token and waits mostly for memory. Here a short token lies
// in its slot, so that finding it reads one cache line where a map reads three,
// which makes all of analysis a tenth faster.
type memo struct {
	slots []memoSlot // open addressing; a power of two, at most half full
	used  int
	seed  uint64 // so that no text can be made to collide
	long  map[string]spelling
}

type memoSlot struct {
	key      packed
	spelling spelling
}

// packed holds a token of up to 16 bytes. A token has no zero byte.
type packed struct{ low, high uint64 }

const packedBytes = 16

func pack(raw string) packed {
	var p packed
	for i := range min(len(raw), 8) {
		p.low = p.low<<8 | uint64(raw[i])
	}
	for i := 8; i < len(raw); i++ {
		p.high = p.high<<8 | uint64(raw[i])
	}
	return p
}

func newMemo() memo {
	return memo{slots: make([]memoSlot, 16), seed: rand.Uint64(), long: map[string]spelling{}}
}

func (m *memo) len() int { return m.used + len(m.long) }

// slot returns the slot that has key, or the empty one where it belongs.
func (m *memo) slot(key packed) *memoSlot {
	high, low := bits.Mul64(key.low^m.seed, (key.high^m.seed)*golden)
	for i := (high ^ low) * golden >> 32; ; i++ {
		if slot := &m.slots[i&uint64(len(m.slots)-1)]; slot.key == key || slot.key.low == 0 {
			return slot
		}
	}
}

// get returns the zero spelling for a token that is not there.
func (m *memo) get(raw string) spelling {
	if len(raw) > packedBytes {
		return m.long[raw]
	}
	return m.slot(pack(raw)).spelling
}

// put adds a token that is not there.
func (m *memo) put(raw string, s spelling) {
	if len(raw) > packedBytes {
		m.long[raw] = s
		return
	}
	if m.used++; 2*m.used > len(m.slots) {
		old := m.slots
		m.slots = make([]memoSlot, 2*len(old))
		for _, slot := range old {
			if slot.key.low != 0 {
				*m.slot(slot.key) = slot
			}
		}
	}
	key := pack(raw)
	*m.slot(key) = memoSlot{key, s}
}
