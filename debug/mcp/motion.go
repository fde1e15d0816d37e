package mcp

import (
	"cmp"
	"context"

	"jishi/debug"
)

type stepMode string

func stepModes() map[stepMode]debug.Mode {
	return map[stepMode]debug.Mode{
		"into": debug.StepIn, "over": debug.StepOver, "out": debug.StepOut,
		"back": debug.StepBack, "back_over": debug.StepBackOver,
	}
}

type stepArgs struct {
	sessionArgs
	Mode stepMode `json:"mode,omitempty" jsonschema:"over（默认）不进入调用；into 进入调用；out 运行到当前函数返回；back 退到上一条执行过的语句；back_over 同样后退，但不进入调用"`
}

func (s *session) step(ctx context.Context, args stepArgs) (*state, error) {
	return s.move(ctx, cmp.Or(stepModes()[args.Mode], debug.StepOver))
}

type continueArgs struct {
	sessionArgs
	Reverse bool `json:"reverse,omitempty" jsonschema:"往回走，到上一次命中断点或监视到变化的地方；没有就回到开头"`
}

func (s *session) resume(ctx context.Context, args continueArgs) (*state, error) {
	switch {
	case args.Reverse:
		return s.move(ctx, debug.ReverseContinue)
	case s.stop == nil && s.exit == nil:
		return s.await(ctx, s.config.Patience)
	}
	return s.move(ctx, debug.Continue)
}

type whyArgs struct {
	frameArgs
	Expr string `json:"expr" jsonschema:"变量、元素或字段，如 总价、表[i]、订单.数量"`
}

func (s *session) why(ctx context.Context, args whyArgs) (*state, error) {
	if err := s.reopen(ctx); err != nil {
		return nil, err
	}
	return s.setOff(ctx, func() error {
		ctx, cancel := s.limited(ctx)
		defer cancel()
		return s.debugger.Why(ctx, debug.Query{Frame: args.Frame, Expr: args.Expr})
	})
}

func (s *session) move(ctx context.Context, mode debug.Mode) (*state, error) {
	if mode.IsBackward() {
		if err := s.reopen(ctx); err != nil {
			return nil, err
		}
	}
	return s.setOff(ctx, func() error { return s.debugger.Resume(ctx, debug.Motion{Mode: mode}) })
}

// reopen stops a program whose end has been reported just before that end, so that it
// can go back. The client need not hear of that stop.
func (s *session) reopen(ctx context.Context) error {
	if !s.over.Load() {
		return nil
	}
	if err := s.debugger.Reopen(ctx); err != nil {
		return err
	}
	s.over.Store(false)
	s.exit = nil
	s.follow(ctx, s.config.SessionTime) // no replay takes longer than the run did
	s.told = s.stop != nil
	return nil
}

// setOff makes a request that sets the program going. If the program has stopped or
// ended since it was reported as running, that is reported instead, so that no stop
// is ever passed unseen.
func (s *session) setOff(ctx context.Context, request func() error) (*state, error) {
	if (s.stop != nil || s.exit != nil) && !s.told {
		return s.report(ctx, 0)
	}
	if s.stop == nil {
		return nil, debug.ErrNotStopped
	}
	if err := request(); err != nil {
		return nil, err
	}
	if s.stop = nil; s.pauses.Load() > 0 {
		// That pause found the program stopped, and now waits behind this call.
		if err := s.debugger.Pause(ctx); err != nil {
			return nil, err
		}
	}
	return s.await(ctx, s.config.Patience)
}

// pause does not wait for its turn to ask, since the call before it may be waiting for a stop.
func (s *server) pause(ctx context.Context, args sessionArgs) (*state, error) {
	ses, err := s.sessions.find(args.SessionID)
	if err != nil {
		return nil, err
	}
	ses.pauses.Add(1)
	defer ses.pauses.Add(-1)
	if err := ses.debugger.Pause(ctx); err != nil {
		return nil, err
	}
	return inTurn(ctx, ses, s.Patience, (*session).await)
}
