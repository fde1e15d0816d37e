package vm

// While no running function has a selected statement, the machine dozes: the loop gets
// no hook, and so skips even the look into the armed table. It wakes on a call of a
// function that has one, which is sent the slow way, and on a return to one.

const (
	// maxChosen and maxDozeScan bound the work of dozing off, which can recur with every tank.
	maxChosen   = 64
	maxDozeScan = 64
)

func (m *Machine) dozing() bool { return m.loopHook == nil && m.hook != nil }

// doze has the machine doze off if it can. It may be called at any instruction.
func (m *Machine) doze() {
	if m.loopHook == nil || &m.armed[0] != &m.selected[0] || len(m.chosen) > maxChosen ||
		m.Depth() < 0 || m.top.function().chosen {
		return
	}
	last := m.top
	for range min(m.Depth(), maxDozeScan) {
		if last.outer().function().chosen {
			break
		}
		last = last.outer()
	}
	last.duties |= rearms
	for _, f := range m.chosen {
		f.quickArity = -1
	}
	m.loopHook = nil
}

// wake undoes doze.
func (m *Machine) wake() {
	if m.dozing() {
		for _, f := range m.chosen {
			f.quickArity = f.arity
		}
	}
	m.loopHook = m.hook
}
