package engine_test

import (
	"context"
	"encoding/json"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"jishi/bytecode/source"
	"jishi/conformance/treewalk"
	"jishi/vm/engine"
	"jishi/vm/value"
	"jishi/vm/world"
)

func runSandboxed(t *testing.T, s engine.Sandbox, text string) engine.Result {
	return s.Run(t.Context(), world.Config{}, engine.NewVM, source.NewFile("main.jsh", text))
}

func TestResultJSON(t *testing.T) {
	for _, test := range []struct{ name, program, want string }{
		{"no value", `打印("<甲>")` + "\n甲 = 1", `{"ok": true, "value": null, "stdout": "<甲>\n", "duration_ms": 1.25}`},
		{
			"values that JSON has", `[真, 2 ** 70, 1.0, "文", {1: 空, "乙": {3}}]`,
			`{"ok": true, "value": [true, 1180591620717411303424, 1.0, "文", {"1": null, "乙": [3]}], "stdout": "", "duration_ms": 1.25}`,
		},
		{
			"values that JSON lacks", "表 = [1e308 * 10, 精确(\"1.10\"), 打印]\n表.追加(表)\n表",
			`{"ok": true, "value": ["inf", "1.10", "<内建 打印>", "[inf, 1.10, <内建 打印>, [...]]"], "stdout": "", "duration_ms": 1.25}`,
		},
		{
			"an error", `抛出 "坏"`,
			`{"ok": false, "error": {"code": "E2009", "title": "异常", "message": "坏", "line": 1, "col": 1, "hint": null, "file": "main.jsh"}, "duration_ms": 1.25}`,
		},
		{
			"output before an error", "打印(1)\n抛出 \"坏\"",
			`{"ok": false, "error": {"code": "E2009", "title": "异常", "message": "坏", "line": 2, "col": 1, "hint": null, "file": "main.jsh"}, "duration_ms": 1.25, "stdout": "1\n"}`,
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			result := runSandboxed(t, engine.Sandbox{Timeout: time.Minute}, test.program)
			result.Duration = 1251 * time.Microsecond
			check(t, "JSON", test.want, result.JSON())
			if _, err := json.Marshal(result); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestAnErrorCannotCarryEndlessOutput(t *testing.T) {
	const program = "函数 深(n)：\n    如果 n == 0：\n        抛出 \"字\" * 2000000\n    深(n - 1)\n深(5000)"
	var got struct {
		Error struct {
			Message string
			Trace   []any
		}
	}
	if err := json.Unmarshal([]byte(runSandboxed(t, engine.Sandbox{Timeout: time.Minute}, program).JSON()), &got); err != nil {
		t.Fatal(err)
	}
	check(t, "message", strings.Repeat("字", 65536)+"…（共 2000000 个字）", got.Error.Message)
	check(t, "calls", 1000, len(got.Error.Trace))
}

func TestNothingOutlastsALimit(t *testing.T) {
	const guarded = "导入 时间\n导入 正则\n表 = []\n文 = \"字\"\n当 真：\n    尝试：\n        BODY\n    捕获：\n        打印(\"捕获\")\n    最终：\n        继续"
	brief := engine.Sandbox{Timeout: 50 * time.Millisecond}
	small := engine.Sandbox{Timeout: time.Minute, MaxOutput: 1000, MaxMemory: 8 << 20}
	for _, test := range []struct {
		name    string
		sandbox engine.Sandbox
		body    string
		want    string
	}{
		{"a busy loop", brief, "甲 = 1", "执行超时"},
		{"a long sleep", brief, "时间.睡眠(1000)", "执行超时"},
		{"a slow regular expression", brief, `正则.搜索("(a+)+$", "a" * 60 + "!")`, "执行超时"},
		{"endless output", small, "打印(文)", "输出超过了沙箱的上限（1000 字节）"},
		{"many small objects", small, "表 = [表, {}]", "占用的内存超过了沙箱的上限（8 MiB）"},
		{"a growing list", small, "表.追加(1)", "占用的内存"},
		{"a growing comprehension", small, "[[i] 遍历 i 在 范围(10 ** 8)]", "占用的内存"},
		{"a doubling text", small, "文 = 文 + 文", "占用的内存"},
		{"one large list", small, "表 = [0] * 10 ** 8", "占用的内存"},
	} {
		t.Run(test.name, func(t *testing.T) {
			file := source.NewFile("", strings.Replace(guarded, "BODY", test.body, 1))
			for name, executor := range map[string]engine.NewExecutor{"the VM": engine.NewVM, "the reference": treewalk.New} {
				result := test.sandbox.Run(t.Context(), world.Config{}, executor, file)
				if result.Error == nil || !strings.HasPrefix(result.Error.Message, test.want) || strings.Contains(result.Stdout, "捕获") {
					t.Errorf("on %s: got %s, want an uncaught %q", name, result.JSON(), test.want)
				}
			}
		})
	}
}

func TestResultIsBounded(t *testing.T) {
	result := runSandboxed(t, engine.Sandbox{Timeout: time.Minute}, "表 = []\n循环 100 次：\n    表 = [表, 表]\n表")
	check(t, "error", "程序的结果超过了沙箱的上限（1048576 字节）", result.Error.Message)
}

func TestOnlyLiveMemoryOfOneProgramCounts(t *testing.T) {
	neighbour := make([]byte, 32<<20)
	result := runSandboxed(t, engine.Sandbox{Timeout: time.Minute, MaxMemory: 8 << 20}, "循环 50 次：\n    表 = [0] * 100000\n长度(表)")
	check(t, "value", "100000", string(result.Value))
	runtime.KeepAlive(neighbour)
}

func TestStuckOperationIsLeftBehind(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	ctx, cancel := context.WithCancel(t.Context())
	withStuckBuiltin := func(rt *value.Runtime) engine.Executor {
		rt.Library.Builtins.Instance().SetField("卡住", value.Func("卡住()", "", func(*value.Runtime, []value.Value) (value.Value, error) {
			cancel()
			<-release
			return value.None, nil
		}).Value())
		return engine.NewVM(rt)
	}
	result := engine.Sandbox{Timeout: time.Minute}.Run(ctx, world.Config{}, withStuckBuiltin, source.NewFile("", "打印(1)\n卡住()"))
	check(t, "output", "1\n", result.Stdout)
	check(t, "error", source.Interrupted, result.Error.Code)
}

func TestSandboxImportsOnlyFromTheScriptsFolder(t *testing.T) {
	dir := writeFiles(t, map[string]string{"main.jsh": "导入 工具\n工具.数", "工具.jsh": "数 = 7"})
	file, err := engine.ReadFile(filepath.Join(dir, "main.jsh"))
	if err != nil {
		t.Fatal(err)
	}
	sandbox, config := engine.Sandbox{Timeout: time.Minute}, world.Config{Dir: dir}
	check(t, "value", "7", string(sandbox.Run(t.Context(), config, engine.NewVM, file).Value))
	file.Path = ""
	check(t, "error without a folder", source.ImportError, sandbox.Run(t.Context(), config, engine.NewVM, file).Error.Code)
}

func TestPausedTimeDoesNotCount(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t, nil)
		limit := f.LimitTime(10 * time.Second)
		defer limit.Pause()
		define(f.Program, "暂停一小时", func() {
			limit.Pause()
			time.Sleep(time.Hour)
			limit.Resume()
		})
		err := f.exec(t.Context(), "导入 时间\n遍历 i 在 范围(9)：\n    时间.睡眠(3)\n    暂停一小时()\n    打印(i)")
		check(t, "output", "0\n1\n2\n", f.output.String())
		check(t, "error", "执行超时：运行时间超过了沙箱的上限（10 秒）", engine.Describe(err).Message)
	})
}
