package treewalk

import (
	"jishi/compiler/syntax"
	"jishi/vm/value"
)

func (f *frame) unary(e *syntax.Unary) (value.Value, error) {
	v, err := f.evalFor(e, e.X)
	if err != nil {
		return value.Value{}, err
	}
	if e.Op == syntax.Not {
		return value.Bool(!value.Truth(v)), nil
	}
	return f.rt.Neg(v)
}

func (f *frame) arithmetic(op syntax.BinaryOp, a, b value.Value) (value.Value, error) {
	return [...]func(*value.Runtime, value.Value, value.Value) (value.Value, error){
		syntax.Add:      (*value.Runtime).Add,
		syntax.Sub:      (*value.Runtime).Sub,
		syntax.Mul:      (*value.Runtime).Mul,
		syntax.Div:      (*value.Runtime).Div,
		syntax.FloorDiv: (*value.Runtime).FloorDiv,
		syntax.Mod:      (*value.Runtime).Mod,
		syntax.Pow:      (*value.Runtime).Pow,
	}[op](f.rt, a, b)
}

// logical stops at the first operand that decides, and always gives a 布尔.
func (f *frame) logical(e *syntax.Logical) (value.Value, error) {
	decisive := e.Op == syntax.Or
	for _, operand := range e.Operands {
		if holds, err := f.test(operand); err != nil || holds == decisive {
			return value.Bool(decisive), err
		}
	}
	return value.Bool(!decisive), nil
}

// compare evaluates each operand at most once, and stops at the first link that fails.
func (f *frame) compare(e *syntax.Compare) (value.Value, error) {
	left, err := f.eval(e.Operands[0])
	if err != nil {
		return value.Value{}, err
	}
	for i, op := range e.Ops {
		right, err := f.evalFor(e, e.Operands[i+1])
		if err != nil {
			return value.Value{}, err
		}
		if holds, err := f.holds(op, left, right); err != nil || !holds {
			return value.False, err
		}
		left = right
	}
	return value.True, nil
}

func (f *frame) holds(op syntax.CompareOp, a, b value.Value) (bool, error) {
	switch op {
	case syntax.Eq, syntax.NotEq:
		equal, err := value.Equal(a, b)
		return equal == (op == syntax.Eq), err
	case syntax.In, syntax.NotIn:
		found, err := f.rt.Contains(b, a)
		return found == (op == syntax.In), err
	case syntax.Is, syntax.IsNot:
		return value.Same(a, b) == (op == syntax.Is), nil
	case syntax.Less:
		return f.rt.Less(a, b)
	case syntax.LessEq:
		return f.rt.LessEqual(a, b)
	case syntax.Greater:
		return f.rt.Greater(a, b)
	}
	return f.rt.GreaterEqual(a, b)
}
