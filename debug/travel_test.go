package debug_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"jishi/conformance/script"
	"jishi/debug"
	"jishi/debug/history"
	"jishi/debug/recording"
	"jishi/vm/world"
)

func TestEachEffectHappensOnce(t *testing.T) {
	t.Parallel()
	var requests atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "答", requests.Add(1))
	}))
	defer server.Close()
	dir := t.TempDir()
	d := open(t, debug.Config{World: world.Config{Dir: dir}, History: history.Policy{Every: 2}}, fmt.Sprintf(`导入 网络
令 答们 = []
用 打开("记.txt", "a") 为 记：
    遍历 号 在 范围(3)：
        答们.追加(网络.获取(%q))
        记.写(答们[-1])
        打印(答们[-1])
`, server.URL)).start(debug.Spec{Line: 7})

	d.stop()
	d.resume(debug.Continue).stop()
	d.equal("'答3'", d.valueOf(fmt.Sprintf("网络.获取(%q)", server.URL)))
	for range 2 {
		d.resume(debug.ReverseContinue).stop()
		_, err := d.Evaluate(d.ctx, debug.Query{Expr: fmt.Sprintf("网络.获取(%q)", server.URL)})
		d.equal(true, err != nil)
		d.equal(debug.AtStart, d.resume(debug.ReverseContinue).stop().Reason)
		d.equal(true, d.resume(debug.Continue).stop().Past)
		d.equal(false, d.resume(debug.Continue).stop().Past)
		d.equal("['答1', '答2']", d.valueOf("答们"))
	}
	d.resume(debug.Continue).stop()
	d.equal(0, d.resume(debug.Continue).exit().Status)

	var printed string
	for _, output := range d.output {
		if output.Stream == debug.Stdout {
			printed += output.Text
		}
	}
	d.equal([]any{int64(4), "答1\n答2\n答4\n", "答1答2答4"}, []any{requests.Load(), printed, script.ReadFile(t, filepath.Join(dir, "记.txt"))})
}

func TestARequestUnderWayIsNotSentAgain(t *testing.T) {
	t.Parallel()
	arrived, answer := make(chan struct{}, 2), make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		arrived <- struct{}{}
		<-answer
		fmt.Fprint(w, "好")
	}))
	defer server.Close()
	d := open(t, debug.Config{}, fmt.Sprintf("导入 网络\n打印(网络.获取(%q, 60))\n", server.URL)).start()
	<-arrived
	d.ok(d.Pause(d.ctx))
	d.stop()
	d.equal(2, d.resume(debug.StepBack).stop().Frame.Line)
	d.equal(1, d.resume(debug.StepBack).stop().Frame.Line)
	close(answer)
	d.resume(debug.Continue).exit()
	d.equal([]any{"好\n", 0}, []any{d.printed(), len(arrived)})
}

func TestGoingBackFromAWaitForInput(t *testing.T) {
	t.Parallel()
	for name, finish := range map[string]func(*driver, io.Writer) string{
		"and on": func(d *driver, keyboard io.Writer) string {
			go fmt.Fprintln(keyboard, "答")
			d.resume(debug.Continue)
			return "答\n收 2\n"
		},
		"and quitting": func(d *driver, _ io.Writer) string {
			d.ok(d.Quit(d.ctx))
			return "收 2\n"
		},
	} {
		t.Run(name, func(t *testing.T) {
			input, keyboard := io.Pipe()
			defer keyboard.Close()
			const code = "令 数 = 1\n尝试：\n    打印(输入(\"问\"))\n最终：\n    打印(\"收\", 数)\n"
			d := open(t, debug.Config{World: world.Config{Stdin: input}}, code).start()
			d.awaitOutput()
			d.ok(d.Pause(d.ctx))
			d.stop()
			must(d.Assign(d.ctx, debug.Assignment{Text: "数 = 2"}))
			d.ok(d.Why(d.ctx, debug.Query{Expr: "数"}))
			d.equal(&debug.Origin{Expr: "数", Old: "1", New: "2", Kind: debug.Edited}, d.stop().Origin)
			d.resume(debug.ReverseContinue).stop()
			want := finish(d, keyboard)
			d.exit()
			d.equal(want, d.printed())
		})
	}
}

func TestALookAtChanceChangesNoReplay(t *testing.T) {
	t.Parallel()
	const draw = "随机.随机整数(0, 10 ** 15)"
	d := open(t, debug.Config{}, "导入 随机\n令 甲 = "+draw+"\n令 乙 = "+draw+"\n:\n").start(debug.Spec{Line: 2}, debug.Spec{Line: 4})
	d.stop()
	d.valueOf(draw) // seeds the generator
	d.resume(debug.Continue).stop()
	both, second := d.valueOf("[甲, 乙]"), d.valueOf("乙")

	d.resume(debug.StepBack).stop()
	d.equal([]string{second, second}, []string{d.valueOf(draw), d.valueOf(draw)})
	d.resume(debug.ReverseContinue).stop()
	must(d.Add(d.ctx, debug.Spec{Line: 3, Condition: draw + " < 0"}))
	d.resume(debug.Continue).stop()
	d.equal(both, d.valueOf("[甲, 乙]"))
}

func TestACancelledLookLeavesNoTrace(t *testing.T) {
	t.Parallel()
	const code = "令 表 = []\n函数 转()：\n    表.追加(1)\n    打印(1)\n    当 真：\n        :\n:\n:\n"
	d := open(t, debug.Config{}, code).start(debug.Spec{Line: 7, Condition: "转()"})
	d.awaitOutput()
	d.ok(d.Pause(d.ctx))
	d.equal([]any{7, "[]"}, []any{d.stop().Frame.Line, d.valueOf("表")})

	ctx, cancel := context.WithCancel(d.ctx)
	go func() {
		d.awaitOutput()
		cancel()
	}()
	_, err := d.Evaluate(ctx, debug.Query{Expr: "转()"})
	d.equal([]any{true, "[]"}, []any{err != nil, d.valueOf("表")})
	d.equal(2, d.resume(debug.StepBack).stop().Frame.Line)
}

func TestAFullHistoryForgetsItsOldestPart(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "大.txt"), []byte(strings.Repeat("x", 50_000)), 0o600); err != nil {
		t.Fatal(err)
	}
	const code = "导入 文件\n令 起 = 1\n遍历 号 在 范围(100)：\n    文件.读文本(\"大.txt\")\n:\n"
	d := open(t, debug.Config{World: world.Config{Dir: dir}, History: history.Policy{Limit: 1 << 20, Every: 3}}, code)
	notes := d.start(debug.Spec{Line: 5}).stop().Notes
	if len(notes) != 1 || !strings.Contains(notes[0], "最多占 1 MiB") || !strings.HasSuffix(notes[0], "第 4 行") {
		t.Errorf("the notes at the first stop are %q", notes)
	}
	d.ok(d.Why(d.ctx, debug.Query{Expr: "起"}))
	stop := d.stop()
	d.equal([]any{5, []string{"「起」在现有的历史里没有变过；历史记录最多占 1 MiB 内存，更早的部分已经丢弃"}}, []any{stop.Frame.Line, stop.Notes})
	d.equal([]any{debug.AtStart, "真"}, []any{d.resume(debug.ReverseContinue).stop().Reason, d.valueOf("88 < 号 < 99")})
	d.equal([]any{5, "99"}, []any{d.resume(debug.Continue).stop().Frame.Line, d.valueOf("号")})
}

func TestAProgramThatRanDetachedHasAHistory(t *testing.T) {
	t.Parallel()
	input, keyboard := io.Pipe()
	defer keyboard.Close()
	output, screen := io.Pipe()
	defer output.Close()
	config := debug.Config{Detached: true, World: world.Config{Stdin: input, Stdout: screen}}
	d := open(t, config, "令 数 = 1\n数 = 2\n输入(\"?\")\n打印(数)\n").start()
	shown := make([]byte, 3)
	must(io.ReadFull(output, shown[:1]))
	d.ok(d.Attach(d.ctx))
	d.ok(d.Pause(d.ctx))
	d.stop()
	must(d.Assign(d.ctx, debug.Assignment{Text: "数 += 1"}))
	d.equal(1, d.resume(debug.ReverseContinue).stop().Frame.Line)

	d.ok(d.Detach(d.ctx))
	must(fmt.Fprintln(keyboard))
	must(io.ReadFull(output, shown[1:]))
	d.equal([]any{"?3\n", 0}, []any{string(shown), must(d.Wait(d.ctx)).Status})
}

func TestGoingBackInsideAndOutOfCallbacks(t *testing.T) {
	t.Parallel()
	const code = `令 和 = 0
类 慢：
    函数 文本(自身)：
        全局 和
        遍历 号 在 范围(200)：
            和 += 1
        返回 文本(和)
函数 比(甲, 乙)：
    打印(慢())
    打印(慢())
    返回 甲 - 乙
令 表 = [2, 1].排序按比较(比)
打印(表)
`
	d := open(t, debug.Config{History: history.Policy{Every: 7}}, code).start(debug.Spec{Line: 6, Condition: "和 % 100 == 50"})
	d.stop()
	var sums []string
	forth, back := debug.Continue, debug.ReverseContinue
	for _, mode := range []debug.Mode{forth, forth, forth, debug.StepBack, back, back, forth, back, back, forth, forth} {
		d.resume(mode).stop()
		sums = append(sums, d.valueOf("和"))
	}
	d.equal(strings.Fields("150 250 350 349 250 150 250 150 50 150 250"), sums)
	d.resume(forth).stop()
	d.resume(forth).exit()
	d.equal("200\n400\n[1, 2]\n", d.printed())
}

func TestPauseCancelsASearch(t *testing.T) {
	t.Parallel()
	const code = "函数 慢()：\n    循环 100000 次：\n        :\n循环 100000 次：\n    :\n:\n"
	d := open(t, debug.Config{}, code).start(debug.Spec{Line: 6})
	d.stop()
	must(d.Add(d.ctx, debug.Spec{Line: 5, Condition: "慢()"}))
	d.ok(d.resume(debug.ReverseContinue).Pause(d.ctx))
	stop := d.stop()
	d.equal([]any{6, []string{"查找已取消，程序还停在原处"}}, []any{stop.Frame.Line, stop.Notes})
}

func TestARecordingIsDebuggedInBothDirections(t *testing.T) {
	t.Parallel()
	d := open(t, debug.Config{Recording: must(recording.Load("recording/testdata/version1.rec"))}, "")
	d.equal("工具.jsh", d.start(debug.Spec{Kind: debug.OnFunction, Name: "数"}).stop().Frame.File)
	d.equal(debug.ErrInReplay, errorOf(d.Assign(d.ctx, debug.Assignment{Text: "名单 = []"})))
	d.equal(debug.Uncaught, d.resume(debug.Continue).stop().Reason)
	d.ok(d.Why(d.ctx, debug.Query{Expr: "问候"}))
	d.equal([]string{"  来源 问候：（还没有赋值） → '早'（这条语句改的）"}, d.stop().Details())
	d.resume(debug.Continue).stop()
	d.resume(debug.Continue).stop()
	d.equal([]any{1, "早 683522\n"}, []any{d.resume(debug.Continue).exit().Status, d.printed()})
}

func TestARunThatHasEndedIsReopenedWithoutItsEffects(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	const code = "令 记 = 打开(\"记.txt\", \"a\")\n遍历 号 在 范围(200)：\n    记.写(\"甲\")\n打印(号)\n"
	d := open(t, debug.Config{World: world.Config{Dir: dir}, History: history.Policy{Every: 70}}, code)
	d.equal(debug.ErrNoEnd, d.Reopen(d.ctx))
	d.equal(debug.Exit{Reopenable: true}, d.start().exit())
	for round, leave := range []func(){func() { d.resume(debug.Continue) }, func() { d.ok(d.Quit(d.ctx)) }} {
		d.ok(d.Reopen(d.ctx))
		d.equal([]any{debug.AtEnd, "199"}, []any{d.stop().Reason, d.valueOf("号")})
		d.equal(debug.ErrRunOver, errorOf(d.Assign(d.ctx, debug.Assignment{Text: "号 = 0"})))
		d.equal(debug.AtStart, d.resume(debug.ReverseContinue).stop().Reason)
		leave()
		d.equal(debug.Exit{Reopenable: true, Stops: 2 * (round + 1)}, d.exit())
	}
	d.equal([]string{"199\n", strings.Repeat("甲", 200)}, []string{d.printed(), script.ReadFile(t, filepath.Join(dir, "记.txt"))})
}

func TestARunThatFailedOrDidNothingIsNotReopenable(t *testing.T) {
	t.Parallel()
	d := open(t, debug.Config{}, "1 / 0\n").start()
	d.stop()
	d.equal([]any{false, debug.ErrNoEnd}, []any{d.resume(debug.Continue).exit().Reopenable, d.Reopen(d.ctx)})
	d.equal(debug.Exit{}, open(t, debug.Config{}, "# 没有语句\n").start().exit())
}

// Each change lies among many writes to another list, after which the call is not run again.
func TestTheOriginOfACallSeesAllThatItCanRead(t *testing.T) {
	t.Parallel()
	const code = `类 底：
    率 = 1
类 户 继承 底：
    函数 算(自身)：
        返回 自身.率 + 自身.表[0]["甲"]
函数 造(表)：
    返回 函数()：表[0]
令 甲, 里, 藏, 加, 别的 = 户(), {"甲": 0}, [0], 0, [0]
甲.表 = [里]
令 取 = 造(藏)
函数 总()：
    返回 甲.算() + 取() + 加
函数 忙()：
    循环 300 次：
        别的[0] += 1
忙()
%s
忙()
:
`
	for _, change := range []string{"户.率 = 2", `里["甲"] = 1`, "藏[0] = 1", "加 = 1", "甲.率 = 2"} {
		d := open(t, debug.Config{}, fmt.Sprintf(code, change)).start(debug.Spec{Line: 19})
		d.stop()
		d.ok(d.Why(d.ctx, debug.Query{Expr: "总()"}))
		stop := d.stop()
		d.equal([]any{change, &debug.Origin{Expr: "总()", Old: "1", New: "2", Kind: debug.Assigned}}, []any{stop.Text, stop.Origin})
	}
}
