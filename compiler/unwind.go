package compiler

import (
	"slices"

	"jishi/bytecode"
	"jishi/bytecode/source"
	"jishi/compiler/syntax"
)

// A 最终 block is emitted once, or its statements would be tagged twice. Whoever
// enters it leaves in a local what is pending: an error, or one of these exits.
type exit int64

const (
	falls exit = iota
	breaks
	continues
	returns
)

// A construct is something that 中断, 继续 or 返回 may have to leave.
type construct struct {
	kind      constructKind
	next, end label            // of a loop
	cleanup   label            // of a guarded block
	pending   bytecode.Operand // of a guarded block or a cleanup
	result    bytecode.Operand // of a guarded block: the value being returned
	exits     []exit           // of a guarded block: those that pass through its cleanup
}

type constructKind uint8

const (
	inLoop constructKind = iota
	inGuarded
	inCleanup
)

func (g *generator) inside(c *construct, emit func()) {
	g.enclosing = append(g.enclosing, c)
	emit()
	g.enclosing = g.enclosing[:len(g.enclosing)-1]
}

// inRegion emits code in a new region.
func (g *generator) inRegion(kind bytecode.RegionKind, slot bytecode.Operand, handler label, emit func()) {
	g.nop() // a debugger that quits on the header has not entered the block
	outer := g.region
	g.fn.Regions = append(g.fn.Regions, bytecode.Region{Kind: kind, Outer: outer, Slot: int32(slot.Index()), Target: int32(handler)})
	g.region = int32(len(g.fn.Regions))
	emit()
	g.region = outer
}

// leave emits an exit, as far as the next cleanup on its way. For returns the
// value is on the stack.
func (g *generator) leave(how exit) {
	g.reachable = false
	for _, c := range slices.Backward(g.enclosing) {
		switch {
		case c.kind == inCleanup:
			g.emit(bytecode.ResumeStop, source.Pos{}).In[0] = c.pending
		case c.kind == inGuarded:
			if how == returns {
				g.pop(c.result)
			}
			g.setPending(c, how)
			g.jump(c.cleanup)
			if !slices.Contains(c.exits, how) {
				c.exits = append(c.exits, how)
			}
			return
		case how == breaks:
			g.jump(c.end)
			return
		case how == continues:
			g.jump(c.next)
			return
		}
	}
	g.emit(bytecode.Return, source.Pos{})
}

func (g *generator) setPending(c *construct, how exit) {
	g.push(g.constant(int64(how)))
	g.pop(c.pending)
}

func (g *generator) returnValue(n *syntax.Return) {
	if !isTest(n.Value) {
		g.expr(n.Value)
		g.leave(returns)
		return
	}
	// Returning from both sides saves a jump and a move in every predicate.
	otherwise := g.newLabel()
	g.test(n.Value, false, otherwise)
	g.push(g.constant(true))
	g.leave(returns)
	g.place(otherwise)
	g.push(g.constant(false))
	g.leave(returns)
}

func (g *generator) throw(n *syntax.Throw) {
	if n.Value == nil {
		g.emit(bytecode.Rethrow, n.Pos())
	} else {
		g.expr(n.Value)
		g.emit(bytecode.Throw, n.Pos())
	}
	g.reachable = false
}

// guard emits body so that cleanup runs however body ends.
func (g *generator) guard(body func(), cleanup func(pending bytecode.Operand)) {
	c := &construct{kind: inGuarded, cleanup: g.newLabel(), pending: g.temp(1), result: g.temp(1)}
	g.setPending(c, falls)
	assigned := g.assigned.within(func() {
		g.inside(c, func() { g.inRegion(bytecode.Finally, c.pending, c.cleanup, body) })
	})

	g.place(c.cleanup)
	g.reachable = true
	g.inside(&construct{kind: inCleanup, pending: c.pending}, func() { cleanup(c.pending) })
	for _, how := range c.exits {
		other := g.newLabel()
		g.push(c.pending)
		g.push(g.constant(int64(how)))
		g.jumpIf(bytecode.JumpIs, source.Pos{}, false, other)
		if how == returns {
			g.push(c.result)
		}
		g.leave(how)
		g.place(other)
	}
	g.emit(bytecode.Resume, source.Pos{}).In[0] = c.pending
	g.assigned.add(assigned...)
	g.reachable = true
}

// handling emits a handler's code, whose error is in slot.
func (g *generator) handling(slot bytecode.Operand, emit func()) {
	g.inRegion(bytecode.Handling, slot, entry, emit)
}

func (g *generator) try(n *syntax.Try) {
	caught := g.temp(1)
	switch {
	case n.Finally == nil:
		g.catches(n, caught)
	case n.Catches == nil:
		g.guard(func() { g.block(n.Body) }, func(pending bytecode.Operand) { g.finally(n, pending) })
	default:
		// What a 捕获 caught is still being handled in the 最终 after it.
		g.push(g.constant(nil))
		g.pop(caught)
		g.guard(func() { g.catches(n, caught) }, func(pending bytecode.Operand) {
			g.handling(caught, func() { g.finally(n, pending) })
		})
	}
}

func (g *generator) finally(n *syntax.Try, pending bytecode.Operand) {
	g.handling(pending, func() { g.block(n.Finally) })
}

func (g *generator) catches(n *syntax.Try, caught bytecode.Operand) {
	var m meeting
	handlers, end := g.newLabel(), g.newLabel()
	arm := func(emit func()) {
		if g.arm(&m, emit); g.reachable {
			g.jump(end)
		}
	}
	arm(func() { g.inRegion(bytecode.Catch, caught, handlers, func() { g.block(n.Body) }) })
	g.place(handlers)
	g.handling(caught, func() {
		for _, catch := range n.Catches {
			next := g.newLabel()
			if catch.Type != nil {
				g.push(caught)
				g.expr(catch.Type)
				g.jumpIf(bytecode.JumpCatches, catch.At, false, next)
			}
			arm(func() {
				if catch.Name != nil {
					g.push(caught)
					g.store(catch.Name)
				}
				g.block(catch.Body)
			})
			g.place(next)
		}
	})
	g.emit(bytecode.Resume, source.Pos{}).In[0] = caught
	g.meet(&m, end)
}

func (g *generator) with(n *syntax.With) {
	g.expr(n.Value)
	context := g.keep()
	g.push(context)
	g.emit(bytecode.Enter, n.Pos())
	g.store(n.Name)
	g.guard(func() { g.block(n.Body) }, func(pending bytecode.Operand) {
		g.handling(pending, func() {
			g.push(context)
			g.emit(bytecode.Exit, n.Pos())
			g.pop(bytecode.Discard)
		})
	})
}
