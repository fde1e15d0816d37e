package conformance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jishi/conformance/script"
)

// numbered repeats text, with each # in it standing for the numbers from 1 to 10,000.
func numbered(text string) string {
	var all strings.Builder
	for i := range 10_000 {
		all.WriteString(strings.ReplaceAll(text, "#", fmt.Sprint(i+1)))
	}
	return all.String()
}

// endless wraps a call that never ends by itself.
func endless(call string) string {
	return "\n尝试：\n  " + call + "\n捕获 运行期错误 为 错：\n  打印(错.消息[:7])"
}

// TestLargePrograms runs, plainly and under the debugger, what is too large to be
// written out in a script or to be stepped through.
func TestLargePrograms(t *testing.T) {
	t.Parallel()
	const tooDeep = "递归层数太深了"
	for _, c := range []struct{ name, program, want string }{
		{"functions", numbered("函数 函#()：\n  返回 #\n") + "打印(函9999())", "9999"},
		{"classes with names of their own",
			numbered("类 类#：\n  函数 初始化(我)：\n    我.甲# = #\n    我.乙# = 我.甲#\n物 = 类#()\n") + "打印(物.乙10000)", "10000"},
		{"fields", "类 甲：\n  :\n物 = 甲()\n" + numbered("物.字# = #\n") + "打印(物.字1, 物.字10000)", "1 10000"},
		{"instances that part ways after many fields",
			"类 甲：\n  函数 初始化(我)：\n" + numbered("    我.字# = #\n") +
				"子 = 甲()\n丑 = 甲()\n子.左 = 1\n丑.右 = 2\n丑.左 = 3\n寅 = 甲()\n寅.左 = 4\n打印(子.左, 丑.右, 丑.左, 寅.左)", "1 2 3 4"},
		{"captured variables", "函数 外()：\n" + numbered("  量# = #\n") + "  返回 函数()：0" + numbered(" + 量#") + "\n打印(外()())", "50005000"},
		{"recursion through a callback", "函数 深(数)：\n  返回 [数].映射(深)" + endless("深(0)"), tooDeep},
		{"recursion through a text form", "类 甲：\n  函数 文本(我)：\n    返回 文本([我])" + endless("打印(甲())"), tooDeep},
		{"recursion through 迭代", "类 甲：\n  函数 迭代(我)：\n    返回 [长度(我)]" + endless("长度(甲())"), tooDeep},
		{"recursion through built-ins alone", "列 = []\n列.追加(列.映射)" + endless("列.映射(列.映射)"), tooDeep},
		{"handlers inside handlers", "函数 再(数)：\n  尝试：\n    1 / 0\n  捕获：\n    返回 数 如果 数 == 3000 否则 再(数 + 1)\n打印(再(0))", "3000"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			dir := script.Case{Files: map[string]string{script.MainFile: c.program}}.Dir(t)
			if diff := cmp.Diff(outcome{Output: c.want + "\n"}, runBinary(t, dir, "", script.MainFile)); diff != "" {
				t.Errorf("run (-want +got):\n%s", diff)
			}
			want := outcome{Output: c.want + "\n（程序正常结束，本次共暂停 0 次）\n"}
			if diff := cmp.Diff(want, runBinary(t, dir, "", "调试", script.MainFile, "--不停在入口")); diff != "" {
				t.Errorf("debugged (-want +got):\n%s", diff)
			}
		})
	}
}

func TestTheSceneOfAnEndlessRecursionIsShort(t *testing.T) {
	t.Parallel()
	dir := script.Case{Files: map[string]string{script.MainFile: "函数 深()：\n  深()\n深()"}}.Dir(t)
	got := runBinary(t, dir, "", "调试", script.MainFile, "--不停在入口").Output
	const gap = "  #9 第    2 行  函数「深」\n  （省略了中间的 19981 层调用）\n  #19991 第    2 行  函数「深」\n"
	if !strings.Contains(got, gap) {
		t.Errorf("no %q in:\n%.2000s", gap, got)
	}
}

func TestCommandsInAnotherEncodingAreExplained(t *testing.T) {
	t.Parallel()
	dir := script.Case{Files: map[string]string{script.MainFile: "打印(1)"}}.Dir(t)
	for encoding, commands := range map[string]string{"UTF-16": "\xff\xfec\x00\r\x00\n\x00", "GBK": "\xbc\xcc\xd0\xf8\r\n"} {
		if got := runBinary(t, dir, commands, "调试", script.MainFile).Output; !strings.Contains(got, "请用 UTF-8 重新保存") {
			t.Errorf("commands in %s:\n%s", encoding, got)
		}
	}
}
