//go:build !linux

package main

import "github.com/pbnjay/memory"

// availableMemory returns the machine's memory in bytes, or 0 if that is unknown.
func availableMemory() uint64 { return memory.TotalMemory() }

func reservePages(int) (fill func()) { return func() {} }
