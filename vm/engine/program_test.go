package engine_test

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/google/go-cmp/cmp"

	"jishi/bytecode/source"
	"jishi/compiler/syntax"
	"jishi/conformance/script"
	"jishi/vm/engine"
	"jishi/vm/probe"
	"jishi/vm/value"
	"jishi/vm/world"
)

// A fixture is a program on the VM, in a directory of its own.
type fixture struct {
	*engine.Program
	dir    string
	output strings.Builder // both streams
}

func newFixture(t *testing.T, files map[string]string) *fixture {
	f := &fixture{dir: writeFiles(t, files)}
	f.Program = engine.New(world.New(world.Config{Stdout: &f.output, Stderr: &f.output, Dir: f.dir}), engine.NewVM)
	t.Cleanup(func() { f.Close() })
	return f
}

func writeFiles(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// define gives the program a function without parameters that calls do.
func define(p *engine.Program, name string, do func()) {
	p.Globals.Set(name, value.Func(name+"()", "", func(*value.Runtime, []value.Value) (value.Value, error) {
		do()
		return value.None, nil
	}).Value())
}

func (f *fixture) exec(ctx context.Context, text string) error {
	_, err := f.Exec(ctx, source.NewFile("main.jsh", text))
	return err
}

func check[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestCancelling(t *testing.T) {
	const guarded = `导入 时间
函数 收尾()：
    时间.睡眠(0.001)
    打印("收尾")
尝试：
    取消()
    BODY
捕获：
    打印("捕获")
最终：
    收尾()`
	for _, test := range []struct {
		name   string
		cause  error
		output string
		status int
	}{
		{"a Stop runs each 最终 to its end", value.NewStop(engine.StatusInterrupted), "收尾\n", engine.StatusInterrupted},
		{"any other cause ends at once", context.Canceled, "", engine.StatusFailed},
	} {
		for _, body := range []string{"当 真：\n        甲 = 1", "时间.睡眠(1000)"} {
			t.Run(test.name, func(t *testing.T) {
				f := newFixture(t, nil)
				ctx, cancel := context.WithCancelCause(t.Context())
				define(f.Program, "取消", func() { cancel(test.cause) })
				_, status := engine.Report(f.exec(ctx, strings.Replace(guarded, "BODY", body, 1)))
				check(t, "status", test.status, status)
				check(t, "output", test.output, f.output.String())
				if err := f.exec(t.Context(), "收尾()"); err != nil {
					t.Errorf("the next run failed: %v", err)
				}
			})
		}
	}
}

func TestLateCancellingSparesTheNextRun(t *testing.T) {
	f := newFixture(t, nil)
	ctx, cancel := context.WithCancel(t.Context())
	err := f.Do(ctx, func() error {
		for cancel(); !f.Runtime.Posted(); {
			runtime.Gosched()
		}
		return nil
	})
	if err := errors.Join(err, f.exec(t.Context(), "循环 100000 次：\n    甲 = 1")); err != nil {
		t.Error(err)
	}
}

func TestPanicIsOurFault(t *testing.T) {
	f := newFixture(t, nil)
	define(f.Program, "崩", func() { panic("broken") })
	report, status := engine.Report(f.exec(t.Context(), "打印(1)\n崩()"))
	check(t, "output", "1\n", f.output.String())
	check(t, "status", engine.StatusFault, status)
	if !strings.HasPrefix(report, "基石内部出错了") || !strings.Contains(report, "broken") {
		t.Errorf("report = %q", report)
	}
}

func TestHidingIsPointedOutOnce(t *testing.T) {
	f := newFixture(t, map[string]string{"工具.jsh": "导入 文本"})
	if err := f.exec(t.Context(), "导入 文本\n导入 文本\n导入 工具"); err != nil {
		t.Fatal(err)
	}
	check(t, "hints", 1, strings.Count(f.output.String(), "提示："))
}

func TestImportedFilesAsPeopleSaveThem(t *testing.T) {
	f := newFixture(t, map[string]string{
		".jishi/packages/甲/包.json": "\ufeff{\r\n\"入口\": \"主\"\r\n}\r\n",
		".jishi/packages/甲/主.jsh":  "\ufeff如果 真：\r\n    打印(1)\r\n",
		"乙.jsh":                    "# \xd6\xd0\xce\xc4",
	})
	err := f.exec(t.Context(), "导入 甲 从 本地包\n导入 乙")
	check(t, "output", "1\n", f.output.String())
	check(t, "error", "文件「乙.jsh」不是 UTF-8 编码，无法读取", engine.Describe(err).Message)
}

// TestReplayedImports goes back to every tick of a run, with its files gone.
func TestReplayedImports(t *testing.T) {
	f := newFixture(t, map[string]string{
		"甲.jsh":                    "导入 乙\n导入 上 从 本地包\n表 = [乙.数, 上.和]",
		"乙.jsh":                    "导入 文本\n数 = 1\n尝试：\n    导入 甲\n捕获 异常 为 e：\n    打印(e.消息)",
		".jishi/packages/上/包.json": `{"依赖": {"下": "*"}}`,
		".jishi/packages/上/a.jsh":  "半 = 下.数",
		".jishi/packages/上/b.jsh":  "和 = 半 * 2",
		".jishi/packages/下/主.jsh":  "数 = 5",
	})
	var loaded []string
	f.OnLoad = func(tree *syntax.Program) { loaded = append(loaded, filepath.Base(tree.File.Name)) }
	type moment struct {
		state *value.Snapshot
		mark  world.Mark
	}
	var moments []moment
	clock := f.Executor.(probe.Clock)
	var note func() error
	note = func() error {
		moments = append(moments, moment{clock.Checkpoint(math.MaxInt64), f.World.Mark()})
		clock.SetAlarm(clock.Ticks()+1, note)
		return nil
	}
	clock.SetAlarm(1, note)
	f.World.Record()
	err := f.exec(t.Context(), "循环 2 次：\n    导入 甲\n    甲.表.追加(0)\n导入 下 从 本地包\n打印(甲.表)")
	if err := errors.Join(err, os.RemoveAll(f.dir)); err != nil {
		t.Fatal(err)
	}
	if output := f.output.String(); !strings.HasSuffix(output, "检测到循环依赖：甲 → 乙 → 甲\n[1, 10, 0, 0]\n") || len(moments) < 8 {
		t.Fatalf("%d ticks, output %q", len(moments), output)
	}
	end := f.World.Mark()
	for i, m := range moments {
		clock.SetAlarm(math.MaxInt64, note)
		f.World.Rewind(m.mark)
		if err := f.Do(t.Context(), func() error { return clock.Resume(m.state) }); err != nil {
			t.Fatalf("from tick %d: %v", i+1, err)
		}
		check(t, "the end of the replay", end, f.World.Mark())
	}
	check(t, "loaded", []string{"main.jsh", "甲.jsh", "乙.jsh", "a.jsh", "b.jsh", "主.jsh"}, loaded)
}

func TestManualShowsTheExamples(t *testing.T) {
	examples := strings.ReplaceAll(script.ReadFile(t, "example_test.go"), "\n\t", "\n")
	blocks := strings.Split(script.ReadFile(t, "../../docs/embedding.md"), "```go")[1:]
	check(t, "blocks of code", strings.Count(examples, "\nfunc Example"), len(blocks))
	for _, block := range blocks {
		if code, _, _ := strings.Cut(block, "```"); !strings.Contains(examples, code) {
			t.Errorf("no example holds:%s", code)
		}
	}
}

func TestAnInterruptionWhileWordingAnErrorEndsOnlyThatRun(t *testing.T) {
	f := newFixture(t, nil)
	ctx, cancel := context.WithCancel(t.Context())
	define(f.Program, "打断", cancel)
	const wordsForEver = "类 甲：\n    函数 文本(自身)：\n        打断()\n        当 真：\n            :\n-甲()\n"
	if err := f.exec(ctx, wordsForEver); !errors.Is(err, context.Canceled) {
		t.Errorf("the interrupted run gives %v", err)
	}
	if err := f.exec(t.Context(), "循环 10000 次：\n    :\n"); err != nil {
		t.Errorf("the next run gives %v", err)
	}
}

func TestAnEndedCallKeepsNothingAlive(t *testing.T) {
	f := newFixture(t, nil)
	var made weak.Pointer[value.List]
	f.Globals.Set("造", value.Func("造()", "", func(*value.Runtime, []value.Value) (value.Value, error) {
		list := value.ListOf()
		made = weak.Make(list.List())
		return list, nil
	}).Value())
	define(f.Program, "回收", func() {
		f.Runtime.Collected(0)
		runtime.GC()
	})
	if err := f.exec(t.Context(), "函数 看(列, 数 = 1)：\n    长度(列)\n函数 做()：\n    看(造())\n做()\n回收()\n"); err != nil {
		t.Fatal(err)
	}
	if made.Value() != nil {
		t.Error("the list outlives the calls that held it")
	}
}
