package value

import (
	"iter"
	"math/bits"
	"slices"
	"unsafe"
)

// A Table is the insertion-ordered hash table behind a 字典 or a 集合, whose
// values are unset. Keys passed to it must be [Value.Hashable].
type Table struct {
	header
	entries []entry // in insertion order; a removed one has an unset key
	// index is probed by double hashing, and at most half full. A slot is 0, or holds an
	// entry's number plus one in its low bits and the hash's high bits above.
	// A small table has no index and is scanned.
	index []uint32
	live  int32  // entries not removed
	first int32  // entries before this one are all removed
	moved *moves // nil until a rebuild has dropped removed entries
}

type entry struct{ key, value Value }

const maxScannedEntries = 8

// NewDict returns an empty 字典 with room for n entries.
func NewDict(n int) *Table { return newTable(KindDict, n) }

// NewSet returns an empty 集合 with room for n members.
func NewSet(n int) *Table { return newTable(KindSet, n) }

func newTable(kind Kind, n int) *Table {
	var t *Table
	switch {
	case n == 0:
		t = new(Table)
	case n <= 3:
		block := new(inline[Table, [3]entry])
		t, block.object.entries = &block.object, block.storage[:0]
	default:
		t = new(Table)
		t.rebuild(n)
	}
	t.kind = kind
	return t
}

// Table returns the object behind a 字典 or a 集合.
func (v Value) Table() *Table { return (*Table)(v.p) }

// Value returns t as a Value.
func (t *Table) Value() Value { return Value{p: unsafe.Pointer(t)} }

// Len returns the number of keys.
func (t *Table) Len() int { return int(t.live) }

// Get returns the value under key, or an unset one.
func (t *Table) Get(key Value) Value {
	if e, _ := t.find(key); e != nil {
		return e.value
	}
	return Value{}
}

// Has reports whether key is present.
func (t *Table) Has(key Value) bool {
	e, _ := t.find(key)
	return e != nil
}

// Put stores v under key. A key that is present keeps its object and its place.
func (t *Table) Put(key, v Value) {
	t.written = true
	e, h := t.find(key)
	if e != nil {
		e.value = v
		return
	}
	if len(t.entries) == cap(t.entries) {
		t.rebuild(max(4, 2*t.Len()))
		h = hashKey(key)
	}
	t.entries = append(t.entries, entry{key, v})
	t.live++
	if t.index != nil {
		t.link(len(t.entries)-1, h)
	}
}

// Crowded reports whether t is large and has no room for another key. Growing it
// takes so much memory that a program must ask first, as [Runtime.PutKey] does.
func (t *Table) Crowded() bool { return len(t.entries) == cap(t.entries) && t.live >= 1<<16 }

// reserveKey asks for the memory that putting key into t would take.
func (rt *Runtime) reserveKey(t *Table, key Value) error {
	if !t.Crowded() || t.Has(key) {
		return nil
	}
	const sizeWithIndex = int64(unsafe.Sizeof(entry{})) + 8
	return rt.Reserve(2*int64(t.live), sizeWithIndex)
}

// Grow makes room for n more keys.
func (t *Table) Grow(n int) {
	if len(t.entries)+n > cap(t.entries) {
		t.rebuild(max(t.Len()+n, 2*t.Len()))
	}
}

// Add makes member part of a set.
func (t *Table) Add(member Value) { t.Put(member, Value{}) }

// Delete removes key and returns its value, and whether it was present.
func (t *Table) Delete(key Value) (Value, bool) {
	e, _ := t.find(key)
	if e == nil {
		return Value{}, false
	}
	v := e.value
	*e = entry{}
	t.live--
	t.written = true
	for int(t.first) < len(t.entries) && !t.entries[t.first].key.IsSet() {
		t.first++
	}
	// Keeps a walk proportional to what is left.
	if len(t.entries) > 64 && t.Len() < len(t.entries)/8 {
		t.rebuild(max(4, 2*t.Len()))
	}
	return v, true
}

// Clear removes everything.
func (t *Table) Clear() {
	*t = Table{header: t.header}
	t.written = true
}

// Clone returns a shallow copy.
func (t *Table) Clone() *Table {
	c := &Table{header: header{kind: t.kind}}
	c.copyContent(t)
	return c
}

func (t *Table) copyContent(from *Table) {
	t.entries = append(make([]entry, 0, cap(from.entries)), from.entries...)
	t.index = slices.Clone(from.index)
	t.live, t.first, t.moved = from.live, from.first, from.moved
}

// All yields the keys and values in order. It is safe, though not exact, if the
// table changes meanwhile.
func (t *Table) All() iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		for i := int(t.first); i < len(t.entries); i++ {
			if e := t.entries[i]; e.key.IsSet() && !yield(e.key, e.value) {
				return
			}
		}
	}
}

// Keys returns the keys in order, in a new slice.
func (t *Table) Keys() []Value {
	keys := make([]Value, 0, t.live)
	for key := range t.All() {
		keys = append(keys, key)
	}
	return keys
}

// find returns the entry of key, or nil, and the key's hash if t has an index.
func (t *Table) find(key Value) (*entry, hash) {
	var h hash
	tiny := key.Is(KindText) && key.Text().IsTiny()
	switch {
	case t.index == nil:
		return t.scan(key, tiny), h
	case key.IsInt():
		h = hashInt(key.n)
	case tiny && key.Text().hash != 0:
		h = scattered(key.Text().hash)
	default:
		h = hashKey(key)
	}
	mask := uint32(len(t.index) - 1)
	for at := h.home; ; at += h.stride() {
		slot := t.index[at&mask]
		if slot == 0 {
			return nil, h
		}
		if slot^h.bits <= mask {
			if e := &t.entries[slot&mask-1]; e.key == key || tiny && e.holdsTiny(key) || sameKey(key, e.key) {
				return e, h
			}
		}
	}
}

func (e *entry) holdsTiny(key Value) bool {
	return e.key.Is(KindText) && key.Text().SameTiny(e.key.Text())
}

func (t *Table) scan(key Value, tiny bool) *entry {
	// Most keys of small tables are the very constants that they are sought with.
	for i := range t.entries {
		if t.entries[i].key == key {
			return &t.entries[i]
		}
	}
	for i := range t.entries {
		switch e := &t.entries[i]; {
		case tiny:
			if e.holdsTiny(key) {
				return e
			}
		case key.IsInt() && e.key.IsInt():
		case sameKey(key, e.key):
			return e
		}
	}
	return nil
}

// link enters entry i into the index. It reuses the slot of a removed entry with
// the same hash, or adding and removing one key would grow an ever longer chain.
func (t *Table) link(i int, h hash) {
	mask := uint32(len(t.index) - 1)
	for at := h.home; ; at += h.stride() {
		slot := t.index[at&mask]
		if slot == 0 || slot^h.bits <= mask && !t.entries[slot&mask-1].key.IsSet() {
			t.index[at&mask] = h.bits&^mask | uint32(i+1)
			return
		}
	}
}

// rebuild drops removed entries and leaves room for capacity in all.
func (t *Table) rebuild(capacity int) {
	if len(t.entries) > t.Len() {
		t.noteMoves()
	}
	old := t.entries[t.first:]
	t.entries, t.index, t.first = written(make([]entry, capacity))[:0], nil, 0
	if len(old) == t.Len() {
		t.entries = append(t.entries, old...)
	} else {
		for _, e := range old {
			if e.key.IsSet() {
				t.entries = append(t.entries, e)
			}
		}
	}
	if capacity > maxScannedEntries {
		slots := 2 << bits.Len(uint(capacity-1))
		if slots <= 1<<15 {
			slots *= 2 // fewer collisions, while the index still fits in the cache
		}
		t.index = written(make([]uint32, slots))
		for i := range t.entries {
			t.link(i, hashKey(t.entries[i].key))
		}
	}
}
