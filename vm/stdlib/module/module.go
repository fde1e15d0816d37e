// Package module is the form in which a standard module declares its members,
// and the objects and records that they return.
package module

import "jishi/vm/value"

// A Def declares a module. It is built anew for each program that imports it.
type Def struct {
	Help   string // one line of Chinese
	Consts []Const
	Funcs  []*value.Builtin
	// Types lists the types of object that the module makes, for the reference page.
	Types []*value.NativeType
	// Fresh asks for a new Def at each 导入, for a module whose state is per import.
	Fresh bool
}

// A Const is a member that is not a function.
type Const struct {
	Name, Help string
	Value      value.Value
}

// Value returns the module that d declares.
func (d Def) Value(name string) value.Value {
	var names []string
	var members []value.Value
	for _, c := range d.Consts {
		names, members = append(names, c.Name), append(members, c.Value)
	}
	for _, f := range d.Funcs {
		names, members = append(names, f.Name), append(members, f.Value())
	}
	return value.NewModule(name, names, members)
}
