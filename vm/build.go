package vm

import (
	"jishi/bytecode"
	"jishi/vm/value"
)

// This file holds the instructions that make new values.

func makeSet(rt *value.Runtime, members []value.Value) (value.Value, error) {
	set := value.NewSet(len(members))
	for _, member := range members {
		if err := rt.AddMember(set, member); err != nil {
			return value.Value{}, err
		}
	}
	return set.Value(), nil
}

// collect adds an item to the list or set of a comprehension.
func collect(rt *value.Runtime, collection, item value.Value) error {
	switch collection.Kind() {
	case value.KindList:
		if err := rt.MakeRoom(collection.List()); err != nil {
			return err
		}
		collection.List().Append(item)
		return nil
	case value.KindSet:
		return rt.AddMember(collection.Table(), item)
	}
	return errMalformed
}

func show(rt *value.Runtime, v value.Value) (value.Value, error) {
	if showsAsItself(v) {
		return v, nil
	}
	return rt.Join("", v)
}

func format(rt *value.Runtime, v value.Value, spec string) (value.Value, error) {
	text, err := rt.Format(v, spec)
	return rt.Str(text), err
}

func closure(f *function, env []value.Value) (value.Value, error) {
	for _, cell := range env[:len(f.Free)] {
		if !cell.IsCell() {
			return value.Value{}, errMalformed
		}
	}
	return value.NewFunction(&f.proto, env), nil
}

// define adds a base, a method or an enum member to a class that is being made.
func define(op bytecode.Op, class value.Value, name string, v value.Value) (member value.Value, err error) {
	switch {
	case !class.Is(value.KindClass), op == bytecode.AddMethod && !v.Is(value.KindFunction):
		err = errMalformed
	case op == bytecode.Inherit:
		err = class.Class().Inherit(v, name)
	case op == bytecode.AddMethod:
		class.Class().AddMethod(name, v)
	default:
		member = class.Class().AddMember(name, v)
	}
	return member, err
}

func super(class, self value.Value) (value.Value, error) {
	if !class.Is(value.KindClass) {
		return value.Value{}, errMalformed
	}
	return value.NewSuper(class.Class(), self)
}
