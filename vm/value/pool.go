package value

import "unsafe"

// A pool cuts short texts and integers out of chunks, which is several times quicker
// than asking Go for each. The zero pool allocates one object at a time.
//
// One live object keeps its whole chunk alive, so chunks are used only while the
// heap is small. Objects with pointers are not pooled: a dead one would keep other
// chunks alive in turn, and so without end.
type pool struct {
	on    bool
	chunk unsafe.Pointer
	left  int // words; a chunk is handed out from its end
}

const (
	chunkWords = 256
	// maxPooledHeap and the growth between two collections bound what chunks can waste.
	maxPooledHeap = 16 << 20
)

// Collected tells rt how many bytes Go's collector has just found in use.
func (rt *Runtime) Collected(live int64) {
	rt.pool, rt.scratch = pool{on: live < maxPooledHeap}, bigScratch{}
	if rt.Tidy != nil {
		rt.Tidy()
	}
}

// words returns n > 0 zero words that the collector does not scan.
func (p *pool) words(n int) unsafe.Pointer {
	if n > p.left {
		return p.refill(n)
	}
	p.left -= n
	return unsafe.Add(p.chunk, 8*p.left)
}

func (p *pool) refill(n int) unsafe.Pointer {
	if !p.on || n > chunkWords/4 {
		return unsafe.Pointer(&make([]uint64, n)[0])
	}
	p.chunk, p.left = unsafe.Pointer(new([chunkWords]uint64)), chunkWords
	return p.words(n)
}
