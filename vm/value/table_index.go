package value

import (
	"math/bits"
	"slices"
	"unsafe"
)

// A table of at most so many entries has tags in place of an index.
const maxTaggedEntries = 8

// Find returns the place of key, or -1, until t next changes. It decides the common keys
// by their first candidate, and calls nothing until then, which spares it Go's spills.
func (t *Table) Find(key Value) int32 {
	var h hash
	switch {
	case key.IsInt():
		h = hashInt(key.n)
	case !key.Is(KindText) || key.Text().hash == 0 && !key.Text().IsTiny():
		return t.search(key)
	case key.Text().hash == 0:
		key.Text().hash = key.Text().hashTiny()
		fallthrough
	default:
		h = scattered(key.Text().hash)
	}
	var at int32
	if t.index == nil {
		if at = int32(bits.TrailingZeros64(t.tagged(h))) / 8; int(at) >= len(t.entries) {
			return -1
		}
	} else if at = t.probe(&h); at < 0 {
		return -1
	}
	if e := &t.entries[at]; e.key == key || !key.IsInt() && e.key.Is(KindText) && key.Text().IsTiny() && key.Text().SameTiny(e.key.Text()) {
		return at
	}
	return t.search(key)
}

// search is Find for any key, and through every candidate.
func (t *Table) search(key Value) int32 {
	h := hashKey(key)
	if t.index == nil {
		for candidates := t.tagged(h); candidates != 0; candidates &= candidates - 1 {
			if at := bits.TrailingZeros64(candidates) / 8; at < len(t.entries) && t.entries[at].holds(key) {
				return int32(at)
			}
		}
		return -1
	}
	for at := t.probe(&h); at >= 0; at = t.probe(&h) {
		if t.entries[at].holds(key) {
			return at
		}
		h.home += h.stride()
	}
	return -1
}

func (e *entry) holds(key Value) bool { return e.key == key || sameKey(key, e.key) }

func (t *Table) tagged(h hash) uint64 { return matchingBytes(t.tags, h.tag()) }

// matchingBytes sets the top bit of each byte of word that is b, and perhaps of later ones.
func matchingBytes(word, b uint64) uint64 {
	const ones = 0x0101_0101_0101_0101
	differences := word ^ b*ones
	return (differences - ones) &^ differences & (ones << 7)
}

// probe moves h on to the first slot that may hold its key, and returns that entry's place or -1.
func (t *Table) probe(h *hash) int32 {
	for mask := uint32(len(t.index) - 1); ; h.home += h.stride() {
		if slot := t.index[h.home&mask]; slot == 0 || slot^h.bits <= mask {
			return int32(slot&mask) - 1
		}
	}
}

// link makes entry i findable. It reuses the slot of a removed entry with the same
// hash, or adding and removing one key would grow an ever longer chain.
func (t *Table) link(i int) {
	var h hash
	if key := t.entries[i].key; key.IsInt() {
		h = hashInt(key.n)
	} else if key.Is(KindText) && key.Text().hash != 0 {
		h = scattered(key.Text().hash)
	} else {
		h = hashKey(key)
	}
	if t.index == nil {
		t.tags |= h.tag() << (8 * uint(i) & 63)
		return
	}
	for at := t.probe(&h); at >= 0 && t.entries[at].key.IsSet(); at = t.probe(&h) {
		h.home += h.stride()
	}
	mask := uint32(len(t.index) - 1)
	t.index[h.home&mask] = h.bits&^mask | uint32(i+1)
}

// takeFields fills a new, small table for as long as the keys are texts whose tags
// show them to differ, as those of a record do. It returns the other pairs.
func (t *Table) takeFields(pairs []Value) []Value {
	for n := 0; t.index == nil && len(pairs) >= 2 && pairs[0].Is(KindText) && pairs[0].Text().hash != 0; n++ {
		h := scattered(pairs[0].Text().hash)
		if bits.TrailingZeros64(t.tagged(h))/8 < n {
			break
		}
		t.entries = t.entries[:n+1]
		t.entries[n].key, t.entries[n].value = pairs[0], pairs[1]
		t.tags, t.live, pairs = t.tags|h.tag()<<(8*uint(n)&63), int32(n+1), pairs[2:]
	}
	return pairs
}

// makeRoom lets a full table take another key. If keys come and go, it stays where it is.
func (t *Table) makeRoom() {
	const leastChurned = 32 // or a small table would be compacted every few keys
	switch live := t.Len(); {
	case live == len(t.entries) || t.moved == nil || 3*live > 2*cap(t.entries): // growing, or not yet churning
		t.rebuild(max(minCapacity, 2*live))
	case cap(t.entries) < leastChurned:
		t.rebuild(leastChurned)
	default:
		t.compact()
		clear(t.index)
		t.linkAll()
	}
}

// compact drops the removed entries, after which all must be linked again.
func (t *Table) compact() {
	t.noteMoves()
	t.entries, t.first = slices.DeleteFunc(t.entries, func(e entry) bool { return !e.key.IsSet() }), 0
}

// rebuild drops removed entries and leaves room for capacity in all.
func (t *Table) rebuild(capacity int) {
	if len(t.entries) > t.Len() {
		t.compact()
	}
	t.resize(capacity)
}

// resize leaves each entry in its place, so a walk that is under way does not notice.
func (t *Table) resize(capacity int) {
	t.entries = append(unsafe.Slice((*entry)(unsafe.Pointer(&makeValues(2 * capacity)[0])), capacity)[:0], t.entries...)
	if t.index, t.tags = nil, 0; capacity > maxTaggedEntries {
		slots := 2 << bits.Len(uint(capacity-1))
		if slots <= 1<<15 {
			slots *= 2 // fewer collisions, while the index still fits in the cache
		}
		t.index = written(make([]uint32, slots))
	}
	t.linkAll()
}

func (t *Table) linkAll() {
	for i := range t.entries {
		if t.entries[i].key.IsSet() {
			t.link(i)
		}
	}
}
