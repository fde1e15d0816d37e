package world

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// tree makes a directory from names and contents. A content "-> x" makes a link.
func tree(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := must(filepath.EvalSymlinks(t.TempDir()))
	for name, content := range files {
		path := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o777)
		if target, ok := strings.CutPrefix(content, "-> "); ok {
			err = errors.Join(err, os.Symlink(target, path))
		} else {
			err = errors.Join(err, os.WriteFile(path, []byte(content), 0o666))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// contents is the inverse of tree.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	succeed(t, filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		name := filepath.ToSlash(must(filepath.Rel(dir, path)))
		if target, err := os.Readlink(path); err == nil {
			files[name] = "-> " + target
		} else {
			files[name] = string(must(os.ReadFile(path)))
		}
		return nil
	}))
	return files
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func succeed(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func expect[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestWorldsShareNoDirectoryOrEnvironment(t *testing.T) {
	dir := tree(t, map[string]string{"a": "top", "sub/a": "below"})
	config := Config{Dir: dir, Env: []string{"甲=1"}}
	changed, other := New(config), New(config)
	succeed(t, errorOf(changed.ChangeDir("sub")), changed.SetEnv("甲", "2"))

	describe := func(w *World) string {
		value, _, err := w.LookupEnv("甲")
		return fmt.Sprint(must(w.ReadFile("a")), " ", value, " ", err)
	}
	expect(t, "changed", "below 2 <nil>", describe(changed))
	expect(t, "other", "top 1 <nil>", describe(other))
}

func TestZeroConfigHasNoInputOrEnvironment(t *testing.T) {
	w := New(Config{})
	_, set, err := w.LookupEnv("PATH")
	succeed(t, err, w.Print([]byte("lost")), w.Close())
	expect(t, "PATH is set", false, set)
	expect(t, "reading", EndOfInput, KindOf(errorOf(w.ReadLine())))
}

func TestPackageRoots(t *testing.T) {
	w := New(Config{Dir: "/cwd", Env: []string{"JISHI_PKG_ROOTS=/a::b", "HOME=/home"}})
	want := []string{"/a", "/cwd/b", "/cwd/.jishi/packages", "/home/.jishi/packages"}
	expect(t, "roots", want, must(w.PackageRoots()))
}
