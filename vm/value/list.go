package value

import (
	"math"
	"slices"
	"unsafe"
)

// A List is a 列表. No two lists share their items' storage.
type List struct {
	header
	items []Value
}

// NewList returns a list that takes over items.
func NewList(items []Value) Value {
	return Value{p: unsafe.Pointer(&List{header{kind: KindList}, items})}
}

// inline is an object with the storage for its first values in the same allocation.
type inline[T, Storage any] struct {
	object  T
	storage Storage
}

// ListOf returns a list of a copy of items.
func ListOf(items ...Value) Value {
	l := newListOfLen(len(items))
	copyValues(l.items, items)
	return l.Value()
}

// EmptyList returns an empty list with room for n items, or a few.
func EmptyList(n int) Value {
	l := newListOfLen(max(n, minCapacity))
	l.items = l.items[:0]
	return l.Value()
}

// MakeList returns a list of a length that the program chose, and its items for
// the caller to fill in. Each item is taken to bring extra bytes with it.
func (rt *Runtime) MakeList(length, extra int) (list Value, items []Value, err error) {
	if length > 1<<10 || extra > 1<<10 {
		if err := rt.Reserve(int64(length), int64(ItemSize+extra)); err != nil {
			return Value{}, nil, err
		}
	}
	l := newListOfLen(length)
	return l.Value(), l.items, nil
}

// copyValues is copy for values that may have just been stored, word by word.
// Reading those back in wider loads, as copy does, stalls the processor.
func copyValues(to, from []Value) {
	if len(from) > 16 {
		copy(to, from)
		return
	}
	//lint:ignore S1001 the loop is the point
	for i, v := range from {
		to[i] = v
	}
}

const maxInlineItems = 18

// newListOfLen returns a list whose n items are still to be filled in.
func newListOfLen(n int) *List {
	var l *List
	switch {
	case n == 1 || n == 2:
		block := new(inline[List, [2]Value])
		l, block.object.items = &block.object, block.storage[:n]
	case n <= 4: // an empty list is seldom left so
		block := new(inline[List, [4]Value])
		l, block.object.items = &block.object, block.storage[:n]
	case n <= 6:
		block := new(inline[List, [6]Value])
		l, block.object.items = &block.object, block.storage[:n]
	case n <= 10:
		block := new(inline[List, [10]Value])
		l, block.object.items = &block.object, block.storage[:n]
	case n <= maxInlineItems:
		block := new(inline[List, [maxInlineItems]Value])
		l, block.object.items = &block.object, block.storage[:n]
	default:
		l = &List{items: written(make([]Value, n))}
	}
	l.kind = KindList
	return l
}

// Value returns l as a Value.
func (l *List) Value() Value { return Value{p: unsafe.Pointer(l)} }

// List returns the object behind a 列表.
func (v Value) List() *List { return (*List)(v.p) }

// Len returns the number of items.
func (l *List) Len() int { return len(l.items) }

// Items returns the items for reading. A callback into the program may change
// the list, and the slice is then stale.
func (l *List) Items() []Value { return l.items }

// At returns where item i is, which must exist.
func (l *List) At(i int64) *Value {
	return (*Value)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(l.items)), i*ItemSize))
}

// Set replaces item i.
func (l *List) Set(i int, v Value) {
	l.items[i] = v
	l.written = true
}

// Append adds v at the end.
func (l *List) Append(v Value) {
	if !l.HasRoom() {
		l.grow()
	}
	l.AppendInRoom(v)
}

const minCapacity = 4

// grown returns the capacity that follows n. Go's own growth of a quarter copies
// a long list too often.
func grown(n int) int { return n + max(minCapacity, min(n, 1<<22), n/2) }

func (l *List) grow() { l.resize(grown(len(l.items))) }

func (l *List) resize(capacity int) {
	items := makeValues(capacity)[:len(l.items)]
	copyValues(items, l.items)
	l.items, l.room = items, 0
}

// makeValues is make. Go describes the pointers of an array to its collector at once,
// and those of a short slice element by element.
func makeValues(n int) []Value {
	switch n {
	case 8:
		return new([8]Value)[:]
	case 16:
		return new([16]Value)[:]
	case 32:
		return new([32]Value)[:]
	}
	return written(make([]Value, n))
}

// MakeRoom makes room for one more item in l, if the program may have the memory.
func (rt *Runtime) MakeRoom(l *List) error {
	if n := len(l.items); n == cap(l.items) {
		if err := rt.Reserve(int64(grown(n)), ItemSize); err != nil {
			return err
		}
		l.grow()
	}
	return nil
}

// HasRoom reports whether one more item needs no allocation.
func (l *List) HasRoom() bool { return len(l.items) < cap(l.items) }

// AppendInRoom is Append for a list that HasRoom.
func (l *List) AppendInRoom(v Value) {
	n := len(l.items)
	l.items, l.written = l.items[:n+1], true
	*l.At(int64(n)) = v
}

// Replace makes items the content. Every other change, also one made in place
// on the slice from Items, ends with Replace, so that watches notice it.
func (l *List) Replace(items []Value) {
	l.items, l.room = items, 0
	l.written = true
}

// Insert puts v before item i, for 0 <= i <= Len. It moves the shorter side, so
// a list is a fair queue from either end.
func (l *List) Insert(i int, v Value) {
	n := len(l.items)
	if i >= n/2 {
		l.Append(v)
		copy(l.items[i+1:], l.items[i:n])
		l.items[i] = v
		return
	}
	if l.room == 0 {
		room := min(n, math.MaxUint8)
		storage := slices.Grow(l.items, room)[:room+n]
		copy(storage[room:], storage[:n])
		clear(storage[:room])
		l.items, l.room = storage[room:], uint8(room)
	}
	l.room--
	before := (*Value)(unsafe.Add(unsafe.Pointer(&l.items[0]), -int(unsafe.Sizeof(v))))
	l.items = unsafe.Slice(before, cap(l.items)+1)[:n+1]
	copy(l.items, l.items[1:i+1])
	l.Set(i, v)
}

// Remove takes out item i and returns it.
func (l *List) Remove(i int) Value {
	v, last := l.items[i], len(l.items)-1
	if i < last/2 {
		if i > 0 {
			copy(l.items[1:], l.items[:i])
		}
		l.items[0] = Value{}
		l.items, l.room = l.items[1:], min(l.room, math.MaxUint8-1)+1
	} else {
		if i < last {
			copy(l.items[i:], l.items[i+1:])
		}
		l.items[last] = Value{}
		l.items = l.items[:last]
	}
	l.written = true
	return v
}
