package source

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func lookupFailure() *Error {
	file := NewFile("查.jsh", "函数 查()：\n    返回 表[9]\n\t抛出 值错误(\"查不到\")\n")
	return &Error{
		Code: ValueError, Message: "查不到", Hint: "第一行\n第二行", File: file, Pos: Pos{3, 2, 2},
		Trace: []Call{{"主", NewFile("主.jsh", ""), Pos{1, 2, 1}}, {"查", file, Pos{7, 2, 1}}, {Func: "内"}},
		Cause: &Error{Code: IndexError, File: file, Pos: Pos{2, 9, 1}, Trace: []Call{{Func: "查"}}},
	}
}

func TestReport(t *testing.T) {
	checkEqual(t, "report", `错误 E2005：数值不对（查不到）
    ┌─ 查.jsh:3:2
    │
  3 │     抛出 值错误("查不到")
    │     ~~~^
    │
调用链（从外到内）：
  主 ← 第 1 行（主.jsh）
  查 ← 第 7 行
  内 ← 未知位置
  提示：第一行
        第二行
起因：
错误 E2003：索引越界
    ┌─ 查.jsh:2:9
    │
  2 │     返回 表[9]
    │            ^
    │`, lookupFailure().Report())
}

func TestBriefLeavesOutTheSource(t *testing.T) {
	checkEqual(t, "placed", "错误 E2003：索引越界\n    ┌─ 查.jsh:2:9\n    │\n    │\n调用链（从外到内）：\n  查 ← 未知位置",
		lookupFailure().Cause.Brief())
	checkEqual(t, "never thrown", "错误 E2005：数值不对（坏）", (&Error{Code: ValueError, Message: "坏"}).Brief())
}

func TestGutterFitsTheLargestLineNumber(t *testing.T) {
	err := &Error{Pos: Pos{Line: 1}, Cause: &Error{File: NewFile("长", strings.Repeat("a\n", 1000)), Pos: Pos{1000, 1, 1}}}
	checkEqual(t, "report", `错误 E0000：未知错误
     ┌─ <输入>:1:1
     │
     │
起因：
错误 E0000：未知错误
     ┌─ 长:1000:1
     │
1000 │ a
     │ ^
     │`, err.Report())
}

func TestUnderline(t *testing.T) {
	a, context := strings.Repeat("a", maxLineShown), strings.Repeat("a", lineContext)
	for _, c := range []struct {
		name, line   string
		start, n     int
		text, marker string
	}{
		{"emoji", "😀+1", 1, 1, "😀+1", "  ^"},
		{"combining mark", "e\u0301+", 2, 1, "e\u0301+", " ^"},
		{"tab stop", "甲\t乙", 2, 1, "甲  乙", "    ~^"},
		{"past the end", "甲", 5, 0, "甲", "  ^"},
		{"token that goes on to the next line", `a"""`, 1, 20, `a"""`, " ~~^"},
		{"terminal escape", "\x1b[2J+", 4, 1, "\ufffd[2J+", "    ^"},
		{"start of a long line", "+" + a, 0, 1, "+" + context[1:] + "...", "^"},
		{"end of a long line", a + "+", len(a), 1, "..." + context + "+", strings.Repeat(" ", 3+lineContext) + "^"},
	} {
		text, marker := underline([]rune(c.line), c.start, c.n)
		checkEqual(t, c.name, [2]string{c.text, c.marker}, [2]string{text, marker})
	}
}

func TestLongCallChains(t *testing.T) {
	call := func(name string, line int) Call { return Call{Func: name, Pos: Pos{Line: int32(line)}} }
	lines := func(trace ...[]Call) []string { return (&Error{Trace: slices.Concat(trace...)}).traceLines()[1:] }

	checkEqual(t, "a short recursion is shown whole",
		slices.Repeat([]string{"  甲 ← 第 2 行"}, maxCallsShown),
		lines(slices.Repeat([]Call{call("甲", 2)}, maxCallsShown)))

	checkEqual(t, "a cycle is shown once",
		[]string{"  甲 ← 第 9 行", "  乙 ← 第 2 行", "  甲 ← 第 4 行", "  （上面 2 层调用共重复了 5000 次）", "  丙 ← 第 1 行"},
		lines([]Call{call("甲", 9)}, slices.Repeat([]Call{call("乙", 2), call("甲", 4)}, 5000), []Call{call("丙", 1)}))

	var distinct []Call
	for line := 1; line <= 25; line++ {
		distinct = append(distinct, call("甲", line))
	}
	got := lines(distinct)
	checkEqual(t, "outer calls are counted", []string{"  （省略了外面的 5 层调用）", "  甲 ← 第 6 行"}, got[:2])
	checkEqual(t, "inner calls are kept", 1+maxCallsShown, len(got))
}

func TestCausesEnd(t *testing.T) {
	const link = "错误 E2009：异常\n起因："
	deep := &Error{Code: Thrown}
	for range 100 {
		deep = &Error{Code: Thrown, Cause: deep}
	}
	checkEqual(t, "deep", strings.Repeat(link+"\n", maxCauses)+link+"（还更深，只摊到这里）", deep.Report())

	deep.Cause.Cause = deep
	checkEqual(t, "cycle", link+"\n"+link+"（这条链绕回来了，就此打住）", deep.Report())
	checkEqual(t, "cycle in JSON", 1, strings.Count(deep.JSON(), `"cause"`))
}

func TestJSON(t *testing.T) {
	fixable := &Error{Code: Unexpected, Message: "<\"甲\">", Pos: Pos{1, 7, 4}, Fix: &Fix{"True", "真", Pos{1, 7, 4}}}
	checkEqual(t, "with a fix", `{"code": "E0201", "title": "这里出现了意外的内容", "message": "<\"甲\">", "line": 1, "col": 7, `+
		`"hint": null, "fix": {"old": "True", "new": "真", "line": 1, "col": 7}, "file": null}`, fixable.JSON())

	checkEqual(t, "with a trace and a cause", `{"code": "E2005", "title": "数值不对", "message": "查不到", "line": 3, "col": 2, `+
		`"hint": "第一行\n第二行", "trace": [{"func": "主", "line": 1, "col": 2}, {"func": "查", "line": 7, "col": 2}, `+
		`{"func": "内", "line": null, "col": null}], "file": "查.jsh", "cause": {"code": "E2003", "title": "索引越界", `+
		`"message": "", "line": 2, "col": 9, "hint": null, "trace": [{"func": "查", "line": null, "col": null}], "file": "查.jsh"}}`,
		lookupFailure().JSON())

	embedded, err := json.Marshal([]*Error{{Code: Thrown}})
	if err != nil {
		t.Fatal(err)
	}
	checkEqual(t, "in a document", `[{"code":"E2009","title":"异常","message":"","line":null,"col":null,"hint":null,"file":null}]`, string(embedded))
}
