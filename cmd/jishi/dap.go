package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"jishi/debug/dap"
)

func dapCommand() command {
	return command{
		names:   []string{"dap"},
		words:   "[选项]",
		summary: "给编辑器用的调试适配器（Debug Adapter Protocol，走标准输入输出）",
		declare: func(flags *flagSet) action {
			executor := flags.executor()
			return func(in *invocation) error {
				if len(in.words) > 0 {
					return extraArgument(in.words[0])
				}
				// An editor may send a signal in place of a request. A second one is not caught.
				ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
				defer stop()
				context.AfterFunc(ctx, stop)
				dap.Serve(ctx, in.stdin, in.stdout, dap.Config{Executor: *executor, ExecutorNamed: executorNamed, Env: os.Environ()})
				return nil
			}
		},
	}
}
