package main

import (
	"fmt"
	"os"
	"time"

	"jishi/cmd/jishi/internal/interrupt"
	"jishi/debug/mcp"
	"jishi/vm/engine"
)

func mcpCommand() command {
	return command{
		names:   []string{"mcp"},
		words:   "[选项]",
		summary: "在标准输入输出上提供 MCP 服务，让 AI 助手运行和调试程序",
		declare: declareMCP,
	}
}

func declareMCP(flags *flagSet) action {
	var config mcp.Config
	flags.BoolVar(&config.Trusted, "不用沙箱", false, "让程序能写文件、执行命令和联网")
	flags.alias("不用沙箱", "no-sandbox")
	flags.duration(&config.SessionTime, "会话时限", time.Minute, "分钟",
		fmt.Sprintf("一个调试会话最多运行多少`分钟`，暂停和回放不算（默认 %g）", mcp.DefaultSessionTime.Minutes()))
	flags.alias("会话时限", "session-minutes")
	flags.duration(&config.RunTime, "timeout", time.Second, "秒",
		fmt.Sprintf("run_script 和一次求值最多用多少`秒`（默认 %g）", engine.DefaultTimeout.Seconds()))

	return func(in *invocation) error {
		if err := in.noArguments(); err != nil {
			return err
		}
		ctx, stop := interrupt.Shutdown()
		defer stop()
		config.Version, config.Env = currentVersion(), os.Environ()
		return mcp.Serve(ctx, config, in.stdin, in.stdout)
	}
}
