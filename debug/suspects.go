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
	files   map[*source.File]*suspectLines
	file    *source.File // the last one asked about
	lines   *suspectLines
}

type suspectLines struct {
	all    bool
	marked []bool
	// headers holds, by the first line of a body, the statement that assigns the
	// subject's variable on the way there.
	headers map[int]int
}

func newSuspects(sources *sources, sub subject) *suspects {
	return &suspects{sources: sources, subject: sub, files: map[*source.File]*suspectLines{}}
}

func (s *suspects) has(site probe.Site) bool {
	lines := s.in(site.File)
	return lines.all || lines.marked[site.Line]
}

func (s *suspects) header(site probe.Site) (probe.Site, bool) {
	if site.File == nil || site.Anonymous {
		return site, false
	}
	line, ok := s.in(site.File).headers[site.Line]
	return probe.Site{File: site.File, Line: line}, ok
}

func (s *suspects) in(file *source.File) *suspectLines {
	if file != s.file {
		if s.files[file] == nil {
			s.files[file] = s.subject.suspectsIn(s.sources.of(file), file)
		}
		s.file, s.lines = file, s.files[file]
	}
	return s.lines
}

func (sub subject) suspectsIn(f *sourceFile, loaded *source.File) *suspectLines {
	lines := &suspectLines{marked: make([]bool, loaded.LineCount()+1), headers: map[int]int{}}
	switch {
	case f.tree == nil || f.File != loaded:
		lines.all = true
		return lines
	case sub.variable == nil:
		lines.markInputs(f.tree, sub.owner.subject.tree)
	default:
		lines.all = sub.assignedAt == nil
		for _, point := range sub.assignedAt[f.key] {
			lines.marked[point.Line] = true
		}
		lines.findHeaders(f.tree, sub.owner.Name)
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

// markInputs marks the statements that assign a name of e. A function of the
// program's may read anything.
func (l *suspectLines) markInputs(tree *syntax.Program, e syntax.Expr) {
	syntax.Inspect(e, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Call:
			name, _ := n.Func.(*syntax.Name)
			l.all = l.all || name == nil || name.Name != "长度"
		case *syntax.Interp, *syntax.Comprehension:
			l.all = true
		case *syntax.Name:
			found := bindings{name: n.Name}
			syntax.Inspect(tree, found.visit)
			l.all = l.all || found.elusive
			for _, line := range found.lines {
				l.marked[line] = true
			}
		}
		return true
	})
}

// findHeaders needs the statements that assign the variable to be marked.
func (l *suspectLines) findHeaders(tree *syntax.Program, variable string) {
	note := func(header syntax.Stmt, body []syntax.Stmt, names ...*syntax.Name) {
		binds := slices.ContainsFunc(names, func(name *syntax.Name) bool { return name != nil && name.Name == variable })
		if line := int(body[0].Pos().Line); binds && l.marked[line] {
			l.headers[line] = int(header.Pos().Line)
		}
	}
	syntax.Inspect(tree, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.For:
			note(n, n.Body, n.Targets.Names...)
		case *syntax.Try:
			for _, catch := range n.Catches {
				note(n, catch.Body, catch.Name)
			}
		}
		return true
	})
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
