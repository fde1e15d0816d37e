package conformance

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"jishi/bytecode/source"
	"jishi/conformance/script"
	"jishi/debug"
	"jishi/debug/console"
	"jishi/vm/engine"
	"jishi/vm/world"
)

// FuzzCompile feeds any bytes to the lexer, the parser and the compiler.
func FuzzCompile(f *testing.F) {
	for _, path := range script.Find(f, "testdata/language", ".txt") {
		for _, c := range script.Load(f, path) {
			f.Add([]byte(c.Files[script.MainFile]))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := source.Decode("乱.jsh", data)
		if err != nil {
			return // not text, which has no positions
		}
		if err := checkCompiler(file); err != nil {
			t.Error(err)
		}
	})
}

const debuggee = `类 账户：
    函数 初始化(自身, 额)：
        自身.额 = 额
函数 分(总, 人们)：
    令 份 = 函数(人)：总 // 人
    尝试：
        返回 人们.映射(份)
    最终：
        打印("分完")
令 户, 表 = 账户(12), {"甲": [1, 2]}
遍历 数 在 [3, 0]：
    打印(分(户.额, [1, 数]))
`

// FuzzDebugCommands types any bytes at the debugger's prompt.
func FuzzDebugCommands(f *testing.F) {
	for _, seed := range []string{
		"b 7,5\nc\nv\n栈\n上\np 户.额 * 2\n下\n跳出\n\nl 3\nq",
		"断点 分 如果 总 > 1\n日志点 12 数是 {数}\n断点\nc\n设 总 = [x 遍历 x 在 人们]\nn\n取消断点 分\n清空断点",
		"监视 表\n显示 户\n异常断点 除零错误\nc\n展开 表\n全文 表\nc\n帧 1\n变量 全局\n取消监视\n重来\n运行到 9",
		"单步指令\n指令 全部\n帮助 断点\nb １２\nb 例.jsh:3\np 分(1, [0])\n设 表[\"甲\"][0] += 1\nc\nc\n变量 全部",
		"b 5\nc\n后退\n上一步\nc\n来源 总\n设 总 = 1\n监视 表\n反向继续\nc\nc\n来源 表[\"甲\"]",
	} {
		f.Add(seed)
		// Alone, and at a stop in a function, each command is more likely to be the one that changes.
		for line := range strings.Lines(seed) {
			f.Add("b 5\nc\n" + line)
		}
	}
	f.Fuzz(func(t *testing.T, typed string) {
		t.Chdir(t.TempDir())
		// An expression may well run forever, but the session must end when it is told to.
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		var transcript sharedText
		err := console.Launch(ctx,
			console.Config{Input: console.Stream(world.NewLines(strings.NewReader(typed)), true), Stdout: &transcript, Stderr: io.Discard},
			debug.Config{
				Code: source.NewFile("例.jsh", debuggee), Executor: machine.new, StopAtEntry: true,
				World:   world.Config{Sandbox: &world.Sandbox{MaxOutput: 1 << 20}},
				Prepare: func(p *engine.Program) { p.LimitMemory(64 << 20) },
			}, nil)
		text, status := engine.Report(err)
		if status == engine.StatusFault || strings.Contains(transcript.text.String(), "\ngoroutine ") {
			t.Fatalf("a panic: %s\n%s", text, &transcript.text)
		}
		if _, ended := errors.AsType[*engine.ExitError](err); err != nil && !ended && ctx.Err() == nil {
			t.Fatalf("the session broke off: %v\n%s", err, &transcript.text)
		}
	})
}
