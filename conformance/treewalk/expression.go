package treewalk

import (
	"fmt"
	"strings"

	"jishi/compiler/syntax"
	"jishi/vm/value"
)

// maxNesting keeps deep expressions within deep recursion from overflowing Go's stack.
const maxNesting = 20 * value.MaxDepth

// eval evaluates e. A part that the source leaves out is 空.
func (f *frame) eval(e syntax.Expr) (value.Value, error) {
	if f.nesting > maxNesting {
		return value.Value{}, value.RecursionError()
	}
	f.nesting++
	defer func() { f.nesting-- }()

	switch e := e.(type) {
	case nil, *syntax.Nil:
		return value.None, nil
	case *syntax.Bool:
		return value.Bool(e.Value), nil
	case *syntax.Int:
		if e.Big != nil {
			return value.BigInt(e.Big), nil
		}
		return value.Int(e.Value), nil
	case *syntax.Float:
		return value.Float(e.Value), nil
	case *syntax.Text:
		return value.Str(e.Value), nil
	case *syntax.Name, *syntax.Attr, *syntax.Index, *syntax.Slice:
		p, err := f.locate(e)
		if err != nil {
			return value.Value{}, err
		}
		return p.get()
	case *syntax.Interp:
		return f.interpolate(e)
	case *syntax.List:
		items, err := f.evalAll(e, e.Items...)
		return value.NewList(items), err
	case *syntax.Set:
		return f.set(e)
	case *syntax.Dict:
		return f.dict(e)
	case *syntax.Comprehension:
		return f.comprehension(e)
	case *syntax.FuncLit:
		return f.makeFunction(e, nil)
	case *syntax.Unary:
		return f.unary(e)
	case *syntax.Binary:
		operands, err := f.evalAll(e, e.X, e.Y)
		if err != nil {
			return value.Value{}, err
		}
		return f.arithmetic(e.Op, operands[0], operands[1])
	case *syntax.Compare:
		return f.compare(e)
	case *syntax.Logical:
		return f.logical(e)
	case *syntax.Conditional:
		if holds, err := f.test(e.Cond); err != nil {
			return value.Value{}, err
		} else if holds {
			return f.eval(e.Then)
		}
		return f.eval(e.Else)
	case *syntax.Call:
		return f.call(e)
	case *syntax.Super:
		return f.super(e)
	}
	panic(fmt.Sprintf("treewalk: unknown expression %T", e))
}

// evalAll evaluates the operands of an operation from left to right, and leaves
// the frame at that operation.
func (f *frame) evalAll(operation syntax.Node, operands ...syntax.Expr) ([]value.Value, error) {
	values := make([]value.Value, len(operands))
	for i, operand := range operands {
		var err error
		if values[i], err = f.evalFor(operation, operand); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// evalFor is evalAll for one operand.
func (f *frame) evalFor(operation syntax.Node, operand syntax.Expr) (value.Value, error) {
	v, err := f.eval(operand)
	if err == nil {
		f.at = operation.Pos()
	}
	return v, err
}

// test evaluates a condition. One that the source leaves out holds.
func (f *frame) test(cond syntax.Expr) (bool, error) {
	if cond == nil {
		return true, nil
	}
	v, err := f.eval(cond)
	return err == nil && value.Truth(v), err
}

// interpolate converts each part before it evaluates the next.
func (f *frame) interpolate(e *syntax.Interp) (value.Value, error) {
	var text strings.Builder
	for _, part := range e.Parts {
		piece := part.Text
		if part.X != nil {
			v, err := f.evalFor(e, part.X)
			if err != nil {
				return value.Value{}, err
			}
			if piece, err = f.rt.Format(v, part.Format); err != nil {
				return value.Value{}, err
			}
		}
		if err := f.rt.ReserveText(int64(text.Len() + len(piece))); err != nil {
			return value.Value{}, err
		}
		text.WriteString(piece)
	}
	return value.Str(text.String()), nil
}

func (f *frame) set(e *syntax.Set) (value.Value, error) {
	members, err := f.evalAll(e, e.Items...)
	set := newCollection(syntax.SetOf)
	for i := 0; i < len(members) && err == nil; i++ {
		err = f.insert(set, value.None, members[i])
	}
	return set, err
}

func (f *frame) dict(e *syntax.Dict) (value.Value, error) {
	var exprs []syntax.Expr
	for _, entry := range e.Entries {
		exprs = append(exprs, entry.Key, entry.Value)
	}
	parts, err := f.evalAll(e, exprs...)
	dict := newCollection(syntax.DictOf)
	for i := 0; i < len(parts) && err == nil; i += 2 {
		err = f.insert(dict, parts[i], parts[i+1])
	}
	return dict, err
}

func newCollection(kind syntax.Collection) value.Value {
	switch kind {
	case syntax.SetOf:
		return value.NewSet(0).Value()
	case syntax.DictOf:
		return value.NewDict(0).Value()
	}
	return value.ListOf()
}

// insert adds v to a collection. Only a dict uses the key.
func (f *frame) insert(collection, key, v value.Value) error {
	switch collection.Kind() {
	case value.KindSet:
		return f.rt.AddMember(collection.Table(), v)
	case value.KindDict:
		return f.rt.PutKey(collection.Table(), key, v)
	}
	collection.List().Append(v)
	return nil
}
