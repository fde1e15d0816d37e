//go:build unix

package conformance

import (
	"bufio"
	"io"
	"os"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/term"

	"jishi/conformance/script"
)

const debuggerPrompt = "\n调试 > "

// A keystroke is what a user types, and the last that the terminal then shows.
type keystroke struct{ keys, shows string }

// debugAtTerminal holds a session on a pseudo-terminal. It must end well, and
// leave the terminal's mode as it was.
func debugAtTerminal(t *testing.T, program, env string, steps []keystroke) {
	p := newProcess(t, program, "调试", script.MainFile)
	p.Stderr, p.Env = nil, append(p.Env, env)
	terminal, err := pty.StartWithSize(p.Cmd, &pty.Winsize{Rows: 24, Cols: 80})
	p.must(err)
	defer terminal.Close()
	p.output = bufio.NewReader(terminal)
	for _, step := range steps {
		_, err := terminal.WriteString(step.keys)
		p.must(err)
		p.await(step.shows)
	}
	p.must(p.Wait())

	fresh, device, err := pty.Open()
	p.must(err)
	defer fresh.Close()
	defer device.Close()
	if got, want := modeOf(p, terminal), modeOf(p, fresh); got != want {
		t.Errorf("the terminal's mode is %v, want %v", got, want)
	}
}

func modeOf(p *process, terminal *os.File) term.State {
	state, err := term.GetState(int(terminal.Fd()))
	p.must(err)
	return *state
}

func TestDebuggerEditsCompletesAndRemembersLines(t *testing.T) {
	debugAtTerminal(t, "类 账：\n    :\n令 账户 = 账()\n账户.余额 = 5\n:\n", "NO_COLOR=1", []keystroke{
		{"", "\n→ 1 │ 类 账：\r\n（输入「帮助」看命令）\r" + debuggerPrompt},
		{"运行\t 5\r", "暂停（运行到） 第 5 行"},
		{"查看 账户.余\t\r", "  账户.余额 = 5\r" + debuggerPrompt},
		// The prompt is 7 columns wide and the command 14, so two characters back is column 18.
		{"\x1b[A\x1b[D\x1b[D", "\x1b[18G"},
		{"\x05\x7f额 + 1\r", "  账户.余额 + 1 = 6\r" + debuggerPrompt},
		// Ctrl-C is a signal until the editor has begun to read.
		{"退出", "退出"},
		{"\x03", debuggerPrompt},
		{"p 7\r", "  7 = 7\r" + debuggerPrompt},
		{"\x04", "（输入结束了）\r\n（调试会话已结束，程序没有跑完）"},
	})
}

func TestCtrlCPausesTheProgramAndCancelsAnEvaluation(t *testing.T) {
	debugAtTerminal(t, "函数 转()：\n    # 打印之后的第一条语句总是第 4 行\n    循环 长度([打印(6 * 7)]) * 10 ** 18 次：\n        :\n转()\n", "NO_COLOR=", []keystroke{
		{"", debuggerPrompt},
		{"c\r", "42\r\n"},
		{"\x03", "\x1b[1;33m暂停（暂停） 第 4 行 · 函数「转」\x1b[0m"},
		{"", debuggerPrompt},
		{"p 转()\r", "42\r\n"},
		{"\x03", "错误：求值已取消"},
		{"n\r", "暂停（下一步） 第 4 行"},
		{"q\r", "程序没有跑完）"},
	})
}

func TestTheProgramAndThePromptShareTheTerminal(t *testing.T) {
	debugAtTerminal(t, "循环 2 次：\n    打印(输入(\"名字？\") + \"好\")\n1 / 0\n", "NO_COLOR=1", []keystroke{
		{"", debuggerPrompt},
		{"c\r甲\r", "甲好\r\n名字？"},
		{"\x03", "暂停（暂停） 第 2 行"},
		{"", debuggerPrompt},
		{"p 3\r", "  3 = 3\r" + debuggerPrompt},
		{"重来\r", "暂停（停在入口）"},
		{"运行到 3\r乙\r丙\r", "丙好"},
		{"p 4\r", "  4 = 4"},
		{"q\r", "程序没有跑完）"},
	})
}

func TestCtrlCEndsASessionWhoseScriptHasRunOut(t *testing.T) {
	p := newProcess(t, cleansUp, "调试", script.MainFile, "--命令", "c")
	p.startPiped()
	p.await("开始\n")
	p.must(p.Process.Signal(os.Interrupt))
	p.expect(outcome{"收尾\n", "\n调试会话被中断\n", 130})
}

func TestADriverOnAPipeGetsThePromptAfterAnError(t *testing.T) {
	p := newProcess(t, "令 甲 = 0\n1 / 甲\n", "调试", script.MainFile, "--不停在入口")
	commands, err := p.StdinPipe()
	p.must(err)
	p.startPiped()
	p.await(debuggerPrompt)
	_, err = io.WriteString(commands, "p 甲\n")
	p.must(err)
	p.await("  甲 = 0\n")
	p.must(commands.Close())
	if _ = p.Wait(); p.ProcessState.ExitCode() != 1 {
		t.Errorf("the status is %d, want 1", p.ProcessState.ExitCode())
	}
}
