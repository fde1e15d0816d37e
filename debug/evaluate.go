package debug

import (
	"context"
	"strings"

	"jishi/bytecode/source"
	"jishi/compiler/syntax"
	"jishi/vm/value"
)

// resultLimit is the most characters in the value of an expression, unless all are asked for.
const resultLimit = 2000

// A Query is an expression to evaluate.
type Query struct {
	Frame int
	Expr  string
	Whole bool // the value is not cut, however long
	// Passive refuses, with ErrRunsCode, what might run code of the program or
	// consume an iterator. It is for text that the user did not ask to run, as in a hover.
	Passive bool
}

// Evaluate evaluates an expression in a frame of the stopped program. Its side
// effects stay, nothing stops during it, and it is cancelled when ctx ends.
func (s *Session) Evaluate(ctx context.Context, q Query) (Variable, error) {
	return askInFrame(ctx, s, q.Frame, func(depth int) (Variable, error) {
		e, err := s.parseExpression(q.Expr)
		if err != nil {
			return Variable{}, err
		}
		if q.Passive && !e.passive {
			return Variable{}, ErrRunsCode
		}
		s.touched = s.touched || !e.passive
		v, err := s.evaluate(e, depth)
		if err != nil {
			return Variable{}, err
		}
		text := strings.TrimSpace(q.Expr)
		path := text
		if !isPath(e.tree) {
			path = "(" + text + ")"
		}
		result := s.variable(text, path, v)
		if q.Whole {
			result.Value = value.Preview(v, 0)
		} else {
			result.Value = value.Preview(v, resultLimit)
		}
		return result, nil
	})
}

// An Assignment is `target = expression`, or the same with an operator such as +=.
type Assignment struct {
	Frame int
	Text  string
}

// Assign sets a variable, an element or a field, and returns the new value. A
// name that no scope has becomes a global.
func (s *Session) Assign(ctx context.Context, a Assignment) (Variable, error) {
	return askInFrame(ctx, s, a.Frame, func(depth int) (Variable, error) {
		if err := s.checkEditable(); err != nil {
			return Variable{}, err
		}
		file := source.NewFile(expressionName, a.Text)
		stmt, err := syntax.ParseAssign(file)
		if err != nil {
			return Variable{}, s.fault(err)
		}
		s.touched = true
		v, err := s.assign(file, stmt, depth)
		if err != nil {
			return Variable{}, s.fault(err)
		}
		return s.variable("", "", v), nil
	})
}

func (s *Session) assign(file *source.File, stmt syntax.Stmt, depth int) (value.Value, error) {
	var target, from syntax.Expr
	switch stmt := stmt.(type) {
	case *syntax.Assign:
		target, from = stmt.Target, stmt.Value
	case *syntax.AugAssign:
		if !isPassive(stmt.Target) {
			return value.Value{}, Refusal("左边有调用的时候，请写成「目标 = 表达式」")
		}
		target = stmt.Target
		from = &syntax.Binary{ExprPos: syntax.ExprPos{At: target.Pos()}, Op: stmt.Op, X: target, Y: stmt.Value}
	}
	// One list holds the new value and the parts of the target, in the language's order.
	parts := &syntax.List{ExprPos: syntax.ExprPos{At: from.Pos()}, Items: append([]syntax.Expr{from}, operandsOf(target)...)}
	code, err := s.target.Compile(depth, file, parts)
	if err != nil {
		return value.Value{}, err
	}
	var v value.Value
	err = s.runEdit(func() error {
		list, err := code.Eval(depth)
		if err != nil {
			return err
		}
		at := list.List().Items()[1:]
		v = list.List().Items()[0]
		switch target := target.(type) {
		case *syntax.Attr:
			return s.rt.SetAttr(at[0], target.Name, v)
		case *syntax.Index:
			return s.rt.SetItem(at[0], at[1], v)
		case *syntax.Slice:
			return s.rt.SetSlice(at[0], at[1], at[2], at[3], v)
		case *syntax.Name:
			s.target.Ref(depth, target.Name).Set(v)
		}
		return nil
	})
	return v, err
}

// operandsOf returns what must be evaluated before a target can be assigned.
func operandsOf(target syntax.Expr) []syntax.Expr {
	switch target := target.(type) {
	case *syntax.Attr:
		return []syntax.Expr{target.X}
	case *syntax.Index:
		return []syntax.Expr{target.X, target.Index}
	case *syntax.Slice:
		parts := []syntax.Expr{target.X, target.Low, target.High, target.Step}
		for i, part := range parts {
			if part == nil {
				parts[i] = &syntax.Nil{ExprPos: target.ExprPos}
			}
		}
		return parts
	}
	return nil
}
