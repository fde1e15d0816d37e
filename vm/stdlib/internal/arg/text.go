package arg

import "jishi/vm/value"

// Text takes any value as 文本() shows it.
func Text(rt *value.Runtime, v value.Value) (string, error) {
	if v.Is(value.KindText) {
		return v.Str(), nil
	}
	return rt.ToText(v)
}

// Raw returns the content of a 字节, and any other value as text.
func Raw(rt *value.Runtime, v value.Value) (string, error) {
	if v.Is(value.KindBytes) {
		return v.Bytes(), nil
	}
	return Text(rt, v)
}

// A TextFunc is a function whose first argument has been taken as text.
type TextFunc func(rt *value.Runtime, first string, rest []value.Value) (value.Value, error)

// OnText takes the first argument, mostly a path, as text for f.
func OnText(f TextFunc) value.BuiltinFunc {
	return func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		first, err := Text(rt, args[0])
		if err != nil {
			return value.Value{}, err
		}
		return f(rt, first, args[1:])
	}
}

// OnTexts takes both arguments as text for f.
func OnTexts(f func(rt *value.Runtime, first, second string) (value.Value, error)) value.BuiltinFunc {
	return OnText(func(rt *value.Runtime, first string, rest []value.Value) (value.Value, error) {
		second, err := Text(rt, rest[0])
		if err != nil {
			return value.Value{}, err
		}
		return f(rt, first, second)
	})
}
