package debug_test

import (
	"context"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"jishi/debug"
)

const endless = `令 数 = 0
打印("开始")
当 真：
    数 += 1
`

func TestPauseReachesAnyRunningProgram(t *testing.T) {
	for name, c := range map[string]struct {
		code string
		line int
	}{
		"an empty loop":      {"打印(1)\n当 真：\n    :\n", 3},
		"a sleep":            {"导入 时间\n打印(1) 或 时间.睡眠(1000)\n", 2},
		"a read":             {"输入(\"名字？\")\n", 1},
		"one long statement": {"令 表 = 范围(30000)\n打印(1) 或 [[0 遍历 乙 在 表 如果 假] 遍历 甲 在 范围(1000000)]\n", 2},
	} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, func(t *testing.T, config debug.Config) {
				silent, writer := io.Pipe()
				defer writer.Close()
				config.World.Stdin = silent
				d := open(t, config, c.code).start()
				d.awaitOutput()
				for range 2 {
					d.ok(d.Pause(d.ctx))
					stop := d.stop()
					d.equal([]any{debug.Paused, c.line, "2"}, []any{stop.Reason, stop.Frame.Line, d.valueOf("1 + 1")})
					d.resume(debug.Continue)
				}
				d.ok(d.Quit(d.ctx))
				d.equal(debug.Exit{Quit: true, Stops: 2}, d.exit())
			})
		})
	}
}

func TestAPausedReadLosesNoInput(t *testing.T) {
	onBoth(t, func(t *testing.T, config debug.Config) {
		reader, writer := io.Pipe()
		config.World.Stdin = reader
		d := open(t, config, `打印(输入("？"))`).start()
		d.awaitOutput()
		d.ok(d.Pause(d.ctx))
		d.stop()
		must(io.WriteString(writer, "甲\n"))
		d.resume(debug.Continue).exit()
		d.equal("甲\n", d.printed())
	})
}

func TestRequestsInTheWrongStateAreRefused(t *testing.T) {
	onBoth(t, func(t *testing.T, config debug.Config) {
		d := open(t, config, endless).start()
		d.equal(debug.ErrStarted, d.Start(d.ctx))
		d.equal(debug.ErrAttached, d.Attach(d.ctx))
		d.equal(debug.ErrNotStopped, d.Resume(d.ctx, debug.Motion{Mode: debug.Continue}))
		d.equal(debug.ErrNotStopped, errorOf(d.Variables(d.ctx, debug.View{})))

		must(d.Add(d.ctx, debug.Spec{Line: 4}))
		d.equal(debug.HitBreakpoint, d.stop().Reason)
		d.equal(debug.ErrNoFrame, errorOf(d.Variables(d.ctx, debug.View{Frame: 1})))
		d.equal(debug.ErrEmpty, errorOf(d.Evaluate(d.ctx, debug.Query{Expr: " "})))

		d.ok(d.Close())
		d.equal(debug.ErrClosed, errorOf(d.Breakpoints(d.ctx)))
	})
}

func TestAnEvaluationCanBeCancelled(t *testing.T) {
	const code = `导入 时间
函数 转()：
    打印("转")
    当 真：
        尝试：
            :
        捕获：
            :
打印("完")
`
	for _, expr := range []string{"转()", `打印("睡") 或 时间.睡眠(1000)`} {
		t.Run(expr, func(t *testing.T) {
			onBoth(t, func(t *testing.T, config debug.Config) {
				d := open(t, config, code).start(debug.Spec{Line: 9})
				d.stop()
				ctx, cancel := context.WithCancel(d.ctx)
				go func() {
					d.awaitOutput()
					cancel()
				}()
				d.equal(debug.ErrCancelled.Error(), errorOf(d.Evaluate(ctx, debug.Query{Expr: expr})).Error())
				d.equal("空", d.valueOf("时间.睡眠(0.001)"))
				d.resume(debug.Continue).exit()
				d.equal("完\n", d.printed())
			})
		})
	}
}

func TestPauseCancelsAConditionThatNeverEnds(t *testing.T) {
	onBoth(t, func(t *testing.T, config debug.Config) {
		d := open(t, config, "函数 转()：\n    打印(1)\n    当 真：\n        :\n:\n").start(debug.Spec{Line: 5, Condition: "转()"})
		d.awaitOutput()
		d.ok(d.Pause(d.ctx))
		d.equal([]string{"错误：求值已取消，出在「第 5 行 如果 转()」"}, d.stop().Details())
		exit := d.resume(debug.Continue).exit()
		d.equal(debug.Exit{Stops: 1, Reopenable: exit.Reopenable}, exit)
	})
}

func TestPauseEndsACleanupThatNeverEnds(t *testing.T) {
	onBoth(t, func(t *testing.T, config debug.Config) {
		d := open(t, config, "尝试：\n    :\n最终：\n    打印(1)\n    当 真：\n        :\n").start(debug.Spec{Line: 2})
		d.stop()
		d.ok(d.Quit(d.ctx))
		d.awaitOutput()
		d.ok(d.Pause(d.ctx))
		d.equal(debug.Exit{Quit: true, Stops: 1}, d.exit())
	})
}

func TestOutputKeepsItsOrderAndPrecedesTheStop(t *testing.T) {
	onBoth(t, func(t *testing.T, config debug.Config) {
		config.World.Stdin = strings.NewReader("\n")
		d := open(t, config, "打印(1)\n导入 文本\n输入(\"没换行\")\n:\n").start(debug.Spec{Line: 3, Log: "记{1 + 1}"}, debug.Spec{Line: 4})
		d.stop()
		d.output[1].Text = "the import's warning"
		d.equal([]debug.Output{
			{Stream: debug.Stdout, Text: "1\n"}, {Stream: debug.Stderr, Text: "the import's warning"},
			{Stream: debug.Messages, Text: "记2\n"}, {Stream: debug.Stdout, Text: "没换行"},
		}, d.output)
	})
}

func TestUnreadOutputBlocksNoRequest(t *testing.T) {
	onBoth(t, func(t *testing.T, config debug.Config) {
		d := open(t, config, "当 真：\n    打印(\"字\" * 100000)\n").start()
		time.Sleep(20 * time.Millisecond) // lets the backlog fill
		must(d.Add(d.ctx, debug.Spec{Line: 2}))
		d.stop()
		d.equal("假", d.valueOf(`打印("字" * 1000000) 或 打印("字" * 1000000)`))
	})
}

func TestAClientAttachesToARunningProgramAndLeavesItRunning(t *testing.T) {
	onBoth(t, func(t *testing.T, config debug.Config) {
		config.Detached, config.World.Stdout = true, io.Discard
		d := open(t, config, "令 停 = 假\n当 非 停：\n    断点()\n    :\n")
		d.ok(d.Start(d.ctx))
		for _, done := range []string{"假", "真"} {
			d.ok(d.Attach(d.ctx))
			d.equal(0, len(must(d.Breakpoints(d.ctx))))
			d.equal(3, d.stop().Frame.Line)
			must(d.Add(d.ctx, debug.Spec{Line: 4}, debug.Spec{Kind: debug.OnChange, Name: "停"}))
			must(d.Assign(d.ctx, debug.Assignment{Text: "停 = " + done}))
			d.ok(d.Detach(d.ctx))
		}
		d.equal(debug.Exit{Stops: 2}, must(d.Wait(d.ctx)))
	})
}

func TestRestartWorksWhileRunningAndAfterTheEnd(t *testing.T) {
	onBoth(t, func(t *testing.T, config debug.Config) {
		config.StopAtEntry = true
		d := open(t, config, endless).start()
		d.stop()
		d.resume(debug.Continue).awaitOutput()
		d.ok(d.Restart(d.ctx))
		d.equal(debug.AtEntry, d.stop().Reason)
		d.ok(d.Quit(d.ctx))
		d.exit()
		d.ok(d.Restart(d.ctx))
		d.equal(debug.AtEntry, d.stop().Reason)
	})
}

func TestQuittingBeforeTheStartEndsTheRun(t *testing.T) {
	onBoth(t, func(t *testing.T, config debug.Config) {
		d := open(t, config, endless)
		d.ok(d.Quit(d.ctx))
		d.equal(debug.Exit{Quit: true}, d.exit())
	})
}

func TestRequestsMayRaceARunningProgram(t *testing.T) {
	onBoth(t, func(t *testing.T, config debug.Config) {
		d := open(t, config, endless).start()
		var clients sync.WaitGroup
		for _, request := range []func(){
			func() { d.Pause(d.ctx) },
			func() { d.Resume(d.ctx, debug.Motion{Mode: debug.StepOver}) },
			func() { d.Resume(d.ctx, debug.Motion{Mode: debug.Continue}) },
			func() { d.Evaluate(d.ctx, debug.Query{Expr: "文本(数)"}) },
			func() { d.Add(d.ctx, debug.Spec{Line: 4, Condition: "长度([数]) == 0"}) },
			func() { d.Remove(d.ctx, debug.Selector{Line: 4}) },
			func() { d.Restart(d.ctx) },
		} {
			clients.Go(func() {
				for range 50 {
					request()
				}
			})
		}
		clients.Wait()
		d.ok(d.Quit(d.ctx))
		d.equal(true, must(d.Wait(d.ctx)).Quit)
	})
}
