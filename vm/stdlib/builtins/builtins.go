// Package builtins declares the names that every program starts with, and the
// methods of the built-in types.
//
// Each file holds one topic and begins with its declarations. To add a function
// or a method, add a row there; argument checks, completion and the reference
// page follow from it.
package builtins

import (
	"slices"

	"jishi/bytecode/source"
	"jishi/vm/value"
)

// Library returns the predefined names and methods for one program. Its NameHint
// is left to the caller, which knows the standard modules.
func Library() value.Library {
	functions := slices.Concat(ioFunctions(), typeFunctions(), sequenceFunctions(),
		searchFunctions(), bitFunctions(), controlFunctions())
	errorTypes := []source.Code{
		source.Thrown, source.RuntimeError, source.TypeError, source.ValueError, source.IndexError,
		source.KeyError, source.ZeroDivision, source.FileError, source.AssertionError,
	}
	count := len(functions) + len(errorTypes)
	names, members := make([]string, 0, count), make([]value.Value, 0, count)
	for _, f := range functions {
		names, members = append(names, f.Name), append(members, f.Value())
	}
	for _, code := range errorTypes {
		names, members = append(names, code.TypeName()), append(members, value.ErrorType(code))
	}
	return value.Library{
		Builtins: value.NewModule(value.BuiltinsName, names, members),
		Methods: [value.KindCount][]*value.Builtin{
			value.KindList:    slices.Concat(listMethods(), callbackMethods()),
			value.KindDict:    dictMethods(),
			value.KindSet:     setMethods(),
			value.KindText:    textMethods(),
			value.KindDecimal: decimalMethods(),
		},
	}
}

// countError words a wrong number of arguments the same way for any number.
func countError(message string) func(int) error {
	return func(int) error { return value.TypeErrorf("%s", message) }
}

// itemsOf returns the items of v, which the error calls role if it has none.
func itemsOf(rt *value.Runtime, v value.Value, role string) ([]value.Value, error) {
	if !v.Iterable() {
		return nil, value.TypeErrorf("「%s」不能当%s用", rt.Show(v), role)
	}
	return rt.Items(v)
}

func intValue(n int) value.Value { return value.Int(int64(n)) }
