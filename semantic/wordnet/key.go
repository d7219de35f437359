package wordnet

// A Key is a 64-bit hash of a sequence of lower-case words. It lets a reader
// of text look for compounds without building a string for each pair of words.
// Dots do not count, nor does it matter whether a hyphen, an underscore or a
// slash parts the words.
type Key uint64

const (
	fnvOffset = 14695981039346656037
	fnvPrime  = 1099511628211
	golden    = 0x9e3779b97f4a7c15
)

func partsWords(b byte) bool { return b == '_' || b == '-' || b == '/' }

// KeyOf returns the key of a word or a lemma.
func KeyOf(lemma string) Key {
	var key Key
	word := uint64(fnvOffset)
	for i := range len(lemma) {
		if b := lemma[i]; partsWords(b) {
			key, word = key.Then(Key(word)), fnvOffset
		} else if b != '.' {
			word = (word ^ uint64(b)) * fnvPrime
		}
	}
	return key.Then(Key(word))
}

// Then returns the key of k's words followed by one more word.
func (k Key) Then(word Key) Key { return (k^k>>29)*golden + word }

// spread returns well-mixed bits: the high half places k in a table, and the
// low half is left for its fingerprint.
func (k Key) spread() (place int, rest uint32) {
	h := uint64(k^k>>32) * golden
	return int(h >> 33), uint32(h >> 1)
}

func (k Key) slot(slots int) (place int, fingerprint uint32) {
	place, rest := k.spread()
	return place & (slots - 1), rest >> entryBits
}

func (k Key) bloom(rows int) (row int, bits uint32) {
	place, rest := k.spread()
	return place & (rows - 1), 1<<(rest>>27) | 1<<(rest>>22&31) | 1<<(rest>>17&31)
}

// probe returns the first entry that may have the key and that match accepts, or -1.
func (l *Lexicon) probe(k Key, match func(entry int) bool) int {
	n := l.slots.len()
	for i, fingerprint := k.slot(n); ; i = (i + 1) & (n - 1) {
		slot := l.slots.at(i)
		if slot == 0 {
			return -1
		}
		if entry := int(slot&entryMask) - 1; slot>>entryBits == fingerprint && match(entry) {
			return entry
		}
	}
}

// find returns the entry spelled exactly so, or -1.
func (l *Lexicon) find(word string) int {
	return l.probe(KeyOf(word), func(entry int) bool { return l.str(entry) == word })
}

// Spellings appends to dst the lemmas and irregular forms that have the key,
// such as check-in and check_in.
func (l *Lexicon) Spellings(dst []string, k Key) []string {
	l.probe(k, func(entry int) bool {
		if word := l.str(entry); KeyOf(word) == k {
			dst = append(dst, word)
		}
		return false
	})
	return dst
}

// MayContinue reports whether a longer lemma may begin with the words of k.
// It is never wrongly false, and wrongly true about once in a hundred.
func (l *Lexicon) MayContinue(k Key) bool {
	row, bits := k.bloom(l.prefixes.len())
	return l.prefixes.at(row)&bits == bits
}
