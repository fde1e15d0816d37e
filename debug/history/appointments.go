package history

import (
	"math"

	"jishi/vm/probe"
	"jishi/vm/value"
)

// client is what the debugger has asked of the executor.
type client struct {
	hook  probe.Hook
	armed int
	step  func() error
}

// SetHook implements probe.Target.
func (t *Timeline) SetHook(hook probe.Hook) {
	t.client.hook = hook
	t.route()
}

// Arm implements probe.Target.
func (t *Timeline) Arm(depth int) {
	if t.client.armed = depth; !t.agenda.near {
		t.Executor.Arm(depth)
	}
}

// EachInstruction implements probe.Instructions.
func (t *Timeline) EachInstruction(step func() error) {
	t.client.step = step
	t.route()
}

// route passes the client's wishes on, unless the Timeline must see the events first.
func (t *Timeline) route() {
	wanted := t.client
	switch {
	case t.agenda.near:
		wanted = client{relay{t}, probe.AllDepths, relay{t}.step}
	case t.past && wanted.hook == nil:
		wanted.hook = relay{t} // without a hook the VM keeps no error scenes
	}
	t.Executor.SetHook(wanted.hook)
	t.Executor.Arm(wanted.armed)
	t.Instructions.EachInstruction(wanted.step)
}

// An agenda holds what is to happen in a replay, apart from the edits.
type agenda struct {
	stops    []Appointment // in order
	near     bool          // something is due in this tick
	observer Observer      // of the search under way, once it has begun
	giveUp   func() error  // nil unless a search is under way
	ring     func() error  // Timeline.ring, bound once
}

// An Appointment is kept at the first event from a moment on, in place of the hook.
type Appointment struct {
	At        probe.Moment
	Statement bool // only the start of a statement will do
	// Arrive gets the exception, if the event is a raise. An error unwinds the program.
	Arrive func(raised *value.Exception) error
}

func (a Appointment) isDue(now probe.Moment) bool {
	return !now.Precedes(a.At) && (!a.Statement || now.Stage == probe.Starting)
}

// nextTick returns the tick of the next appointment, edit or frontier.
func (t *Timeline) nextTick() int64 {
	next := int64(math.MaxInt64)
	if t.past {
		next = t.frontier.Ticks
	}
	if len(t.agenda.stops) > 0 {
		next = min(next, t.agenda.stops[0].At.Ticks)
	}
	if t.edits.done < len(t.edits.list) {
		next = min(next, t.edits.list[t.edits.done].at.Ticks)
	}
	return next
}

// schedule sets the alarm, and follows each instruction if something is due in this tick.
func (t *Timeline) schedule() {
	alarm := t.nextTick()
	near := alarm <= t.clock.Ticks()
	if near != t.agenda.near {
		t.agenda.near = near
		t.route()
	}
	if near {
		alarm = math.MaxInt64
	}
	if t.config.LastTick > 0 {
		alarm = min(alarm, t.config.LastTick+1)
	}
	t.clock.SetAlarm(min(alarm, t.pace.alarm()), t.agenda.ring)
}

func (t *Timeline) ring() error {
	if t.config.LastTick > 0 && t.clock.Ticks() > t.config.LastTick {
		return t.config.Overrun()
	}
	if t.agenda.giveUp != nil {
		if err := t.agenda.giveUp(); err != nil {
			_ = t.Leave() // err says why
			return err
		}
	}
	t.keepPace()
	t.schedule()
	return nil
}

// meet deals with an event: it keeps the appointments that are due, or else calls
// pass. The edits come last, since they were made at a stop that followed it.
func (t *Timeline) meet(raised *value.Exception, pass func() error) error {
	if !t.agenda.near || t.evaluating || t.leaving {
		return pass()
	}
	now := t.Now()
	kept, err := t.keepAppointments(now, raised)
	if !kept {
		err = pass()
	}
	if err != nil {
		return err
	}
	t.settle()
	if t.agenda.observer != nil && now.Stage != probe.Before {
		// An interval that ends just after this event must not run the instruction.
		_, err = t.keepAppointments(now.Next(), raised)
	}
	return err
}

func (t *Timeline) keepAppointments(now probe.Moment, raised *value.Exception) (kept bool, err error) {
	for err == nil && len(t.agenda.stops) > 0 && t.agenda.stops[0].isDue(now) {
		stop := t.agenda.stops[0]
		t.agenda.stops = t.agenda.stops[1:]
		kept, err = true, stop.Arrive(raised)
	}
	return kept, err
}

// settle repeats the edits that are due, and notices the present.
func (t *Timeline) settle() {
	if !t.past || t.ended {
		return
	}
	now := t.Now()
	t.repeatEdits(now)
	if t.agenda.giveUp == nil && !now.Precedes(t.frontier) {
		t.past = false
		t.pace.catchUp()
		t.route()
		t.config.OnPresent()
	}
	t.schedule()
}

// Blocked must be told when the program is nudged in a wait. It calls then, unless
// a journey ends here.
func (t *Timeline) Blocked(then func() error) error {
	if t == nil {
		return then()
	}
	return t.meet(nil, then)
}

// Break is [Timeline.Blocked] for a call of 断点().
func (t *Timeline) Break(then func() error) error {
	return t.Blocked(func() error {
		if t != nil && t.agenda.observer != nil && !t.evaluating {
			t.agenda.observer.Break()
		}
		return then()
	})
}

// relay is the hook through which the Timeline sees the client's events.
type relay struct{ *Timeline }

func (r relay) step() error {
	return r.meet(nil, func() error {
		if r.client.step == nil {
			return nil
		}
		return r.client.step()
	})
}

func (r relay) Statement(site probe.Site, depth int) error {
	return r.meet(nil, func() error { return r.listener().Statement(site, depth) })
}

func (r relay) Leave(depth int, result value.Value) error { return r.listener().Leave(depth, result) }

func (r relay) Raise(e *value.Exception) error {
	return r.meet(e, func() error { return r.listener().Raise(e) })
}

func (r relay) listener() probe.Hook {
	if r.client.hook == nil {
		return probe.Deaf{}
	}
	return r.client.hook
}
