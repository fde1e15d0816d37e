package builtins

import "jishi/vm/value"

// These are the commonest cases of the built-ins that inner loops call. Only the VM
// uses them, so comparing it with the reference executor checks each.

func quickLength(args []value.Value) (result value.Value) {
	if len(args) == 1 {
		if n, ok := args[0].Len(); ok {
			result = intValue(n)
		}
	}
	return result
}

func quickCodePoint(args []value.Value) (result value.Value) {
	if len(args) == 1 && args[0].Is(value.KindText) && args[0].Text().KnownLen() == 1 {
		result = value.Int(int64(args[0].Text().At(0)))
	}
	return result
}

func (e extreme) quick(args []value.Value) value.Value {
	if len(args) < 2 {
		return value.Value{}
	}
	least, most := args[0].Int(), args[0].Int()
	for _, v := range args {
		if !v.IsInt() {
			return value.Value{}
		}
		least, most = min(least, v.Int()), max(most, v.Int())
	}
	if e.wins == value.After {
		return value.Int(most)
	}
	return value.Int(least)
}

func twoIntegers(args []value.Value) bool {
	return len(args) == 2 && args[0].IsInt() && args[1].IsInt()
}

type smallBitwise func(x, y int64) int64

func (operate smallBitwise) quick(args []value.Value) (result value.Value) {
	if twoIntegers(args) {
		result = value.Int(operate(args[0].Int(), args[1].Int()))
	}
	return result
}

func quickShiftLeft(args []value.Value) (result value.Value) {
	if twoIntegers(args) {
		if n, count := args[0].Int(), uint64(args[1].Int()); count < 64 && n<<count>>count == n {
			result = value.Int(n << count)
		}
	}
	return result
}

func quickShiftRight(args []value.Value) (result value.Value) {
	if twoIntegers(args) && uint64(args[1].Int()) < 64 {
		result = value.Int(args[0].Int() >> args[1].Int())
	}
	return result
}

func quickPop(args []value.Value) (result value.Value) {
	if len(args) == 1 && args[0].Is(value.KindList) && args[0].List().Len() > 0 {
		result = args[0].List().Remove(args[0].List().Len() - 1)
	}
	return result
}

func quickGet(args []value.Value) value.Value {
	if len(args) < 2 || len(args) > 3 || !args[0].Is(value.KindDict) || !args[1].Hashable() {
		return value.Value{}
	}
	if v := args[0].Table().Get(args[1]); v.IsSet() {
		return v
	}
	if len(args) == 3 {
		return args[2]
	}
	return value.None
}
