package dap

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"time"

	protocol "github.com/google/go-dap"

	"jishi/debug"
	"jishi/debug/dap/remote"
)

const (
	// cleanupTime is how long 最终 blocks may run when the client ends the program.
	cleanupTime = 2 * time.Second
	// lingerTime is how long a disconnect request is awaited after the program has
	// ended, and hasteTime the same after the client itself has ended it.
	lingerTime = 5 * time.Second
	hasteTime  = time.Second
)

var errHasProgram = errors.New("这次会话已经有一个程序了；要调试另一个，请开一次新的会话")

// A target is how the program came to be debugged.
type target struct {
	launch      *launchArguments // nil if it was attached to
	stopAtEntry bool
}

func (t target) noDebug() bool { return t.launch != nil && t.launch.NoDebug }

func capabilities() protocol.Capabilities {
	return protocol.Capabilities{
		SupportsConfigurationDoneRequest: true,
		SupportsRestartRequest:           true,
		SupportsTerminateRequest:         true,
		SupportTerminateDebuggee:         true,
		SupportsStepBack:                 true,
		SupportsCancelRequest:            true,

		SupportsConditionalBreakpoints:     true,
		SupportsHitConditionalBreakpoints:  true,
		SupportsLogPoints:                  true,
		SupportsFunctionBreakpoints:        true,
		SupportsDataBreakpoints:            true,
		SupportsBreakpointLocationsRequest: true,
		ExceptionBreakpointFilters:         exceptionFilters(),
		SupportsExceptionFilterOptions:     true,

		SupportsDelayedStackTraceLoading: true,
		SupportsExceptionInfoRequest:     true,
		SupportsEvaluateForHovers:        true,
		SupportsClipboardContext:         true,
		SupportsSetVariable:              true,
		SupportsSetExpression:            true,
		SupportsCompletionsRequest:       true,
		CompletionTriggerCharacters:      []string{"."},

		SupportsLoadedSourcesRequest: true,
		SupportsDisassembleRequest:   true,
		SupportsSteppingGranularity:  true,
	}
}

// initializeArguments differs from go-dap's in telling false from absent.
type initializeArguments struct {
	LinesStartAt1   *bool  `json:"linesStartAt1"`
	ColumnsStartAt1 *bool  `json:"columnsStartAt1"`
	PathFormat      string `json:"pathFormat"`
	Invalidated     bool   `json:"supportsInvalidatedEvent"`
}

func (a *adapter) initialize(_ context.Context, args initializeArguments) (any, error) {
	if cmp.Or(args.PathFormat, "path") != "path" {
		return nil, errors.New("pathFormat 只支持 path")
	}
	if !orTrue(args.LinesStartAt1) {
		a.firstLine = 0
	}
	if !orTrue(args.ColumnsStartAt1) {
		a.firstColumn = 0
	}
	a.refreshes = args.Invalidated
	a.then(func() { a.event("initialized", nil) })
	return struct {
		protocol.Capabilities
		Pause bool `json:"supportsPauseRequest"` // not in the protocol, but the original declares it
	}{capabilities(), true}, nil
}

func orTrue(option *bool) bool { return option == nil || *option }

func (a *adapter) launch(_ context.Context, args launchArguments) (any, error) {
	if a.session != nil {
		return nil, errHasProgram
	}
	return nil, a.replaceProgram(args)
}

// replaceProgram loads a program, and only then ends the present one, if any.
func (a *adapter) replaceProgram(args launchArguments) error {
	s, err := args.load(a.config)
	if err == nil {
		a.closeSession()
		a.adopt(s, target{launch: &args, stopAtEntry: true})
	}
	return err
}

type attachArguments struct {
	remote.Greeting
	Port        int   `json:"port"`
	StopOnEntry *bool `json:"stopOnEntry"`
}

func (args attachArguments) target() target { return target{stopAtEntry: orTrue(args.StopOnEntry)} }

func (a *adapter) attach(_ context.Context, args attachArguments) (any, error) {
	switch {
	case a.session != nil:
		return nil, errHasProgram
	case args.Port < 1 || args.Port > 65535:
		return nil, errors.New("attach 要给出 port，也就是「jishi --调试端口 端口 文件」里的端口（1 到 65535）；要启动一个程序请用 launch")
	}
	s, err := remote.Dial(args.Port, args.Token)
	if err == nil {
		a.adopt(s, args.target())
	}
	return nil, err
}

func (a *adapter) adopt(s session, t target) {
	a.session, a.target = s, t
	a.then(a.restoreBreakpoints)
}

func (a *adapter) configurationDone(ctx context.Context, _ none) (any, error) {
	if a.started {
		return nil, debug.ErrStarted
	}
	a.started = true
	if a.target.launch != nil {
		return nil, a.session.Start(ctx)
	}
	return nil, remote.Engage(ctx, a.session, a.target.stopAtEntry)
}

type restartArguments struct {
	Arguments *launchArguments `json:"arguments"`
}

func (a *adapter) restart(ctx context.Context, args restartArguments) (any, error) {
	if !a.started {
		return nil, errors.New("程序还没有启动：要先发 configurationDone 请求")
	}
	var err error
	if was, now := a.target.launch, args.Arguments; was == nil || now == nil || reflect.DeepEqual(was, now) {
		err = a.session.Restart(ctx)
	} else if err = a.replaceProgram(*now); err == nil {
		a.then(func() { a.complain(a.session.Start(context.Background())) })
	}
	if err == nil {
		a.exited, a.leaveAt, a.sceneOpen, a.finalExit = false, time.Time{}, false, false
		a.resumed()
	}
	return nil, err
}

func (a *adapter) terminate(context.Context, none) (any, error) {
	a.then(func() {
		a.quit()
		a.leaveAt = time.Now().Add(hasteTime)
	})
	return nil, nil
}

func (a *adapter) disconnect(_ context.Context, args protocol.DisconnectArguments) (any, error) {
	if a.target.launch == nil && !args.TerminateDebuggee {
		a.closeSession() // before the response, on which the next client may come
	}
	a.then(func() {
		if a.session != nil {
			a.quit()
		}
		a.done = true
	})
	return nil, nil
}

// quit ends the program, and relays what it says on the way.
func (a *adapter) quit() {
	if a.session != nil {
		// A pause ends a program that is stuck in a 最终 block.
		for _, urge := range []func(context.Context) error{a.session.Quit, a.session.Pause} {
			ctx, cancel := context.WithTimeout(context.Background(), cleanupTime)
			if !a.exited && urge(ctx) == nil {
				for !a.exited && ctx.Err() == nil {
					a.finalExit = true
					a.relayNext(ctx)
				}
			}
			cancel()
		}
	}
	a.terminated()
}

func (a *adapter) closeSession() {
	if a.session != nil {
		a.complain(a.session.Close())
		a.session = nil
	}
}
