package debug

import (
	"jishi/vm/probe"
	"jishi/vm/value"
)

// A verdict gathers the reasons for the next stop.
type verdict struct {
	reason   Reason // "" while there is no reason to stop
	hits     []int
	changes  []Change
	failures []Failure
	returned value.Value
	raised   *value.Exception
	origin   *Origin
	notes    []string
}

// hook is the Session as the executor sees it.
type hook struct{ *Session }

func (h hook) Statement(site probe.Site, depth int) error {
	stop := h.judge(site, depth)
	if h.missed && h.timeline.Spoiled() {
		return h.returnHere()
	}
	if stop {
		h.stoppedBefore = execution{site, depth}
		return h.halt()
	}
	return h.carryOn()
}

func (h hook) Leave(depth int, result value.Value) error {
	if len(h.watches) > 0 {
		h.checkWatches(probe.Site{})
		h.leaveWatches(depth, result)
	}
	h.frameEnded(depth, result)
	return h.carryOn()
}

func (h hook) Raise(e *value.Exception) error {
	h.reported = nil
	if h.judgeRaise(e) {
		h.reported, h.verdict.raised = e, e
		return h.haltWithin(Raised)
	}
	return h.carryOn()
}

// carryOn catches up with what arrived while the hook was evaluating something.
func (s *Session) carryOn() error {
	if s.missed {
		return s.attend(false)
	}
	return nil
}

// judge reports whether the program should stop before a statement, and leaves
// the reasons in s.verdict. It counts hits, moves the watches' baselines and
// writes log messages, but it neither stops nor serves requests.
func (s *Session) judge(site probe.Site, depth int) bool {
	alert := s.alert
	if len(s.watches) > 0 {
		s.checkWatches(site)
		s.trail.note(site, depth)
		s.alert = min(alert, depth-1)
	}
	if triggers := s.triggersAt(site); triggers != nil {
		s.fire(triggers, site, depth)
	}
	if s.alert != alert {
		s.arm()
	}
	if depth <= s.step.within {
		s.verdict.reason = s.step.reason
	} else if len(s.verdict.changes) > 0 {
		s.verdict.reason = WatchChanged
	}
	return s.verdict.reason != ""
}

// judgeRaise is judge for the moment at which e is raised.
func (s *Session) judgeRaise(e *value.Exception) (stop bool) {
	for _, b := range s.breakpoints {
		if b.Kind == OnException && b.catches(e) && s.hit(&trigger{breakpoint: b}, s.target.Depth()) {
			stop = true
		}
	}
	return stop
}

// An execution is a statement in a frame.
type execution struct {
	site  probe.Site
	depth int
}

// breakCall is 断点() in the program. It does not stop a second time in a
// statement before which the program has just stopped.
func (s *Session) breakCall() error {
	if !s.hooked || s.busy > 0 {
		return nil
	}
	depth := s.target.Depth()
	again := s.stoppedBefore == execution{s.target.Frame(depth).Site, depth}
	s.stoppedBefore = execution{}
	if again {
		return nil
	}
	return s.haltWithin(HitBreakpoint)
}
