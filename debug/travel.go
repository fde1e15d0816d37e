package debug

import (
	"context"
	"errors"

	"jishi/debug/history"
	"jishi/vm/probe"
	"jishi/vm/value"
)

// The modes that go back. They need a history, and work after an uncaught error too.
const (
	StepBack        Mode = "back"      // to the statement that ran before
	StepBackOver    Mode = "back_over" // to the one before that is in no deeper call
	ReverseContinue Mode = "reverse"   // to the previous breakpoint hit or watch change
)

// The reasons for a stop after going back.
const (
	SteppedBack     Reason = "step back"
	SteppedBackOver Reason = "step back over"
	FoundOrigin     Reason = "origin"
	AtStart         Reason = "start"            // nothing was found, and the history goes back no further
	AtEnd           Reason = "end"              // the run is over but for its last instruction
	RecordingEnds   Reason = "end of recording" // the recorded run was interrupted in this statement or soon after
)

// The refusals of going back.
const (
	ErrNoHistory   Refusal = "这个执行器不记录历史，没法往回走；请用「--执行器 vm」"
	ErrHistoryLost Refusal = "之前的历史已经丢弃了，现在没法往回走；程序再运行一段就会有新的"
	ErrNoEnd       Refusal = "没有一次已经跑完、还能回去看的运行"
	ErrInThePast   Refusal = "现在停在过去，不能改动程序；先往前走回到现在，或者「重来」"
	ErrRunOver     Refusal = "程序已经跑完了，不能再改动；要改就先「重来」"
	ErrInReplay    Refusal = "正在回放录制，不能改动程序"
)

// errSearchCancelled ends a search when the user pauses or quits.
var errSearchCancelled = errors.New("查找已取消，程序还停在原处")

// A destination is where a journey ends, and what to say there.
type destination struct {
	at        probe.Moment
	statement bool // it is the first statement from that moment on
	verdict
}

// A seeker replays parts of the run to find a destination before the moment here.
type seeker func(here probe.Moment) (destination, error)

// IsBackward reports whether m goes back.
func (m Mode) IsBackward() bool { return m == StepBack || m == StepBackOver || m == ReverseContinue }

// seekerFor is for a backward mode.
func (s *Session) seekerFor(mode Mode) seeker {
	switch mode {
	case StepBack:
		return s.stepBack(probe.AllDepths, SteppedBack)
	case StepBackOver:
		return s.stepBack(s.target.Depth(), SteppedBackOver)
	}
	return s.previousHit
}

func (s *Session) stepBack(within int, reason Reason) seeker {
	return func(here probe.Moment) (destination, error) {
		at, found, err := s.lastStatement(here, wanted{within: within})
		if !found {
			return s.startOfHistory(), err
		}
		return destination{at: at, verdict: verdict{reason: reason}}, err
	}
}

// Reopen goes back into a run whose Exit was Reopenable, and returns at once. The
// Stop that follows is AtEnd, unless a pause cancels the way there. All of the run is
// past by then, and it ends with the same Exit again, however the user leaves it.
func (s *Session) Reopen(ctx context.Context) error {
	_, err := ask(ctx, s, withoutReply(func() error {
		if s.phase != finished || s.outcome == nil || !s.outcome.Reopenable {
			return ErrNoEnd
		}
		s.phase, s.ending = starting, false
		s.journey = func() error { return s.travel(s.endOfRun, s.timeline.AfterEnd()) }
		return nil
	}))
	return err
}

func (s *Session) endOfRun(afterEnd probe.Moment) (destination, error) {
	at, _, err := s.lastInstruction(history.Span{Until: afterEnd}, func() bool { return true })
	s.lastMoment = at
	return destination{at: at, verdict: verdict{reason: AtEnd, notes: []string{"程序已经跑完了：可以看最后的变量，也可以从这里往回查"}}}, err
}

// startOfHistory is the first statement that can be gone back to.
func (s *Session) startOfHistory() destination {
	reach := s.timeline.Reach()
	note := "已经到了程序的开头，不能再往回了"
	if reach.Losses > 0 {
		note = "不能再往回了：" + describeLoss(reach)
	}
	return destination{reach.Start, true, verdict{reason: AtStart, notes: []string{note}}}
}

// stay is the destination of a search that has nothing better.
func stay(here probe.Moment, why string) destination {
	return destination{at: here, verdict: verdict{reason: Paused, notes: []string{why}}}
}

func (s *Session) checkHistory() error {
	switch {
	case s.timeline == nil:
		return ErrNoHistory
	case s.timeline.Reach().Empty:
		return ErrHistoryLost
	}
	return nil
}

// setOff ends the stop with a journey, which starts once the program has unwound.
func (s *Session) setOff(seek seeker) error {
	if err := s.checkHistory(); err != nil {
		return err
	}
	here := s.timeline.Now()
	s.journey = func() error { return s.travel(seek, here) }
	s.release()
	return nil
}

// depart returns the error that unwinds the program for the journey.
func (s *Session) depart() error {
	s.timeLimit.Pause()
	s.detachHook()
	return s.timeline.Leave()
}

// travel finds a destination and runs the program there, and on to its end.
func (s *Session) travel(seek seeker, here probe.Moment) error {
	s.busy++
	to, err := seek(here)
	s.busy--
	if errors.Is(err, errSearchCancelled) {
		to = stay(here, err.Error())
	} else if err != nil {
		return err
	}
	return s.goTo(to)
}

func (s *Session) goTo(to destination) error {
	return s.timeline.Go(history.Appointment{
		At: to.at, Statement: to.statement,
		Arrive: func(raised *value.Exception) error { return s.arrive(to.verdict, raised) },
	})
}

// search is [history.Timeline.Search], which a pause or a quit cancels.
func (s *Session) search(span history.Span, o history.Observer) error {
	return s.timeline.Search(span, o, func() error {
		if wishes := s.mail.read(); wishes.pause || wishes.quit {
			return errSearchCancelled
		}
		return nil
	})
}

// arrive stops at the end of a journey. All objects may be new ones by now.
func (s *Session) arrive(v verdict, raised *value.Exception) error {
	if !s.attached || s.ending {
		return s.attend(false)
	}
	s.moveWatches()
	s.attachHook()
	s.rebaseWatches()
	s.stoppedBefore, s.reported = execution{}, nil
	if depth := s.target.Depth(); s.timeline.Now().Stage == probe.Starting {
		s.stoppedBefore = execution{s.target.Frame(depth).Site, depth}
	} else if v.reason == Raised {
		s.reported = raised
	}
	s.verdict, s.verdict.raised = v, raised
	return s.halt()
}

// moveWatches makes each watch whose frame or object is not there now wait for the next call.
func (s *Session) moveWatches() {
	for _, b := range s.breakpoints {
		if b.watch != nil && b.State == Bound && !s.canGoOn(b.watch) {
			b.suspendWatch()
			s.announce(Event{Breakpoint: new(b.Breakpoint)})
		}
	}
}

func (s *Session) canGoOn(w *watch) bool {
	if w.part != nil {
		return s.refind(w.part)
	}
	return s.hasFrameOf(w)
}

// hasFrameOf reports whether the names of a watch mean something now.
func (s *Session) hasFrameOf(w *watch) bool {
	if w.depth <= 0 || w.depth > s.target.Depth() {
		return w.depth <= 0
	}
	return s.timeline.Code(w.depth) == w.function
}

// runJourneys takes a run that has returned with err through all journeys, and returns how it ends at last.
func (s *Session) runJourneys(err error) error {
	for {
		for s.journey != nil {
			journey := s.journey
			s.journey = nil
			err = journey()
		}
		s.timeline.End()
		if s.conclude(err); s.journey == nil {
			return err
		}
	}
}

// showEndOfRecording goes back to the last statement of a replay that was cut
// short, unless the user has just come from there.
func (s *Session) showEndOfRecording() {
	if s.timeline == nil || s.lastReason == RecordingEnds {
		return
	}
	end := probe.StartOf(s.timeline.Now().Ticks + 1)
	s.journey = func() error { return s.travel(s.stepBack(probe.AllDepths, RecordingEnds), end) }
	_ = s.depart() // nothing is left to unwind
}
