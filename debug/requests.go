package debug

import (
	"context"
	"time"
)

// ask runs work on the Session's goroutine. If ctx ends first, work either never
// starts or has its evaluation cancelled.
func ask[R any](ctx context.Context, s *Session, work func() (R, error)) (reply R, err error) {
	if err := ctx.Err(); err != nil {
		return reply, err
	}
	s.outbox.update(func() { s.outbox.callers++ })
	defer s.outbox.update(func() { s.outbox.callers-- })
	err = ErrClosed // unless work returns
	r := &request{func() { reply, err = work() }, make(chan struct{})}
	s.mail.send(func() { s.mail.requests = append(s.mail.requests, r) })
	select {
	case <-r.done:
		return reply, err
	case <-s.done:
	case <-ctx.Done():
	}
	if s.mail.withdraw(r) {
		if ctx.Err() != nil {
			return reply, ctx.Err()
		}
		return reply, ErrClosed
	}
	// A request may evaluate several expressions, and may be between two of them.
	for again := time.Tick(time.Millisecond); ; {
		s.mail.locked(func() {
			select {
			case <-r.done:
			default:
				s.mail.cancelEvaluation()
			}
		})
		select {
		case <-r.done:
			return reply, err
		case <-again:
		}
	}
}

// askStopped is ask for work that needs the stop at which the caller found the
// program. A step sent to a running program must not swallow its next stop.
func askStopped[R any](ctx context.Context, s *Session, work func() (R, error)) (reply R, err error) {
	var stopped bool
	s.mail.locked(func() { stopped = s.mail.stopped })
	if !stopped {
		return reply, ErrNotStopped
	}
	return ask(ctx, s, func() (R, error) {
		if s.stop == nil {
			return reply, ErrNotStopped
		}
		return work()
	})
}

// askInFrame is askStopped for work on one frame, whose depth it gets.
func askInFrame[R any](ctx context.Context, s *Session, frame int, work func(depth int) (R, error)) (R, error) {
	return askStopped(ctx, s, func() (reply R, err error) {
		depth, err := s.depthOf(frame)
		if err != nil {
			return reply, err
		}
		return work(depth)
	})
}

// withoutReply adapts work that has no result to ask and askStopped.
func withoutReply(work func() error) func() (struct{}, error) {
	return func() (struct{}, error) { return struct{}{}, work() }
}

// serveNext runs the oldest request, and reports false if there is none.
func (s *Session) serveNext() bool {
	r := s.mail.take()
	if r == nil {
		return false
	}
	defer close(r.done)
	s.busy++
	r.work()
	s.busy--
	return true
}

// serveUntil runs requests, and waits for more, until done.
func (s *Session) serveUntil(done func(signals) bool) {
	for !done(s.mail.read()) {
		if !s.serveNext() {
			<-s.mail.arrived
		}
	}
}

// poll is what the running program calls when it is woken, blocked or not.
func (s *Session) poll(blocked bool) error {
	var cancelled bool
	s.mail.locked(func() {
		s.mail.posted = s.mail.posted && blocked
		cancelled = s.mail.cancelled
	})
	if s.busy == 0 {
		return s.attend(blocked)
	}
	s.missed = true
	if cancelled {
		return ErrCancelled
	}
	return nil
}

// attend deals with all that has arrived while the program ran.
func (s *Session) attend(blocked bool) error {
	for s.missed = true; s.missed; {
		s.missed = false
		for s.serveNext() {
		}
	}
	wishes := s.mail.read()
	if err := s.unwinding(wishes); err != nil || !wishes.pause || !s.hooked {
		return err
	}
	if (blocked || wishes.overdue) && s.target.Depth() >= 0 {
		return s.haltWithin(Paused)
	}
	if s.step.reason != AtEntry {
		s.setStep(everywhere(Paused))
	}
	return nil
}
