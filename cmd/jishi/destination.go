package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"jishi/bytecode/source"
	"jishi/debug/recording"
	"jishi/vm/engine"
	"jishi/vm/world"
)

// A destination is a file that a flag names for a trace or a measurement. What it
// holds is replaced only when something is written.
type destination struct {
	name string
	file *os.File // nil until the first write
	err  error
}

// newDestination fails before the run rather than after it. It refuses a program,
// which a slip such as `jishi --覆盖率 甲.jsh 乙.jsh` would destroy. main may be nil.
func newDestination(name string, main *source.File) (*destination, error) {
	refuse := func(reason string) (*destination, error) {
		return nil, usagef("不能写到「%s」：%s", name, reason)
	}
	target, _ := filepath.EvalSymlinks(name)
	if isSourceName(name) || isSourceName(target) || main != nil && sameFile(name, main.Path) {
		return refuse("这是程序的源文件。选项后面先写结果文件的名字，再写要运行的程序。")
	}
	switch info, err := os.Stat(name); {
	case err != nil:
	case info.IsDir():
		return refuse("它是个目录")
	case !info.Mode().IsRegular():
		return &destination{name: name}, nil // opening a pipe twice would end its reader
	case recording.IsFile(name):
		return refuse("它是个录制文件")
	}
	trial, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		defer os.Remove(name)
	} else if errors.Is(err, fs.ErrExist) {
		trial, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE, 0o666)
	}
	if err != nil {
		return refuse(world.Reason(err))
	}
	return &destination{name: name}, trial.Close()
}

func isSourceName(name string) bool { return strings.EqualFold(filepath.Ext(name), ".jsh") }

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func (d *destination) Write(data []byte) (n int, _ error) {
	if d.file == nil && d.err == nil {
		// os.Create would open a pipe for reading too, and so never see its reader go.
		d.file, d.err = os.OpenFile(d.name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	}
	if d.err == nil {
		n, d.err = d.file.Write(data)
	}
	return n, d.err
}

// close reports the first failure. If the program ran, even an empty result replaces the file.
func (d *destination) close(ran bool) error {
	if ran {
		_, _ = d.Write(nil) // kept in d.err
	}
	if d.file != nil {
		if err := d.file.Close(); d.err == nil {
			d.err = err
		}
	}
	if d.err != nil {
		return engine.Exitf(engine.StatusFailed, "没能写到「%s」：%s", d.name, world.Reason(d.err))
	}
	return nil
}
