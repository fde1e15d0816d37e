package mcp

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync/atomic"
	"time"

	"jishi/bytecode/source"
	"jishi/debug"
	"jishi/vm/engine"
)

// A session is a [debug.Session], and what its client has been told of it.
type session struct {
	id       string
	debugger *debug.Session
	config   *Config
	output   transcript
	closed   atomic.Bool
	over     atomic.Bool   // its end has been reported, and it has not been reopened
	pauses   atomic.Int32  // the calls of debug_pause under way
	turn     chan struct{} // holds a token during a call, and guards the rest

	stop  *debug.Stop // nil unless the program is stopped
	exit  *debug.Exit // nil until it has ended
	told  bool        // a reply has shown this stop or exit
	notes []string    // for the next reply
	files map[string]*source.File
}

type startArgs struct {
	programArgs
	Breakpoints []int `json:"breakpoints,omitempty" jsonschema:"在这些行执行之前停下；行号从 1 开始"`
}

func (s *server) start(ctx context.Context, args startArgs) (*state, error) {
	file, err := args.file()
	if err != nil {
		return nil, err
	}
	ses := &session{config: &s.Config, turn: make(chan struct{}, 1), files: map[string]*source.File{}}
	ses.debugger, err = debug.New(debug.Config{
		Code: file, World: s.worldConfig(args.programArgs, &ses.output), Messages: &ses.output,
		// The transcript bounds what is kept of the output, so it needs no cap.
		Sandbox:     &engine.Sandbox{Timeout: s.SessionTime, MaxOutput: math.MaxInt64, Open: s.Trusted},
		StopAtEntry: len(args.Breakpoints) == 0,
	})
	if err != nil {
		return unloadable(err)
	}
	var first *state
	stale, err := s.sessions.add(ses)
	for _, old := range stale {
		old.close()
	}
	if err == nil {
		first, err = inTurn(ctx, ses, args.Breakpoints, (*session).begin)
	}
	if err != nil {
		s.sessions.remove(ses) // the client will never learn its id
		ses.close()
	}
	return first, err
}

func (s *session) begin(ctx context.Context, lines []int) (*state, error) {
	specs := make([]debug.Spec, len(lines))
	for i, line := range lines {
		specs[i].Line = line
	}
	if _, err := s.addBreakpoints(ctx, specs...); err != nil {
		return nil, err
	}
	listed, err := s.breakpoints(ctx)
	if err != nil {
		return nil, err
	}
	if err := s.debugger.Start(ctx); err != nil {
		return nil, err
	}
	first, err := s.await(ctx, s.config.Patience)
	if err == nil {
		first.Breakpoints = listed
	}
	return first, err
}

type sessionArgs struct {
	SessionID string `json:"session_id"`
}

func (a sessionArgs) session() string { return a.SessionID }

// A method is a tool's work on one session.
type method[Args, Result any] func(*session, context.Context, Args) (*Result, error)

// inSession makes a tool of a method.
func inSession[Args interface{ session() string }, Result any](s *server, m method[Args, Result]) handler[Args, Result] {
	return func(ctx context.Context, args Args) (*Result, error) {
		ses, err := s.sessions.find(args.session())
		if err != nil {
			return nil, err
		}
		result, err := inTurn(ctx, ses, args, m)
		return result, ses.explain(err)
	}
}

// inTurn calls m once the session's earlier calls are over and its events have been read.
func inTurn[Args, Result any](ctx context.Context, s *session, args Args, m method[Args, Result]) (*Result, error) {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	s.follow(ctx, 0)
	return m(s, ctx, args)
}

// limited returns the context for requests that may run code of the program.
func (s *session) limited(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, s.config.RunTime)
}

// explain adds to an error what the client can do about it.
func (s *session) explain(err error) error {
	fault, isFault := errors.AsType[*debug.Fault](err)
	switch {
	case err == nil:
		return nil
	case s.closed.Load():
		return errors.New("程序已经结束了；用 debug_start 可以再运行一次")
	case errors.Is(err, debug.ErrNotStopped) && s.over.Load():
		return errors.New("程序已经结束了；还可以用 debug_why、debug_step 的 back 或 debug_continue 的 reverse 往回查")
	case errors.Is(err, debug.ErrNotStopped):
		return fmt.Errorf("%w；用 debug_pause 让它停下，或者用 debug_continue 看它怎么样了", err)
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("过了 %g 秒还没有结果，已经取消了", s.config.RunTime.Seconds())
	case isFault && fault.Hint != "":
		return fmt.Errorf("%s\n提示：%s", engine.Clip(err.Error(), maxText/2), fault.Hint)
	}
	return err
}

// follow reads events until the program has stopped or ended, or the time is up.
func (s *session) follow(ctx context.Context, patience time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for s.stop == nil && s.exit == nil {
		event, err := s.debugger.Next(ctx)
		if err != nil {
			return
		}
		if b := event.Breakpoint; b != nil && b.Note != "" {
			s.notes = append(s.notes, b.Place()+"："+b.Note)
		}
		s.stop, s.exit, s.told = event.Stop, event.Exit, false
	}
}

// await waits for a stop or the end, and reports how things stand.
func (s *session) await(ctx context.Context, patience time.Duration) (*state, error) {
	s.follow(ctx, patience)
	if err := ctx.Err(); err != nil {
		return nil, err // a cancelled call's reply is not read, so it must take no news
	}
	return s.report(ctx, 0)
}

func (s *server) stop(ctx context.Context, args sessionArgs) (*state, error) {
	ses, err := s.sessions.find(args.SessionID)
	if err != nil {
		return nil, err
	}
	s.sessions.remove(ses)
	defer ses.close()
	if err := ses.debugger.Quit(ctx); err != nil {
		return nil, err
	}
	return inTurn(ctx, ses, endingTime, (*session).awaitExit)
}

// awaitExit follows a program that has been told to quit.
func (s *session) awaitExit(ctx context.Context, patience time.Duration) (*state, error) {
	for s.exit == nil {
		s.stop = nil // it may have stopped once more before it heard
		if s.follow(ctx, patience); s.stop == nil && s.exit == nil {
			// It is stuck in a 最终 block, where a pause ends it.
			if err := s.debugger.Pause(ctx); err != nil {
				return nil, err
			}
			s.exit = &debug.Exit{Quit: true}
		}
	}
	return s.report(ctx, 0)
}

// close ends the program. One that is stuck in a single operation ends after it.
func (s *session) close() {
	if !s.closed.Swap(true) {
		_ = s.debugger.Close() // nobody is left to tell
	}
}
