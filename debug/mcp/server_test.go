package mcp

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const endless = "令 n = 0\n当 真：\n    n += 1\n"

// start returns the arguments that name a new session.
func (c *client) start(code, want string, breakpoints ...int) object {
	c.t.Helper()
	return object{"session_id": c.expect("debug_start", object{"code": code, "breakpoints": breakpoints}, want)["session_id"]}
}

func with(session object, name string, v any) object {
	return object{"session_id": session["session_id"], name: v}
}

// settle calls a tool for as long as the program is running.
func (c *client) settle(tool string, session object) (state object) {
	for state == nil || state["status"] == "running" {
		state = c.call(tool, session)
	}
	return state
}

func TestRunningProgramIsPausedResumedAndStopped(t *testing.T) {
	t.Parallel()
	c := connect(t, Config{Patience: time.Millisecond})
	s := c.start(endless+"打印(n)", `{"status": "running"}`, 4)
	c.expect("debug_step", s, `{"refused": "程序现在没有停下来⋯"}`)
	c.expect("debug_eval", with(s, "expr", "n"), `{"refused": "程序现在没有停下来⋯"}`)
	c.settle("debug_pause", s)
	c.expect("debug_pause", s, `{"status": "paused", "reason": "pause"}`)
	c.expect("debug_continue", s, `{"status": "running"}`)
	c.expect("debug_stop", s, `{"status": "finished"}`)
}

func TestStopBetweenCallsIsNotPassedUnseen(t *testing.T) {
	t.Parallel()
	c := connect(t, Config{Patience: time.Millisecond, RunTime: hangLimit})
	s := c.start(endless+"打印(n)", `{"status": "running"}`, 4)
	c.expect("debug_breakpoint", with(s, "line", 3), `{"notes": null}`)
	var n any
	for n == nil {
		n = c.call("debug_eval", with(s, "expr", "n"))["result"]
	}
	c.expect("debug_continue", s, fmt.Sprintf(`{"reason": "breakpoint", "locals": {"n": %q}}`, n))
}

const spins = "函数 转()：\n    当 真：\n        ：\n：\n"

func TestEndlessWorkIsCutShort(t *testing.T) {
	t.Parallel()
	c := connect(t, Config{Patience: hangLimit, RunTime: 100 * time.Millisecond})
	c.expect("run_script", object{"code": endless}, `{"error": {"message": "执行超时⋯"}}`)
	s := c.start(spins, `{"line": 4}`, 4)
	c.expect("debug_eval", with(s, "expr", "转()"), `{"refused": "过了 0.1 秒还没有结果⋯"}`)
	c.expect("debug_continue", s, `{"status": "finished"}`)
}

func TestCancellingAnEvaluationKeepsTheStop(t *testing.T) {
	t.Parallel()
	c := connect(t, Config{Patience: hangLimit, RunTime: time.Hour})
	s := c.start(spins, `{"line": 4}`, 4)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := c.session.CallTool(ctx, &sdk.CallToolParams{Name: "debug_eval", Arguments: with(s, "expr", "转()")}); err == nil {
		t.Error("an endless evaluation has a result")
	}
	c.expect("debug_inspect", s, `{"status": "paused", "line": 4}`)
}

func TestSessionTimeCountsOnlyRunning(t *testing.T) {
	t.Parallel()
	config := patient()
	config.SessionTime = 500 * time.Millisecond
	c := connect(t, config)
	s := c.start(endless, `{"line": 1}`)
	time.Sleep(2 * config.SessionTime)
	c.expect("debug_step", s, `{"status": "paused", "line": 2}`)
	c.expect("debug_continue", s, `{"status": "error", "exit_code": 1, "error": {"message": "执行超时⋯"}}`)
}

func TestSessionTimeLeavesOutReplays(t *testing.T) {
	t.Parallel()
	config := patient()
	config.SessionTime = 2 * time.Second
	c := connect(t, config)
	s := c.start("导入 时间\n令 止 = 时间.时间戳() + 0.2\n当 时间.时间戳() < 止：\n    总和(范围(1000))\n：\n", `{"line": 5}`, 5)
	for start := time.Now(); time.Since(start) < config.SessionTime && !t.Failed(); {
		c.expect("debug_continue", with(s, "reverse", true), `{"reason": "start"}`)
		c.expect("debug_continue", s, `{"status": "paused", "line": 5}`)
	}
	c.expect("debug_continue", s, `{"status": "finished"}`)
}

func TestTrustedProgramsMayWrite(t *testing.T) {
	t.Parallel()
	config := patient()
	config.Trusted = true
	c, path := connect(t, config), filepath.Join(t.TempDir(), "新.txt")
	code := fmt.Sprintf("用 打开(%q, \"a\") 为 f：\n    f.写(\"甲\")\n", path)
	c.expect("run_script", object{"code": code}, `{"ok": true, "error": null}`)
	c.expect("debug_continue", c.start(code, `{"line": 1}`), `{"status": "finished"}`)
	if diff := cmp.Diff("甲甲", string(must(os.ReadFile(path)))); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyEndedSessionsMakeRoom(t *testing.T) {
	t.Parallel()
	c := connect(t, patient())
	var last object
	for range maxSessions {
		last = c.start("：", `{"status": "paused"}`)
	}
	c.start("：", `{"refused": "同时最多有 64 个调试会话⋯"}`)
	c.expect("debug_continue", last, `{"status": "finished"}`)
	c.start("：", `{"status": "paused"}`)
	c.expect("debug_inspect", object{"session_id": "s1"}, `{"status": "paused"}`)
}

func TestFiftySessionsSideBySide(t *testing.T) {
	t.Parallel()
	c := connect(t, patient())
	var started, done sync.WaitGroup
	started.Add(50)
	for i := range 50 {
		done.Go(func() {
			s := c.start(fmt.Sprintf("导入 时间\n打印(%d)\n当 真：\n    时间.睡眠(0.01)\n", i), `{"line": 2}`, 2)
			started.Done()
			started.Wait()
			c.expect("debug_step", s, fmt.Sprintf(`{"line": 3, "output": "%d\n"}`, i))
			// These race; a third of the programs are still running when the client leaves.
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			go c.session.CallTool(ctx, &sdk.CallToolParams{Name: "debug_continue", Arguments: s})
			switch i % 3 {
			case 0:
				c.expect("debug_pause", s, `{"status": "paused"}`)
				cancel()
				c.expect("debug_breakpoint", with(s, "line", 4), `{"breakpoints": [{"line": 2}, {"line": 4}]}`)
			case 1:
				c.expect("debug_stop", s, `{"status": "finished"}`)
			}
		})
	}
	done.Wait()
}

func request(id int, method, params string) string {
	return fmt.Sprintf(`{"jsonrpc": "2.0", "id": %d, "method": %q, "params": %s}`, id, method, params)
}

func initialize(version string) string {
	return request(1, "initialize", `{"protocolVersion": "`+version+`", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}`)
}

func refusal(id string, code int, message string) string {
	return fmt.Sprintf(`{"id": %s, "error": {"code": %d, "message": %q}}`, id, code, message)
}

// exchange sends the first text of each turn, and compares the next line with the second.
func exchange(t *testing.T, turns [][2]string) {
	t.Helper()
	requests, replies := serve(t, patient())
	lines := bufio.NewReader(replies)
	for _, turn := range turns {
		must(fmt.Fprintln(requests, turn[0]))
		want := parse[any](turn[1])
		if diff := cmp.Diff(want, project(parse[any](must(lines.ReadString('\n'))), want)); diff != "" {
			t.Errorf("%.100s (-want +got):\n%s", turn[0], diff)
		}
	}
}

func TestBatchesInTheVersionThatHasThem(t *testing.T) {
	t.Parallel()
	const notification = `{"jsonrpc": "2.0", "method": "notifications/initialized"}`
	exchange(t, [][2]string{
		{initialize(batchVersion), `{"result": {"protocolVersion": "2025-03-26"}}`},
		{"[" + notification + "]\n[]", refusal("null", -32600, "一批要有 1 到 64 条消息")},
		{"[7, " + request(2, "ping", "{}") + ", " + notification + "]", "[" + refusal("null", -32600, "⋯") + `, {"id": 2, "result": {}}]`},
		{"[" + request(2, "ping", "{}") + ", " + request(3, "ping", "{}") + "]", `[{"result": {}}, {"result": {}}]`},
	})
}

func TestToolsSayHowFarTheyReach(t *testing.T) {
	t.Parallel()
	for _, trusted := range []bool{false, true} {
		for _, tool := range must(connect(t, Config{Trusted: trusted}).session.ListTools(t.Context(), nil)).Tools {
			onlyReads := slices.Contains([]string{"debug_inspect", "check_source", "describe_language"}, tool.Name)
			reaches := trusted && !onlyReads
			want := &sdk.ToolAnnotations{ReadOnlyHint: onlyReads, DestructiveHint: &reaches, OpenWorldHint: &reaches}
			if diff := cmp.Diff(want, tool.Annotations); diff != "" {
				t.Errorf("%s, trusted %t (-want +got):\n%s", tool.Name, trusted, diff)
			}
		}
	}
}

func TestBadMessageGetsOneReplyAndHarmsNoSession(t *testing.T) {
	t.Parallel()
	exchange(t, [][2]string{
		{request(1, "tools/list", "{}"), refusal("1", -32600, "⋯要先发 initialize⋯")},
		{"\ufeff" + initialize("2024-11-05") + "\r", `{"result": {"protocolVersion": "2024-11-05"}}`},
		{request(2, "tools/call", `{"name": "debug_start", "arguments": {"code": "：\n："}}`), `{"id": 2}`},
		{`{"jsonrpc": "2.0", "id": 3, "meth`, refusal("null", -32700, "这一行不是合法的 JSON")},
		{"\n\n\xff\xfe", refusal("null", -32700, "⋯")},
		{"42", refusal("null", -32600, "⋯")},
		{"[]", refusal("null", -32600, "不支持批量请求⋯")},
		{`{"jsonrpc":"2.0","id":70}`, refusal("70", -32600, "这不是一条 JSON-RPC 2.0 消息")},
		{`{"id": "甲", "method": "ping"}`, refusal(`"甲"`, -32600, "这不是一条 JSON-RPC 2.0 消息")},
		{`{"jsonrpc": "2.0", "id": {}, "method": "ping"}`, refusal("null", -32600, "⋯")},
		{`{"jsonrpc": "2.0", "id": null, "method": "ping"}`, refusal("null", -32600, "id 要是⋯")},
		{`{"jsonrpc": "2.0", "id": 2.5, "method": "ping"}`, refusal("2.5", -32600, "id 要是⋯")},
		{`{"jsonrpc": "2.0", "id": 9007199254740993, "method": "ping"}`, refusal("9007199254740993", -32600, "id 要是⋯")},
		{request(4, "ping", strconv.Quote(strings.Repeat("x", maxMessage))), refusal("4", -32600, "消息太长了⋯")},
		{`{"jsonrpc": "2.0", "method": "no/reply"}` + "\n" + request(5, "no/such", "{}"), refusal("5", -32601, "没有这个方法")},
		{request(6, "tools/call", "7"), refusal("6", -32602, "请求的 params 不对")},
		{request(7, "tools/call", `{"name": "无"}`), refusal("7", -32602, "没有叫「无」的工具⋯")},
		{request(8, "tools/call", `{"name": "run_script", "arguments": []}`), `{"result": {"isError": true}}`},
		{request(9, "tools/call", `{"name": "debug_step", "arguments": {"session_id": "s1"}}`), `{"result": {"structuredContent": {"line": 2}}}`},
		{request(10, "tools/call", `{"name": "debug_inspect", "arguments": {"session_id": "s1", "frame": 0.0}}`), `{"result": {"isError": null}}`},
	})
}

func TestRepliesOutliveTheInputAndKeepIntegersWhole(t *testing.T) {
	t.Parallel()
	requests, replies := serve(t, patient())
	go func() {
		defer requests.Close()
		fmt.Fprint(requests, initialize("2024-11-05"), "\n", request(2, "tools/call", `{"name": "run_script", "arguments": {"code": "2 ** 70"}}`))
	}()
	if got := string(must(io.ReadAll(replies))); !strings.Contains(got, `"value":1180591620717411303424`) {
		t.Errorf("the replies are %s", got)
	}
}
