package value

import "unsafe"

// written returns fresh zeroed memory, having written to each of its pages.
//
// A page that is read first, by a probe, a write barrier or the collector, faults
// again when it is written, and that fault interrupts every other core. Filling
// a list of four million items took three times as long without this.
func written[T any](fresh []T) []T {
	const pageSize = 4096
	var element T
	start := unsafe.Pointer(unsafe.SliceData(fresh))
	for at := pageSize; at < len(fresh)*int(unsafe.Sizeof(element)); at += pageSize {
		*(*byte)(unsafe.Add(start, at)) = 0
	}
	return fresh
}
