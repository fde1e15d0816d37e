package builtins

import (
	"math"
	"unicode/utf8"

	"jishi/vm/value"
)

// These are the commonest cases of the built-ins that inner loops call. Only the VM
// uses them, so comparing it with the reference executor checks each.

func quickLength(_ *value.Runtime, v, extra, _ value.Value) (result value.Value) {
	if n, ok := v.Len(); ok && !extra.IsSet() {
		result = intValue(n)
	}
	return result
}

func quickCodePoint(_ *value.Runtime, v, extra, _ value.Value) (result value.Value) {
	if v.Is(value.KindText) && v.Text().KnownLen() == 1 && !extra.IsSet() {
		r, _ := utf8.DecodeRuneInString(v.Str())
		result = value.Int(int64(r))
	}
	return result
}

func quickCharacter(rt *value.Runtime, code, extra, _ value.Value) (result value.Value) {
	const firstSurrogate = 0xD800
	if code.IsInt() && uint64(code.Int()) < firstSurrogate && !extra.IsSet() {
		result = rt.Char(rune(code.Int()))
	}
	return result
}

func quickInt(_ *value.Runtime, v, extra, _ value.Value) (result value.Value) {
	if v.Is(value.KindText) && !extra.IsSet() {
		result = value.PlainInt(v.Str())
	} else if v.IsFloat() && math.Abs(v.Float()) < 1<<63 && !extra.IsSet() {
		result = value.Int(int64(v.Float()))
	}
	return result
}

func quickPop(_ *value.Runtime, list, position, extra value.Value) (result value.Value) {
	switch {
	case !list.Is(value.KindList) || list.List().Len() == 0 || extra.IsSet():
	case !position.IsSet():
		result = list.List().Remove(list.List().Len() - 1)
	case position == value.Int(0):
		result = list.List().Remove(0)
	}
	return result
}

func quickGet(_ *value.Runtime, dict, key, fallback value.Value) value.Value {
	if !dict.Is(value.KindDict) || !key.IsSet() || !key.Hashable() {
		return value.Value{}
	}
	if v := dict.Table().Get(key); v.IsSet() {
		return v
	}
	if fallback.IsSet() {
		return fallback
	}
	return value.None
}

func quickAssert(_ *value.Runtime, condition, _, extra value.Value) (result value.Value) {
	if condition == value.True && !extra.IsSet() {
		result = value.None
	}
	return result
}
