package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"unsafe"

	"github.com/pbnjay/memory"
	"golang.org/x/sys/unix"
)

// startingAddressSpace is about what Go reserves before it allocates anything.
const startingAddressSpace = 1280 << 20

// availableMemory returns the least of the machine's memory, a container's share of
// it and what `ulimit` allows, in bytes.
func availableMemory() uint64 {
	available := memory.TotalMemory()
	for _, path := range []string{"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"} {
		content, _ := os.ReadFile(path) // without a limit there is no file, or no number in it
		if share, err := strconv.ParseUint(strings.TrimSpace(string(content)), 10, 64); err == nil {
			available = min(available, share)
		}
	}
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_DATA, &limit) == nil {
		available = min(available, limit.Cur)
	}
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) == nil && limit.Cur > startingAddressSpace {
		available = min(available, limit.Cur-startingAddressSpace)
	}
	return available
}

// reservePages has Go map that many bytes of the heap to come, and returns a function
// that has the kernel put memory under a part of them. It leaves the collector turned off.
//
// Both calls of the kernel are only advice: they change no content, and an old one refuses them.
func reservePages(size uint64) (fill func(offset, length uint64)) {
	debug.SetGCPercent(-1)
	block := make([]byte, size)
	_ = unix.Madvise(block, unix.MADV_HUGEPAGE)
	start := uintptr(unsafe.Pointer(unsafe.SliceData(block)))
	runtime.GC() // frees the block
	return func(offset, length uint64) {
		unix.Syscall(unix.SYS_MADVISE, start+uintptr(offset), uintptr(length), unix.MADV_POPULATE_WRITE)
	}
}
