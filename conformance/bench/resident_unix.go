//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

// peakResident returns the most bytes that an ended process had in memory.
func peakResident(state *os.ProcessState) int64 {
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak * 1024
}
