package dap_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	protocol "github.com/google/go-dap"
)

// These are the faults that users of other debuggers have met.

func TestAStatementStopsOnce(t *testing.T) {
	eachWay(t, `
遍历 轮 在 [1, 2]：
    令 表 = [数 * 2
        遍历 数 在 范围(5)]
    打印(轮)
`, func(c *client) {
		c.runTo(2)
		c.equal([]string{"step 4", "breakpoint 2"}, c.moves("next", "continue"))
		c.equal(0, c.finish("continue"))
	})
}

func TestBreakpointsSayWhereTheyStop(t *testing.T) {
	eachWay(t, `
函数 和(表)：
    # 注释
    返回 总和(表)
打印(和([1,
    2]))
`, func(c *client) {
		set := c.breakAt(5, 2)
		c.equal(protocol.Breakpoint{Id: 1, Verified: true, Line: 4}, set[0])
		c.equal(false, set[1].Verified)
		c.contains("第 2 行没有可停的语句（", set[1].Message)
		c.contains("最近能停的是第 3 行", set[1].Message)

		names := object{"breakpoints": []object{{"name": "和"}, {"name": "没有"}}}
		set = c.do("setFunctionBreakpoints", names).(*protocol.SetFunctionBreakpointsResponse).Body.Breakpoints
		c.equal([]any{true, 3, false}, []any{set[0].Verified, set[0].Line, set[1].Verified})
		c.equal([]string{"breakpoint 4", "function breakpoint 3"}, c.moves("configurationDone", "continue"))
	})
}

func TestExpressionsSeeTheChosenFrame(t *testing.T) {
	eachWay(t, `
函数 内(倍)：
    返回 倍
函数 外(倍)：
    返回 内(倍 + 1)
外(2)
`, func(c *client) {
		c.runTo(2)
		const expr = "[数 * 倍 遍历 数 在 [1, 2]]"
		c.equal("[3, 6]", c.evaluate(object{"expression": expr, "frameId": 1}).Result)
		c.equal("[2, 4]", c.evaluate(object{"expression": expr, "frameId": 2}).Result)
		c.equal([]string{"倍 = 3"}, c.table(1000))
	})
}

func TestLookingRunsNoCode(t *testing.T) {
	eachWay(t, `
类 吵：
    函数 文本(自身)：
        打印("被调用了")
        当 真：
            :
令 物 = 吵()
打印("完")
`, func(c *client) {
		c.runTo(7)
		c.equal([]string{"吵 = <类 吵>", "物 = <吵 实例>"}, c.table(1000))
		c.equal("<吵 实例>", c.evaluate(object{"expression": "物", "context": "hover"}).Result)
		c.contains("没有自动求值", c.refusal("evaluate", object{"expression": "文本(物)", "context": "hover"}))
		c.equal("", c.printed("stdout"))

		endless := c.send("evaluate", object{"expression": "文本(物)", "context": "repl"})
		c.awaitOutput("被调用了")
		c.do("cancel", object{"requestId": endless})
		c.equal("cancelled", c.response(endless).GetResponse().Message)
		c.equal("2", c.value("1 + 1"))
		c.equal(0, c.finish("continue"))
	})
}

func TestHugeValuesComeInPages(t *testing.T) {
	eachWay(t, `
令 大 = 范围(25000)
令 环 = [1]
环.追加(环)
令 长 = "字" * 5000
打印("完")
`, func(c *client) {
		c.runTo(5)
		big := c.evaluate(object{"expression": "大", "context": "hover"})
		c.equal(25000, big.IndexedVariables)
		c.contains("…", big.Result)
		page := c.variables(object{"variablesReference": big.VariablesReference, "filter": "indexed", "start": 24999, "count": 100})
		c.equal([]protocol.Variable{{Name: "[24999]", Value: "24999", Type: "整数", EvaluateName: "大[24999]"}}, page)
		c.equal(0, len(c.variables(object{"variablesReference": big.VariablesReference, "filter": "named"})))

		all := c.variables(object{"variablesReference": big.VariablesReference})
		rest := all[len(all)-1]
		c.equal("还有 15000 项", rest.Value)
		c.equal("[10000]", c.variables(object{"variablesReference": rest.VariablesReference, "count": 1})[0].Name)

		c.equal("[1, [...]]", c.value("环"))
		c.equal(5000, strings.Count(c.evaluate(object{"expression": "长", "context": "clipboard"}).Result, "字"))
	})
}

func TestAllSpellingsOfAFileMatch(t *testing.T) {
	eachWay(t, "打印(1)\n打印(2)\n", func(c *client) {
		link := filepath.Join(c.TempDir(), "链 接")
		if err := os.Symlink(filepath.Dir(c.program), link); err != nil {
			c.Skip(err)
		}
		linked := filepath.Join(link, filepath.Base(c.program))
		c.breakIn(linked, object{"line": 2})
		c.breakIn(save(c.T, "打印(1)\n"), object{"line": 1}) // the same name in another directory
		c.equal([]string{"breakpoint 2"}, c.moves("configurationDone"))
		c.equal(&protocol.Source{Name: "主 程序.jsh", Path: linked}, c.stack(nil).StackFrames[0].Source)
	})
}

func TestInputNeverComesFromTheProtocol(t *testing.T) {
	t.Parallel()
	program := save(t, `
尝试：
    打印(输入())
捕获：
    打印("没有输入")
`)
	writeFile(t, filepath.Join(filepath.Dir(program), "答案.txt"), "小林\n")
	c := launch(t, program, object{"cwd": filepath.Dir(program), "input": "答案.txt"})
	c.finish("configurationDone")
	c.finish("restart")
	c.equal("小林\n小林\n", c.printed("stdout"))

	c = launch(t, program, nil)
	c.finish("configurationDone")
	c.equal("没有输入\n", c.printed("stdout"))
}

func TestOutputComesInOrderBeforeTheStop(t *testing.T) {
	eachWay(t, `
打印("甲")
令 数 = 7
打印("乙")
打印("丙")
`, func(c *client) {
		c.breakIn(c.program, object{"line": 3, "logMessage": "数是 {数}"}, object{"line": 4})
		c.do("configurationDone", nil)
		c.await("stopped")
		c.equal([]string{"stdout|甲\n", "console|数是 7\n", "stdout|乙\n"}, c.output)

		c.output = nil
		c.finish("continue")
		c.equal([]string{"console|\n", "console|暂停（命中第 4 行的断点） 第 4 行 · 模块顶层\n", "console|→ 4 │ 打印(\"丙\")\n", "stdout|丙\n"}, c.output[:4])
		c.contains("（程序正常结束，本次共暂停", c.output[4])
	})
}

func TestPauseStopsAnEmptyLoop(t *testing.T) {
	eachWay(t, "打印(\"开始\")\n当 真：\n    :\n", func(c *client) {
		c.do("configurationDone", nil)
		c.awaitOutput("开始")
		for range 2 {
			c.contains("pause", c.moves("pause")[0])
			c.do("continue", nil)
		}
		c.equal(0, c.finish("terminate"))
		c.contains("（调试会话已结束，程序没有跑完）", c.printed("console"))
	})
}

const failing = `
函数 分(人数)：
    尝试：
        返回 12 / 人数
    捕获：
        抛出 值错误("分不了")
分(0)
`

func TestAnUncaughtErrorStopsOnce(t *testing.T) {
	eachWay(t, failing, func(c *client) {
		c.do("setExceptionBreakpoints", object{"filters": []string{"uncaught"}})
		c.equal([]string{"exception 5"}, c.moves("configurationDone"))
		c.equal("0", c.value("人数"))
		info := c.do("exceptionInfo", nil).(*protocol.ExceptionInfoResponse).Body
		c.equal([]string{"值错误", "unhandled", "分不了", "除零错误"},
			[]string{info.ExceptionId, string(info.BreakMode), info.Details.Message, info.Details.InnerException[0].TypeName})
		c.equal(1, c.finish("continue"))
		c.contains("第 5 行：", c.printed("stderr"))
		c.contains("\n错误 E", c.printed("stderr"))
	})
}

func TestAnUncaughtErrorEndsTheRunWithoutItsFilter(t *testing.T) {
	eachWay(t, failing, func(c *client) {
		c.equal(1, c.finish("configurationDone"))
		c.contains("  人数 = 0\n", c.printed("console"))
		c.contains("（想复盘就改脚本", c.printed("console"))
	})
}

const service = `
令 停 = 假
令 轮 = 0
尝试：
    当 非 停：
        轮 += 1
最终：
    打印("收尾")
`

func TestLeavingAnAttachedProgramLetsItRun(t *testing.T) {
	t.Parallel()
	h := listen(t, save(t, service))
	disconnect := func(c *client) { c.do("disconnect", nil) }
	vanish := func(c *client) { c.socket.Close() }
	for _, attach := range []func(*testing.T, bool) *client{h.direct, h.forwarded} {
		for _, leave := range []func(*client){disconnect, vanish} {
			c := attach(t, true)
			c.moves("configurationDone")
			left, err := h.Breakpoints(t.Context())
			c.equal([]any{0, nil}, []any{len(left), err})
			c.breakAt(5)
			c.equal([]string{"breakpoint 5"}, c.moves("continue"))
			leave(c)
		}
	}
	c := h.forwarded(t, true)
	c.moves("configurationDone")
	c.do("disconnect", object{"terminateDebuggee": true})
	c.await("exited")
	c.equal("收尾\n", c.printed("stdout"))
}

func TestLeavingALaunchedProgramEndsIt(t *testing.T) {
	t.Parallel()
	c := launch(t, save(t, service), nil)
	c.runTo(5)
	c.equal(0, c.finish("disconnect"))
	c.equal(true, slices.Contains(c.output, "stdout|收尾\n"))
	<-c.served

	c = launch(t, save(t, "函数 转()：\n    打印(\"转\")\n    当 真：\n        :\n转()\n"), nil)
	c.runTo(5)
	c.send("evaluate", object{"expression": "转()"})
	c.awaitOutput("转")
	c.socket.Close()
	<-c.served
}
