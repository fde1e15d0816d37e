// Package vm runs bytecode.
//
// A [Machine] links each compiled unit into a form of its own (link.go), and each
// function to the slots that it runs on (activation.go, fuse.go). One
// dispatch loop (loop.go) does the common cases of each instruction, mostly without
// calling any Go function, and hands every other case to step (step.go), which
// states each instruction in full. Calls between 基石 functions push a frame and
// use no Go stack (call.go); errors unwind through tables (unwind.go).
//
// There is no debug build. Before each instruction the loop checks for a hook and,
// if there is one, looks into the armed table (hook.go). A Machine is a
// [probe.Target], a [probe.Instructions] and a [probe.Clock].
package vm

import (
	"jishi/vm/probe"
	"jishi/vm/value"
)

// A Machine runs one program, on one goroutine.
type Machine struct {
	in        *instr // the instruction that is running or about to
	top       *frame
	frames    []frame // the first is no call, and makes room for the outermost
	lastFrame *frame

	// fuel is the number of ticks until the machine next looks up from its work.
	fuel     int64
	hook     probe.Hook // the attached one, or nil while that evaluates
	loopHook probe.Hook // what the loop checks: hook, or nil while the machine dozes
	armed    []int32    // the table that the loop looks into, by instruction address

	names  []*name
	rt     *value.Runtime
	recent int32 // see instr.recent
	// unset and zero are for places to point to.
	unset, zero value.Value

	linker
	tables
	clock

	tasks    []value.Task // one for each frame that resumesTask
	nextStep value.Step
	result   value.Value // set when a frame that returnsToGo has returned
	failure  error       // what the hook had to say to that return

	contexts []context        // by depth, valid where the frame says so
	passing  *value.Exception // an exception that is on its way, so no new raise
	scenes   []*scene

	scratches    scratches
	makers       []*instr      // those that hold what they last made
	given, bound []value.Value // scratch space for binding arguments
}

// New returns a machine for rt, and makes it rt's Caller.
func New(rt *value.Runtime) *Machine {
	m := &Machine{rt: rt, zero: value.Int(0)}
	m.armedDepth, m.stage = -1, probe.During
	m.setFrames(make([]frame, 64))
	m.top = &m.frames[0]
	m.setClock(0)
	rt.Caller, rt.Tidy = m, m.tidy
	return m
}

// Run runs the top level of a unit as the outermost frame.
func (m *Machine) Run(topLevel value.Value) (value.Value, error) {
	m.popAll()
	m.tasks, m.passing = nil, nil
	if err := m.enter(topLevel.Function(), value.Value{}, nil, nil, returnsToGo); err != nil {
		return value.Value{}, err
	}
	return m.runToEnd()
}

// runToEnd leaves the machine at the scene of an exception that nothing catches.
func (m *Machine) runToEnd() (value.Value, error) {
	m.rearm()
	result, err := m.execute()
	m.returnToScene(value.Pending(err))
	return result, err
}

// CallFunction runs f for a built-in that calls back.
func (m *Machine) CallFunction(f *value.Function, args []value.Value, names []string) (value.Value, error) {
	if err := m.enter(f, value.Value{}, args, names, returnsToGo); err != nil {
		return value.Value{}, err
	}
	return m.execute()
}

// execute runs until the innermost frame that returnsToGo has ended.
func (m *Machine) execute() (value.Value, error) {
	for {
		if err := m.loop(); err == errReturned {
			break
		} else if err = m.unwind(m.raise(err)); err != nil {
			return value.Value{}, err
		}
	}
	result, err := m.result, m.failure
	m.result, m.failure = value.Value{}, nil
	return result, err
}
