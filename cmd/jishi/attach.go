package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"jishi/bytecode/source"
	"jishi/cmd/jishi/internal/interrupt"
	"jishi/debug"
	"jishi/debug/console"
	"jishi/debug/dap"
	"jishi/debug/dap/remote"
	"jishi/vm/engine"
)

// A port is the value of a flag. It can be written as the agent prints it.
type port struct {
	number int
	given  bool
}

func (p *port) set(text string) error {
	number, err := strconv.ParseUint(strings.TrimPrefix(plain(text), "127.0.0.1:"), 10, 16)
	if err != nil {
		return usagef("端口要写成 0 到 65535 之间的整数，不能是「%s」", text)
	}
	*p = port{int(number), true}
	return nil
}

// agentFlags are the flags of a run that debuggers can attach to.
type agentFlags struct {
	all  *flagSet
	port port
	wait bool
}

func declareAgent(flags *flagSet) *agentFlags {
	g := &agentFlags{all: flags}
	flags.Func("调试端口", "照常运行，同时让调试器能从本机的这个`端口`附加上来（0 表示随便挑一个）", g.port.set)
	flags.alias("调试端口", "debug-port")
	flags.BoolVar(&g.wait, "等待调试器", false, "和 --调试端口 一起用：等调试器附加上来再执行第一条语句")
	flags.alias("等待调试器", "wait-for-debugger")
	return g
}

func (g *agentFlags) check(hasProgram bool) error {
	switch {
	case g.wait && !g.port.given:
		return usagef("--等待调试器 要和 --调试端口 一起用")
	case !g.port.given:
		return nil
	case !hasProgram:
		return usagef("--调试端口 后面还要给一个文件，或者加上 --stdin")
	}
	return g.all.only("调试端口", "等待调试器", "执行器", "stdin", "json-errors", "timeout", "交互", "no-cache")
}

// run runs main with the agent listening.
func (g *agentFlags) run(in *invocation, main *source.File, args []string, executor engine.NewExecutor) (err error) {
	config := debug.Config{Path: main.Name, Executor: executor, World: in.worldConfig(args), Detached: true, StopAtEntry: true}
	if main.Path == "" { // it cannot be read again
		config.Code = main
	}
	var ended error // in full, where the session's account has only what a debugger shows
	config.Prepare = func(p *engine.Program) { p.OnEnd = func(err error) { ended = err } }
	session, err := debug.New(config)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, session.Close()) }()
	agent, err := dap.Listen(g.port.number, session)
	if err != nil {
		return usagef("%v", err)
	}
	defer agent.Close()

	ctx, stop := interrupt.Context()
	defer stop()
	fmt.Fprintln(in.stderr, agent.Address())
	if !g.wait {
		if err := session.Start(context.Background()); err != nil {
			return err
		}
	}
	go agent.Serve()
	defer context.AfterFunc(ctx, func() { _ = session.Quit(ctx) })() // Quit cannot fail
	exit, err := session.Wait(context.Background())
	switch {
	case err != nil:
		return err
	case exit.Quit:
		return context.Cause(ctx)
	case exit.Error != nil && ended != nil:
		return ended
	}
	return exit.Err()
}

// attach gives the console a program in another process.
func (d *debugFlags) attach(in *invocation) error {
	if err := in.noArguments(); err != nil {
		return err
	}
	session, err := remote.Dial(d.port.number, "")
	if err != nil {
		return engine.Exitf(engine.StatusFailed, "%v", err)
	}
	defer session.Close()
	user, _, closeConsole, err := d.openConsole(in)
	if err != nil {
		return err
	}
	defer closeConsole()
	user.Attached = true

	ctx := context.Background()
	if err = console.SetLines(ctx, session, d.lines, in.stderr); err == nil {
		err = remote.Engage(ctx, session, !d.skipEntry)
	}
	if err == nil {
		err = console.Run(ctx, user, session)
	}
	if refusal, ok := errors.AsType[debug.Refusal](err); ok {
		return engine.Exitf(engine.StatusFailed, "%s", refusal)
	}
	return err
}
