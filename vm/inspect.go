package vm

import (
	"cmp"
	"slices"

	"jishi/bytecode"
	"jishi/vm/probe"
	"jishi/vm/value"
)

// Frame implements probe.Target.
func (m *Machine) Frame(depth int) probe.Frame {
	fr := m.frameAt(depth)
	f, at := fr.function(), m.Address(depth)
	// The instructions that make a function's cells precede its first statement.
	for f.Origins[at].Statement == 0 && at+1 < len(f.Code) {
		at++
	}
	origin := f.Origins[at]
	frame := probe.Frame{Name: f.Name, Site: f.site(origin.Statement), At: int(cmp.Or(origin.Pos.Line, origin.Statement))}
	if fr == m.top && m.stage == probe.Starting {
		frame.At = frame.Line
	}
	return frame
}

// Listing implements probe.Instructions.
func (m *Machine) Listing(depth int) []probe.Instruction {
	f := m.frameAt(depth).function()
	for at := len(f.listing); at < len(f.Code); at++ {
		f.listing = append(f.listing, probe.Instruction{
			Address: at, Text: f.unit.Disassemble(f.Function, at), Line: int(f.Line(at)), Starts: f.StmtStart[at] != 0,
		})
	}
	return f.listing
}

// Address implements probe.Instructions.
func (m *Machine) Address(depth int) int {
	fr := m.frameAt(depth)
	return fr.function().index(m.current(fr))
}

// Operands implements probe.Instructions.
func (m *Machine) Operands(depth int) []value.Value {
	fr := m.frameAt(depth)
	f, at := fr.function(), m.Address(depth)
	count := int(f.depths[at])
	if op := f.Code[at].Op; fr != m.top || !m.resting() && (op == bytecode.Call || op == bytecode.CallMethod) {
		// The call has taken its operands, which a phrase may never have pushed.
		pops, _ := f.unit.Effect(&f.Code[at])
		count -= pops
	}
	operands := fr.slots()[f.stack:][:count]
	if slices.ContainsFunc(operands, isInternal) {
		return slices.DeleteFunc(slices.Clone(operands), isInternal)
	}
	return operands
}

// Top implements probe.Instructions.
func (m *Machine) Top() value.Value {
	f := m.top.function()
	for i := f.depths[f.index(m.in)] - 1; i >= 0; i-- {
		if v := m.top.slots()[f.stack+int(i)]; !isInternal(v) {
			return v
		}
	}
	return value.Value{}
}

// isInternal reports whether v is an operand that is no value of the language.
func isInternal(v value.Value) bool { return !v.IsSet() || v.IsCell() }
