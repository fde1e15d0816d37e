package script

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

// Root returns the root of the repository, which holds the test's package.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatalf("the working directory is not inside the repository (error: %v)", err)
	return ""
}

// Shared returns a path within the folder "shared" beside the repository, which holds
// the language's public test files. If the path is absent the test is skipped, or
// with CI=true it fails.
func Shared(t testing.TB, elem ...string) string {
	t.Helper()
	path := filepath.Join(filepath.Dir(Root(t)), "shared", filepath.Join(elem...))
	if _, err := os.Stat(path); err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatal(err)
		}
		t.Skipf("%s is absent", path)
	}
	return path
}

// Find returns the files with an extension at any depth below dir, in lexical
// order. There must be at least one.
func Find(t testing.TB, dir, extension string) []string {
	t.Helper()
	var paths []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == ".git" || entry.Name() == "node_modules":
			return fs.SkipDir
		case !entry.IsDir() && filepath.Ext(path) == extension:
			paths = append(paths, filepath.Join(dir, path))
		}
		return nil
	})
	if err != nil || paths == nil {
		t.Fatalf("no %s files in %s (error: %v)", extension, dir, err)
	}
	return paths
}

// ReadFile returns the content of a file that must exist.
func ReadFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
