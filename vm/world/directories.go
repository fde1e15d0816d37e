package world

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// A Descent says how far [World.FindFiles] goes.
type Descent int

// The descents, each going further than the one before.
const (
	TopLevel Descent = iota
	Subdirectories
	LinkedDirectories
)

// A FoundFile is anything but a directory.
type FoundFile struct {
	Path    string // relative to where the search began
	Regular bool   // a regular file, or a link to one
}

// FindFiles lists what lies in dir, sorted by path. It passes over subdirectories
// that cannot be read, and those it is already inside.
func (w *World) FindFiles(dir string, descent Descent) ([]FoundFile, error) {
	return do(w, w.reading("列出目录树", dir, int(descent)), func() ([]FoundFile, error) {
		search := fileSearch{world: w, root: w.locate(dir), descent: descent}
		err := search.enter("", nil)
		slices.SortFunc(search.found, func(a, b FoundFile) int { return strings.Compare(a.Path, b.Path) })
		return search.found, err
	})
}

type fileSearch struct {
	world   *World
	root    string
	descent Descent
	found   []FoundFile
}

func (s *fileSearch) locate(path string) string { return s.root + string(filepath.Separator) + path }

func (s *fileSearch) enter(dir string, ancestors []fs.FileInfo) error {
	self, err := os.Stat(s.locate(dir))
	if err != nil || slices.ContainsFunc(ancestors, func(a fs.FileInfo) bool { return os.SameFile(a, self) }) {
		return err
	}
	entries, err := os.ReadDir(s.locate(dir))
	for _, entry := range entries {
		path, mode, needs := filepath.Join(dir, entry.Name()), entry.Type(), Subdirectories
		if mode&fs.ModeSymlink != 0 && s.world.permitReading(s.locate(path)) == nil {
			if target, err := os.Stat(s.locate(path)); err == nil {
				mode, needs = target.Mode(), LinkedDirectories
			}
		}
		if !mode.IsDir() {
			s.found = append(s.found, FoundFile{path, mode.IsRegular()})
		} else if s.descent >= needs {
			_ = s.enter(path, append(ancestors, self))
		}
	}
	return err
}

// MakeDir creates a directory, unless it exists, and on request its parents.
func (w *World) MakeDir(path string, parents bool) error {
	return w.perform(w.writing("创建目录", path, parents), func() error {
		name := w.locate(path)
		info, err := os.Stat(name)
		switch {
		case err == nil && info.IsDir():
			return nil
		case err != nil && parents:
			return os.MkdirAll(name, 0o777)
		}
		return os.Mkdir(name, 0o777)
	})
}

// Remove removes a file, a link or an empty directory, and reports whether there was one.
func (w *World) Remove(path string) (bool, error) {
	return do(w, w.writing("删除文件", path), func() (bool, error) {
		if path == "" {
			return false, failure("路径是空的")
		}
		err := os.Remove(w.locate(path))
		if isAbsent(err) {
			return false, nil
		}
		return true, err
	})
}

// RemoveTree is Remove for a directory with all it holds. It follows no links, and
// refuses an empty path and the root, which are mostly the work of an unset variable.
func (w *World) RemoveTree(path string) (bool, error) {
	return do(w, w.writing("删除目录", path), func() (bool, error) {
		if path == "" {
			return false, failure("路径是空的")
		}
		// With a separator at its end, a link's name would mean its target.
		name := w.locate(path)
		if trimmed := strings.TrimRight(filepath.FromSlash(name), string(filepath.Separator)); filepath.IsAbs(trimmed) {
			name = trimmed
		}
		info, err := os.Lstat(name)
		if isAbsent(err) {
			return false, nil
		} else if err != nil {
			return false, err
		}
		if info.IsDir() {
			if err := checkRemovable(name); err != nil {
				return false, err
			}
		}
		return true, os.RemoveAll(name)
	})
}

func checkRemovable(dir string) error {
	resolved, err := resolveLinks(dir)
	switch last := filepath.Base(dir); {
	case err != nil:
		return err
	case resolved == filepath.Dir(resolved):
		return failure("不能删除根目录")
	case last == "." || last == "..":
		return failure("不能用「" + last + "」指要删除的目录，请写出它的名字")
	}
	return nil
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// Rename moves a file or directory, replacing a file at to.
func (w *World) Rename(from, to string) error {
	return w.perform(w.writing("重命名", to, from), func() error {
		return os.Rename(w.locate(from), w.locate(to))
	})
}

// CopyTree copies the directory from, following links, to a new one. It creates
// missing parents, and leaves no partial copy behind.
func (w *World) CopyTree(from, to string) error {
	return w.perform(w.writing("复制目录", from, to), func() error {
		target, err := resolveLinks(w.locate(to))
		if err != nil {
			return err
		}
		source, err := resolveLinks(w.locate(from))
		if err != nil {
			return err
		}
		if within(source, target) {
			return failure("目标在来源目录里面")
		}
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return err
		}
		if err := os.Mkdir(target, 0o700); err != nil {
			return err
		}
		if err = copyContents(source, target, []string{target}); err != nil {
			_ = os.RemoveAll(target) // the first failure is the one to report
		}
		return err
	})
}

// copyContents fills the directory to. Links may not lead back into those of ancestors.
func copyContents(from, to string, ancestors []string) error {
	from, err := resolveLinks(from)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(ancestors, func(a string) bool { return within(from, a) }) {
		return syscall.ELOOP
	}
	entries, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		source, target := filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())
		if info, statErr := os.Stat(source); statErr != nil || !info.IsDir() {
			if err = copyFile(source, target); err == nil {
				err = copyAttributes(source, target)
			}
		} else if err = os.Mkdir(target, 0o700); err == nil {
			err = copyContents(source, target, append(ancestors, from))
		}
		if err != nil {
			return err
		}
	}
	return copyAttributes(from, to)
}

func copyAttributes(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	if err := os.Chtimes(to, info.ModTime(), info.ModTime()); err != nil {
		return err
	}
	return os.Chmod(to, info.Mode().Perm())
}

// MakeTempDir creates a directory with a fresh name that starts with prefix.
func (w *World) MakeTempDir(prefix string) (string, error) {
	return do(w, w.guarded("创建临时目录", prefix), func() (string, error) {
		name, err := w.tempName(prefix, "")
		if err != nil {
			return "", err
		}
		return name, os.Mkdir(name, 0o700)
	})
}

// MakeTempFile creates an empty file with a fresh name that ends in suffix.
func (w *World) MakeTempFile(suffix string) (string, error) {
	return do(w, w.guarded("创建临时文件", suffix), func() (string, error) {
		name, err := w.tempName("tmp", suffix)
		if err != nil {
			return "", err
		}
		f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err != nil {
			return "", err
		}
		return name, f.Close()
	})
}

// tempName takes prefix and suffix literally, where os.CreateTemp would expand a star.
func (w *World) tempName(prefix, suffix string) (string, error) {
	if strings.ContainsAny(prefix+suffix, "/"+string(filepath.Separator)) {
		return "", failure("名字里不能有路径分隔符")
	}
	return filepath.Join(w.tempDir(), prefix+randomName()+suffix), nil
}
