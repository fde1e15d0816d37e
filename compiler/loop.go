package compiler

import (
	"jishi/bytecode"
	"jishi/bytecode/source"
	"jishi/compiler/syntax"
)

// Loops test at the bottom. A round costs one jump, no jump lands on the header's
// tag, and the jumps that go backwards are exactly the rounds, which the VM counts.

// loop emits a loop: start begins each round, and again jumps back if there is another.
func (g *generator) loop(n syntax.Stmt, body []syntax.Stmt, start func(), again func(top label)) {
	top, c := g.newLabel(), &construct{kind: inLoop, next: g.newLabel(), end: g.newLabel()}
	g.jump(c.next)
	g.place(top)
	g.assigned.within(func() {
		defer g.renew(n)()
		start()
		g.inside(c, func() { g.block(body) })
	})
	g.place(c.next)
	again(top)
	g.place(c.end)
	g.reachable = true
}

func (g *generator) whileLoop(n *syntax.While) {
	g.loop(n, n.Body, func() {}, func(top label) { g.test(n.Cond, true, top) })
}

func (g *generator) repeatLoop(n *syntax.Repeat) {
	g.expr(n.Count)
	g.loop(n, n.Body, func() {}, g.walk(bytecode.Repeat, n.Pos(), bytecode.Discard))
}

func (g *generator) forLoop(n *syntax.For) {
	item, start := g.receive(n.Targets.Names[0], len(g.scope.renews[n]) == 0)
	if len(n.Targets.Names) > 1 {
		item = g.temp(1)
		start = func() {
			g.push(item)
			g.spread(n.Targets, n)
		}
	}
	g.container(n.Iter, len(n.Targets.Names) > 1)
	g.loop(n, n.Body, start, g.walk(bytecode.Iterate, n.Pos(), item))
}

// receive returns where a loop should put each item, and the code that then
// gets it into the loop's variable. If early is false, the variable must not
// change before that code runs.
func (g *generator) receive(name *syntax.Name, early bool) (item bytecode.Operand, start func()) {
	if v := g.lookup(name.Name); early && v.direct() {
		return v.place, func() { g.assigned.add(v) }
	}
	item = g.temp(1)
	return item, func() {
		g.push(item)
		g.store(name)
	}
}

// walk starts a cursor over the top of the stack, and returns the code that fetches its next item.
func (g *generator) walk(op bytecode.Op, pos source.Pos, item bytecode.Operand) (again func(top label)) {
	cursor := int32(g.temp(bytecode.CursorSlots).Index())
	g.emit(op, pos).M = cursor
	return func(top label) {
		in := g.emitN(bytecode.Next, pos, int(top))
		in.M, in.Dst = cursor, item
	}
}

var collections = [...]struct{ create, add bytecode.Op }{
	syntax.ListOf: {bytecode.MakeList, bytecode.Append},
	syntax.SetOf:  {bytecode.MakeSet, bytecode.Include},
	syntax.DictOf: {bytecode.MakeDict, bytecode.SetItem},
}

func (g *generator) comprehension(n *syntax.Comprehension) {
	g.emit(collections[n.Kind].create, n.Pos())
	result := g.keep()
	item, start := g.receive(n.Var, true)
	g.container(n.Iter, false)
	again := g.walk(bytecode.Iterate, n.Pos(), item)
	top, next := g.newLabel(), g.newLabel()
	g.jump(next)
	g.place(top)
	g.assigned.within(func() {
		start()
		if n.Cond != nil {
			g.test(n.Cond, false, next)
		}
		g.push(result)
		if n.Key != nil {
			g.expr(n.Key)
		}
		g.expr(n.Value)
		g.emit(collections[n.Kind].add, n.Pos())
	})
	g.place(next)
	again(top)
	g.push(result)
}
