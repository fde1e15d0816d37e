package treewalk

import (
	"fmt"

	"jishi/compiler/syntax"
	"jishi/vm/value"
)

// A place is a variable, an attribute, an item or a slice, with its parts evaluated.
type place struct {
	get func() (value.Value, error)
	set func(value.Value) error
}

func (f *frame) locate(target syntax.Expr) (place, error) {
	switch t := target.(type) {
	case *syntax.Name:
		return place{
			func() (value.Value, error) { return f.read(t) },
			func(v value.Value) error { f.write(t.Name, v); return nil },
		}, nil
	case *syntax.Attr:
		object, err := f.evalFor(t, t.X)
		return place{
			func() (value.Value, error) { return f.rt.GetAttr(object, t.Name) },
			func(v value.Value) error { return f.rt.SetAttr(object, t.Name, v) },
		}, err
	case *syntax.Index:
		parts, err := f.evalAll(t, t.X, t.Index)
		return place{
			func() (value.Value, error) { return f.rt.GetItem(parts[0], parts[1]) },
			func(v value.Value) error { return f.rt.SetItem(parts[0], parts[1], v) },
		}, err
	case *syntax.Slice:
		parts, err := f.evalAll(t, t.X, t.Low, t.High, t.Step)
		return place{
			func() (value.Value, error) { return f.rt.GetSlice(parts[0], parts[1], parts[2], parts[3]) },
			func(v value.Value) error { return f.rt.SetSlice(parts[0], parts[1], parts[2], parts[3], v) },
		}, err
	}
	panic(fmt.Sprintf("treewalk: unknown target %T", target))
}

// assign evaluates the parts of the target before the value.
func (f *frame) assign(s *syntax.Assign) error {
	target, err := f.locate(s.Target)
	if err != nil {
		return err
	}
	v, err := f.evalFor(s.Target, s.Value)
	if err != nil {
		return err
	}
	return target.set(v)
}

// update is x = x op y, with the parts of x evaluated once.
func (f *frame) update(s *syntax.AugAssign) error {
	target, err := f.locate(s.Target)
	if err != nil {
		return err
	}
	old, err := target.get()
	if err != nil {
		return err
	}
	operand, err := f.evalFor(s, s.Value)
	if err != nil {
		return err
	}
	v, err := f.arithmetic(s.Op, old, operand)
	if err != nil {
		return err
	}
	f.at = s.Target.Pos()
	return target.set(v)
}

// unpack spreads v over several variables, or gives it whole to a single one.
func (f *frame) unpack(targets syntax.Targets, v value.Value) error {
	values := make([]value.Value, len(targets.Names))
	if len(values) == 1 {
		values[0] = v
	} else if err := f.rt.Unpack(v, values, targets.Star); err != nil {
		return err
	}
	for i, name := range targets.Names {
		f.write(name.Name, values[i])
	}
	return nil
}
