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
	found := bindings{name: w.owner.subject.tree.(*syntax.Name).Name}
	syntax.Inspect(f.tree, found.visit)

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
	return points, !found.elusive
}

// bindings gathers the places that bind one name.
type bindings struct {
	name         string
	lines        []int
	declarations []int // of 全局
	elusive      bool  // something binds it in the midst of other statements
}

func (b *bindings) visit(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Assign:
		b.note(n, n.Target)
	case *syntax.AugAssign:
		b.note(n, n.Target)
	case *syntax.FuncDef:
		b.note(n, n.Name)
	case *syntax.Import:
		b.note(n, n.Name)
	case *syntax.With:
		b.note(n, n.Name)
	case *syntax.Unpack:
		for _, name := range n.Targets.Names {
			b.note(n, name)
		}
	case *syntax.For:
		for _, name := range n.Targets.Names {
			b.note(n.Body[0], name)
		}
	case *syntax.Try:
		for _, catch := range n.Catches {
			b.note(catch.Body[0], catch.Name)
		}
	case *syntax.Global:
		if slices.ContainsFunc(n.Names, func(name *syntax.Name) bool { return b.is(name) }) {
			b.declarations = append(b.declarations, int(n.At.Line))
		}
	case *syntax.Comprehension:
		b.elusive = b.elusive || b.is(n.Var)
	case *syntax.ClassDef:
		b.elusive = b.elusive || b.is(n.Name)
	case *syntax.EnumDef:
		b.elusive = b.elusive || b.is(n.Name)
	}
	return true
}

func (b *bindings) note(at syntax.Stmt, target syntax.Expr) {
	if b.is(target) {
		b.lines = append(b.lines, int(at.Pos().Line))
	}
}

func (b *bindings) is(target syntax.Expr) bool {
	name, _ := target.(*syntax.Name)
	return name != nil && name.Name == b.name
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
