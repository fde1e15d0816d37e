package history

import (
	"iter"
	"slices"

	"jishi/vm/engine"
	"jishi/vm/value"
)

// A Go stack cannot be copied, so a checkpoint in a built-in's callback is good only
// for as long as that built-in waits. To use one, the program runs as a coroutine,
// and a run that is left parks in the innermost callback that has checkpoints.

// callbacks is the state of the built-ins that are calling back into the program.
type callbacks struct {
	level   int // how many are waiting
	deepest int // how many of them have run long enough to have checkpoints

	park    func(error) bool     // hands an error to the debugger; false means unwind
	proceed func() (error, bool) // runs the coroutine until it parks or ends
	dismiss func()               // unwinds a parked run
	outcome error                // of a run that has ended

	wanted checkpoint // what a parked run is to go on from
	stops  []Appointment
}

// Run implements engine.Executor, but for the result, which a debugger has no use for.
func (t *Timeline) Run(topLevel value.Value) (value.Value, error) {
	return value.None, t.start(func() error {
		_, err := t.Executor.Run(topLevel)
		return err
	})
}

func (t *Timeline) start(run func() error) error {
	c := &t.callbacks
	c.proceed, c.dismiss = iter.Pull(func(park func(error) bool) {
		c.park = park
		c.outcome = engine.Guard(run)
	})
	return t.proceed()
}

func (t *Timeline) proceed() error {
	if err, parked := t.callbacks.proceed(); parked {
		return err
	}
	return t.callbacks.outcome
}

// replay runs from the latest checkpoint that lets it keep the appointments.
func (t *Timeline) replay(stops ...Appointment) error {
	c := &t.callbacks
	c.wanted, c.stops = t.checkpoints[t.indexBefore(stops[0].At.Next())], stops
	if c.wanted.level > 0 {
		return t.proceed()
	}
	c.dismiss()
	return t.start(func() error { return t.clock.Resume(t.rewind(c.wanted, stops)) })
}

// caller is the [value.Caller] of a program with a history.
type caller struct {
	t  *Timeline
	vm value.Caller
}

func (w caller) CallFunction(f *value.Function, args []value.Value, names []string) (value.Value, error) {
	t, c := w.t, &w.t.callbacks
	c.level++
	result, err := w.vm.CallFunction(f, args, names)
	for t.leaving && t.isWanted(err) {
		result, err = t.clock.ResumeCallback(t.rewind(c.wanted, c.stops))
	}
	if c.level--; c.deepest > c.level {
		c.deepest = c.level
		t.checkpoints = slices.DeleteFunc(t.checkpoints, func(other checkpoint) bool { return other.level > c.level })
	}
	return result, err
}

// isWanted reports whether the next replay starts in the innermost callback. If
// that is not known yet, and might be so, it parks the run until it is.
func (t *Timeline) isWanted(left error) bool {
	c := &t.callbacks
	if c.stops == nil && (c.deepest < c.level || !c.park(left)) {
		return false
	}
	return c.wanted.level == c.level
}
