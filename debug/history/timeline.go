// Package history lets a debugger go back in a run. Going back is running again,
// from a checkpoint, while the World answers from its log.
//
// A [Timeline] stands between the debugger and the VM. At the present it only
// takes checkpoints (checkpoints.go), and the debugger's hook is the VM's own. In
// a replay it has appointments at certain moments: it sets the alarm for the tick
// of the next one, and follows only that tick instruction by instruction
// (appointments.go). Searches replay one interval at a time, newest first
// (search.go). What the debugger itself changes is repeated or undone (edits.go).
// A checkpoint inside a built-in's callback lasts as long as that does (callbacks.go).
//
// Everything here belongs to the program's goroutine.
package history

import (
	"cmp"
	"errors"
	"math"
	"time"

	"jishi/vm/engine"
	"jishi/vm/probe"
	"jishi/vm/value"
	"jishi/vm/world"
)

// defaultLimit is the bytes of memory that a history may take.
const defaultLimit = 512 << 20

// A Policy says how much a history may cost.
type Policy struct {
	Limit int64 // in bytes; 0 means the default
	// Every, if set, adds a checkpoint after each that many ticks, whatever it costs.
	Every int64
}

// Config describes a Timeline.
type Config struct {
	Policy
	// Recorded says that the World replays a recording, so all of the run is past.
	Recorded bool
	// LastTick, if set, ends the run after that tick with the error of Overrun.
	LastTick int64
	Overrun  func() error

	// Repeating must call repeat, which makes an edit of the user's once more.
	Repeating func(repeat func())
	// OnPresent hears that a replay has caught up, and the run is live again.
	OnPresent func()
}

// A Timeline is a program's executor with a history. Its hook may also hear of
// statements and frames that it has not asked for.
type Timeline struct {
	engine.Executor
	probe.Instructions
	clock  probe.Clock
	rt     *value.Runtime
	world  *world.World
	config Config

	client    client
	agenda    agenda
	pace      pace
	edits     edits
	callbacks callbacks
	readers   map[*value.Builtin]bool

	checkpoints []checkpoint // in order
	forgotten   int          // how many have been dropped from the oldest end

	frontier   probe.Moment // the furthest that the run has been, while it is in the past
	afterEnd   probe.Moment // zero until the run has first returned
	past       bool
	ended      bool // the run has returned
	leaving    bool // it is being unwound, to be replayed
	held       bool // the debugger has stopped it
	spoiled    bool
	evaluating bool // the debugger's code is running
}

// endOfTime is the frontier of a run that has ended.
func endOfTime() probe.Moment { return probe.StartOf(math.MaxInt64) }

// New starts the history of a program that has not run yet. It returns nil if the
// executor has no [probe.Clock].
func New(p *engine.Program, config Config) *Timeline {
	clock, ok := p.Executor.(probe.Clock)
	if !ok {
		return nil
	}
	config.Limit = cmp.Or(config.Limit, defaultLimit)
	t := &Timeline{
		Executor: p.Executor, Instructions: p.Executor.(probe.Instructions), clock: clock,
		rt: p.Runtime, world: p.World, config: config,
		client: client{armed: -1}, past: config.Recorded, frontier: endOfTime(),
	}
	t.agenda.ring = t.ring
	t.pace.beatDue = true
	t.rt.Caller = caller{t, t.rt.Caller}
	t.world.Record()
	t.schedule()
	return t
}

// Now is [probe.Clock.Now].
func (t *Timeline) Now() probe.Moment { return t.clock.Now() }

// Code is [probe.Clock.Code].
func (t *Timeline) Code(depth int) *value.Proto { return t.clock.Code(depth) }

// Cell is [probe.Clock.Cell].
func (t *Timeline) Cell(depth int, name string) value.Value { return t.clock.Cell(depth, name) }

// Past reports whether the run has been further than it is now. A nil Timeline has no past.
func (t *Timeline) Past() bool { return t != nil && t.past }

// Hold says that the debugger stops the program here, until release is called.
func (t *Timeline) Hold() (release func()) {
	if t == nil {
		return func() {}
	}
	t.settle()
	t.pace.count()
	t.held = true
	return func() { t.held, t.pace.counted = false, time.Now() }
}

// End says that the run has returned of its own accord.
func (t *Timeline) End() {
	if t != nil {
		t.callbacks.dismiss()
		t.afterEnd = cmp.Or(t.afterEnd, probe.StartOf(t.clock.Ticks()+1))
		t.ended, t.past, t.frontier, t.agenda.stops = true, t.config.Recorded, endOfTime(), nil
		t.edits.done = len(t.edits.list)
		t.schedule()
	}
}

// AfterEnd returns a moment just after all of a run that has ended without an error.
func (t *Timeline) AfterEnd() probe.Moment { return t.afterEnd }

// errLeft unwinds a run without its 最终 blocks.
var errLeft = errors.New("程序正在回到别的时刻")

// Leave gives up the present run, so that another can start from a checkpoint. The
// caller must unwind the program with the result. No effect happens on the way.
func (t *Timeline) Leave() error {
	if !t.past && !t.ended {
		t.frontier = t.Now()
	}
	t.pace.furthest = max(t.pace.furthest, t.pace.worked)
	t.past, t.leaving, t.spoiled = true, true, false
	t.world.Freeze()
	return errLeft
}

// Go runs the program, which must have been left, to an appointment and on to its end.
func (t *Timeline) Go(to Appointment) error { return t.replay(to) }

// HasPresent reports whether the run can become live again, which one that has ended cannot.
func (t *Timeline) HasPresent() bool { return t.frontier != endOfTime() }

// Unwind goes to the present, and unwinds the program from there with err.
func (t *Timeline) Unwind(err error) error {
	return t.Go(Appointment{At: t.frontier, Arrive: func(*value.Exception) error {
		t.settle()
		return err
	}})
}

// rewind prepares all but the VM for a replay, and returns what the VM needs.
func (t *Timeline) rewind(to checkpoint, stops []Appointment) *value.Snapshot {
	t.agenda.stops, t.callbacks.stops = stops, nil
	t.edits.done, t.ended, t.leaving = to.edits, false, false
	t.pace.restart(to)
	t.world.Rewind(to.mark)
	// The first real wait is the one in which the run was left, and may be an appointment.
	t.world.Nudge()
	t.pace.beatDue = true
	t.schedule()
	t.route()
	return to.snapshot
}
