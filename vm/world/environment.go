package world

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Args returns the words after the script's name.
func (w *World) Args() ([]string, error) {
	return do(w, w.harmless("读命令行参数"), func() ([]string, error) { return w.args, nil })
}

// Dir returns the absolute working directory.
func (w *World) Dir() (string, error) {
	return do(w, w.guarded("读当前目录"), func() (string, error) { return w.dir, nil })
}

// ChangeDir makes path the working directory, and returns its absolute name.
func (w *World) ChangeDir(path string) (string, error) {
	return do(w, w.writing("改当前目录", path), func() (string, error) {
		// The trailing dot needs the rights that entering the directory does.
		if _, err := os.Stat(w.locate(path) + string(filepath.Separator) + "."); err != nil {
			return "", err
		}
		dir, err := resolveLinks(w.locate(path))
		if err == nil {
			w.dir = dir
		}
		return dir, err
	})
}

// LookupEnv returns an environment variable, and whether it is set.
func (w *World) LookupEnv(name string) (value string, ok bool, err error) {
	pair, err := do(w, w.guarded("读环境变量", name), func() (string, error) { return w.envPair(name), nil })
	_, value, ok = strings.Cut(pair, "=")
	return value, ok, err
}

// SetEnv sets an environment variable for this World and the commands it runs.
func (w *World) SetEnv(name, value string) error {
	return w.perform(w.guarded("设环境变量", name, value), func() error {
		if name == "" || strings.ContainsAny(name, "=\x00") || strings.ContainsRune(value, 0) {
			return failure("环境变量的名字不能是空的或含有「=」，名字和值都不能含有 NUL 字符")
		}
		w.env = slices.DeleteFunc(w.env, func(pair string) bool { return defines(pair, name) })
		w.env = append(w.env, name+"="+value)
		return nil
	})
}

// envPair returns the last NAME=value pair that defines name, or "".
func (w *World) envPair(name string) string {
	for _, pair := range slices.Backward(w.env) {
		if defines(pair, name) {
			return pair
		}
	}
	return ""
}

func (w *World) getenv(name string) string {
	_, value, _ := strings.Cut(w.envPair(name), "=")
	return value
}

func defines(pair, name string) bool {
	defined, _, _ := strings.Cut(pair, "=")
	return defined == name || runtime.GOOS == "windows" && strings.EqualFold(defined, name)
}

// HomeDir returns the user's home directory.
func (w *World) HomeDir() (string, error) {
	return do(w, w.guarded("读主目录"), func() (string, error) {
		if home := w.homeDir(); home != "" {
			return home, nil
		}
		return "", failure("环境变量里没有主目录")
	})
}

func (w *World) homeDir() string {
	if runtime.GOOS == "windows" {
		return w.getenv("USERPROFILE")
	}
	return w.getenv("HOME")
}

// TempDir returns the directory for temporary files.
func (w *World) TempDir() (string, error) {
	return do(w, w.guarded("读临时目录"), func() (string, error) { return w.tempDir(), nil })
}

func (w *World) tempDir() string {
	return filepath.Clean(w.locate(cmp.Or(w.getenv("TMPDIR"), w.getenv("TEMP"), w.getenv("TMP"), os.TempDir())))
}

// PackageRoots returns the folders to search for packages after the one beside the
// script: those of JISHI_PKG_ROOTS, the working directory's and the user's.
func (w *World) PackageRoots() ([]string, error) {
	return do(w, w.harmless("找本地包"), func() ([]string, error) { return w.packageRoots(), nil })
}

func (w *World) packageRoots() []string {
	var roots []string
	for _, root := range filepath.SplitList(w.getenv("JISHI_PKG_ROOTS")) {
		if root != "" {
			roots = append(roots, w.locate(root))
		}
	}
	roots = append(roots, filepath.Join(w.dir, ".jishi", "packages"))
	if home := w.getenv("JISHI_HOME"); home != "" {
		roots = append(roots, filepath.Join(w.locate(home), "packages"))
	} else if home := w.homeDir(); home != "" {
		roots = append(roots, filepath.Join(home, ".jishi", "packages"))
	}
	return roots
}
