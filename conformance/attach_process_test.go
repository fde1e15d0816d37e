//go:build unix

package conformance

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"

	"jishi/conformance/script"
)

const service = `令 停 = 假
函数 答(数)：
    返回 数 * 2
尝试：
    打印("开始")
    当 非 停：
        答(21)
最终：
    打印("收尾")
`

// A listener is a program that runs with the agent. Its standard error is part of its output.
type listener struct {
	*process
	port string
}

func startListener(t *testing.T, program string, flags ...string) listener {
	p := newProcess(t, program, append(flags, "--调试端口", "0", script.MainFile)...)
	p.Env = append(p.Env, "XDG_CACHE_HOME=", "JISHI_DEBUG_TOKEN=")
	p.startMerged()
	p.await("127.0.0.1:")
	port, err := p.output.ReadString('\n')
	p.must(err)
	return listener{p, strings.TrimSpace(port)}
}

// attach runs a console that reads commands from a pipe, and compares all that it says.
func (l listener) attach(commands string, want outcome, flags ...string) {
	l.t.Helper()
	ctx, cancel := context.WithTimeout(l.t.Context(), hangLimit)
	defer cancel()
	p := &process{Cmd: exec.CommandContext(ctx, l.Path, append([]string{"调试", "--附加", l.port}, flags...)...), t: l.t}
	p.Env, p.Stdin, p.Stderr = l.Env, strings.NewReader(commands), &p.stderr
	p.startPiped()
	p.expect(want)
}

const stoppedInService = `
暂停（命中第 3 行的断点） 第 3 行 · 函数「答」
→  3 │     返回 数 * 2
（输入「帮助」看命令）
`

func TestConsolesAttachOneAfterAnother(t *testing.T) {
	l := startListener(t, service)
	l.await("开始\n")
	flags := []string{"-b", "3", "--不停在入口"}
	l.attach("查看 数 / 0\n退出\n", outcome{stoppedInService + "调试 > 查看 数 / 0\n错误：不能除以零\n调试 > 退出\n（已分离，程序继续运行）\n", "", 0}, flags...)
	l.attach("", outcome{stoppedInService + "调试 > （输入结束了）\n（已分离，程序继续运行）\n", "", 0}, flags...)
	l.attach("", outcome{stoppedInService + "调试 > （命令用完了，自动继续）\n（已分离，程序继续运行）\n", "", 0}, append(flags, "--命令", "")...)
	l.attach("终止\n", outcome{stoppedInService + "调试 > 终止\n收尾\n（调试会话已结束，程序没有跑完）\n", "", 0}, flags...)
	l.expect(outcome{"收尾\n", "", 0})
	l.attach("", outcome{"", "连不上 127.0.0.1:" + l.port + "：那里没有在等调试器的程序。程序要用「jishi --调试端口 " + l.port + " 文件」启动\n", 1})
}

func TestAProgramWaitsForItsDebugger(t *testing.T) {
	l := startListener(t, "打印(\"甲\")\n", "--等待调试器")
	l.attach("继续\n", outcome{"\n暂停（停在入口） 第 1 行 · 模块顶层\n→ 1 │ 打印(\"甲\")\n（输入「帮助」看命令）\n调试 > 继续\n甲\n（程序正常结束，本次共暂停 1 次）\n", "", 0})
	l.expect(outcome{"甲\n", "", 0})
}

func TestCtrlCEndsAListeningProgram(t *testing.T) {
	l := startListener(t, service)
	l.await("开始\n")
	l.must(l.Process.Signal(os.Interrupt))
	l.expect(outcome{"收尾\n\n程序被中断\n", "", 130})
}

func TestAListeningProgramFailsInJSONAsAPlainOneDoes(t *testing.T) {
	l := startListener(t, "函数 除()：\n    返回 1 / 0\n除()\n", "--json-errors")
	l.expect(outcome{runBinary(t, l.Dir, "", "--json-errors", script.MainFile).Error, "", 1})
}
