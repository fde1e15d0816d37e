package main

import (
	"os"
	"strconv"
	"strings"
	"syscall"

	"github.com/pbnjay/memory"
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
