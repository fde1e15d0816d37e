package history

import (
	"jishi/vm/probe"
	"jishi/vm/value"
	"jishi/vm/world"
)

// nearby is the ticks in the first interval of a search. Most searches end there,
// and all that lies before it is replayed at full speed.
const nearby = 64

// An Observer follows the replay of an interval, and remembers the last thing of
// interest in it. Its methods may look at the program, but return no errors.
type Observer interface {
	probe.Hook
	// Begin starts an interval. It selects and arms what the Observer needs.
	Begin()
	// End is called where the interval ends, unless that is where the run or its recording does.
	End()
	// Break hears of a call of 断点().
	Break()
	// Edit must call repeat, which makes an edit of the user's once more.
	Edit(repeat func())
	Found() bool
}

// Indifferent is for embedding in an Observer that needs only some of the methods.
type Indifferent struct{ probe.Deaf }

// End implements Observer.
func (Indifferent) End() {}

// Break implements Observer.
func (Indifferent) Break() {}

// Edit implements Observer.
func (Indifferent) Edit(repeat func()) { repeat() }

// A Span is the moments from From up to, but without, Until. From may lie before
// the start of the history.
type Span struct{ From, Until probe.Moment }

// Search shows o the intervals of a span, newest first, until it has found
// something. The program must have been left, and is left again afterwards.
// giveUp is asked now and then, and its error ends the search.
func (t *Timeline) Search(span Span, o Observer, giveUp func() error) error {
	t.agenda.giveUp = giveUp
	defer func() { t.agenda.giveUp = nil }()
	floor := Later(span.From.At(probe.Before), t.checkpoints[0].at)
	near := probe.StartOf(span.Until.Ticks - nearby)
	for until := span.Until; floor.Precedes(until) && !o.Found(); near = floor {
		from := Later(t.checkpoints[t.indexBefore(until)].at, Later(floor, near))
		if err := t.scan(Span{from, until}, o); err != nil {
			return err
		}
		until = from
	}
	return nil
}

// Earlier returns the earlier of two moments.
func Earlier(a, b probe.Moment) probe.Moment {
	if a.Precedes(b) {
		return a
	}
	return b
}

// Later returns the later of two moments.
func Later(a, b probe.Moment) probe.Moment {
	if a.Precedes(b) {
		return b
	}
	return a
}

// scan replays one interval.
func (t *Timeline) scan(span Span, o Observer) error {
	arrived := false
	begin := func(*value.Exception) error {
		t.agenda.observer = o
		t.SetHook(o)
		o.Begin()
		return nil
	}
	end := func(*value.Exception) error {
		arrived = true
		o.End()
		t.dismissObserver()
		return t.Leave()
	}
	err := t.replay(Appointment{At: span.From, Arrive: begin}, Appointment{At: span.Until, Arrive: end})
	t.dismissObserver()
	switch returned := err == nil || value.Pending(err).IsSet(); {
	case arrived:
		return nil
	case world.KindOf(err) == world.EndOfRecording, returned && span.Until == t.afterEnd:
		_ = t.Leave() // nothing is left to unwind
		return nil
	case returned:
		return &world.Error{Kind: world.Departed, Detail: "回放偏离了记录：程序比当时结束得早"}
	}
	return err
}

func (t *Timeline) dismissObserver() {
	if t.agenda.observer != nil {
		t.agenda.observer = nil
		t.Select(nil)
		t.Arm(-1)
		t.EachInstruction(nil)
		t.SetHook(nil)
	}
}
