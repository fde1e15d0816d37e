package world

import (
	"context"
	"sync"
)

// waits is how other goroutines reach a blocked program.
type waits struct {
	mu     sync.Mutex
	cause  error // of the interruption in force
	nudged bool
	ctx    context.Context // done when the fields above deserve a look; nil until needed
	wake   context.CancelFunc

	hook func() error
}

// Interrupt makes the blocked effect, and every later one that could block, fail
// with an [Interrupted] error that wraps cause, until ClearInterrupt. The failure
// is part of the program's history. It may be called from any goroutine.
func (w *World) Interrupt(cause error) { w.waits.signal(func() { w.waits.cause = cause }) }

// ClearInterrupt lets effects block again.
func (w *World) ClearInterrupt() { w.Interrupt(nil) }

// OnNudge sets the function that a blocked program calls, on its own goroutine,
// after a Nudge. There a debugger can pause, read the shared [LineSource] and look
// [World.Aside]. If hook returns nil the wait goes on, with no input lost. Otherwise the
// effect fails with an [Interrupted] error that wraps hook's. That failure joins the
// log only if the program goes on from it, so a debugger can unwind the program,
// rewind, and later find the wait still ahead.
func (w *World) OnNudge(hook func() error) { w.waits.hook = hook }

// Nudge has the OnNudge hook called during the present wait, or else the next
// one. It may be called from any goroutine.
func (w *World) Nudge() { w.waits.signal(func() { w.waits.nudged = true }) }

func (s *waits) signal(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	if s.ctx != nil {
		s.wake()
		s.ctx = nil
	}
}

// poll takes the news from other goroutines. ctx is done when there is more.
func (s *waits) poll() (ctx context.Context, nudged bool, cause error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ctx == nil {
		s.ctx, s.wake = context.WithCancel(context.Background())
	}
	nudged, s.nudged = s.nudged, false
	return s.ctx, nudged, s.cause
}

// abandoned carries the hook's error to the gate.
type abandoned struct{ error }

func interruption(cause error) *Error {
	return &Error{Kind: Interrupted, Detail: "程序被中断", cause: cause}
}

// block flushes output and files, and calls attempt until it ends for a reason of its
// own. attempt must give up when its context is done, and be able to go on later.
func (w *World) block(attempt func(context.Context) error) error {
	w.settleFiles()
	if err := w.Flush(); err != nil {
		return err
	}
	for {
		ctx, nudged, cause := w.waits.poll()
		switch {
		case cause != nil:
			return interruption(cause)
		case nudged && w.waits.hook != nil:
			if err := w.waits.hook(); err != nil {
				return abandoned{err}
			}
		default:
			if err := attempt(ctx); err == nil || ctx.Err() == nil {
				return err
			}
		}
	}
}

// wait is do for an effect that may block. act runs on a goroutine of its own and
// must return promptly once its context is done; of the World it may only hold
// handles, and read what no effect is changing. The context ends with the effect, so
// nothing that stays open may depend on it.
func wait[R any](w *World, e effect, act func(context.Context) (R, error)) (R, error) {
	return do(w, e, func() (reply R, err error) {
		job := w.takeAct(e)
		cutShort := w.block(func(woken context.Context) error {
			if job == nil {
				job = startAct(w, e, func(ctx context.Context) (any, error) { return act(ctx) })
			}
			select {
			case <-job.done:
				return nil
			case <-woken.Done():
				return woken.Err()
			}
		})
		if cutShort != nil && w.aside == Refuse {
			w.parked = job
			return reply, cutShort
		}
		if job.end(); cutShort != nil {
			return reply, cutShort
		}
		reply, _ = job.reply.(R)
		return reply, job.err
	})
}

// A pendingAct is the act of a wait, on its own goroutine.
type pendingAct struct {
	effect effect
	log    *history
	cancel context.CancelFunc
	done   chan struct{} // closed when reply and err are set
	reply  any
	err    error
}

func startAct(w *World, e effect, act func(context.Context) (any, error)) *pendingAct {
	ctx, cancel := context.WithCancel(context.Background())
	job := &pendingAct{effect: e, log: w.log, cancel: cancel, done: make(chan struct{})}
	go func() {
		defer close(job.done)
		job.reply, job.err = act(ctx)
	}()
	return job
}

// takeAct returns the act for e that was under way when the World was frozen, if any.
func (w *World) takeAct(e effect) (job *pendingAct) {
	if w.parked != nil && w.parked.effect == e && w.parked.log == w.log {
		job, w.parked = w.parked, nil
	}
	return job
}

// end cancels the act, if there is one, and waits for it.
func (job *pendingAct) end() {
	if job != nil {
		job.cancel()
		<-job.done
	}
}

// await is wait for an effect without a reply.
func await(w *World, e effect, act func(context.Context) error) error {
	_, err := wait(w, e, func(ctx context.Context) (struct{}, error) { return struct{}{}, act(ctx) })
	return err
}
