package vm

import "jishi/vm/value"

// This file holds the helpers that the loop inlines.

// isListIndex reports whether list is one, and index a place in it that is not negative.
func isListIndex(list, index *value.Value) bool {
	return list.Is(value.KindList) && index.IsInt() && uint(index.Int()) < uint(list.List().Len())
}

// isSmall reports whether v is a 小数, or an integer that a 小数 holds exactly.
func isSmall(v value.Value) bool {
	return v.IsFloat() || v.IsInt() && uint64(v.Int()+1<<53) <= 1<<54
}

func asFloat(v *value.Value) float64 {
	if v.IsInt() {
		return float64(v.Int())
	}
	return v.LoadFloat()
}

// showsAsItself reports whether making v's text can wait, since it runs no code and cannot change.
func showsAsItself(v value.Value) bool { return v.Kind() <= value.KindText }

// extreme does 最大 or 最小.
func extreme(i value.Intrinsic, x, y int64) int64 {
	if i == value.IntrinsicMax {
		return max(x, y)
	}
	return min(x, y)
}

// fitsBitwise reports whether bitwise is right for these integers.
func fitsBitwise(i value.Intrinsic, x, y int64) bool {
	return i < value.IntrinsicShiftRight || uint64(y) < 64 && (i == value.IntrinsicShiftRight || x<<(y&63)>>(y&63) == x)
}

// bitwise does one of the built-ins that work on the bits of two integers.
func bitwise(i value.Intrinsic, x, y int64) int64 {
	switch i {
	case value.IntrinsicAnd:
		return x & y
	case value.IntrinsicOr:
		return x | y
	case value.IntrinsicXor:
		return x ^ y
	case value.IntrinsicShiftRight:
		return x >> (y & 63)
	}
	return x << (y & 63)
}
