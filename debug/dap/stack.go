package dap

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	protocol "github.com/google/go-dap"

	"jishi/debug"
)

// threadID is that of the only thread.
const threadID = 1

func (*adapter) threads(context.Context, none) (any, error) {
	return protocol.ThreadsResponseBody{Threads: []protocol.Thread{{Id: threadID, Name: "主线程"}}}, nil
}

// stackTrace answers with no frames while the program runs.
func (a *adapter) stackTrace(ctx context.Context, args protocol.StackTraceArguments) (any, error) {
	if a.stop == nil {
		return stackBody{Frames: []protocol.StackFrame{}}, nil
	}
	r := debug.Range{Start: args.StartFrame, Count: args.Levels}
	page, err := a.session.Stack(ctx, r)
	if err != nil {
		return nil, err
	}
	frames := convert(page.Items, func(f debug.Frame) protocol.StackFrame {
		return protocol.StackFrame{Id: f.Index + 1, Name: f.Label(), Source: a.sourceOf(f.Location), Line: a.toClient(f.Line), Column: a.firstColumn}
	})
	pointers, err := a.session.Pointers(ctx, r)
	if err != nil && !errors.Is(err, debug.ErrNoInstructions) {
		return nil, err
	}
	for i, p := range pointers {
		frames[i].InstructionPointerReference = addressOf(p).String()
	}
	return stackBody{frames, page.Total}, nil
}

// frame returns the index of the frame that has an id, at the present stop.
func (a *adapter) frame(id int) (int, error) {
	if id < 1 || id > a.stop.Frame.Depth+1 {
		return 0, fmt.Errorf("frameId 不对：%d", id)
	}
	return id - 1, nil
}

// frameOrInnermost is frame for a request in which the id is optional.
func (a *adapter) frameOrInnermost(id int) (int, error) { return a.frame(cmp.Or(id, 1)) }

func (a *adapter) exceptionInfo(ctx context.Context, _ none) (any, error) {
	const shownFrames = 20
	f := a.stop.Error
	if f == nil {
		return nil, errors.New("程序不是因为异常停下来的")
	}
	page, err := a.session.Stack(ctx, debug.Range{Count: shownFrames})
	details := exceptionDetails(f)
	details.StackTrace = strings.Join(debug.StackTable(page.Items), "\n")
	body := protocol.ExceptionInfoResponseBody{ExceptionId: f.Type, Description: details.Message, BreakMode: "always", Details: &details}
	if a.stop.Reason == debug.Uncaught {
		body.BreakMode = "unhandled"
	}
	if f.Cause != nil { // few editors show the inner exceptions
		body.Description = f.Chain()
	}
	if f.Hint != "" {
		body.Description += "\n提示：" + f.Hint
	}
	return body, err
}

func exceptionDetails(f *debug.Fault) protocol.ExceptionDetails {
	details := protocol.ExceptionDetails{TypeName: f.Type, Message: cmp.Or(f.Message, f.Title)}
	if f.Cause != nil {
		details.InnerException = []protocol.ExceptionDetails{exceptionDetails(f.Cause)}
	}
	return details
}
