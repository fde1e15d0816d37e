package world

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const (
	// maxFileSize bounds a file that is read whole, at the size of the longest text.
	maxFileSize = 1 << 30
	// maxLinks bounds the symbolic links followed for one path.
	maxLinks = 255
)

// FileInfo describes what a path leads to. It is zero if nothing is there.
type FileInfo struct {
	Exists   bool
	IsFile   bool // a regular file
	IsDir    bool
	Size     int64
	Modified int64 // in Unix seconds
}

// ModTime returns the time of the last change.
func (i FileInfo) ModTime() time.Time { return time.Unix(i.Modified, 0).UTC() }

// Stat describes path, following symbolic links. A path that cannot be reached does not exist.
func (w *World) Stat(path string) (FileInfo, error) {
	return do(w, w.reading("查看文件", path), func() (FileInfo, error) {
		info, err := os.Stat(w.locate(path))
		if err != nil {
			return FileInfo{}, nil
		}
		return FileInfo{true, info.Mode().IsRegular(), info.IsDir(), info.Size(), info.ModTime().Unix()}, nil
	})
}

// ReadFile returns the bytes of a regular file, be it data or the source of an import.
func (w *World) ReadFile(path string) (string, error) {
	return do(w, w.reading("读文件", path), func() (string, error) { return w.readFile(path) })
}

func (w *World) readFile(path string) (string, error) {
	f, size, err := openRegular(w.locate(path))
	if err != nil {
		return "", err
	}
	defer f.Close()
	limit := w.readLimit(maxFileSize)
	var content strings.Builder
	if size <= limit {
		content.Grow(int(size))
		size, err = io.Copy(&content, io.LimitReader(f, limit+1))
	}
	if size > limit {
		return "", failure(fmt.Sprintf("文件超过了 %d 字节，不能一次读完", limit))
	}
	return content.String(), err
}

// readLimit returns the most bytes that one effect may bring into memory.
func (w *World) readLimit(usual int64) int64 {
	if w.sandbox != nil && w.sandbox.maxFile > 0 {
		return min(w.sandbox.maxFile, usual)
	}
	return usual
}

// FileEnds are the first and the last few bytes of a file.
type FileEnds struct{ First, Last string }

// ReadEnds returns up to n bytes from each end of a file. They are empty if path
// leads to no regular file.
func (w *World) ReadEnds(path string, n int) (FileEnds, error) {
	return do(w, w.reading("读文件", path, n), func() (FileEnds, error) {
		f, size, err := openRegular(w.locate(path))
		if isAbsent(err) || KindOf(err) == NotFile {
			return FileEnds{}, nil
		} else if err != nil {
			return FileEnds{}, err
		}
		defer f.Close()
		count := min(int64(n), size)
		first, last := make([]byte, count), make([]byte, count)
		if _, err = f.ReadAt(first, 0); err == nil {
			_, err = f.ReadAt(last, size-count)
		}
		return FileEnds{string(first), string(last)}, err
	})
}

// openRegular opens a file for reading and returns its size. It looks first, since
// opening a named pipe would block.
func openRegular(name string) (*os.File, int64, error) {
	info, err := os.Stat(name)
	if isAbsent(err) {
		return nil, 0, fs.ErrNotExist
	} else if err != nil {
		return nil, 0, err
	}
	if !info.Mode().IsRegular() {
		return nil, 0, &Error{Kind: NotFile, Detail: "这不是普通文件"}
	}
	f, err := os.Open(name)
	return f, info.Size(), err
}

// ListDir returns the names in a directory, sorted.
func (w *World) ListDir(path string) ([]string, error) {
	return do(w, w.reading("列出目录", path), func() ([]string, error) {
		entries, err := os.ReadDir(w.locate(path))
		names := make([]string, len(entries))
		for i, entry := range entries {
			names[i] = entry.Name()
		}
		return names, err
	})
}

// RealPath returns path as an absolute one without symbolic links. It need not exist.
func (w *World) RealPath(path string) (string, error) {
	return do(w, w.reading("解析路径", path), func() (string, error) { return resolveLinks(w.locate(path)) })
}

// resolveLinks is filepath.EvalSymlinks for an absolute path whose end, or whose
// link's target, may not exist.
func resolveLinks(path string) (string, error) {
	separator := string(filepath.Separator)
	resolved, rest := "", filepath.FromSlash(path)
	for links := 0; rest != ""; {
		if volume := filepath.VolumeName(rest); filepath.IsAbs(rest) {
			resolved, rest = volume+separator, rest[len(volume):]
		}
		var name string
		name, rest, _ = strings.Cut(strings.TrimLeft(rest, separator), separator)
		rest = strings.TrimLeft(rest, separator)
		next := filepath.Join(resolved, name)
		if info, err := os.Lstat(next); err != nil || info.Mode()&fs.ModeSymlink == 0 {
			resolved = next
			continue
		}
		target, err := os.Readlink(next)
		if err != nil {
			return "", err
		}
		if links++; links > maxLinks {
			return "", syscall.ELOOP
		}
		rest = target + separator + rest
	}
	return resolved, nil
}
