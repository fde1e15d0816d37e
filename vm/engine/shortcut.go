package engine

import (
	"jishi/compiler/syntax"
	"jishi/vm/probe"
	"jishi/vm/value"
)

// A shortcut computes a simple expression in the frame at depth without calling it
// as a function, which is most of the cost of a breakpoint's condition. The result
// is unset if that takes more than integers and truth values, or would fail.
type shortcut func(depth int) value.Value

// A quickExpr tries a shortcut before the compiled expression.
type quickExpr struct {
	quick    shortcut
	compiled probe.Expr
}

func (e *quickExpr) Eval(depth int) (value.Value, error) {
	if v := e.quick(depth); v.IsSet() {
		return v, nil
	}
	return e.compiled.Eval(depth)
}

// shortcutFor returns nil unless e consists of variables, integers, %, single
// comparisons, 与 and 或.
func (m machine) shortcutFor(e syntax.Expr, depth int) shortcut {
	if n, ok := integerLiteral(e); ok {
		return func(int) value.Value { return value.Int(n) }
	}
	switch e := e.(type) {
	case *syntax.Name:
		return m.Reader(depth, e.Name)
	case *syntax.Binary:
		if divisor, ok := integerLiteral(e.Y); ok && divisor > 0 && e.Op == syntax.Mod {
			return remainder(m.shortcutFor(e.X, depth), divisor)
		}
	case *syntax.Compare:
		if len(e.Ops) == 1 && e.Ops[0] <= syntax.GreaterEq {
			return comparison(m.shortcutFor(e.Operands[0], depth), e.Ops[0], m.shortcutFor(e.Operands[1], depth))
		}
	case *syntax.Logical:
		joined := m.shortcutFor(e.Operands[0], depth)
		for _, operand := range e.Operands[1:] {
			joined = logical(joined, value.Bool(e.Op == syntax.Or), m.shortcutFor(operand, depth))
		}
		return joined
	}
	return nil
}

func integerLiteral(e syntax.Expr) (n int64, ok bool) {
	switch e := e.(type) {
	case *syntax.Int:
		return e.Value, e.Big == nil
	case *syntax.Unary:
		n, ok = integerLiteral(e.X)
		return -n, ok && e.Op == syntax.Neg
	}
	return 0, false
}

func remainder(x shortcut, divisor int64) shortcut {
	if x == nil {
		return nil
	}
	return func(depth int) value.Value {
		if a := x(depth); a.IsInt() && a.Int() >= 0 {
			return value.Int(a.Int() % divisor)
		}
		return value.Value{}
	}
}

func comparison(x shortcut, op syntax.CompareOp, y shortcut) shortcut {
	if x == nil || y == nil {
		return nil
	}
	ifLess := value.Bool(op == syntax.Less || op == syntax.LessEq || op == syntax.NotEq)
	ifEqual := value.Bool(op == syntax.Eq || op == syntax.LessEq || op == syntax.GreaterEq)
	ifGreater := value.Bool(op == syntax.Greater || op == syntax.GreaterEq || op == syntax.NotEq)
	return func(depth int) value.Value {
		switch a, b := x(depth), y(depth); {
		case !a.IsInt() || !b.IsInt():
			return value.Value{}
		case a.Int() < b.Int():
			return ifLess
		case a.Int() > b.Int():
			return ifGreater
		}
		return ifEqual
	}
}

// logical joins two truth values, of which the first may be decisive.
func logical(x shortcut, decisive value.Value, y shortcut) shortcut {
	if x == nil || y == nil {
		return nil
	}
	return func(depth int) value.Value {
		v := x(depth)
		if v.IsBool() && v != decisive {
			v = y(depth)
		}
		if !v.IsBool() {
			return value.Value{}
		}
		return v
	}
}
