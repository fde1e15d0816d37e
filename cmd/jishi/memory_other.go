//go:build !linux

package main

import "github.com/pbnjay/memory"

// availableMemory returns the machine's memory in bytes, or 0 if that is unknown.
func availableMemory() uint64 { return memory.TotalMemory() }

func reservePages(uint64) (fill func(offset, length uint64)) { return func(uint64, uint64) {} }
