package debug

import (
	"slices"

	"jishi/bytecode/source"
	"jishi/compiler/syntax"
	"jishi/vm/probe"
)

// suspects are the statements that may change a subject.
type suspects struct {
	sources *sources
	subject subject
	inputs  map[string]bool // of a subject that has no variable
	files   map[*source.File]*suspectLines
	file    *source.File // the last one asked about
	lines   *suspectLines
}

type suspectLines struct {
	all    bool
	marked []bool
}

func newSuspects(sources *sources, sub subject) *suspects {
	s := &suspects{sources: sources, subject: sub, files: map[*source.File]*suspectLines{}}
	if sub.variable == nil {
		s.inputs = inputsOf(sub.owner.subject.tree, sources.files)
	}
	return s
}

func (s *suspects) has(site probe.Site) bool {
	lines := s.in(site.File)
	return lines.all || lines.marked[site.Line]
}

// header returns the statement that assigns the subject's variable on the way to next.
func (s *suspects) header(next probe.Site) (at probe.Site, ok bool) {
	if s.subject.variable != nil {
		at, ok = s.sources.assigningHeader(s.subject.variableName(), next)
	}
	return at, ok && s.has(next)
}

func (s *suspects) in(file *source.File) *suspectLines {
	if file != s.file {
		if s.files[file] == nil {
			s.files[file] = s.find(file)
		}
		s.file, s.lines = file, s.files[file]
	}
	return s.lines
}

func (s *suspects) find(loaded *source.File) *suspectLines {
	sub, f := s.subject, s.sources.of(loaded)
	lines := &suspectLines{marked: make([]bool, loaded.LineCount()+1)}
	switch {
	case f.tree == nil || f.File != loaded:
		lines.all = true
		return lines
	case sub.variable == nil:
		for name := range s.inputs {
			b := f.outline().bindings[name]
			for _, line := range slices.Concat(b.lines, b.amid) {
				point, _ := f.pointAt(line)
				lines.marked[point.Line] = true
			}
		}
	default:
		lines.all = sub.assignedAt == nil
		for _, point := range sub.assignedAt[f.key] {
			lines.marked[point.Line] = true
		}
	}
	writes := sub.writesIn(f.tree)
	syntax.Inspect(f.tree, func(node syntax.Node) bool {
		if stmt, ok := node.(syntax.Stmt); ok && hasOwnNode(stmt, writes) {
			lines.mark(stmt)
		}
		return true
	})
	return lines
}

// inputsOf returns the names of the variables on which the value of e may depend: its
// own, and those that are read by the functions which it may call.
func inputsOf(e syntax.Expr, files []*sourceFile) map[string]bool {
	waiting, byName := []syntax.Node{e}, map[string][]syntax.Node{}
	if !isPassive(e) {
		waiting = append(waiting, functionsIn(e)...)
		for _, f := range files {
			waiting = append(waiting, f.sortFunctions(byName)...)
		}
	}
	inputs := map[string]bool{}
	for i := 0; i < len(waiting); i++ {
		for _, name := range outerNames(waiting[i]) {
			inputs[name] = true
			waiting = append(waiting, byName[name]...)
			delete(byName, name)
		}
	}
	return inputs
}

// sortFunctions files under its name each function that runs only where that is
// mentioned. It returns the others, which any value may lead to.
func (f *sourceFile) sortFunctions(byName map[string][]syntax.Node) (others []syntax.Node) {
	if f.tree == nil {
		return nil
	}
	passedAround := variablesOf(f.tree)
	for _, node := range functionsIn(f.tree) {
		function := node.(*syntax.FuncLit)
		if point, _ := f.pointAt(lineOf(function.Body[0])); function.Anonymous || point.Class != "" || passedAround[function.Name] {
			others = append(others, function)
		} else {
			byName[function.Name] = append(byName[function.Name], function)
		}
	}
	return others
}

func functionsIn(root syntax.Node) (functions []syntax.Node) {
	syntax.Inspect(root, func(node syntax.Node) bool {
		if _, ok := node.(*syntax.FuncLit); ok {
			functions = append(functions, node)
		}
		return true
	})
	return functions
}

// mark marks a statement. The condition of a 当 runs again after any statement of its body.
func (l *suspectLines) mark(stmt syntax.Stmt) {
	_, repeats := stmt.(*syntax.While)
	syntax.Inspect(stmt, func(node syntax.Node) bool {
		if _, ok := node.(syntax.Stmt); ok {
			l.marked[node.Pos().Line] = true
		}
		return repeats
	})
}

// hasOwnNode reports whether a statement, without those nested in it, has a node that matches.
func hasOwnNode(stmt syntax.Stmt, match func(syntax.Node) bool) (found bool) {
	syntax.Inspect(stmt, func(node syntax.Node) bool {
		if _, nested := node.(syntax.Stmt); found || nested && node != stmt {
			return false
		}
		found = match(node)
		return true
	})
	return found
}

// writesIn returns a test for the nodes of a file that may write to an object on
// the subject's path, or to its value.
func (sub subject) writesIn(tree *syntax.Program) func(syntax.Node) bool {
	onlyFields := sub.variable != nil && !sub.mutable && !slices.ContainsFunc(sub.path, func(a access) bool { return a.field == "" })
	isTarget := func(target syntax.Expr) bool {
		if attr, ok := target.(*syntax.Attr); ok && onlyFields {
			return slices.Contains(sub.path, access{field: attr.Name})
		}
		_, isName := target.(*syntax.Name)
		return !isName && !onlyFields
	}
	variables := variablesOf(tree)
	return func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Assign:
			return isTarget(n.Target)
		case *syntax.AugAssign:
			return isTarget(n.Target)
		case *syntax.Call:
			// Only a built-in method writes without a statement of its own.
			name, direct := n.Func.(*syntax.Name)
			return !onlyFields && (!direct || variables[name.Name])
		}
		return false
	}
}

// variablesOf returns the names that a file uses other than by defining and calling them.
func variablesOf(tree *syntax.Program) map[string]bool {
	variables, exempt := map[string]bool{}, map[syntax.Node]bool{}
	syntax.Inspect(tree, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Call:
			exempt[n.Func] = true
		case *syntax.FuncDef:
			exempt[n.Name] = true
		case *syntax.ClassDef:
			exempt[n.Name] = true
		case *syntax.Name:
			variables[n.Name] = variables[n.Name] || !exempt[n]
		}
		return true
	})
	return variables
}
