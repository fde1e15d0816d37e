package treewalk

import (
	"maps"
	"slices"

	"jishi/bytecode/source"
	"jishi/compiler/syntax"
	"jishi/vm/probe"
	"jishi/vm/value"
)

func (x *executor) SetHook(hook probe.Hook)               { x.hook = hook }
func (x *executor) Select(selected func(probe.Site) bool) { x.selected = selected }
func (x *executor) Arm(depth int)                         { x.armed = depth }
func (x *executor) Await(depth int)                       { x.frames[depth].awaited = true }
func (x *executor) Depth() int                            { return len(x.frames) - 1 }

// reporting tells whether events go to a hook just now.
func (x *executor) reporting() bool { return x.hook != nil && !x.evaluating }

func (x *executor) Frame(depth int) probe.Frame {
	f := x.frames[depth]
	described := probe.Frame{Site: f.site(), At: int(f.at.Line)}
	if f.lit != nil {
		described.Name = f.lit.Name
	}
	return described
}

func (f *frame) site() probe.Site {
	return probe.Site{File: f.file, Line: int(f.line), Anonymous: f.lit != nil && f.lit.Anonymous}
}

func (x *executor) Variables(depth int) []probe.Variable { return x.frames[depth].variables() }

func (x *executor) Globals(depth int) []probe.Variable { return x.frames[depth].globals.variables() }

func (f *frame) variables() []probe.Variable {
	if f.lit == nil {
		return f.globals.variables()
	}
	params := names{}
	params.add(f.lit.ParamNames()...)
	var variables []probe.Variable
	for name, cell := range f.cells {
		if v := cell.Cell().Content; v.IsSet() && !f.global[name] && name != ownerName && name != selfName {
			variables = append(variables, probe.Variable{Name: name, Value: v, Parameter: params[name], Captured: !f.bound[name]})
		}
	}
	return variables
}

func (s *scope) variables() []probe.Variable {
	var variables []probe.Variable
	for name, cell := range s.cells {
		if v := cell.Cell().Content; v.IsSet() && v != s.x.rt.Builtin(name) {
			variables = append(variables, probe.Variable{Name: name, Value: v})
		}
	}
	return variables
}

func (x *executor) Ref(depth int, name string) probe.Ref { return ref{x.frames[depth], name} }

// A ref looks its cell up at each use, since a loop may renew it.
type ref struct {
	frame *frame
	name  string
}

func (r ref) Get() value.Value {
	cell, _ := r.frame.cell(r.name)
	return cell.Cell().Content
}

func (r ref) Set(v value.Value) { r.frame.write(r.name, v) }

func (r ref) Global() bool {
	_, global := r.frame.cell(r.name)
	return global
}

// A query is a debugger's expression. It runs as the body of a function written in
// the frame, so the variables of its comprehensions are its own.
type query struct {
	x *executor
	*routine
}

func (x *executor) Compile(depth int, file *source.File, e syntax.Expr) (probe.Expr, error) {
	body := []syntax.Stmt{&syntax.Return{StmtPos: syntax.StmtPos{At: e.Pos()}, Value: e}}
	around := routine{file: file, topLevel: x.frames[depth].topLevel}
	return query{x, around.resolveFunc(&syntax.FuncLit{Name: syntax.AnonymousName, Anonymous: true, Body: body})}, nil
}

func (q query) Eval(depth int) (value.Value, error) {
	x, around := q.x, q.x.frames[depth]
	f := &frame{executor: x, closure: &closure{routine: q.routine, globals: around.globals}, cells: maps.Clone(around.cells)}
	maps.DeleteFunc(f.cells, func(name string, _ value.Value) bool { return around.global[name] })
	for name := range q.bound {
		f.cells[name] = value.NewCell(ref{around, name}.Get())
	}

	evaluating, passing := x.evaluating, x.passing
	defer func() { x.evaluating, x.passing = evaluating, passing }()
	x.evaluating = true
	return f.run(q.lit.Name)
}

// A scene puts the frames and all variables back as they were at a raise. It is
// kept in case nothing catches the exception.
type scene []func()

func (x *executor) captureScene() scene {
	frames := slices.Clone(x.frames)
	s := scene{func() { x.frames = frames }}
	for _, globals := range x.scopes {
		s.keepCells(&globals.cells)
	}
	for _, f := range frames {
		line, at := f.line, f.at
		s = append(s, func() { f.line, f.at = line, at })
		s.keepCells(&f.cells)
	}
	return s
}

func (s *scene) keepCells(cells *map[string]value.Value) {
	were := maps.Clone(*cells)
	*s = append(*s, func() { *cells = were })
	for _, cell := range were {
		content := cell.Cell().Content
		*s = append(*s, func() { cell.Cell().Content = content })
	}
}

func (s scene) restore() {
	for _, undo := range s {
		undo()
	}
}
