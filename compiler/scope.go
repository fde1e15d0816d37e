package compiler

import (
	"slices"
	"strconv"

	"jishi/compiler/syntax"
)

// A scope is what must be known of a function, or of the top level, before its
// code is emitted.
type scope struct {
	top      bool
	class    *syntax.ClassDef // whose method this is, or is written in
	isMethod bool

	bound    []string        // the names that it binds, parameters first
	globals  map[string]bool // those that 全局 sends to the top level
	captured map[string]bool // those that functions inside it want
	shared   map[string]bool // those whose cells a debugger's expression is given
	wants    []string        // those that it or functions inside it seek further out
	inner    map[*syntax.FuncLit]*scope
	renews   map[syntax.Stmt][]string // for a loop, the names that each round has its own copy of
}

// 超() reaches the class and the method's first parameter under names that no program can write.
func classKey(class *syntax.ClassDef) string { return "<类" + strconv.Itoa(int(class.At.Line)) + ">" }
func selfKey(class *syntax.ClassDef) string  { return classKey(class) + "自身" }

// An analysis walks the statements of one scope.
type analysis struct {
	*scope
	uses      map[string]uint8
	order     []string // the keys of uses
	bindings  []string // every binding, in order
	opened    []string // the names that are visible, in order
	functions []nested
	loops     []loop
}

// The bits of analysis.uses.
const (
	isRead = 1 << iota
	isBound
	isGlobal
	isVisible // bound earlier in a block that is still open
)

type nested struct {
	lit      *syntax.FuncLit
	methodOf *syntax.ClassDef
}

type loop struct {
	stmt       syntax.Stmt
	own        []string // its variables, and the names new to its body
	first, end int      // the functions written in its body
}

func newAnalysis(s *scope) *analysis {
	return &analysis{scope: s, uses: map[string]uint8{}}
}

func analyzeFile(program *syntax.Program) *scope {
	a := newAnalysis(&scope{top: true})
	a.block(program.Body)
	return a.finish(a)
}

func analyzeExpr(e syntax.Expr, inFrame, inCell func(string) bool) *scope {
	a := newAnalysis(&scope{shared: map[string]bool{}})
	a.walk(e)
	syntax.Inspect(e, func(node syntax.Node) bool {
		if name, ok := node.(*syntax.Name); ok && inFrame(name.Name) && !a.owns(name.Name) {
			a.bind(name.Name)
			a.shared[name.Name] = inCell(name.Name)
		}
		return true
	})
	return a.finish(a)
}

func (a *analysis) note(name string, use uint8) (old uint8) {
	old = a.uses[name]
	if old == 0 {
		a.order = append(a.order, name)
	}
	if old&use != use {
		a.uses[name] = old | use
	}
	return old
}

func (a *analysis) bind(name string) {
	a.bindings = append(a.bindings, name)
	if a.note(name, isBound|isVisible)&isVisible == 0 {
		a.opened = append(a.opened, name)
	}
}

// block walks statements that first bind the given names.
func (a *analysis) block(body []syntax.Stmt, binds ...*syntax.Name) {
	start := len(a.opened)
	for _, name := range binds {
		if name != nil {
			a.bind(name.Name)
		}
	}
	for _, stmt := range body {
		a.stmt(stmt)
	}
	for _, name := range a.opened[start:] {
		a.uses[name] &^= isVisible
	}
	a.opened = a.opened[:start]
}

func (a *analysis) loop(stmt syntax.Stmt, header syntax.Expr, body []syntax.Stmt, variables ...*syntax.Name) {
	a.walk(header)
	l, start := loop{stmt: stmt, first: len(a.functions)}, len(a.bindings)
	a.block(body, variables...)
	if l.end = len(a.functions); l.end > l.first {
		for i, name := range a.bindings[start:] {
			if i < len(variables) || a.uses[name]&isVisible == 0 {
				l.own = append(l.own, name)
			}
		}
		a.loops = append(a.loops, l)
	}
}

func (a *analysis) stmt(stmt syntax.Stmt) {
	switch n := stmt.(type) {
	case *syntax.Assign:
		a.walk(n.Value)
		a.target(n.Target)
	case *syntax.AugAssign:
		a.walk(n.Value)
		a.target(n.Target)
	case *syntax.Unpack:
		a.walk(n.Value)
		for _, name := range n.Targets.Names {
			a.bind(name.Name)
		}
	case *syntax.Global:
		for _, name := range n.Names {
			a.note(name.Name, isGlobal)
		}
	case *syntax.Import:
		a.bind(n.Name.Name)
	case *syntax.FuncDef:
		a.walk(n.Func)
		a.bind(n.Name.Name)
	case *syntax.ClassDef:
		a.classBody(n)
		a.bind(n.Name.Name)
	case *syntax.EnumDef:
		a.bind(n.Name.Name)
		a.walk(n)
	case *syntax.For:
		a.loop(n, n.Iter, n.Body, n.Targets.Names...)
	case *syntax.Repeat:
		a.loop(n, n.Count, n.Body)
	case *syntax.While:
		a.loop(n, n.Cond, n.Body)
	case *syntax.If:
		for _, branch := range n.Branches {
			a.walk(branch.Cond)
			a.block(branch.Body)
		}
		a.block(n.Else)
	case *syntax.Try:
		a.block(n.Body)
		for _, catch := range n.Catches {
			a.walk(catch.Type)
			a.block(catch.Body, catch.Name)
		}
		a.block(n.Finally)
	case *syntax.With:
		a.walk(n.Value)
		a.bind(n.Name.Name)
		a.block(n.Body)
	case *syntax.Match:
		a.walk(n.Subject)
		for _, c := range n.Cases {
			for _, v := range c.Values {
				a.walk(v)
			}
			a.walk(c.Guard)
			a.block(c.Body)
		}
	default:
		a.walk(n)
	}
}

func (a *analysis) target(target syntax.Expr) {
	if name, ok := target.(*syntax.Name); ok {
		a.bind(name.Name)
	} else {
		a.walk(target)
	}
}

// classBody binds nothing: a class has no scope, and its members are no variables.
func (a *analysis) classBody(class *syntax.ClassDef) {
	if class.Base != nil {
		a.walk(class.Base)
	}
	a.note(classKey(class), isBound)
	for _, stmt := range class.Body {
		switch n := stmt.(type) {
		case *syntax.FuncDef:
			a.function(n.Func, class)
		case *syntax.Assign:
			a.walk(n.Value)
		}
	}
}

func (a *analysis) function(lit *syntax.FuncLit, methodOf *syntax.ClassDef) {
	for _, param := range lit.Params {
		a.walk(param.Default)
	}
	a.functions = append(a.functions, nested{lit, methodOf})
}

// walk notes the names in a node that holds no block.
func (a *analysis) walk(node syntax.Node) {
	syntax.Inspect(node, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Name:
			if !a.top {
				a.note(n.Name, isRead)
			}
		case *syntax.Comprehension:
			a.bind(n.Var.Name)
		case *syntax.Super:
			a.note(classKey(a.class), isRead)
			a.note(selfKey(a.class), isRead)
			return false
		case *syntax.FuncLit:
			a.function(n, nil)
			return false
		}
		return true
	})
}

// finish analyses the functions inside the scope, now that its own names are
// known, and sorts those names.
func (a *analysis) finish(file *analysis) *scope {
	a.globals, a.captured, a.inner = map[string]bool{}, map[string]bool{}, map[*syntax.FuncLit]*scope{}
	for _, name := range a.order {
		switch use := a.uses[name]; {
		// 全局 falls back on an enclosing function only if the top level never binds the name.
		case use&isGlobal != 0 && file.uses[name]&isBound != 0 && !a.top:
			a.globals[name] = true
		case a.owns(name):
			a.bound = append(a.bound, name)
		default:
			a.wants = append(a.wants, name)
		}
	}
	for _, f := range a.functions {
		inner := a.analyzeInner(f).finish(file)
		a.inner[f.lit] = inner
		for _, name := range inner.wants {
			if !a.captured[name] && !a.owns(name) {
				a.wants = append(a.wants, name)
			}
			a.captured[name] = true
		}
	}
	if a.isMethod {
		self := selfKey(a.class)
		a.wants = slices.DeleteFunc(a.wants, func(name string) bool { return name == self })
		if a.captured[self] {
			a.captured[a.bound[0]] = true
		}
	}
	a.findRenewed()
	return a.scope
}

func (a *analysis) owns(name string) bool {
	use := a.uses[name]
	return use&isBound != 0 && (a.top || use&isGlobal == 0)
}

func (a *analysis) analyzeInner(f nested) *analysis {
	inner := newAnalysis(&scope{class: a.class, isMethod: f.methodOf != nil})
	if inner.isMethod {
		inner.class = f.methodOf
	}
	inner.block(f.lit.Body, f.lit.ParamNames()...)
	return inner
}

// findRenewed keeps, of each loop's own names, those that a function written in it captures.
func (a *analysis) findRenewed() {
	a.renews = map[syntax.Stmt][]string{}
	for _, l := range a.loops {
		wanted := map[string]bool{}
		for _, f := range a.functions[l.first:l.end] {
			for _, name := range a.inner[f.lit].wants {
				wanted[name] = true
			}
		}
		for _, name := range l.own {
			if wanted[name] && a.owns(name) {
				a.renews[l.stmt] = append(a.renews[l.stmt], name)
				delete(wanted, name)
			}
		}
	}
}
