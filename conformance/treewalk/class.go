package treewalk

import (
	"jishi/compiler/syntax"
	"jishi/vm/value"
)

// defineClass runs a class body in the frame around it, and then binds the name.
func (f *frame) defineClass(s *syntax.ClassDef) error {
	class := value.NewClass(s.Name.Name)
	if s.Base != nil {
		base, err := f.evalFor(s, s.Base)
		if err != nil {
			return err
		}
		if err := class.Inherit(base, s.Base.Name); err != nil {
			return err
		}
	}
	for _, stmt := range s.Body {
		if err := f.start(stmt.Pos()); err != nil {
			return err
		}
		switch member := stmt.(type) {
		case *syntax.FuncDef:
			method, err := f.makeFunction(member.Func, class)
			if err != nil {
				return err
			}
			class.AddMethod(member.Name.Name, method)
		case *syntax.Assign:
			v, err := f.eval(member.Value)
			if err != nil {
				return err
			}
			class.SetVar(member.Target.(*syntax.Name).Name, v)
		}
	}
	f.write(s.Name.Name, class.Value())
	return nil
}

// defineEnum binds the name first, so that a member's value can use earlier members.
func (f *frame) defineEnum(s *syntax.EnumDef) error {
	enum := value.NewEnum(s.Name.Name)
	f.write(s.Name.Name, enum.Value())
	var all []value.Value
	for _, member := range s.Members {
		if member.StartsLine {
			if err := f.start(member.At); err != nil {
				return err
			}
		}
		v, err := f.eval(member.Value)
		if err != nil {
			return err
		}
		all = append(all, enum.AddMember(member.Name, v))
	}
	enum.SetVar(value.AllMembersVar, value.NewList(all))
	return nil
}

func (f *frame) super(e *syntax.Super) (value.Value, error) {
	f.at = e.At
	return value.NewSuper(f.cells[ownerName].Cell().Content.Class(), f.cells[selfName].Cell().Content)
}
