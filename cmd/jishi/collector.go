package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// minHeadroom is how far the heap may always grow between two collections. With
// Go's own 4 MiB, a script that holds little and allocates much spends a third
// of its time collecting. A heap larger than this doubles, as Go's does.
const minHeadroom = 32 << 20

// tuneCollector keeps the headroom at minHeadroom or more, and the process within
// two thirds of the memory that there is, unless the user has set Go's own
// variables. The engine turns the second limit into an error of the program.
func tuneCollector() {
	if available := availableMemory(); available > 0 && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(int64(available / 3 * 2))
	}
	if os.Getenv("GOGC") == "" {
		// An early first collection shows whether objects survive, and so whether to pool them.
		afterCollection(func() {
			size := uint64(min(minHeadroom, debug.SetMemoryLimit(-1)/8))
			fill := reservePages(size)
			keepHeadroom()
			go fillAhead(size, fill)
		})
	}
}

func keepHeadroom() {
	// Go scales its smallest heap, 4 MiB, by the same percentage.
	const smallestHeap = 4 << 20
	debug.SetGCPercent(int(max(100, 100*minHeadroom/max(metric("/gc/heap/live:bytes"), smallestHeap))))
	afterCollection(keepHeadroom)
}

// fillAhead has pages put under the heap a little before the program reaches them, which
// spares it a fault for each. It gives up on a program that allocates slowly.
func fillAhead(size uint64, fill func(offset, length uint64)) {
	const step, lead, patience = 2 << 20, 6 << 20, 50
	for at := uint64(0); at+step <= size; at += step {
		for waits := 0; metric("/memory/classes/heap/objects:bytes")+lead < at; waits++ {
			if waits == patience {
				return
			}
			time.Sleep(time.Millisecond)
		}
		fill(at, step)
	}
}

func metric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

func afterCollection(do func()) {
	// The next collection frees this object, and so tells us that it has run.
	runtime.AddCleanup(new(*byte), func(struct{}) { do() }, struct{}{})
}
