package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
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
			fill := reservePages(int(min(minHeadroom, debug.SetMemoryLimit(-1)/8)))
			keepHeadroom()
			fill()
		})
	}
}

func keepHeadroom() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	// Go scales its smallest heap, 4 MiB, by the same percentage.
	const smallestHeap = 4 << 20
	debug.SetGCPercent(int(max(100, 100*minHeadroom/max(live[0].Value.Uint64(), smallestHeap))))
	afterCollection(keepHeadroom)
}

func afterCollection(do func()) {
	// The next collection frees this object, and so tells us that it has run.
	runtime.AddCleanup(new(*byte), func(struct{}) { do() }, struct{}{})
}
