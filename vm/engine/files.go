package engine

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"jishi/bytecode/source"
	"jishi/vm/world"
)

// extension ends the name of a source file.
const extension = ".jsh"

// ReadFile reads a main file. Its error is an [*ExitError].
func ReadFile(name string) (*source.File, error) {
	f, err := Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, source.MaxFileSize+1))
	if err != nil {
		return nil, Unreadable(name, err)
	}
	file, err := source.Decode(name, data)
	if err != nil {
		return nil, &ExitError{StatusFailed, err.Error()}
	}
	// A pipe has no path, and imports as text that was typed does.
	file.Path = realPath(name)
	return file, nil
}

// realPath returns the canonical path of a file, or "" if it has none.
func realPath(name string) string {
	path, err := filepath.Abs(name)
	if err == nil {
		path, _ = filepath.EvalSymlinks(path)
	}
	return path
}

// Open opens a file that the command line names. Its error is an [*ExitError].
func Open(name string) (*os.File, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, Unreadable(name, err)
	}
	if info, err := f.Stat(); err == nil && info.IsDir() {
		f.Close()
		return nil, Exitf(StatusUsage, "「%s」是个目录。请给出里面的一个文件。", name)
	}
	return f, nil
}

// Unreadable returns the [*ExitError] for a file that the command line names and the system does not give.
func Unreadable(name string, err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Exitf(StatusFailed, "找不到文件「%s」", name)
	case errors.Is(err, fs.ErrPermission):
		return Exitf(StatusUsage, "没有权限读取「%s」", name)
	}
	return Exitf(StatusUsage, "读不了文件「%s」：%s", name, world.Reason(err))
}
