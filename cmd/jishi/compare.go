package main

import (
	"jishi/cmd/jishi/internal/interrupt"
	"jishi/debug/trace"
	"jishi/vm/engine"
)

func compareCommand() command {
	return command{
		names:   []string{"对比", "diff"},
		words:   "[选项] 甲 乙 [-- 脚本的参数…]",
		summary: "找出两个程序或两份录制的调用、值、输出从哪里开始不同",
		declare: declareCompare,
	}
}

func declareCompare(flags *flagSet) action {
	executor := flags.executor()
	return func(in *invocation) error {
		if len(in.words) != 2 {
			return usagef("%s", compareCommand().usage())
		}
		ctx, stop := interrupt.Context()
		defer stop()
		verdict, err := trace.Compare(ctx, in.words[0], in.words[1], in.worldConfig(in.rest), *executor)
		if err == nil {
			err = in.println(verdict.Report)
		}
		// Status 1 says that the runs differ, so a failure must not have it.
		if text, status := engine.Report(err); status == engine.StatusFailed {
			return usagef("%s", text)
		}
		if err != nil || verdict.Agree {
			return err
		}
		return silentExit(engine.StatusFailed)
	}
}
