package compiler

import (
	"jishi/bytecode"
	"jishi/compiler/syntax"
)

// A choice is one arm of 如果 or 匹配.
type choice struct {
	test func(otherwise label)
	body []syntax.Stmt
}

func (g *generator) ifChain(n *syntax.If) {
	choices := make([]choice, len(n.Branches))
	for i, branch := range n.Branches {
		choices[i] = choice{func(otherwise label) { g.test(branch.Cond, false, otherwise) }, branch.Body}
	}
	g.choose(choices, n.Else)
}

func (g *generator) match(n *syntax.Match) {
	g.expr(n.Subject)
	subject := g.keep()
	var choices []choice
	for _, c := range n.Cases {
		if len(c.Values) == 0 && c.Guard == nil {
			g.choose(choices, c.Body)
			return
		}
		choices = append(choices, choice{func(otherwise label) { g.testCase(subject, c, otherwise) }, c.Body})
	}
	g.choose(choices, nil)
}

func (g *generator) testCase(subject bytecode.Operand, c *syntax.Case, otherwise label) {
	matched := g.newLabel()
	for i, v := range c.Values {
		g.push(subject)
		g.expr(v)
		if i < len(c.Values)-1 {
			g.jumpIf(bytecode.JumpEq, c.At, true, matched)
		} else {
			g.jumpIf(bytecode.JumpEq, c.At, false, otherwise)
		}
	}
	g.place(matched)
	if c.Guard != nil {
		g.test(c.Guard, false, otherwise)
	}
}

// choose runs the body of the first choice whose test holds, or else rest.
func (g *generator) choose(choices []choice, rest []syntax.Stmt) {
	var m meeting
	end := g.newLabel()
	for i, c := range choices {
		otherwise := g.newLabel()
		c.test(otherwise)
		g.arm(&m, func() { g.block(c.body) })
		if g.reachable && (i < len(choices)-1 || rest != nil) {
			g.jump(end)
		}
		g.place(otherwise)
	}
	g.arm(&m, func() { g.block(rest) })
	g.meet(&m, end)
}

// comparisons gives the jump for each operator, and whether the operator is its negation.
var comparisons = [...]struct {
	op      bytecode.Op
	negated bool
}{
	syntax.Eq: {bytecode.JumpEq, false}, syntax.NotEq: {bytecode.JumpEq, true},
	syntax.Less: {bytecode.JumpLess, false}, syntax.LessEq: {bytecode.JumpLessEq, false},
	syntax.Greater: {bytecode.JumpGreater, false}, syntax.GreaterEq: {bytecode.JumpGreaterEq, false},
	syntax.In: {bytecode.JumpIn, false}, syntax.NotIn: {bytecode.JumpIn, true},
	syntax.Is: {bytecode.JumpIs, false}, syntax.IsNot: {bytecode.JumpIs, true},
}

// isTest reports whether e gives a 布尔 by way of jumps.
func isTest(e syntax.Expr) bool {
	switch n := e.(type) {
	case *syntax.Compare, *syntax.Logical:
		return true
	case *syntax.Unary:
		return n.Op == syntax.Not
	}
	return false
}

// test jumps to a label if the truth of e is sense.
func (g *generator) test(e syntax.Expr, sense bool, to label) {
	if !isTest(e) {
		g.expr(e)
		g.jumpIf(bytecode.JumpIf, e.Pos(), sense, to)
		return
	}
	switch n := e.(type) {
	case *syntax.Unary:
		g.test(n.X, !sense, to)
	case *syntax.Logical:
		g.shortCircuit(len(n.Operands), n.Op == syntax.Or, sense, to, func(i int, sense bool, to label) {
			g.test(n.Operands[i], sense, to)
		})
	case *syntax.Compare:
		g.compare(n, sense, to)
	}
}

// shortCircuit joins count tests, of which the first that gives decisive decides.
func (g *generator) shortCircuit(count int, decisive, sense bool, to label, test func(i int, sense bool, to label)) {
	decided := to
	if sense != decisive {
		decided = g.newLabel()
	}
	for i := range count - 1 {
		test(i, decisive, decided)
	}
	test(count-1, sense, to)
	if decided != to {
		g.place(decided)
	}
}

func (g *generator) compare(n *syntax.Compare, sense bool, to label) {
	quiet := len(n.Ops) > 1 && isQuiet(n)
	var middle bytecode.Operand
	g.shortCircuit(len(n.Ops), false, sense, to, func(i int, sense bool, to label) {
		if i == 0 {
			g.expr(n.Operands[0])
		} else {
			g.push(middle)
		}
		c, right := comparisons[n.Ops[i]], n.Operands[i+1]
		switch {
		case i < len(n.Ops)-1:
			middle = g.hold(right, quiet)
			g.push(middle)
		case c.op == bytecode.JumpIn:
			g.container(right, false)
		default:
			g.expr(right)
		}
		g.jumpIf(c.op, n.Pos(), sense != c.negated, to)
	})
}

// either pushes what then gives if cond holds, and otherwise what otherwise gives.
func (g *generator) either(cond syntax.Expr, then, otherwise func()) {
	second, end := g.newLabel(), g.newLabel()
	g.test(cond, false, second)
	then()
	g.jump(end)
	g.place(second)
	otherwise()
	g.place(end)
}
