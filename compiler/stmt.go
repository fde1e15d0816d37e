package compiler

import (
	"slices"

	"jishi/bytecode"
	"jishi/compiler/syntax"
)

func (g *generator) block(body []syntax.Stmt) {
	for _, stmt := range body {
		g.tagged(stmt.Pos().Line, func() { g.stmt(stmt) })
	}
}

// tagged emits one statement. It is the only place where tags are given.
func (g *generator) tagged(line int32, emit func()) {
	outer, temps := g.statement, g.temps
	g.tag, g.statement = line, line
	emit()
	g.nop()
	g.statement, g.temps = outer, temps
}

func (g *generator) stmt(stmt syntax.Stmt) {
	switch n := stmt.(type) {
	case *syntax.ExprStmt:
		g.expr(n.X)
		g.pop(bytecode.Discard)
	case *syntax.Assign:
		g.assign(n)
	case *syntax.AugAssign:
		g.augAssign(n)
	case *syntax.Unpack:
		g.unpack(n)
	case *syntax.Import:
		g.importModule(n)
	case *syntax.FuncDef:
		g.function(n.Func, n.Name)
		g.store(n.Name)
	case *syntax.ClassDef:
		g.class(n)
	case *syntax.EnumDef:
		g.enum(n)
	case *syntax.If:
		g.ifChain(n)
	case *syntax.Match:
		g.match(n)
	case *syntax.For:
		g.forLoop(n)
	case *syntax.Repeat:
		g.repeatLoop(n)
	case *syntax.While:
		g.whileLoop(n)
	case *syntax.Break:
		g.leave(breaks)
	case *syntax.Continue:
		g.leave(continues)
	case *syntax.Return:
		g.returnValue(n)
	case *syntax.Throw:
		g.throw(n)
	case *syntax.Try:
		g.try(n)
	case *syntax.With:
		g.with(n)
	}
}

// An access describes a target other than a name: the parts to evaluate, and the
// instructions that then read or write it.
type access struct {
	parts    []syntax.Expr // nil stands for 空
	get, set bytecode.Op
	name     int
}

func (g *generator) access(target syntax.Expr) access {
	switch n := target.(type) {
	case *syntax.Attr:
		return access{[]syntax.Expr{n.X}, bytecode.GetAttr, bytecode.SetAttr, g.name(n.Name)}
	case *syntax.Index:
		return access{[]syntax.Expr{n.X, n.Index}, bytecode.GetItem, bytecode.SetItem, 0}
	}
	n := target.(*syntax.Slice)
	return access{[]syntax.Expr{n.X, n.Low, n.High, n.Step}, bytecode.GetSlice, bytecode.SetSlice, 0}
}

func (g *generator) assign(n *syntax.Assign) {
	if name, ok := n.Target.(*syntax.Name); ok {
		g.expr(n.Value)
		g.store(name)
		return
	}
	a := g.access(n.Target)
	g.exprs(a.parts)
	g.expr(n.Value)
	g.emitN(a.set, n.Target.Pos(), a.name)
}

func (g *generator) augAssign(n *syntax.AugAssign) {
	if name, ok := n.Target.(*syntax.Name); ok {
		g.expr(name)
		g.expr(n.Value)
		g.emit(arithmetic[n.Op], n.Pos())
		g.store(name)
		return
	}
	a, quiet := g.access(n.Target), isQuiet(n)
	var parts []bytecode.Operand
	for _, part := range a.parts {
		parts = append(parts, g.hold(part, quiet))
	}
	for _, part := range slices.Repeat(parts, 2) {
		g.push(part)
	}
	g.emitN(a.get, n.Target.Pos(), a.name)
	g.expr(n.Value)
	g.emit(arithmetic[n.Op], n.Pos())
	g.emitN(a.set, n.Target.Pos(), a.name)
}

func (g *generator) unpack(n *syntax.Unpack) {
	if list, ok := n.Value.(*syntax.List); ok && n.Targets.Star < 0 && len(list.Items) == len(n.Targets.Names) {
		g.exprs(list.Items)
		g.storeAll(n.Targets.Names)
		return
	}
	g.expr(n.Value)
	g.spread(n.Targets, n)
}

// spread unpacks the top of the stack.
func (g *generator) spread(targets syntax.Targets, stmt syntax.Stmt) {
	g.emitN(bytecode.Unpack, stmt.Pos(), len(targets.Names)).M = int32(targets.Star)
	g.storeAll(targets.Names)
}

// storeAll pops a value for each name. A repeated name keeps its last value.
func (g *generator) storeAll(names []*syntax.Name) {
	stored := map[string]bool{}
	for _, name := range slices.Backward(names) {
		if stored[name.Name] {
			g.pop(bytecode.Discard)
		} else {
			g.store(name)
		}
		stored[name.Name] = true
	}
}

func (g *generator) importModule(n *syntax.Import) {
	flags := [...]int32{syntax.FromPackage: bytecode.ImportPackage, syntax.FromPython: bytecode.ImportPython}[n.Origin]
	if n.Name.Name != n.Module {
		flags |= bytecode.ImportAliased
	}
	g.emitN(bytecode.Import, n.Pos(), g.name(n.Module)).M = flags
	g.store(n.Name)
}
