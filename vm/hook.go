package vm

import (
	"cmp"
	"slices"
	"unsafe"

	"jishi/bytecode"
	"jishi/vm/probe"
	"jishi/vm/value"
)

// tables are the copies of the statement-start tables that can be armed. Each
// covers all linked code, by instruction address, so arming is one assignment and
// a call changes nothing.
type tables struct {
	selected         []int32 // the statements that Select chose
	everyStatement   []int32 // all statements, and the returns
	everyInstruction []int32 // no zeros; built on demand

	attached   probe.Hook
	choose     func(probe.Site) bool
	armedDepth int
	eachStep   func() error
	evaluating bool
	onlyReads  func(*value.Builtin) bool // see Guard
	queried    int                       // the depth of the frame that is being evaluated in
}

// noLine marks an instruction that is worth a stop though no statement starts there.
const noLine = -1

func (m *Machine) addTables(f *function) {
	f.address = int32(len(m.selected))
	for at, line := range f.StmtStart {
		if f.Code[at].Op == bytecode.Return {
			line = cmp.Or(line, noLine)
		}
		m.everyStatement = append(m.everyStatement, line)
	}
	m.selected = append(m.selected, make([]int32, len(f.Code))...)
	m.selectIn(f)
}

func (m *Machine) selectIn(f *function) {
	selected, changed := m.selected[f.address:], false
	for at, line := range f.StmtStart {
		if line != 0 && (m.choose == nil || !m.choose(f.site(line))) {
			line = 0
		}
		selected[at], changed = line, changed || selected[at] != line
	}
	for i := 0; changed && i < len(f.activations); i++ {
		m.markSelected(f, f.activations[i].code)
	}
}

func (f *function) site(line int32) probe.Site {
	return probe.Site{File: f.unit.File, Line: int(line), Anonymous: f.Anonymous}
}

// rearm gives the loop the hook and the table that suit the innermost frame.
func (m *Machine) rearm() {
	if m.hook = m.attached; m.guarding() {
		m.hook = probe.Deaf{} // the loop looks into the table only if there is one
	} else if m.evaluating {
		m.hook = nil
	}
	m.loopHook = m.hook
	switch {
	case m.eachStep != nil, m.guarding():
		missing := len(m.selected) - len(m.everyInstruction)
		m.everyInstruction = append(m.everyInstruction, slices.Repeat([]int32{noLine}, missing)...)
		m.armed = m.everyInstruction
	case m.armedDepth < 0:
		m.armed, m.loopHook = m.selected, nil
	case m.Depth() <= m.armedDepth:
		m.armed = m.everyStatement
	default:
		// A call that is being stepped over runs at full speed.
		m.armed, m.loopHook = m.selected, nil
		m.frameAt(m.armedDepth + 1).duties |= rearms
	}
}

// isArmed reports whether the armed table has an entry for in.
func (m *Machine) isArmed(in *instr) bool {
	return *(*int32)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(m.armed)), 4*int(in.address))) != 0
}

// report tells the hook of the current instruction, which the armed table has an
// entry for, and then runs it alone.
func (m *Machine) report() error {
	if err := m.tell(); err != nil {
		return err
	}
	return m.step()
}

// tell calls whoever wants to hear of the current instruction: the guard, eachStep or the hook.
func (m *Machine) tell() (err error) {
	if m.evaluating {
		return m.checkGuard()
	}
	if m.eachStep != nil {
		m.stage = probe.Before
		err := m.eachStep()
		if m.stage = probe.During; err != nil || m.hook == nil {
			return err
		}
	}
	address, depth := m.in.address, m.Depth()
	line := m.everyStatement[address]
	if depth > m.armedDepth {
		line = m.selected[address]
		m.rearm()
	}
	if line > 0 {
		m.stage = probe.Starting
		err = m.hook.Statement(m.top.function().site(line), depth)
		m.stage = probe.During
	}
	return err
}

// SetHook implements probe.Target.
func (m *Machine) SetHook(hook probe.Hook) {
	m.attached = hook
	m.rearm()
}

// Select implements probe.Target.
func (m *Machine) Select(choose func(probe.Site) bool) {
	m.choose = choose
	for _, f := range m.functions {
		m.selectIn(f)
	}
}

// Arm implements probe.Target.
func (m *Machine) Arm(depth int) {
	m.armedDepth = depth
	m.rearm()
}

// Await implements probe.Target.
func (m *Machine) Await(depth int) { m.frameAt(depth).duties |= awaited }

// EachInstruction implements probe.Instructions.
func (m *Machine) EachInstruction(step func() error) {
	m.eachStep = step
	m.rearm()
}
