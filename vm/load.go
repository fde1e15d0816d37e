package vm

import (
	"slices"

	"jishi/bytecode"
	"jishi/vm/value"
)

// This file holds the instructions for cells, and for variables that may be unset.

// content returns where the variable of a cell lives. The cell of a top-level
// loop's current round stands for the global itself.
func (m *Machine) content(cell value.Value) *value.Value {
	content := &cell.Cell().Content
	if address, ok := content.Elsewhere(); ok {
		return m.globals[address].value
	}
	return content
}

func (m *Machine) renewCell(in *instr) (value.Value, error) {
	switch old := *in.a; {
	case in.op == bytecode.RenewGlobal:
		if old.IsCell() {
			old.Cell().Content = *m.globals[in.n].value
		}
		return value.NewCell(value.Elsewhere(in.n)), nil
	case old.IsCell():
		return value.NewCell(old.Cell().Content), nil
	}
	return value.Value{}, errMalformed
}

func (m *Machine) storeCell(cell, v value.Value) error {
	if !cell.IsCell() {
		return errMalformed
	}
	*m.content(cell) = v
	return nil
}

// load reads a variable that may be unset.
func (m *Machine) load(in *instr) (value.Value, error) {
	var v value.Value
	switch in.op {
	case bytecode.Load:
		v = *in.a
	case bytecode.LoadFree:
		v = *m.content(m.top.fn.Env[in.n])
	default:
		if !in.a.IsCell() {
			return v, errMalformed
		}
		v = *m.content(*in.a)
	}
	if !v.IsSet() {
		return v, m.unsetError(m.compiled(in))
	}
	return v, nil
}

func (m *Machine) unsetError(in *bytecode.Instr) error {
	f, from := m.top.function(), in.In[0]
	var name string
	switch {
	case in.Op == bytecode.LoadFree:
		name = f.Free[in.N].Name
	case from.Mode() == bytecode.LocalMode:
		name = f.Locals[from.Index()].Name
	default:
		return m.rt.UndefinedError(f.unit.Globals[from.Index()], m.visibleNames())
	}
	return value.UnassignedError(name, f.unit.scope.Get(name).IsSet())
}

func (m *Machine) visibleNames() (names []string) {
	depth := m.Depth()
	variables := slices.Concat(m.Variables(depth), m.Globals(depth))
	if m.top.function().isQuery {
		variables = append(variables, m.Variables(m.queried)...)
	}
	for _, v := range variables {
		names = append(names, v.Name)
	}
	return names
}
