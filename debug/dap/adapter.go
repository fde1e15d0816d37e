package dap

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"jishi/debug"
	"jishi/debug/dap/internal/wire"
	"jishi/vm/engine"
)

// Config is what launched programs have unless the request says otherwise.
type Config struct {
	Executor      engine.NewExecutor
	ExecutorNamed func(name string) (engine.NewExecutor, error)
	Env           []string
}

// Serve talks with one client until that disconnects or vanishes, or ctx ends. By
// then a program that it launched has ended.
func Serve(ctx context.Context, in io.Reader, out io.Writer, config Config) {
	newAdapter(in, out, config).run(ctx)
}

// A session is a debugger that the adapter owns. Closing it ends a program that was
// launched, and detaches from any other.
type session interface {
	debug.Debugger
	io.Closer
}

// An adapter is the conversation with one client.
type adapter struct {
	conn     *wire.Conn
	config   Config
	handlers map[string]handler
	queue    queue
	after    []func() // what follows the response that is being made
	done     bool     // the client has disconnected or gone
	leaveAt  time.Time

	firstLine, firstColumn int  // 0 or 1
	refreshes              bool // the client understands the invalidated event

	session     session // nil until launch or attach
	target      target
	started     bool
	exited      bool
	stop        *debug.Stop // the one that the client knows of; nil while the program runs
	sceneOpen   bool        // the error scene still lacks its last line
	finalExit   bool        // the next exit is not reopened: the last stop was at the end, or the client is quitting
	breakpoints breakpoints
	containers  containers
}

func newAdapter(in io.Reader, out io.Writer, config Config) *adapter {
	a := &adapter{config: config, handlers: handlers(), queue: queue{gone: make(chan struct{})}, firstLine: 1, firstColumn: 1}
	a.conn = wire.New(in, partingWriter{out, a.queue.gone})
	return a
}

// A handler returns the body of the response, or nil.
type handler func(*adapter, context.Context, *wire.Message) (any, error)

func handlers() map[string]handler {
	return map[string]handler{
		"initialize":        anyTime((*adapter).initialize),
		"launch":            anyTime((*adapter).launch),
		"attach":            anyTime((*adapter).attach),
		"configurationDone": withProgram((*adapter).configurationDone),
		"restart":           withProgram((*adapter).restart),
		"terminate":         anyTime((*adapter).terminate),
		"disconnect":        anyTime((*adapter).disconnect),

		"setBreakpoints":          anyTime((*adapter).setBreakpoints),
		"setFunctionBreakpoints":  anyTime((*adapter).setFunctionBreakpoints),
		"setExceptionBreakpoints": anyTime((*adapter).setExceptionBreakpoints),
		"setDataBreakpoints":      anyTime((*adapter).setDataBreakpoints),
		"dataBreakpointInfo":      atStop((*adapter).dataBreakpointInfo),
		"breakpointLocations":     anyTime((*adapter).breakpointLocations),

		"continue":        withProgram(moving(debug.Continue)),
		"next":            withProgram(moving(debug.StepOver)),
		"stepIn":          withProgram(moving(debug.StepIn)),
		"stepOut":         withProgram(moving(debug.StepOut)),
		"stepBack":        withProgram(moving(debug.StepBack)),
		"reverseContinue": withProgram(moving(debug.ReverseContinue)),
		"pause":           withProgram((*adapter).pause),

		"threads":       anyTime((*adapter).threads),
		"stackTrace":    anyTime((*adapter).stackTrace),
		"exceptionInfo": atStop((*adapter).exceptionInfo),

		"scopes":      atStop((*adapter).scopes),
		"variables":   atStop((*adapter).variables),
		"setVariable": atStop((*adapter).setVariable),

		"evaluate":      anyTime((*adapter).evaluate),
		"setExpression": atStop((*adapter).setExpression),
		"completions":   atStop((*adapter).completions),

		"source":        withProgram((*adapter).source),
		"loadedSources": withProgram((*adapter).loadedSources),
		"disassemble":   withProgram((*adapter).disassemble),
	}
}

// none is the arguments of a request that has none of interest.
type none struct{}

// A typed is a handler whose arguments have been decoded.
type typed[A any] = func(*adapter, context.Context, A) (any, error)

func anyTime[A any](f typed[A]) handler {
	return func(a *adapter, ctx context.Context, request *wire.Message) (any, error) {
		var args A
		if err := request.Decode(&args); err != nil {
			return nil, err
		}
		return f(a, ctx, args)
	}
}

func withProgram[A any](f typed[A]) handler {
	return anyTime(func(a *adapter, ctx context.Context, args A) (any, error) {
		if a.session == nil {
			return nil, errors.New("还没有程序：要先发 launch 或 attach 请求")
		}
		return f(a, ctx, args)
	})
}

func atStop[A any](f typed[A]) handler {
	return anyTime(func(a *adapter, ctx context.Context, args A) (any, error) {
		if a.stop == nil {
			return nil, debug.ErrNotStopped
		}
		return f(a, ctx, args)
	})
}

// run is the adapter's goroutine.
func (a *adapter) run(ctx context.Context) {
	go a.queue.fill(a.conn)
	defer context.AfterFunc(ctx, a.queue.close)()
	for !a.done {
		idle, wake := context.WithCancel(context.Background())
		switch j, open := a.queue.front(wake); {
		case j != nil:
			a.serve(j.ctx, j.Message)
			a.queue.pop()
		case !open:
			a.done = true
		default:
			a.wait(idle)
		}
		wake()
	}
	a.queue.abandon()
	a.closeSession()
}

// wait relays one event, unless ctx ends first.
func (a *adapter) wait(ctx context.Context) {
	if a.session != nil && !a.exited {
		a.relayNext(ctx)
		return
	}
	var late <-chan time.Time
	if !a.leaveAt.IsZero() {
		late = time.After(time.Until(a.leaveAt))
	}
	select {
	case <-ctx.Done():
	case <-late:
		a.done = true
	}
}

// serve sends exactly one response.
func (a *adapter) serve(ctx context.Context, request *wire.Message) {
	var body any
	err := engine.Guard(func() (err error) {
		handle, known := a.handlers[request.Command]
		if !known {
			return fmt.Errorf("不支持「%s」这个请求", request.Command)
		}
		if err = ctx.Err(); err == nil {
			body, err = handle(a, ctx, request)
		}
		return err
	})
	switch {
	case err == nil:
		a.sent(a.conn.Respond(request, body))
	case ctx.Err() != nil:
		a.sent(a.conn.Fail(request, "cancelled", wire.Explain(request, debug.ErrCancelled.Error())))
	default:
		a.sent(a.conn.Refuse(request, errors.New(word(err))))
	}
	for _, follow := range a.after {
		follow()
	}
	a.after = nil
}

// then has f called once the response has been sent.
func (a *adapter) then(f func()) { a.after = append(a.after, f) }

func (a *adapter) event(name string, body any) { a.sent(a.conn.Event(name, body)) }

// sent takes the result of a write, which fails only if the client has gone.
func (a *adapter) sent(err error) { a.done = a.done || err != nil }

// word words an error on one line, as 第 N 行：title：message（hint）.
func word(err error) string {
	f, ok := errors.AsType[*debug.Fault](err)
	if !ok {
		return err.Error()
	}
	text := f.Title
	if f.Location.Line > 0 {
		text = f.Location.String() + "：" + text
	}
	if f.Message != "" {
		text += "：" + f.Message
	}
	if f.Hint != "" {
		text += "（" + f.Hint + "）"
	}
	return text
}

// convert maps a list. The result is never nil, since the protocol wants [] and not null.
func convert[A, B any](list []A, f func(A) B) []B {
	converted := make([]B, len(list))
	for i, item := range list {
		converted[i] = f(item)
	}
	return converted
}
