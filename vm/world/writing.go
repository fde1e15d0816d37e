package world

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// WriteFile creates or replaces a file. If that fails, the old content stays.
func (w *World) WriteFile(path, content string) error {
	if to, ok := standardHandle(path).stream(); ok {
		return w.print(to, []byte(content))
	}
	return w.perform(w.writing("写文件", path, content), func() error {
		return replaceFile(w.locate(path), writeString(content))
	})
}

// WriteFileDurably is WriteFile that also creates missing parents, and has the
// content on the disk before the name leads to it.
func (w *World) WriteFileDurably(path, content string) error {
	return w.perform(w.writing("原子写文件", path, content), func() error {
		name, err := resolveLinks(w.locate(path))
		if err != nil {
			return err
		}
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return err
		}
		temp, err := createBeside(name)
		if err != nil {
			return failure("建不了临时文件（" + Reason(err) + "）")
		}
		return fillAndRename(temp, name, func(f *os.File) error {
			_, err := f.WriteString(content)
			return cmp.Or(err, f.Sync())
		})
	})
}

// AppendFile adds content to the end of a file, which it creates if need be.
func (w *World) AppendFile(path, content string) error {
	if to, ok := standardHandle(path).stream(); ok {
		return w.print(to, []byte(content))
	}
	return w.perform(w.writing("追加到文件", path, content), func() error {
		return fillInPlace(w.locate(path), os.O_CREATE|os.O_APPEND, writeString(content))
	})
}

// CopyFile gives the file at to the content of the one at from.
func (w *World) CopyFile(from, to string) error {
	return w.perform(w.writing("复制文件", from, to), func() error {
		return copyFile(w.locate(from), w.locate(to))
	})
}

func copyFile(from, to string) error {
	source, _, err := openRegular(from)
	if err != nil {
		return err
	}
	defer source.Close()
	sourceInfo, err := source.Stat()
	if err != nil {
		return err
	}
	if info, err := os.Stat(to); err == nil && os.SameFile(sourceInfo, info) {
		return failure("来源和目标是同一个文件")
	}
	return replaceFile(to, func(f *os.File) error {
		_, err := io.Copy(f, source)
		return err
	})
}

func writeString(content string) func(*os.File) error {
	return func(f *os.File) error {
		_, err := f.WriteString(content)
		return err
	}
}

// replaceFile has fill write a new file, which takes the place of the one called
// name only when it is complete. Where a new file could not stand in for the old
// (a device, a file with several names or another owner, a directory closed to
// new files) it writes in place.
func replaceFile(name string, fill func(*os.File) error) error {
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		dir, _ := filepath.Split(name)
		if _, err := os.Stat(dir); err != nil {
			return err
		}
	case err != nil:
		return err
	case !info.Mode().IsRegular() || !replaceable(info):
		return fillInPlace(name, os.O_TRUNC, fill)
	default:
		// Renaming would get past a file's being read-only.
		if err := fillInPlace(name, 0, writeString("")); err != nil {
			return err
		}
	}
	target, err := resolveLinks(name)
	if err != nil {
		return err
	}
	temp, err := createBeside(target)
	if errors.Is(err, fs.ErrPermission) {
		return fillInPlace(name, os.O_CREATE|os.O_TRUNC, fill)
	} else if err != nil {
		return err
	}
	return fillAndRename(temp, target, fill)
}

// replaceWhenComplete is replaceFile for a fill that may well fail halfway: a file
// that must be written in place is touched only after fill has succeeded.
func replaceWhenComplete(name string, fill func(*os.File) error) error {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || replaceable(info) {
		return replaceFile(name, fill)
	}
	temp, err := createBeside(name)
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	if err := cmp.Or(fill(temp), temp.Close()); err != nil {
		return err
	}
	return copyFile(temp.Name(), name)
}

func fillInPlace(name string, flags int, fill func(*os.File) error) error {
	f, err := os.OpenFile(name, os.O_WRONLY|neverWait|flags, 0o666)
	if err != nil {
		return err
	}
	return cmp.Or(fill(f), f.Close())
}

// createBeside creates a temporary file in name's directory, with name's permissions.
func createBeside(name string) (*os.File, error) {
	const maxStem = 200 // leaves room for the ending in a name of 255 bytes
	dir, stem := filepath.Split(name)
	stem = strings.ToValidUTF8(stem[:min(len(stem), maxStem)], "")
	mode := fs.FileMode(0o666)
	old, statErr := os.Stat(name)
	if statErr == nil {
		mode = old.Mode().Perm()
	}
	f, err := os.OpenFile(dir+stem+"."+randomName()+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err == nil && statErr == nil {
		_ = f.Chmod(mode) // undoes the umask, where the file system has modes at all
	}
	return f, err
}

func randomName() string { return strings.ToLower(rand.Text()[:12]) }

// fillAndRename fills and closes temp, then gives it the name, or removes it.
func fillAndRename(temp *os.File, name string, fill func(*os.File) error) error {
	err := cmp.Or(fill(temp), temp.Close())
	if err == nil {
		err = os.Rename(temp.Name(), name)
	}
	if err != nil {
		_ = os.Remove(temp.Name()) // the first failure is the one to report
	}
	return err
}
