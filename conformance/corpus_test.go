package conformance

import (
	"path/filepath"
	"strings"
	"testing"

	"jishi/bytecode/source"
	"jishi/conformance/script"
	"jishi/vm/engine"
)

// A program is a main file, with the directory that it runs in and its input.
type program struct {
	file       *source.File
	dir, input string
	// special says that it must not be run as the others are: it is meant for a
	// command line of its own, such as the sandbox's, or its job is to fill memory.
	special bool
	// pure says that it only prints, whatever a debugger does to it.
	pure bool
}

// caseProgram sets up the files of c in a new directory.
func caseProgram(t *testing.T, c script.Case) program {
	t.Helper()
	dir := c.Dir(t)
	file, err := engine.ReadFile(filepath.Join(dir, script.MainFile))
	if err != nil {
		t.Fatal(err)
	}
	file.Name = script.MainFile
	return program{file: file, dir: dir, input: c.Input}
}

// eachProgram runs test on the programs of all scripts, and on each .jsh file in the
// project and among the shared files.
func eachProgram(t *testing.T, test func(*testing.T, program)) {
	t.Parallel()
	eachCase(t, func(t *testing.T, path string, c script.Case) {
		p := caseProgram(t, c)
		p.special = c.Args != nil && filepath.Base(filepath.Dir(path)) != "debugger"
		test(t, p)
	})
	eachFile := func(t *testing.T, root string) {
		t.Parallel()
		for _, path := range script.Find(t, root, ".jsh") {
			t.Run(filepath.ToSlash(strings.TrimPrefix(path, root))[1:], func(t *testing.T) {
				t.Parallel()
				file, err := engine.ReadFile(path)
				if err != nil {
					t.Fatal(err)
				}
				test(t, program{file: file, dir: t.TempDir(), special: filepath.Base(filepath.Dir(path)) == "memory"})
			})
		}
	}
	t.Run("project", func(t *testing.T) { eachFile(t, script.Root(t)) })
	t.Run("shared", func(t *testing.T) { eachFile(t, script.Shared(t)) })
}
