package conformance

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"jishi/conformance/script"
)

// lacking names the public programs that need a module which is not provided.
var lacking = map[string]string{
	"31_标准库_M112.jsh": "数据库",
	"32_标准库_M113.jsh": "数据库",
	"41_标准库_M123.jsh": "Excel",
	"47_数据库_报错文案.jsh": "数据库",
}

// buggy names the example that fails on purpose, for its reader to debug.
const buggy = "分账.jsh"

func TestPublicLanguage(t *testing.T) { checkOutputs(t, script.Shared(t, "public-tests", "language")) }

func TestPublicStdlib(t *testing.T) { checkOutputs(t, script.Shared(t, "public-tests", "stdlib")) }

func TestExamples(t *testing.T) { checkOutputs(t, filepath.Join(script.Root(t), "examples")) }

// checkOutputs runs each program in dir through the binary, and expects the .out beside it.
func checkOutputs(t *testing.T, dir string) {
	t.Parallel()
	for _, path := range script.Find(t, dir, ".jsh") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			if module := lacking[filepath.Base(path)]; module != "" {
				t.Skipf("needs the module %s", module)
			}
			want := script.ReadFile(t, strings.TrimSuffix(path, ".jsh")+".out")
			status := 0
			if filepath.Base(path) == buggy {
				status = 1
			}
			for _, e := range executors {
				got := runBinary(t, t.TempDir(), "", "--执行器", e.name, path)
				if diff := gocmp.Diff(want, got.Output); diff != "" || got.Status != status {
					t.Errorf("on %s, status %d\n%s\noutput (-want +got):\n%s", e.name, got.Status, got.Error, diff)
				}
			}
		})
	}
}

func TestPublicErrors(t *testing.T) {
	t.Parallel()
	dir := script.Shared(t, "public-tests", "errors")
	rows := strings.Split(strings.TrimSuffix(script.ReadFile(t, filepath.Join(dir, "expected.tsv")), "\n"), "\n")[1:]
	if programs := script.Find(t, dir, ".jsh"); len(programs) != len(rows) {
		t.Errorf("%d programs, but %d rows", len(programs), len(rows))
	}
	for _, row := range rows {
		cells := strings.Split(row, "\t")
		file, code, title, line, column := cells[0], cells[1], cells[2], cells[3], cells[4]
		contains := strings.ReplaceAll(cells[5], `\n`, "\n")
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			// An empty cell leaves that part open.
			head := regexp.MustCompile(fmt.Sprintf(`^错误 %s：%s.*\n *┌─ .*:%s:%s\n`,
				cmp.Or(code, `E\d{4}`), regexp.QuoteMeta(title), cmp.Or(line, `\d+`), cmp.Or(column, `\d+`)))
			for _, e := range executors {
				got := runBinary(t, t.TempDir(), "", "--执行器", e.name, filepath.Join(dir, file))
				if got.Status != 1 || !head.MatchString(got.Error) || !strings.Contains(got.Error, contains) {
					t.Errorf("on %s, status %d and the report\n%s\nwant status 1, %q and %q", e.name, got.Status, got.Error, head, contains)
				}
			}
		})
	}
}
