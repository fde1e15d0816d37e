package debug

import (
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
