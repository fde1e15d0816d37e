package engine

import (
	"runtime"
	"runtime/metrics"
	"weak"

	"jishi/bytecode/source"
	"jishi/vm/value"
)

const growthHint = "看看是不是有列表、字典或文本在不停地变大"

// A heapGuard gives a program an error that it can catch while there is still
// memory to report it: Go itself cannot survive running out.
//
// It goes by Go's memory limit (GOMEMLIMIT), and does nothing if there is none.
// Values may fill three quarters of that; the collector needs the rest. Large
// allocations are charged before they are made, and small ones are found after
// each collection.
type heapGuard struct {
	program *Program
	// warned is set from an error until memory has been freed, so that the code
	// which handles the error can run.
	warned bool
}

func (p *Program) guardHeap() {
	p.heap = &heapGuard{program: p}
	p.Runtime.Charge = p.heap.charge
	p.Runtime.OpenPool()
	watchCollections(weak.Make(p.heap))
}

// watchCollections has a guard look at the heap after each collection, for as long
// as its program is in use.
func watchCollections(guard weak.Pointer[heapGuard]) {
	runtime.AddCleanup(new(*byte), func(struct{}) {
		if g := guard.Value(); g != nil {
			g.program.Runtime.Post(g.collected)
		}
	}, struct{}{})
}

// collected runs on the program's goroutine, so one that is paused costs nothing.
func (g *heapGuard) collected() error {
	defer watchCollections(weak.Make(g))
	limit, live := metric(heapLimit), metric(heapLive)
	switch g.program.Runtime.Collected(live); {
	case live <= ceiling(limit):
		g.warned = false
	case !g.warned:
		return g.charge(0)
	case live > limit && !fits(0, limit):
		// The program catches the error and grows on.
		g.program.abort(outOfMemory(limit).Source())
		return g.program.abortError()
	}
	return nil
}

// charge fails unless there is room for that many more bytes.
func (g *heapGuard) charge(more int64) error {
	limit := metric(heapLimit)
	room := ceiling(limit)
	if g.warned {
		room = limit
	}
	if fits(more, room) {
		return nil
	}
	g.warned = metric(heapLive) > ceiling(limit)
	return outOfMemory(limit)
}

func ceiling(limit int64) int64 { return limit / 4 * 3 }

// fits reports whether the heap stays within room with that many more bytes. It
// collects the garbage before it says no.
func fits(more, room int64) bool {
	if more > room {
		return false
	}
	if metric(heapHeld)+more > room {
		runtime.GC()
		return metric(heapLive)+more <= room
	}
	return true
}

func outOfMemory(limit int64) *value.Exception {
	return value.Errorf(source.RuntimeError, "内存不够用了：程序的数据最多能占 %d MiB", ceiling(limit)>>20).WithHint(growthHint)
}

// Go's counters of the whole process, in bytes.
const (
	heapHeld      = "/memory/classes/heap/objects:bytes" // garbage included
	heapLive      = "/gc/heap/live:bytes"                // as of the last collection
	heapAllocated = "/gc/heap/allocs:bytes"              // ever
	heapLimit     = "/gc/gomemlimit:bytes"
)

func metric(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
