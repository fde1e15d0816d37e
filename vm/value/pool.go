package value

import "unsafe"

// A pool cuts small objects out of chunks, which is several times quicker than
// asking Go for each. One live object keeps its whole chunk alive, so a Runtime has a
// pool only while the heap is small. A nil pool allocates one object at a time.
type pool struct {
	scalars   chunk[uint64] // for objects that the collector need not scan
	values    chunk[Value]
	lists     chunk[List]
	tables    chunk[Table]
	instances chunk[Instance]
}

// unpooled serves the code that has no Runtime at hand.
func unpooled() *pool { return nil }

const (
	// chunkSize is one of Go's sizes, less the word that it adds to an object with pointers.
	chunkSize = 1024 - 8
	// A larger request would leave too much of a chunk unused.
	maxPooledWords  = 32
	maxPooledValues = 16
	// maxPooledHeap and the growth between two collections bound what chunks can waste.
	maxPooledHeap = 16 << 20
)

// Collected tells rt how many bytes Go's collector has just found in use.
func (rt *Runtime) Collected(live int64) {
	if rt.pool = nil; live < maxPooledHeap {
		rt.pool = new(pool)
	}
	rt.scratch = bigScratch{}
	if rt.Tidy != nil {
		rt.Tidy()
	}
}

// A chunk is handed out from its end.
type chunk[T any] struct {
	start *T
	left  uintptr // bytes
}

// take returns the first of n > 0 zero elements.
func (c *chunk[T]) take(n int) *T {
	size := unsafe.Sizeof(*c.start)
	if c.left < uintptr(n)*size {
		c.start, c.left = &make([]T, chunkSize/size)[0], chunkSize/size*size
	}
	c.left -= uintptr(n) * size
	return (*T)(unsafe.Add(unsafe.Pointer(c.start), c.left))
}

// words returns n > 0 zero words that the collector does not scan.
func (p *pool) words(n int) unsafe.Pointer {
	if p == nil || n > maxPooledWords {
		return unsafe.Pointer(&make([]uint64, n)[0])
	}
	return unsafe.Pointer(p.scalars.take(n))
}

// serves reports whether n values come from a chunk.
func (p *pool) serves(n int) bool { return p != nil && n <= maxPooledValues }

// makeValues returns n > 0 unset values.
func (p *pool) makeValues(n int) []Value {
	if !p.serves(n) {
		return written(make([]Value, n))
	}
	return unsafe.Slice(p.values.take(n), uint8(n))
}
