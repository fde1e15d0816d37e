//go:build unix

package conformance

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"github.com/google/go-cmp/cmp"

	"jishi/conformance/script"
)

// A process is the built binary while it runs, for what a script cannot do to it.
type process struct {
	*exec.Cmd
	t      *testing.T
	output *bufio.Reader
	stderr strings.Builder
}

// newProcess prepares the binary to run in a directory that holds program as its main file.
func newProcess(t *testing.T, program string, args ...string) *process {
	t.Parallel()
	path := binary(t)
	ctx, cancel := context.WithTimeout(t.Context(), hangLimit)
	t.Cleanup(cancel)
	p := &process{Cmd: exec.CommandContext(ctx, path, args...), t: t}
	p.Dir = script.Case{Files: map[string]string{script.MainFile: program}}.Dir(t)
	p.Env, p.Stderr = append(environment(p.Dir), "TERM=xterm"), &p.stderr
	return p
}

func (p *process) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// startPiped starts p, and returns the pipe from its standard output.
func (p *process) startPiped() io.Closer {
	pipe, err := p.StdoutPipe()
	p.must(err)
	p.must(p.Start())
	p.output = bufio.NewReader(pipe)
	return pipe
}

// startMerged starts p with its standard error as part of its output.
func (p *process) startMerged() {
	pipe, err := p.StdoutPipe()
	p.must(err)
	p.Stderr, p.output = p.Stdout, bufio.NewReader(pipe)
	p.must(p.Start())
}

// await reads the output up to and including text.
func (p *process) await(text string) {
	p.t.Helper()
	for seen := ""; !strings.HasSuffix(seen, text); {
		more, err := p.output.ReadString(text[len(text)-1])
		if seen += more; err != nil {
			p.t.Fatalf("no %q in %q: %v", text, seen, err)
		}
	}
}

// expect waits for the end, and compares the output that has not been read.
func (p *process) expect(want outcome) {
	p.t.Helper()
	var rest []byte
	if p.output != nil {
		rest, _ = io.ReadAll(p.output) // the test may have closed it
	}
	_ = p.Wait() // the status is compared below
	if diff := cmp.Diff(want, outcome{string(rest), p.stderr.String(), p.ProcessState.ExitCode()}); diff != "" {
		p.t.Errorf("(-want +got):\n%s", diff)
	}
}

const cleansUp = `导入 时间
尝试：
    打印("开始")
    当 真：
        甲 = 1
捕获：
    打印("捕获")
最终：
    打印("收尾")
`

func TestCtrlCRunsCleanup(t *testing.T) {
	p := newProcess(t, cleansUp, script.MainFile)
	p.startPiped()
	p.await("开始\n")
	p.must(p.Process.Signal(os.Interrupt))
	p.expect(outcome{"收尾\n", "\n程序被中断\n", 130})
}

func TestSecondCtrlCEndsAtOnce(t *testing.T) {
	p := newProcess(t, cleansUp+"    时间.睡眠(1000)\n", script.MainFile)
	p.startPiped()
	for _, line := range []string{"开始\n", "收尾\n"} {
		p.await(line)
		p.must(p.Process.Signal(os.Interrupt))
	}
	p.expect(outcome{"", "\n程序被中断\n", 130})
}

func TestTerminationLeavesARecording(t *testing.T) {
	p := newProcess(t, cleansUp, "--录制", "run.rec", script.MainFile)
	p.startPiped()
	p.await("开始\n")
	p.must(p.Process.Signal(syscall.SIGTERM))
	p.expect(outcome{Status: 143})
	replay := runBinary(t, p.Dir, "", "调试", "--回放", "run.rec", "--不停在入口").Output
	if !strings.HasPrefix(replay, "开始\n\n暂停（录制到此为止）") {
		t.Errorf("the replay shows:\n%s", replay)
	}
}

// timeout(1) sends its signal twice.
func TestASignalThatComesTwiceStillLeavesARecording(t *testing.T) {
	p := newProcess(t, cleansUp, "--录制", "run.rec", script.MainFile)
	p.startPiped()
	p.await("开始\n")
	p.must(p.Process.Signal(syscall.SIGTERM))
	p.must(p.Process.Signal(syscall.SIGTERM))
	_ = p.Wait() // the second may come late enough to kill it
	_, err := os.Stat(filepath.Join(p.Dir, "run.rec"))
	p.must(err)
}

func TestATraceReportsItsLimitWhileTheProgramRuns(t *testing.T) {
	p := newProcess(t, cleansUp, "跟踪", "--语句", "--上限", "1", script.MainFile)
	p.startMerged()
	p.await("   1 │ 导入 时间\n（跟踪到了 1 条的上限，之后的没有写）\n开始\n")
	p.must(p.Process.Signal(syscall.SIGTERM))
	p.expect(outcome{Status: 143})
}

func TestATraceEndsWithTheReaderOfItsFile(t *testing.T) {
	p := newProcess(t, "当 真：\n    甲 = 1", "跟踪", "--输出", "/dev/stdout", script.MainFile)
	pipe := p.startPiped()
	p.await("\n")
	p.must(pipe.Close())
	p.output = nil
	p.expect(outcome{Status: 141})
}

func TestClosedPipeIsQuietAndLosesNoFile(t *testing.T) {
	p := newProcess(t, "打开(\"记录\", \"w\").写(\"留下\")\n当 真：\n    打印(1)", script.MainFile)
	pipe := p.startPiped()
	p.await("1\n")
	p.must(pipe.Close())
	p.output = nil
	p.expect(outcome{Status: 141})
	if got := script.ReadFile(t, filepath.Join(p.Dir, "记录")); got != "留下" {
		t.Errorf("the file holds %q", got)
	}
}

func TestEndlessGrowthIsAnError(t *testing.T) {
	const message = "内存不够用了：程序的数据最多能占 24 MiB"
	for name, c := range map[string]struct{ start, grow string }{
		"list":          {"[]", "堆.追加(1)"},
		"dict":          {"{}", "堆[长度(堆)] = 1"},
		"set":           {"集合()", "堆.添加(长度(堆))"},
		"text":          {`""`, `堆 += "字" * 100`},
		"comprehension": {"[]", "[1 遍历 数 在 范围(10 ** 11)]"},
		"small objects": {"[]", "堆 = [堆, 1, 2, 3, 4, 5, 6, 7, 8, 9]"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProcess(t, "堆 = "+c.start+`
尝试：
    当 真：
        `+c.grow+`
捕获 运行期错误 为 错：
    打印(错.消息)
`, script.MainFile)
			p.Env = append(p.Env, "GOMEMLIMIT=32MiB")
			p.startPiped()
			p.expect(outcome{Output: message + "\n"})
		})
	}
}

func TestFullDisk(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("the system has no device that is always full")
	}
	defer full.Close()
	p := newProcess(t, "打印(1)", script.MainFile)
	p.Stdout = full
	p.must(p.Start())
	p.expect(outcome{"", "错误 E2007：文件错误（输出写不出去：磁盘已满）\n", 1})
}

func TestREPLAtATerminal(t *testing.T) {
	p := newProcess(t, "")
	p.Stderr = nil
	terminal, err := pty.StartWithSize(p.Cmd, &pty.Winsize{Rows: 24, Cols: 80})
	p.must(err)
	defer terminal.Close()
	p.output = bufio.NewReader(terminal)
	for _, step := range []struct{ keys, shows string }{
		{"", "基石> "},
		{"成绩单 = 41\r", "\n基石> "},
		{"当 打印(成绩单) 或 输入()：\r", "\n    ... "},
		{"\t甲 = 1\r", "\n    ... "},
		{"\r", "\n41\r\n"},
		{"\x03", "程序被中断\r\n基石> "},
		{"如果 真：\r", "\n    ... "},
		{"甲", "甲"}, // Ctrl-C is a signal until the editor has begun to read
		{"\x03", "\n基石> "},
		{"成\t + 1\r", "\n42\r\n基石> "},
		{"\x04", "\n"},
	} {
		_, err := terminal.WriteString(step.keys)
		p.must(err)
		p.await(step.shows)
	}
	p.must(p.Wait())
}
