package main

import (
	"os"

	"jishi/cmd/jishi/internal/interrupt"
	"jishi/debug/dap"
)

func dapCommand() command {
	return command{
		names:   []string{"dap"},
		words:   "[选项]",
		summary: "给编辑器用的调试适配器（Debug Adapter Protocol，走标准输入输出）",
		declare: declareDAP,
	}
}

func declareDAP(flags *flagSet) action {
	executor := flags.executor()
	return func(in *invocation) error {
		if err := in.noArguments(); err != nil {
			return err
		}
		ctx, stop := interrupt.Shutdown()
		defer stop()
		dap.Serve(ctx, in.stdin, in.stdout, dap.Config{Executor: *executor, ExecutorNamed: executorNamed, Env: os.Environ()})
		return nil
	}
}
