package compiler

import (
	"slices"

	"jishi/bytecode"
	"jishi/compiler/syntax"
)

// function pushes a new function. bound, which may be nil, is a name that has
// its value by the time the function can be called.
func (g *generator) function(lit *syntax.FuncLit, bound *syntax.Name) {
	fn := &bytecode.Function{
		Name: lit.Name, Anonymous: lit.Anonymous,
		Params: len(lit.Params), Rest: lit.Rest != nil, Options: lit.Keywords != nil,
	}
	if slices.ContainsFunc(lit.Params, func(p *syntax.Param) bool { return p.Type != "" }) {
		for _, param := range lit.Params {
			fn.Types = append(fn.Types, param.Type)
		}
	}
	index := len(g.Functions)
	inner := g.newGenerator(g, g.scope.inner[lit], fn)
	g.assigned.within(func() {
		if bound != nil {
			g.assigned.add(g.lookup(bound.Name))
		}
		for _, param := range lit.ParamNames() {
			g.assigned.add(inner.locals[param.Name])
		}
		inner.body(lit.Body)
	})

	for _, v := range inner.captures {
		g.pushCell(v.outer)
	}
	for _, param := range lit.Params {
		if param.Default != nil {
			g.expr(param.Default)
			fn.Defaults++
		}
	}
	g.emitN(bytecode.Closure, lit.Pos(), index)
}

func (g *generator) class(n *syntax.ClassDef) {
	g.emitN(bytecode.Class, n.Pos(), g.name(n.Name.Name))
	class := g.keep()
	if n.Base != nil {
		g.push(class)
		g.expr(n.Base)
		g.emitN(bytecode.Inherit, n.Pos(), g.name(n.Base.Name))
	}
	if forSuper := g.locals[classKey(n)]; forSuper != nil {
		g.push(class)
		g.emit(bytecode.NewCell, n.Pos())
		g.pop(forSuper.place)
	}
	for _, stmt := range n.Body {
		g.tagged(stmt.Pos().Line, func() {
			switch member := stmt.(type) {
			case *syntax.FuncDef:
				g.nop()
				g.push(class)
				g.function(member.Func, n.Name)
				g.emitN(bytecode.AddMethod, member.Pos(), g.name(member.Name.Name))
			case *syntax.Assign:
				g.push(class)
				g.expr(member.Value)
				g.emitN(bytecode.SetAttr, member.Pos(), g.name(member.Target.(*syntax.Name).Name))
			}
		})
	}
	g.push(class)
	g.store(n.Name)
}

// allMembers is the class variable that lists the members of an enum.
const allMembers = "全部"

func (g *generator) enum(n *syntax.EnumDef) {
	g.emitN(bytecode.Enum, n.Pos(), g.name(n.Name.Name))
	class := g.keep()
	g.push(class)
	g.store(n.Name)
	g.emit(bytecode.MakeList, n.Pos())
	all := g.keep()
	for rest := n.Members; len(rest) > 0; {
		count := 1
		for count < len(rest) && !rest[count].StartsLine {
			count++
		}
		g.tagged(rest[0].At.Line, func() {
			for _, member := range rest[:count] {
				g.push(all)
				g.push(class)
				g.expr(member.Value)
				g.emitN(bytecode.AddMember, member.At, g.name(member.Name))
				g.emit(bytecode.Append, member.At)
			}
		})
		rest = rest[count:]
	}
	g.push(class)
	g.push(all)
	g.emitN(bytecode.SetAttr, n.Pos(), g.name(allMembers))
}
