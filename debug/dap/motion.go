package dap

import (
	"context"
	"errors"

	protocol "github.com/google/go-dap"

	"jishi/debug"
)

// moving returns the handler of a request that lets the program run. One that comes
// while it is running succeeds and does nothing: kept, it would swallow the next stop.
func moving(mode debug.Mode) typed[protocol.NextArguments] {
	return func(a *adapter, ctx context.Context, args protocol.NextArguments) (any, error) {
		motion := debug.Motion{Mode: mode}
		if args.Granularity == "instruction" && (mode == debug.StepIn || mode == debug.StepOver) {
			motion.Mode = debug.StepInstruction
		}
		if a.stop != nil {
			if err := a.session.Resume(ctx, motion); err != nil && !errors.Is(err, debug.ErrNotStopped) {
				return nil, err
			}
			a.resumed()
		}
		return protocol.ContinueResponseBody{AllThreadsContinued: true}, nil
	}
}

// resumed ends the stop, if there is one.
func (a *adapter) resumed() {
	if a.stop != nil {
		a.stop = nil
		a.then(func() {
			a.event("continued", protocol.ContinuedEventBody{ThreadId: threadID, AllThreadsContinued: true})
		})
	}
}

func (a *adapter) pause(ctx context.Context, _ none) (any, error) {
	return nil, a.session.Pause(ctx)
}
