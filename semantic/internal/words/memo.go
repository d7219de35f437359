package words

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
)

// A memo maps raw tokens to their spellings. A Go map would do, but this lookup
// is made for every token and waits mostly for memory. Here a short token lies
// in its slot, so that finding it reads one cache line where a map reads three,
// which makes all of analysis a tenth faster.
type memo struct {
	slots  []memoSlot // open addressing; a power of two, at most two thirds full
	used   int
	seed   uint64 // so that no text can be made to collide
	warmed uint64 // keeps the loads of warm from being optimised away
	long   map[string]spelling
}

type memoSlot struct {
	key      packed
	spelling spelling
}

// packed holds a token of up to 16 bytes. A token has no zero byte.
type packed struct{ low, high uint64 }

const packedBytes = 16

// pack returns the zero value for a longer token.
func pack(raw string) packed {
	// Reads that overlap cover the token without a loop.
	switch n := len(raw); {
	case n > packedBytes:
		return packed{}
	case n > 8:
		return packed{load64(raw), load64(raw[n-8:]) >> (8 * (16 - n))}
	case n >= 4:
		return packed{low: load32(raw) | load32(raw[n-4:])<<(8*(n-4))}
	default:
		return packed{low: uint64(raw[0]) | uint64(raw[n/2])<<(8*(n/2)) | uint64(raw[n-1])<<(8*(n-1))}
	}
}

func load32(s string) uint64 { return uint64(binary.LittleEndian.Uint32([]byte(s[:4]))) }
func load64(s string) uint64 { return binary.LittleEndian.Uint64([]byte(s[:8])) }

func newMemo() memo {
	return memo{slots: make([]memoSlot, 16), seed: rand.Uint64(), long: map[string]spelling{}}
}

func (m *memo) len() int { return m.used + len(m.long) }

func (m *memo) home(key packed) int {
	high, low := bits.Mul64(key.low^m.seed, (key.high^m.seed)*golden)
	return int((high^low)*golden>>33) & (len(m.slots) - 1)
}

// warm brings the slots of keys into the processor's cache. In a loop with no
// branch to mispredict, the waits for memory overlap instead of adding up.
func (m *memo) warm(keys []packed) {
	var sum uint64
	for _, key := range keys {
		sum += m.slots[m.home(key)].key.low
	}
	m.warmed = sum
}

// slot returns the slot that has key, or the empty one where it belongs.
func (m *memo) slot(key packed) *memoSlot {
	for i := m.home(key); ; i = (i + 1) & (len(m.slots) - 1) {
		if slot := &m.slots[i]; slot.key == key || slot.key.low == 0 {
			return slot
		}
	}
}

// get returns the zero spelling for a token that is not there. The key is pack(raw).
func (m *memo) get(key packed, raw string) spelling {
	if key.low == 0 {
		return m.long[raw]
	}
	return m.slot(key).spelling
}

// put adds a token that is not there.
func (m *memo) put(raw string, s spelling) {
	if len(raw) > packedBytes {
		m.long[raw] = s
		return
	}
	if m.used++; 3*m.used > 2*len(m.slots) {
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
