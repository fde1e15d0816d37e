package vm

import (
	"slices"

	"jishi/bytecode"
	"jishi/vm/probe"
	"jishi/vm/value"
)

// Guard implements probe.Clock.
func (m *Machine) Guard(onlyReads func(*value.Builtin) bool) { m.onlyReads = onlyReads }

// guarding reports whether each instruction must pass checkGuard.
func (m *Machine) guarding() bool { return m.evaluating && m.onlyReads != nil }

// checkGuard fails unless the current instruction surely leaves all that exists unchanged.
// An opcode without a case here is taken to write only its result.
func (m *Machine) checkGuard() error {
	in := m.in
	writes := m.compiled(in).Dst.Mode() == bytecode.GlobalMode
	switch in.op {
	case bytecode.SetItem, bytecode.SetSlice, bytecode.SetAttr, bytecode.StoreCell,
		bytecode.Enter, bytecode.Exit, bytecode.Import, bytecode.Throw:
		writes = true
	case bytecode.Iterate, bytecode.Unpack, bytecode.Return:
		writes = writes || in.a.Is(value.KindNative)
	case bytecode.JumpIn:
		writes = writes || in.b.Is(value.KindNative)
	case bytecode.Call:
		writes = writes || m.mayWrite(*in.a) || slices.ContainsFunc(in.block(in.n), m.mayWrite)
	case bytecode.CallMethod:
		writes = writes || m.mayWrite(*in.a) || slices.ContainsFunc(in.block(1+in.n), m.mayWrite)
	}
	if writes {
		return probe.ErrWouldWrite
	}
	return nil
}

// mayWrite reports whether calling or walking v could change something unseen by the guard.
func (m *Machine) mayWrite(v value.Value) bool {
	switch v.Kind() {
	case value.KindBuiltin:
		return !m.onlyReads(v.Builtin())
	case value.KindMethod:
		return m.mayWrite(v.Method().Func)
	}
	return v.Is(value.KindNative)
}
