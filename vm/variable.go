package vm

import (
	"jishi/vm/probe"
	"jishi/vm/value"
)

// This file finds a frame's variables by name, for a debugger.

// A place says where the frames of one function keep a variable.
type place struct {
	kind  placeKind
	index int32
}

type placeKind uint8

const (
	globalPlace placeKind = iota
	localPlace
	cellPlace
	freePlace
)

// each calls visit for the variables of f that the source names.
func (f *function) each(visit func(name string, p place)) {
	for i, local := range f.Locals {
		switch {
		case local.Hidden:
		case local.Cell:
			visit(local.Name, place{cellPlace, int32(i)})
		default:
			visit(local.Name, place{localPlace, int32(i)})
		}
	}
	for i, free := range f.Free {
		if !free.Hidden {
			visit(free.Name, place{freePlace, int32(i)})
		}
	}
}

// find returns what name means in f.
func (f *function) find(name string) (found place) {
	f.each(func(other string, p place) {
		if other == name && found.kind == globalPlace {
			found = p
		}
	})
	if found.kind == globalPlace {
		found.index = f.unit.scope.address(name)
	}
	return found
}

func (m *Machine) variable(fr *frame, p place) *value.Value {
	switch p.kind {
	case globalPlace:
		return m.globals[p.index].value
	case freePlace:
		return m.content(fr.fn.Env[p.index])
	}
	v := &fr.slots()[p.index]
	// A frame that has only just been entered has not made its cells yet.
	if p.kind == cellPlace && v.IsCell() {
		return m.content(*v)
	}
	return v
}

// InCell reports whether name means, in a frame, a variable that functions share.
func (m *Machine) InCell(depth int, name string) bool {
	kind := m.frameAt(depth).function().find(name).kind
	return kind == cellPlace || kind == freePlace
}

// Cell implements probe.Clock.
func (m *Machine) Cell(depth int, name string) value.Value {
	if !m.InCell(depth, name) {
		return value.Value{}
	}
	fr := m.frameAt(depth)
	return fr.cell(fr.function().find(name))
}

// Code implements probe.Clock.
func (m *Machine) Code(depth int) *value.Proto { return m.frameAt(depth).fn.Proto }

// cell returns the cell of such a variable, or a stand-in if the frame has yet to make it.
func (fr *frame) cell(p place) value.Value {
	if p.kind == freePlace {
		return fr.fn.Env[p.index]
	}
	v := fr.slots()[p.index]
	if !v.IsCell() {
		return value.NewCell(v)
	}
	return v
}

// Variables implements probe.Target.
func (m *Machine) Variables(depth int) (variables []probe.Variable) {
	fr := m.frameAt(depth)
	f := fr.function()
	if f.Name == "" && !f.isQuery {
		return m.Globals(depth)
	}
	f.each(func(name string, p place) {
		if v := *m.variable(fr, p); v.IsSet() {
			captured := p.kind == freePlace
			variables = append(variables, probe.Variable{
				Name: name, Value: v, Captured: captured, Parameter: !captured && int(p.index) < f.Arguments(),
			})
		}
	})
	return variables
}

// Globals implements probe.Target.
func (m *Machine) Globals(depth int) (variables []probe.Variable) {
	for _, g := range m.frameAt(depth).function().unit.scope.globals {
		if v := *g.value; v.IsSet() && v != m.rt.Builtin(g.name) {
			variables = append(variables, probe.Variable{Name: g.name, Value: v})
		}
	}
	return variables
}

// Ref implements probe.Target.
func (m *Machine) Ref(depth int, name string) probe.Ref {
	return &ref{m, depth, m.frameAt(depth).function().find(name)}
}

type ref struct {
	m     *Machine
	depth int
	place
}

func (r *ref) at() *value.Value {
	if r.Global() {
		return r.m.globals[r.index].value
	}
	return r.m.variable(r.m.frameAt(r.depth), r.place)
}

func (r *ref) Get() value.Value  { return *r.at() }
func (r *ref) Set(v value.Value) { *r.at() = v }
func (r *ref) Global() bool      { return r.kind == globalPlace }
