package treewalk

import (
	"slices"

	"jishi/bytecode/source"
	"jishi/compiler/syntax"
	"jishi/vm/value"
)

// A frame is one active call, or one running top level.
type frame struct {
	*executor
	*closure
	depth   int
	chain   *value.Link
	awaited bool // the hook wants to hear of its end

	// cells holds a function's own variables and those it captures. A top level has none.
	cells map[string]value.Value
	// rounds holds, for each loop whose body is running, the variables that it renews.
	rounds []names
	// collecting holds the results of the comprehensions under way, which count as memory.
	collecting []value.Value

	line int32      // of the statement whose own code is running
	at   source.Pos // the operation under way, where an error or a call is placed
}

// cell returns the cell of the variable that name means, and whether it is a global.
func (f *frame) cell(name string) (cell value.Value, global bool) {
	if cell, ok := f.cells[name]; ok && !f.global[name] {
		return cell, false
	}
	return f.globals.cell(name), true
}

func (f *frame) read(name *syntax.Name) (value.Value, error) {
	cell, global := f.cell(name.Name)
	if v := cell.Cell().Content; v.IsSet() {
		return v, nil
	}
	f.at = name.At
	if !global {
		return value.Value{}, value.UnassignedError(name.Name, f.globals.Get(name.Name).IsSet())
	}
	var visible []string
	for _, variable := range slices.Concat(f.variables(), f.globals.variables()) {
		visible = append(visible, variable.Name)
	}
	return value.Value{}, f.rt.UndefinedError(name.Name, visible)
}

func (f *frame) write(name string, v value.Value) {
	cell, _ := f.cell(name)
	cell.Cell().Content = v
}

// renew gives a variable a new cell with the same value. The functions that were
// made so far keep the old one.
func (f *frame) renew(name string) {
	cell, global := f.cell(name)
	fresh := value.NewCell(cell.Cell().Content)
	if global {
		f.globals.cells[name] = fresh
		return
	}
	if f.cells[selfName] == cell {
		f.cells[selfName] = fresh
	}
	f.cells[name] = fresh
}

// capture returns the cell that a function made here takes along for a name, or
// an unset value if the function is to look among the globals at each use.
func (f *frame) capture(name string) value.Value {
	if f.lit == nil && slices.ContainsFunc(f.rounds, func(renewed names) bool { return renewed[name] }) {
		return f.globals.cell(name)
	}
	return f.cells[name]
}
