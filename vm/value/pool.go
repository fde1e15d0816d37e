package value

import "unsafe"

// A pool cuts texts and integers out of chunks, which is several times quicker than
// asking Go for each. The zero pool allocates one object at a time.
//
// One live object keeps its whole chunk alive. So chunks are used only while the heap
// hardly grows, and no more once they may have wasted maxWaste. Objects with pointers
// are not pooled: a dead one would keep other chunks alive in turn.
type pool struct {
	open  bool
	chunk unsafe.Pointer
	left  uintptr // bytes; a chunk is handed out from its end

	asked  int64 // bytes, since live was measured
	live   int64
	wasted int64 // by how much the heap has grown while the pool was open
}

const (
	// Go's work for each span of smaller objects costs such programs a tenth of their time.
	chunkSize = 32 << 10
	// maxAsked bounds the chunks of one collection, before which no waste shows.
	maxAsked = 48 << 20
	maxWaste = 16 << 20
)

// OpenPool has rt pool its objects. Whoever calls it must call Collected too.
func (rt *Runtime) OpenPool() { rt.pool.open = true }

// Collected tells rt how many bytes Go's collector has just found in use.
func (rt *Runtime) Collected(live int64) {
	rt.pool.review(live)
	rt.operands, rt.words = bigOperands{}, recentWords{} // they would keep old chunks alive
	if rt.Tidy != nil {
		rt.Tidy()
	}
}

func (p *pool) review(live int64) {
	const tooLittleToTell = 1 << 20
	if p.asked < tooLittleToTell {
		return
	}
	growth := live - p.live
	if p.open || growth < 0 {
		p.wasted = max(0, p.wasted+min(growth, p.asked))
	}
	p.open = growth < p.asked/4+tooLittleToTell && p.wasted < maxWaste
	p.asked, p.live = 0, live
}

// take returns that many zero bytes, a multiple of 8, which the collector does not scan.
func (p *pool) take(size uintptr) unsafe.Pointer {
	if size > p.left {
		p.refill(size)
	}
	p.left -= size
	return unsafe.Add(p.chunk, p.left)
}

func (p *pool) refill(size uintptr) {
	if p.left = size; p.open && p.asked < maxAsked && size <= chunkSize/4 {
		p.left = chunkSize
	}
	p.asked += int64(p.left)
	p.chunk = unsafe.Pointer(unsafe.SliceData(make([]uint64, p.left/8)))
}
