package value

import (
	"iter"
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
	index []uint32
	tags  uint64 // in a small table, in place of index: a byte of each entry's hash
	live  int32  // entries not removed
	first int32  // entries before this one are all removed
	moved *moves // nil until compact has dropped removed entries
}

type entry struct{ key, value Value }

// NewDict returns an empty 字典 with room for n entries.
func NewDict(n int) *Table { return newTable(KindDict, n) }

// NewSet returns an empty 集合 with room for n members.
func NewSet(n int) *Table { return newTable(KindSet, n) }

func newTable(kind Kind, n int) *Table {
	var t *Table
	switch {
	case 0 < n && n <= 3:
		block := new(inline[Table, [3]entry])
		t, block.object.entries = &block.object, block.storage[:0]
	case n <= 4: // an empty table is seldom left so
		block := new(inline[Table, [4]entry])
		t, block.object.entries = &block.object, block.storage[:0]
	case n <= maxTaggedEntries:
		block := new(inline[Table, [maxTaggedEntries]entry])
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
	if place := t.Find(key); place >= 0 {
		return t.At(place)
	}
	return Value{}
}

// HasAt reports whether that very key, not just an equal one, is at a place, which may be any number.
func (t *Table) HasAt(place int32, key Value) bool {
	return uint(place) < uint(len(t.entries)) && t.entry(place).key == key
}

func (t *Table) entry(place int32) *entry {
	return (*entry)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(t.entries)), uintptr(place)*unsafe.Sizeof(entry{})))
}

// At returns the value at a place that Find or HasAt has vouched for.
func (t *Table) At(place int32) Value { return t.entry(place).value }

// SetAt replaces the value at such a place.
func (t *Table) SetAt(place int32, v Value) { t.entry(place).value, t.written = v, true }

// Has reports whether key is present.
func (t *Table) Has(key Value) bool { return t.Find(key) >= 0 }

// Put stores v under key. A key that is present keeps its object and its place.
func (t *Table) Put(key, v Value) {
	if place := t.Find(key); place >= 0 {
		t.SetAt(place, v)
	} else {
		t.insert(key, v)
	}
}

// InsertKey adds a key that t lacks, if it can be one and the program may have the memory.
func (rt *Runtime) InsertKey(t *Table, key, v Value) error {
	if !key.Hashable() {
		return rt.CheckKey(key)
	}
	if len(t.entries) == cap(t.entries) {
		const sizeWithIndex = int64(unsafe.Sizeof(entry{})) + 8
		if err := rt.Reserve(2*int64(t.live), sizeWithIndex); err != nil {
			return err
		}
	}
	t.insert(key, v)
	return nil
}

// insert adds a key that t lacks.
func (t *Table) insert(key, v Value) {
	if len(t.entries) == cap(t.entries) {
		t.makeRoom()
	}
	last := len(t.entries)
	t.entries = t.entries[:last+1]
	t.entries[last] = entry{key, v}
	t.live++
	t.written = true
	t.link(last)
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
	place := t.Find(key)
	if place < 0 {
		return Value{}, false
	}
	v := t.At(place)
	t.entries[place] = entry{}
	t.live--
	t.written = true
	for int(t.first) < len(t.entries) && !t.entries[t.first].key.IsSet() {
		t.first++
	}
	// Keeps a walk proportional to what is left.
	if len(t.entries) > 64 && t.Len() < len(t.entries)/8 {
		t.rebuild(max(minCapacity, 2*t.Len()))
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
	t.tags, t.live, t.first, t.moved = from.tags, from.live, from.first, from.moved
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
	for _, e := range t.entries[t.first:] {
		if e.key.IsSet() {
			keys = append(keys, e.key)
		}
	}
	return keys
}

// Select returns, in order, the places of the members of t that other has, if shared,
// or else lacks. places is an empty buffer for them.
func (t *Table) Select(places []int32, other *Table, shared bool) []int32 {
	if shared && 4*other.Len() < t.Len() {
		for key := range other.All() {
			if at := t.Find(key); at >= 0 {
				places = append(places, at)
			}
		}
		slices.Sort(places)
		return places
	}
	for at := t.first; int(at) < len(t.entries); at++ {
		if key := t.entries[at].key; key.IsSet() && other.Has(key) == shared {
			places = append(places, at)
		}
	}
	return places
}

// AddFrom adds to the set t the members at some places of from, which it lacks, and returns t.
func (t *Table) AddFrom(from *Table, places []int32) *Table {
	t.Grow(len(places))
	for _, at := range places {
		t.insert(from.entries[at].key, Value{})
	}
	return t
}
