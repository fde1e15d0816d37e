package conformance

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jishi/conformance/script"
)

// eachCase runs test on every case in testdata, as the subtest FOLDER/FILE/CASE.
func eachCase(t *testing.T, test func(t *testing.T, path string, c script.Case)) {
	paths, err := filepath.Glob("testdata/*/*.txt")
	if err != nil || paths == nil {
		t.Fatalf("no scripts (error: %v)", err)
	}
	for _, path := range paths {
		name := strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(path), "testdata/"), ".txt")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, c := range script.Load(t, path) {
				t.Run(c.Name, func(t *testing.T) {
					t.Parallel()
					test(t, path, c)
				})
			}
		})
	}
}

// TestScripts runs each case on both executors. The cases in a file named *_vm.txt
// are about what only the VM has.
func TestScripts(t *testing.T) {
	t.Parallel()
	eachCase(t, func(t *testing.T, path string, c script.Case) {
		check := func(on string, got outcome) {
			if c.Error != "" && strings.HasPrefix(got.Error, c.Error) {
				got.Error = c.Error
			}
			if diff := cmp.Diff(outcome{c.Output, c.Error, c.Status}, got); diff != "" {
				t.Errorf("%s:%d on %s (-want +got):\n%s", path, c.Line, on, diff)
			}
		}
		vmOnly := strings.HasSuffix(path, "_vm.txt")
		if c.Args != nil && (vmOnly || executorFlagIndex(c.Args) < 0) {
			check("the binary", runBinary(t, c.Dir(t), c.Input, c.Args...))
			return
		}
		for _, e := range executors {
			if vmOnly && e.name == reference.name {
				continue
			}
			if c.Args == nil {
				check(e.name, runInProcess(t.Context(), e, caseProgram(t, c), nil))
			} else {
				args := slices.Insert(slices.Clone(c.Args), executorFlagIndex(c.Args), "--执行器", e.name)
				check(e.name, runBinary(t, c.Dir(t), c.Input, args...))
			}
		}
	})
}

// executorFlagIndex returns where --执行器 can go in args, or -1 if the command has
// no such flag or already names an executor.
func executorFlagIndex(args []string) int {
	switch {
	case slices.ContainsFunc(args, func(arg string) bool {
		return strings.HasPrefix(arg, "--执行器") || strings.HasPrefix(arg, "--engine")
	}):
		return -1
	case len(args) == 0:
		return 0
	case slices.Contains([]string{"调试", "debug", "--debug", "测试", "test", "跟踪", "对比"}, args[0]):
		return 1
	case strings.HasPrefix(args[0], "-") || strings.HasSuffix(args[0], ".jsh"):
		return 0
	}
	return -1
}
