package dap_test

import (
	"fmt"
	"path/filepath"
	"testing"

	protocol "github.com/google/go-dap"
)

const shop = `
类 货：
    函数 初始化(自身, 名)：
        自身.名 = 名
        自身.价 = {"今天": 3}
函数 加倍(数)：
    返回 数 * 2
令 梨 = 货("梨")
令 和 = 0
遍历 数 在 范围(1, 6)：
    和 += 加倍(数)
打印(和, 梨.价["今天"])
`

func TestConditionsAndHitCounts(t *testing.T) {
	eachWay(t, shop, func(c *client) {
		set := c.breakIn(c.program,
			object{"line": 10, "condition": "数 == 2"}, object{"line": 6, "hitCondition": "4"}, object{"line": 11, "condition": "数 =="})
		c.equal(false, set[2].Verified)
		for i, want := range []string{"2", "4"} {
			c.do([]string{"configurationDone", "continue"}[i], nil)
			c.equal([]int{set[i].Id}, c.await("stopped").(*protocol.StoppedEvent).Body.HitBreakpointIds)
			c.equal(want, c.value("数"))
		}
		c.equal(0, c.finish("continue"))
	})
}

func TestStepsAndScopes(t *testing.T) {
	eachWay(t, shop, func(c *client) {
		c.runTo(10)
		c.breakAt()
		c.equal([]string{"step 6"}, c.moves("stepIn"))
		stack := c.stack(object{"startFrame": 1, "levels": 5})
		c.equal([]any{2, 1, 2, "模块顶层"}, []any{stack.TotalFrames, len(stack.StackFrames), stack.StackFrames[0].Id, stack.StackFrames[0].Name})
		scopes := c.scopes(1)
		c.equal([]string{"变量", "全局变量"}, []string{scopes[0].Name, scopes[1].Name})
		c.equal("和 = 0", c.table(scopes[1].VariablesReference)[1])

		c.equal([]string{"step 10"}, c.moves("stepOut"))
		c.equal([]string{"返回值 = 2"}, c.table(c.scopes(1)[1].VariablesReference))
		c.contains("已经失效", c.refusal("variables", object{"variablesReference": scopes[1].VariablesReference}))
		c.equal("frameId 不对：2", c.refusal("scopes", object{"frameId": 2}))
		c.equal([]string(nil), c.table(999_999))
	})
}

func TestSettingValues(t *testing.T) {
	eachWay(t, shop, func(c *client) {
		c.runTo(11)
		pear := c.evaluate(object{"expression": "梨", "context": "hover"})
		prices := c.variables(object{"variablesReference": pear.VariablesReference})[1]
		set := c.do("setVariable", object{"variablesReference": prices.VariablesReference, "name": "['今天']", "value": "2 + 3"})
		c.equal("5", set.(*protocol.SetVariableResponse).Body.Value)
		c.do("setVariable", object{"variablesReference": 1000, "name": "和", "value": "1"})
		c.do("setExpression", object{"expression": "和", "value": "和 + 10", "frameId": 1})
		c.equal("111", c.value("和 += 100"))
		c.contains("找不到名字「无」", c.refusal("setVariable", object{"variablesReference": 1000, "name": "和", "value": "无"}))
		c.contains("没有叫「无」", c.refusal("setVariable", object{"variablesReference": 1000, "name": "无", "value": "1"}))
		c.finish("continue")
		c.equal("111 5\n", c.printed("stdout"))
	})
}

func TestDataBreakpoints(t *testing.T) {
	eachWay(t, shop, func(c *client) {
		c.runTo(9)
		info := c.do("dataBreakpointInfo", object{"variablesReference": 1000, "name": "和"}).(*protocol.DataBreakpointInfoResponse).Body
		c.do("setDataBreakpoints", object{"breakpoints": []object{{"dataId": info.DataId, "condition": "和 > 10"}}})
		c.equal([]string{"data breakpoint 10"}, c.moves("continue"))
		c.equal("12", c.value("和"))
		c.do("setDataBreakpoints", object{"breakpoints": []object{}})
		c.equal(0, c.finish("continue"))
	})
}

func TestExceptionBreakpointsByType(t *testing.T) {
	eachWay(t, failing, func(c *client) {
		set := func(condition string) protocol.Breakpoint {
			args := object{"filters": []string{"uncaught"}, "filterOptions": []object{{"filterId": "raised", "condition": condition}}}
			return c.do("setExceptionBreakpoints", args).(*protocol.SetExceptionBreakpointsResponse).Body.Breakpoints[1]
		}
		c.contains("没有「错」这种异常类型", set("键错误 错").Message)
		c.equal(true, set("键错误，除零错误").Verified)
		c.equal([]string{"exception 3", "exception 5"}, c.moves("configurationDone", "continue"))
	})
}

func TestCompletions(t *testing.T) {
	eachWay(t, shop, func(c *client) {
		c.runTo(11)
		targets := c.do("completions", object{"text": "1\n\"😀\" + 梨.价 + 1", "line": 2, "column": 11}).(*protocol.CompletionsResponse).Body.Targets
		c.equal([]protocol.CompletionItem{{Label: "价", Start: 10, Length: 1}}, targets)
	})
}

func TestSourcesAndImportedFiles(t *testing.T) {
	eachWay(t, "导入 工具\n工具.做()\n", func(c *client) {
		const text = "函数 做()：\n\n    返回 1\n"
		tool := writeFile(c.T, filepath.Join(filepath.Dir(c.program), "工具.jsh"), text)
		locations := c.do("breakpointLocations", object{"source": object{"path": tool}, "line": 2, "endLine": 9})
		c.equal([]protocol.BreakpointLocation{{Line: 3}}, locations.(*protocol.BreakpointLocationsResponse).Body.Breakpoints)
		c.breakIn(tool, object{"line": 3})
		c.equal([]string{"breakpoint 3"}, c.moves("configurationDone"))
		c.equal([]protocol.Source{{Name: "主 程序.jsh", Path: c.program}, {Name: "工具.jsh", Path: tool}},
			c.do("loadedSources", nil).(*protocol.LoadedSourcesResponse).Body.Sources)
		c.equal(text, c.do("source", object{"source": object{"path": tool}}).(*protocol.SourceResponse).Body.Content)
		c.equal("没有这个源文件：/无.jsh", c.refusal("source", object{"source": object{"path": "/无.jsh"}}))
	})
}

func TestInstructionSteps(t *testing.T) {
	eachWay(t, shop, func(c *client) {
		c.runTo(11)
		pointer := func() string { return c.stack(nil).StackFrames[0].InstructionPointerReference }
		args := object{"memoryReference": pointer(), "instructionOffset": -200, "instructionCount": 400}
		rows := c.do("disassemble", args).(*protocol.DisassembleResponse).Body.Instructions
		c.equal([]any{400, "（无）", pointer(), 11}, []any{len(rows), rows[0].Instruction, rows[200].Address, rows[200].Line})
		c.do("stepIn", object{"granularity": "instruction"})
		c.equal("step 11", c.stop())
		c.equal(rows[201].Address, pointer())
	})
}

func TestAResumeWhileRunningIsNotKept(t *testing.T) {
	eachWay(t, service, func(c *client) {
		c.do("configurationDone", nil)
		c.do("continue", nil)
		c.do("next", nil)
		c.equal(0, len(c.stack(nil).StackFrames))
		c.equal("程序没停在断点上，现在没法求值", c.refusal("evaluate", object{"expression": "1"}))
		c.equal(0, len(c.events))
		c.breakAt(5)
		c.equal("breakpoint 5", c.stop())
		c.equal("求值的表达式是空的", c.refusal("evaluate", object{"expression": " "}))
	})
}

func TestBreakpointsBeforeLaunch(t *testing.T) {
	t.Parallel()
	c := adapter(t)
	c.program = save(t, "函数 做()：\n\n    返回 1\n做()\n")
	c.do("initialize", object{"linesStartAt1": false})
	c.breakAt(0)
	lines := c.breakAt(1, 3)
	c.equal([]bool{false, true}, []bool{lines[0].Verified, lines[1].Verified})
	named := c.do("setFunctionBreakpoints", object{"breakpoints": []object{{"name": "做"}}}).(*protocol.SetFunctionBreakpointsResponse).Body.Breakpoints[0]
	c.equal(false, named.Verified)

	c.do("launch", object{"脚本": c.program, "停在入口": true})
	changed := c.await("breakpoint").(*protocol.BreakpointEvent).Body.Breakpoint
	c.equal([]any{named.Id, true, 2}, []any{changed.Id, changed.Verified, changed.Line})
	c.equal([]string{"entry 0"}, c.moves("configurationDone"))
	c.do("continue", nil)
	c.equal([]int{lines[1].Id}, c.await("stopped").(*protocol.StoppedEvent).Body.HitBreakpointIds)
}

func TestLaunchAttributes(t *testing.T) {
	t.Parallel()
	program := save(t, `
导入 系统
导入 文件
断点()
打印(系统.参数(), [系统.环境变量(名) 遍历 名 在 "甲乙丙"], 文件.文件存在("主 程序.jsh"))
`)
	c := launch(t, filepath.Base(program), object{
		"cwd": filepath.Dir(program), "args": []string{"a b", "--c"}, "env": object{"乙": nil, "丙": "3"}, "noDebug": true, "stopOnEntry": true,
	})
	c.equal(false, c.breakIn(program, object{"line": 4})[0].Verified)
	c.equal(0, c.finish("configurationDone"))
	c.equal([]string{"stdout|['a b', '--c'] ['1', '', '3'] 真\n"}, c.output)
}

func TestRestart(t *testing.T) {
	t.Parallel()
	const code = "导入 系统\n打印(%d, 系统.参数())\n打印(\"完\")\n"
	c := launch(t, save(t, fmt.Sprintf(code, 1)), nil)
	c.runTo(3)
	writeFile(t, c.program, "令 = 1\n")
	c.contains("第 1 行：", c.refusal("restart", nil))
	writeFile(t, c.program, fmt.Sprintf(code, 2))
	c.equal([]string{"breakpoint 3"}, c.moves("restart"))
	c.do("restart", object{"arguments": object{"program": c.program, "args": []string{"新"}}})
	c.equal("breakpoint 3", c.stop())
	c.equal("1 []\n2 []\n2 ['新']\n", c.printed("stdout"))
}

func TestAConditionInAHotLoopLetsRequestsThrough(t *testing.T) {
	eachWay(t, service, func(c *client) {
		c.runTo(5)
		c.breakIn(c.program, object{"line": 5, "condition": "轮 < 0"})
		c.do("continue", nil)
		c.breakAt(5)
		c.equal("breakpoint 5", c.stop())
	})
}
