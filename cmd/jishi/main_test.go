package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// jishi runs a command line in this process. The output holds both streams.
func jishi(input string, args ...string) (output string, status int) {
	var shown strings.Builder
	in := &invocation{stdin: strings.NewReader(input), stdout: &shown, stderr: &shown}
	status = in.report(dispatch(in, args))
	return shown.String(), status
}

// TestCommandLines covers the output that a script cannot spell out.
func TestCommandLines(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{"好.jsh": "打印(1)\n", "好_test.jsh": "打印(1)\n", "gbk.jsh": "# \xd6\xd0\xce\xc4"} {
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, test := range []struct {
		args, input, pattern string
		status               int
	}{
		{"-v", "", `^基石 jishi \d\S+\n$`, 0},
		{"好.jsh --version", "", `^基石 jishi `, 0},
		{"--help", "", `(?s)^用法：jishi \[选项\].*\n  测试, test .*--执行器, --engine 执行器 `, 0},
		{"帮助", "", `^用法：jishi \[选项\]`, 0},
		{"帮助 test", "", `^用法：jishi 测试 `, 0},
		{"错误 -h", "", `^用法：jishi 错误 `, 0},
		{"帮助 没有", "", `^没有叫「没有」的子命令`, 2},
		{"错误", "", `^基石错误码总览（\d+ 个）\n`, 0},
		{"错误 e301", "", `^E0301  找不到这个名字\n`, 0},
		{"反汇编 好.jsh", "", `(?s)打印\(1\).*▶`, 0},
		{"gbk.jsh", "", `^文件「gbk.jsh」不是 UTF-8 编码，无法读取\n$`, 1},
		{"--覆盖率 果.lcov 测试", "", `(?s)1/1 个测试文件通过.*语句覆盖率：1/1`, 0},
		{"--覆盖率 test 好.jsh", "", `^1\n语句覆盖率：1/1`, 0},
		{"--执行器 vm 好.jsh 测试", "", `^1\n$`, 0},
		{"--执行器 cvm 好.jsh", "", `^1\n$`, 0},
		{"--stdin", "\ufeff打印(\"\xff\")\r\n", "^\ufffd\n$", 0},
		{"--json-result 好.jsh", "", `^\{"ok": true, "value": null, "stdout": "1\\n", "duration_ms": [\d.]+\}\n$`, 0},
		{"--sandbox --stdin --timeout 0.05", "当 真：\n  甲 = 1", `^\{"ok": false, "error": \{"code": "E2000".*执行超时.*\}\n$`, 1},
		{"--sandbox --stdin --timeout 1e99", "如果", `^\{"ok": false, "error": \{"code": "E02.*\}\n$`, 1},
	} {
		output, status := jishi(test.input, strings.Fields(test.args)...)
		if status != test.status || !regexp.MustCompile(test.pattern).MatchString(output) {
			t.Errorf("jishi %s: status %d, output %q; want %d, %q", test.args, status, output, test.status, test.pattern)
		}
	}
}

func TestEveryCommandHasHelpAndIsNotLacking(t *testing.T) {
	for _, c := range commands() {
		for _, name := range c.names {
			if output, status := jishi("", name, "--help"); status != 0 || !strings.HasPrefix(output, c.usage()) || isLackingCommand(name) {
				t.Errorf("jishi %s --help: status %d, output %q", name, status, output)
			}
		}
	}
}

func TestBashCompletion(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("bash is not installed")
	}
	script, _ := jishi("", "补全", "bash")
	for line, want := range map[string]string{"反": "反汇编", "--sand": "--sandbox", "测试 --verb": "--verbose", "测试 --sand": ""} {
		const ask = `COMP_WORDS=(jishi "$@"); COMP_CWORD=$#; _jishi; echo -n "${COMPREPLY[*]}"`
		got, err := exec.Command("bash", append([]string{"-c", script + ask, "bash"}, strings.Fields(line)...)...).CombinedOutput()
		if diff := cmp.Diff(want, string(got)); err != nil || diff != "" {
			t.Errorf("completing %q: %v (-want +got):\n%s", line, err, diff)
		}
	}
}
