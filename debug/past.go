package debug

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"jishi/debug/history"
	"jishi/debug/recording"
	"jishi/vm/probe"
)

// This file says what becomes of edits, hits and quitting in a run that has a past.

// keepHistory puts a Timeline in front of r's executor, if that has a clock.
func (s *Session) keepHistory(r *run) {
	config := history.Config{Policy: s.config.History, Repeating: s.repeating, OnPresent: s.resumeTimeLimit}
	if replayed := s.config.Recording; replayed != nil {
		config.Recorded, config.LastTick, config.Overrun = true, replayed.LastTick, recording.Interruption
	}
	if r.timeline = history.New(r.program, config); r.timeline != nil {
		r.target, r.machine = r.timeline, r.timeline
	}
}

// resumeTimeLimit lets the sandbox's clock run, unless the program only repeats itself.
func (s *Session) resumeTimeLimit() {
	if !s.timeline.Past() {
		s.timeLimit.Resume()
	}
}

// repeating makes an edit of the user's once more, undisturbed by requests.
func (s *Session) repeating(repeat func()) {
	s.busy++
	repeat()
	s.busy--
	if s.hooked {
		s.rebaseWatches()
	}
	if s.missed {
		s.mail.send(func() {})
	}
}

// endInThePast ends the program at the present, since 最终 blocks must not run in
// a world that has moved on. If the run has been to its end they have run already.
func (s *Session) endInThePast(err error) error {
	left := s.depart()
	if errors.Is(err, errKilled) || !s.timeline.HasPresent() {
		return errKilled
	}
	s.journey = func() error { return s.timeline.Unwind(err) }
	return left
}

// returnHere undoes a condition that was cancelled halfway, by a replay up to this statement.
func (s *Session) returnHere() error {
	to := destination{at: s.timeline.Now(), verdict: s.verdict}
	to.reason = cmp.Or(to.reason, Paused)
	s.journey = func() error { return s.goTo(to) }
	return s.depart()
}

func (s *Session) checkEditable() error {
	switch {
	case !s.timeline.Past():
		return nil
	case s.config.Recording != nil:
		return ErrInReplay
	case s.outcome != nil:
		return ErrRunOver
	}
	return ErrInThePast
}

// historyNotes tells, once, that the oldest part of the history has been dropped.
func (s *Session) historyNotes() []string {
	if s.timeline == nil {
		return nil
	}
	reach := s.timeline.Reach()
	if reach.Losses == s.knownLosses {
		return nil
	}
	s.knownLosses = reach.Losses
	if reach.Empty {
		return []string{describeLoss(reach) + "，现在没法往回走"}
	}
	start := s.sources.locate(reach.Site.File, reach.Site.Line)
	return []string{fmt.Sprintf("%s，现在最多能退回 %.2f 秒的运行，到当时的%s", describeLoss(reach), reach.Span.Seconds(), start)}
}

func describeLoss(reach history.Reach) string {
	return fmt.Sprintf("历史记录最多占 %d MiB 内存，更早的部分已经丢弃", reach.Limit>>20)
}

// A tally keeps the hits of a breakpoint from being counted again in a replay.
type tally struct {
	upTo  probe.Moment   // the last hit that was counted
	fired []probe.Moment // where its hit rule has stopped the program, in order
}

// countHit counts a hit whose condition holds, and reports whether b fires. A hit
// that was counted before fires as it did then, except that it logs nothing.
func (s *Session) countHit(b *breakpoint) (fires bool) {
	var now probe.Moment
	if s.timeline != nil {
		now = s.timeline.Now()
	}
	if s.timeline.Past() && !b.tally.upTo.Precedes(now) {
		return b.firesAgain(now)
	}
	b.Count++
	b.tally.upTo, fires = now, b.hits.accepts(b.Count)
	if fires && b.hits != (hitRule{}) && b.message == nil {
		b.tally.fired = append(b.tally.fired, now)
	}
	return fires
}

func (b *breakpoint) firesAgain(at probe.Moment) bool {
	if b.hits == (hitRule{}) {
		return b.message == nil
	}
	_, fired := slices.BinarySearchFunc(b.tally.fired, at, probe.Moment.Compare)
	return fired
}
