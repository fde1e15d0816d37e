package debug

import (
	"context"
	"slices"
	"sync"
	"time"

	"jishi/vm/value"
)

// patience is how long a pause or a quit waits for the next statement. After
// that, it cancels a condition or display that is being evaluated, and a pause
// stops in the middle of the statement.
const patience = 300 * time.Millisecond

// A mailbox is how other goroutines reach the Session's.
type mailbox struct {
	mu sync.Mutex
	signals
	requests []*request
	arrived  chan struct{} // holds a token when there may be news

	stopped bool
	running *value.Runtime // nil between runs
	poll    func() error   // what a running program is made to call
	posted  bool           // a call of poll is on its way

	evaluating, cancelled bool
}

// signals are the wishes that must get through even when no request can.
type signals struct {
	pause, overdue bool
	quit, kill     bool
	close          bool
}

type request struct {
	work func()
	done chan struct{}
}

func (m *mailbox) locked(f func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	f()
}

// send makes a change and has the Session's goroutine look at it soon.
func (m *mailbox) send(change func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change()
	m.wake()
}

func (m *mailbox) wake() {
	select {
	case m.arrived <- struct{}{}:
	default:
	}
	if m.running != nil && (!m.stopped || m.cancelled) {
		if !m.posted {
			m.posted = true
			m.running.Post(m.poll)
		}
		m.running.World.Nudge()
	}
}

func (m *mailbox) read() (s signals) {
	m.locked(func() { s = m.signals })
	return s
}

func (m *mailbox) take() (r *request) {
	m.locked(func() {
		if len(m.requests) > 0 {
			r, m.requests = m.requests[0], m.requests[1:]
		}
	})
	return r
}

// withdraw takes r back, and reports false if it has been started already.
func (m *mailbox) withdraw(r *request) (ok bool) {
	m.locked(func() {
		if i := slices.Index(m.requests, r); i >= 0 {
			m.requests, ok = slices.Delete(m.requests, i, i+1), true
		}
	})
	return ok
}

// requestPause does nothing unless the program runs or is about to.
func (m *mailbox) requestPause() {
	m.send(func() {
		if !m.stopped && !m.pause {
			m.pause = true
			m.insist(func() bool {
				m.overdue = m.pause && m.running != nil
				return m.overdue
			})
		}
	})
}

// insist cancels evaluations and wakes the program each time that patience runs
// out, for as long as unanswered, which is called under the lock, says so.
func (m *mailbox) insist(unanswered func() bool) {
	time.AfterFunc(patience, func() {
		m.locked(func() {
			if unanswered() {
				m.cancelEvaluation()
				m.insist(unanswered)
			}
		})
	})
}

// cancelEvaluation needs the lock.
func (m *mailbox) cancelEvaluation() {
	if m.evaluating {
		m.cancelled = true
		m.running.World.Interrupt(ErrCancelled)
	}
	m.wake()
}

func (m *mailbox) beginEvaluation() {
	m.locked(func() { m.evaluating = true })
}

func (m *mailbox) endEvaluation() (cancelled bool) {
	m.locked(func() {
		if cancelled = m.cancelled; cancelled {
			m.running.World.ClearInterrupt()
		}
		m.evaluating, m.cancelled = false, false
	})
	return cancelled
}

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
