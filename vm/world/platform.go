package world

import (
	"os"
	"runtime"
)

// A Platform describes the machine.
type Platform struct {
	System       string // Linux, Darwin or Windows
	Version      string
	Architecture string // in the system's own spelling
	Processor    string // empty if unknown
	Host         string
	CPUs         int
	ConsoleIsGBK bool // programs write code page 936
}

// Platform describes the machine.
func (w *World) Platform() (Platform, error) {
	return do(w, w.guarded("读系统信息"), func() (Platform, error) {
		p, err := w.describeSystem()
		if err != nil {
			return p, err
		}
		p.CPUs = runtime.NumCPU()
		p.Host, err = os.Hostname()
		return p, err
	})
}
