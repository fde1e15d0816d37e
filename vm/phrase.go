package vm

import (
	"slices"

	"jishi/bytecode"
	"jishi/vm/value"
)

// This file holds the helpers that make containers and texts. One that runs a phrase
// is given its first instruction.

// makeEmpty runs [], {} or 集合(). It leaves room for as much as the last one made in
// that place has come to hold, which mostly spares the new one its growing. Room
// that the last one has not used is taken back.
func (m *Machine) makeEmpty(in *instr) error {
	const maxRoom = 1 << 10
	if in.op == bytecode.Call && !in.builtin.Is(*in.a) {
		return m.step()
	}
	if in.made.IsSet() {
		in.made.Trim()
	} else {
		m.makers = append(m.makers, in)
	}
	switch room := min(in.made.QuickLen(), maxRoom); in.op {
	case bytecode.MakeList:
		in.made = value.EmptyList(room)
	case bytecode.MakeDict:
		in.made = value.NewDict(room).Value()
	default:
		in.made = value.NewSet(room).Value()
	}
	return m.yield(in.made, nil)
}

func (m *Machine) makeList(in *instr) error {
	m.in = in.target
	list, items, err := m.rt.MakeList(int(in.count), 0)
	in.places.copyTo(items)
	return m.yield(list, err)
}

// returnList builds no list if the caller only unpacks it, and nobody is watching.
func (m *Machine) returnList(in *instr) error {
	if m.top.duties != 0 || m.loopHook != nil || !m.top.call.fused {
		return m.makeList(in)
	}
	unpack := m.top.call.next()
	if unpack.linkedForm != bytecode.Unpack || unpack.n != in.count {
		return m.makeList(in)
	}
	for i, item := range in.target.gather(in.places, in.count) {
		*unpack.places.at(int32(i)) = item
	}
	m.pop()
	m.in = unpack.target
	return nil
}

func (m *Machine) makeDict(in *instr) error {
	m.in = in.target
	return m.yield(m.rt.DictOf(in.target.gather(in.places, in.count)))
}

func (m *Machine) getSlice(in *instr) error {
	m.in = in.target
	part, err := m.rt.GetSlice(*m.in.a, *in.places.at(0), *in.places.at(1), *in.places.at(2))
	if err != nil {
		m.in.gather(in.places, in.count) // for a debugger to show
	}
	return m.yield(part, err)
}

func (m *Machine) join(in *instr) error {
	parts := in.target.gather(in.places, in.count)
	if slices.ContainsFunc(parts, func(part value.Value) bool { return !showsAsItself(part) }) {
		return m.step()
	}
	m.in = in.target
	return m.yield(m.rt.Join("", parts...))
}
