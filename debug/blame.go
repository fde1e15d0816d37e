package debug

import (
	"slices"

	"jishi/compiler/syntax"
	"jishi/debug/history"
	"jishi/vm/probe"
)

// A change is seen at the start of a statement, and is usually the work of the one
// that ran before. But a header is a statement only once, and does its work again in
// each round, between two others. This file finds those changes in the source.

// assigningHeader returns the 遍历 or 尝试 that assigns a variable on the way to next.
func (s *sources) assigningHeader(variable string, next probe.Site) (at probe.Site, ok bool) {
	if next.File == nil || next.Anonymous {
		return at, false
	}
	h := s.of(next.File).outline().headers[next.Line]
	assigns := slices.ContainsFunc(h.names, func(name *syntax.Name) bool { return name != nil && name.Name == variable })
	return probe.Site{File: next.File, Line: h.line}, assigns
}

// sequel returns where the frame of by is when a change is seen before next: at next,
// in the statement that has called the deeper frame of next, or nowhere if it is ending.
func (s *Session) sequel(by activity, next probe.Site) probe.Site {
	if next.File == nil || s.target.Depth() <= by.depth {
		return next
	}
	return s.target.Frame(by.depth).Site
}

// writingCondition returns the 当 whose condition ran between the statement by and its
// sequel, and is more likely than by to have changed the value of e.
func (s *Session) writingCondition(e syntax.Expr, by, sequel probe.Site) (at probe.Site, ok bool) {
	if by.File == nil || by.Anonymous || s.sources.of(by.File).tree == nil {
		return at, false
	}
	evidence := evidence{s, e, pathsIn(e)}
	syntax.Inspect(s.sources.of(by.File).tree, func(node syntax.Node) bool {
		loop, isLoop := node.(*syntax.While)
		if !isLoop || lineOf(loop) >= by.Line {
			return true
		}
		if stmt := statementOn(loop, by.Line); stmt != nil && isTestedBetween(loop, stmt, sequel) &&
			evidence.against(loop) > evidence.against(stmt) {
			at, ok = probe.Site{File: by.File, Line: lineOf(loop)}, true
		}
		return true
	})
	return at, ok
}

// statementOn returns the statement in a loop's body that starts on a line, or nil.
func statementOn(loop *syntax.While, line int) (found syntax.Stmt) {
	inspectOwn(loop, func(node syntax.Node) bool {
		if stmt, ok := node.(syntax.Stmt); ok && node != loop && lineOf(stmt) == line {
			found = stmt
		}
		return found == nil
	})
	return found
}

// isTestedBetween reports whether the way from a statement of a loop to its sequel leads through the condition.
func isTestedBetween(loop *syntax.While, stmt syntax.Stmt, sequel probe.Site) bool {
	switch stmt.(type) {
	case *syntax.Break, *syntax.Return, *syntax.Throw:
		return false
	}
	return sequel.Line == lineOf(loop.Body[0]) || statementOn(loop, sequel.Line) == nil
}

// A suspicion is how strongly the text of a statement suggests that it changed a value.
type suspicion int

const (
	writesNothing suspicion = iota
	writesSomething
	writesIt
)

// evidence weighs statements that may have changed the value of an expression.
type evidence struct {
	session *Session
	subject syntax.Expr
	paths   map[string]bool
}

// against looks at a statement without those nested in it.
func (e evidence) against(stmt syntax.Stmt) (most suspicion) {
	hasOwnNode(stmt, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Assign:
			most = max(most, e.ofAssigning(n.Target))
		case *syntax.AugAssign:
			most = max(most, e.ofAssigning(n.Target))
		case *syntax.Unpack:
			for _, name := range n.Targets.Names {
				most = max(most, e.ofAssigning(name))
			}
		case *syntax.Call:
			most = max(most, e.ofCalling(n.Func))
		}
		return most == writesIt
	})
	return most
}

func (e evidence) ofAssigning(target syntax.Expr) suspicion {
	switch t := target.(type) {
	case *syntax.Index:
		return e.ofWritingTo(t.X)
	case *syntax.Slice:
		return e.ofWritingTo(t.X)
	case *syntax.Attr:
		if pathOf(t.X) == pathOf(e.subject) {
			return writesIt
		}
	case *syntax.Name:
		if !e.paths[t.Name] {
			return writesNothing
		}
	}
	return e.ofWritingTo(target)
}

// ofCalling leaves out the program's own functions, whose statements answer for themselves.
func (e evidence) ofCalling(callee syntax.Expr) suspicion {
	switch method, ok := callee.(*syntax.Attr); {
	case !ok:
		return writesNothing
	case history.IsWritingMethod(e.session.rt, method.Name):
		return e.ofWritingTo(method.X)
	}
	return writesSomething // as a module's function may
}

func (e evidence) ofWritingTo(object syntax.Expr) suspicion {
	if e.paths[pathOf(object)] {
		return writesIt
	}
	return writesSomething
}

// pathOf spells a name with its fields and indexes, all indexes alike. Anything else is "?".
func pathOf(e syntax.Node) string {
	switch e := e.(type) {
	case *syntax.Name:
		return e.Name
	case *syntax.Attr:
		return pathOf(e.X) + "." + e.Name
	case *syntax.Index:
		return pathOf(e.X) + "[]"
	}
	return "?"
}

func pathsIn(e syntax.Expr) map[string]bool {
	paths := map[string]bool{}
	syntax.Inspect(e, func(node syntax.Node) bool {
		paths[pathOf(node)] = true
		return true
	})
	delete(paths, "?")
	return paths
}

// culprit returns the statement that made the change which is seen before next.
func (s *Session) culprit(w *watch, inPlace bool, next probe.Site) probe.Site {
	by := s.trail.last(s.target.Depth())
	if w.variable != nil && !inPlace {
		if header, ok := s.sources.assigningHeader(w.variableName(), next); ok {
			return header
		}
		if w.depth != forever {
			return s.trail.sites[w.depth]
		}
		return by.site
	}
	if loop, ok := s.writingCondition(w.owner.subject.tree, by.site, s.sequel(by, next)); ok {
		return loop
	}
	return by.site
}

// A trail remembers which statement each frame is running, since a change is
// only noticed when the executor has moved on.
type trail struct {
	sites []probe.Site // by depth
	top   int          // the frame that ran last
}

func (t *trail) note(site probe.Site, depth int) {
	if depth >= len(t.sites) {
		t.sites = append(t.sites, make([]probe.Site, depth+1-len(t.sites))...)
	}
	t.sites[depth], t.top = site, depth
}

func (t *trail) fill(target probe.Target) {
	for depth := range target.Depth() + 1 {
		t.note(target.Frame(depth).Site, depth)
	}
}

// last returns the statement that ran last in the frames up to depth.
func (t *trail) last(depth int) activity {
	depth = max(0, min(t.top, depth))
	return activity{site: t.sites[depth], depth: depth}
}
