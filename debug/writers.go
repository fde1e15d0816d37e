package debug

import (
	"slices"

	"jishi/compiler/syntax"
)

// A variable that holds no container changes only in a statement that assigns it.
// So a watch on one puts a trigger on each such statement, and is checked only
// from there until that frame's next statement. All other code runs at full speed.

// writers returns the statements of f after or before which the variable that w
// watches may have a new value. ok is false if statements cannot tell.
func (w *watch) writers(f *sourceFile) (points []syntax.StopPoint, ok bool) {
	global := w.depth == forever
	if f.tree == nil || !global && f.key != w.home.file {
		return nil, true
	}
	found := f.outline().bindings[w.variableName()]
	functions := []funcName{w.home.in}
	if global {
		for _, line := range found.declarations {
			point, _ := f.pointAt(line)
			functions = append(functions, funcNameOf(point))
		}
	}
	for _, line := range found.lines {
		if point, _ := f.pointAt(line); slices.Contains(functions, funcNameOf(point)) {
			points = append(points, point)
		}
	}
	return points, found.amid == nil
}

// findWriters notes in which statements the variable of a watch can be assigned.
func (s *Session) findWriters(w *watch) {
	w.assignedAt = nil
	if w.variable == nil {
		return
	}
	assignedAt := map[string][]syntax.StopPoint{}
	for _, f := range s.sources.files {
		points, ok := w.writers(f)
		if !ok {
			return
		}
		assignedAt[f.key] = points
	}
	w.assignedAt = assignedAt
}
