// Package mcp lets an AI agent run and debug 基石 programs over the Model Context
// Protocol. It translates tool calls into requests to a [debug.Session], and that
// Session's events into one reply for each call.
//
// # Goroutines
//
// One goroutine reads messages, and the SDK gives each request another. Calls on
// one session take turns, except that a pause or a stop gets through to the program
// first. Nothing runs on behalf of a session between calls but its program.
package mcp

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jishi/vm/engine"
)

// Config describes a server. A limit that is zero has its default.
type Config struct {
	Version string
	// Trusted lifts the sandbox. The limits on time stay.
	Trusted bool
	Env     []string // what programs may see of the environment, as NAME=value pairs

	SessionTime time.Duration // how long a debugged program may run
	RunTime     time.Duration // how long a script, or a request to a session, may take
	Patience    time.Duration // how long a call waits for a stop before it answers "running"
}

const instructions = `运行和调试基石程序（.jsh，一种用中文关键字的、像 Python 的语言）。
写代码之前先看 describe_language，写完用 check_source 或 run_script 试一试。
结果不对时，用 debug_start 和 debug_continue 让程序跑完（出错会自己停下），再用 debug_why 问这个值是哪一句改的，一路问到根源。用完请 debug_stop。`

// A server holds what the tools share.
type server struct {
	Config
	sessions sessions
	scripts  chan struct{} // holds a token for each script that is running
}

// Serve answers the messages of one client, until it has gone or ctx has ended. By
// then all its programs have been ended too.
func Serve(ctx context.Context, config Config, in io.Reader, out io.Writer) error {
	config.SessionTime = cmp.Or(config.SessionTime, DefaultSessionTime)
	config.RunTime = cmp.Or(config.RunTime, engine.DefaultTimeout)
	config.Patience = cmp.Or(config.Patience, defaultPatience)
	s := &server{Config: config, scripts: make(chan struct{}, maxScripts)}

	conn := newConnection(in, out)
	client, err := s.protocol().Connect(ctx, conn, nil)
	if err != nil {
		return fmt.Errorf("启动不了 MCP 服务：%w", err)
	}
	select {
	case <-conn.closed:
	case <-ctx.Done():
		conn.hangUp()
	}

	// The SDK now cancels the calls under way. One may be stuck in a write, though.
	answered := make(chan error, 1)
	go func() { answered <- client.Wait() }()
	select {
	case <-answered:
	case <-time.After(endingTime):
	}
	var closing sync.WaitGroup
	for _, ses := range s.sessions.removeAll() {
		closing.Go(ses.close)
	}
	closing.Wait()
	return nil
}

// protocol returns the SDK's side of the server.
func (s *server) protocol() *sdk.Server {
	p := sdk.NewServer(&sdk.Implementation{Name: "jishi", Title: "基石", Version: s.Version}, &sdk.ServerOptions{
		Instructions: instructions,
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
	})
	var names []string
	for _, t := range s.tools() {
		t.annotate(s.Trusted)
		p.AddTool(t.Tool, t.handle)
		names = append(names, t.Name)
	}
	p.AddReceivingMiddleware(refuseUnknownTools(names))
	return p
}

// tools lists all that a client can call.
func (s *server) tools() []tool {
	return []tool{
		newTool("debug_start", "开始调试一个程序，运行到第一个断点；没给断点就停在第一条语句之前。"+
			"程序出错时会停在出错的地方，各层调用的变量都还能看。", s.start),
		newTool("debug_continue", "运行到下一个断点、监视到的变化、错误或者结尾。"+
			"status 是 running 时，再调用它就是接着等。", inSession(s, (*session).resume)),
		newTool("debug_step", "执行一条语句，或者退回一条。", inSession(s, (*session).step)),
		newTool("debug_why", "问一个值是怎么来的：退回到最后改它的那条语句之前，给出旧值和新值；参数则退回到调用处。"+
			"对那条语句用到的值接着问，就能追到错误的根源。出错的现场和已经跑完的程序也能用。", inSession(s, (*session).why)),
		newTool("debug_pause", "让 status 是 running 的程序停下来。", s.pause),
		newTool("debug_inspect", "看调用栈，以及其中一帧的变量和源码。不会运行程序里的任何代码。",
			inSession(s, (*session).inspect)).readOnly(),
		newTool("debug_eval", "在停着的程序里求一个表达式的值。可以调用函数，副作用会留下。", inSession(s, (*session).evaluate)),
		newTool("debug_breakpoint", "添加或删除断点。line、watch、function、exception 里给一个；都不给就只列出现有的断点。",
			inSession(s, (*session).changeBreakpoints)),
		newTool("debug_stop", "结束调试会话。没跑完的程序会先执行它的「最终」块。", s.stop),
		newTool("run_script", "把一个程序运行到底，给出它的输出和最后一个表达式的值，或者错误。", s.runScript),
		newTool("check_source", "只检查语法，不运行。", s.checkSource).readOnly(),
		newTool("describe_language", "基石语言的速查手册，或者一个标准库模块的全部函数。", describeLanguage).readOnly(),
	}
}
