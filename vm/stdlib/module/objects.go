package module

import "jishi/vm/value"

// Method declares a method of the Natives whose state is an S. run gets the
// arguments after the receiver.
func Method[S any](declaration, help string, run func(S, *value.Runtime, []value.Value) (value.Value, error)) *value.Builtin {
	return value.MethodFunc(declaration, help, func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		state, _ := value.StateOf[S](args[0])
		return run(state, rt, args[1:])
	})
}

// Getter is [Method] for one that takes nothing and cannot fail.
func Getter[S any](declaration, help string, get func(S) value.Value) *value.Builtin {
	return Method(declaration, help, func(state S, _ *value.Runtime, _ []value.Value) (value.Value, error) {
		return get(state), nil
	})
}

// Record returns a dict with one of values for each of keys.
func Record(keys []string, values ...value.Value) value.Value {
	dict := value.NewDict(len(keys))
	for i, key := range keys {
		dict.Put(value.Str(key), values[i])
	}
	return dict.Value()
}
