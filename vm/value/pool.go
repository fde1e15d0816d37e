package value

import "unsafe"

// A pool cuts small objects out of chunks, which is several times quicker than
// asking Go for each. One live object keeps its whole chunk alive, so a pool is used
// only while the heap is small. The zero pool allocates one object at a time.
type pool struct {
	on    bool
	chunk unsafe.Pointer // for objects without pointers
	left  int

	lists2  batch[inline[List, [2]Value]]
	lists4  batch[inline[List, [4]Value]]
	fields2 batch[inline[Instance, [2]Value]]
	fields3 batch[inline[Instance, [3]Value]]
	fields4 batch[inline[Instance, [4]Value]]
	fields6 batch[inline[Instance, [6]Value]]
}

const (
	// chunkSize is one of Go's sizes, less the word that it adds to an object with pointers.
	chunkSize = 1024 - 8
	// maxPooledHeap and the growth between two collections bound what chunks can waste.
	maxPooledHeap = 16 << 20
)

// Collected tells rt how many bytes Go's collector has just found in use.
func (rt *Runtime) Collected(live int64) {
	rt.pool = pool{on: live < maxPooledHeap}
	if rt.Tidy != nil {
		rt.Tidy()
	}
}

// words returns zeroed memory that the collector does not scan.
func (p *pool) words(n int) unsafe.Pointer {
	if n > p.left {
		return p.refill(n)
	}
	p.left -= n
	return unsafe.Add(p.chunk, 8*p.left)
}

func (p *pool) refill(n int) unsafe.Pointer {
	const chunkWords = chunkSize / 8
	if !p.on || n > chunkWords/4 {
		return unsafe.Pointer(&make([]uint64, n)[0])
	}
	p.chunk, p.left = unsafe.Pointer(new([chunkWords]uint64)), chunkWords
	return p.words(n)
}

// A batch is a chunk of objects with pointers.
type batch[T any] struct {
	chunk []T
	left  int
}

func (b *batch[T]) take(on bool) *T {
	if b.left == 0 {
		return b.refill(on)
	}
	b.left--
	return &b.chunk[b.left]
}

func (b *batch[T]) refill(on bool) *T {
	if !on {
		return new(T)
	}
	var object T
	b.chunk = make([]T, chunkSize/unsafe.Sizeof(object))
	b.left = len(b.chunk) - 1
	return &b.chunk[b.left]
}
