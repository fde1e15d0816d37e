package debug

import (
	"errors"
	"fmt"
	"strings"

	"jishi/vm/probe"
	"jishi/vm/value"
)

// errKilled ends the program at once, without its 最终 blocks.
var errKilled = errors.New("程序被调试器终止")

// halt stops the program for the reasons in s.verdict and serves requests until
// it may run on. An error is for the program to unwind with.
func (s *Session) halt() error {
	defer s.timeline.Hold()()
	s.timeLimit.Pause()
	s.busy++
	s.setStep(nowhere())
	s.handles.clear()
	s.anchorParts()
	stop := s.describeStop()
	s.verdict, s.lastReason = verdict{}, stop.Reason
	s.arm()
	if s.stop = stop; !s.mail.read().quit {
		s.stops++
		s.mail.locked(func() { s.mail.stopped, s.mail.pause, s.mail.overdue = true, false, false })
		s.announce(Event{Stop: stop})
	}

	s.serveUntil(func(wishes signals) bool { return s.stop == nil || wishes.quit || s.unwind != nil })
	s.release()
	if s.touched && stop.Reason != Uncaught {
		s.rebaseWatches()
	}
	s.touched = false
	s.resumeTimeLimit()
	if s.busy--; s.journey != nil {
		return s.depart()
	}
	return s.attend(false)
}

// haltWithin is halt in the middle of a statement, where nothing has judged the watches yet.
func (s *Session) haltWithin(reason Reason) error {
	s.checkWatches(probe.Site{})
	s.verdict.reason = reason
	return s.halt()
}

// release ends the stop.
func (s *Session) release() {
	s.stop = nil
	s.mail.locked(func() { s.mail.stopped = false })
}

func (s *Session) describeStop() *Stop {
	depth := s.target.Depth()
	v, frame := s.verdict, s.frame(depth)
	file := s.target.Frame(depth).File
	stop := &Stop{
		Reason: v.reason, Frame: frame, Text: file.Line(frame.Line), Lines: s.sources.pieces(file),
		Hits: v.hits, Changes: v.changes, Failures: v.failures, Displays: s.displays(depth),
		Origin: v.origin, Past: s.timeline.Past(), Notes: append(v.notes, s.historyNotes()...),
	}
	if v.returned.IsSet() {
		returned := s.variable("返回值", "", v.returned)
		stop.Returned = &returned
	}
	if v.raised != nil {
		stop.Error = s.fault(v.raised)
	}
	return stop
}

// unwinding returns the error with which the program must now unwind, if any.
// From then on nothing stops it again.
func (s *Session) unwinding(wishes signals) error {
	err := s.unwind
	s.unwind = nil
	switch {
	case wishes.kill, s.ending && wishes.overdue:
		err = errKilled
	case wishes.quit && !s.ending:
		err = value.NewStop(0)
	}
	if err == nil {
		return nil
	}
	s.ending = true
	if s.detachHook(); s.timeline.Past() {
		return s.endInThePast(err)
	}
	return err
}

// postMortem shows the frames that an uncaught error has left. It does not stop
// again for an error at which an exception breakpoint has stopped.
func (s *Session) postMortem(e *value.Exception) {
	scene := &Scene{Error: s.fault(e)}
	depth := s.target.Depth()
	if depth >= 0 {
		s.busy++
		scene.Statement = s.target.Frame(depth).Line
		scene.Variables = s.variables(depth, Locals)
		scene.Stack = s.stack(Range{})
		s.busy--
	}
	s.announce(Event{Scene: scene})
	if depth >= 0 && e != s.reported {
		s.verdict = verdict{reason: Uncaught, raised: e}
		_ = s.halt() // nothing is left to unwind
	}
}

// announce sends an event after all that the program has printed.
func (s *Session) announce(e Event) {
	s.flush()
	s.outbox.put(e)
}

// say writes a line of the debugger's own after all that the program has printed.
func (s *Session) say(line string) {
	s.flush()
	fmt.Fprintln(s.messages, strings.ToValidUTF8(line, "\uFFFD"))
}

func (s *Session) flush() {
	_ = s.rt.World.Flush() // the program meets the same error at its next write
}
