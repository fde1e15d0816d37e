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
	left  uintptr // bytes; a chunk is handed out from its end
}

const (
	chunkSize = 2048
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

// take returns that many zero bytes, a multiple of 8, which the collector does not scan.
func (p *pool) take(size uintptr) unsafe.Pointer {
	if size > p.left {
		p.left = size
		if p.on && size <= chunkSize/4 {
			p.left = chunkSize
		}
		p.chunk = unsafe.Pointer(unsafe.SliceData(make([]uint64, p.left/8)))
	}
	p.left -= size
	return unsafe.Add(p.chunk, p.left)
}
