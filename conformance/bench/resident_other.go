//go:build !unix

package main

import "os"

// peakResident returns 0: only Unix reports the peak memory of an ended process.
func peakResident(*os.ProcessState) int64 { return 0 }
