package builtins

import (
	"math/big"

	"jishi/vm/value"
)

// maxShift is the most places by which one call may shift.
const maxShift = 1_000_000

func bitFunctions() []*value.Builtin {
	return []*value.Builtin{
		bitwise("位与", "按二进制位求「与」", value.IntrinsicAnd, (*big.Int).And),
		bitwise("位或", "按二进制位求「或」", value.IntrinsicOr, (*big.Int).Or),
		bitwise("位异或", "按二进制位求「异或」", value.IntrinsicXor, (*big.Int).Xor),
		value.Global("位取反(甲)", "每个二进制位都取反，等于 -甲 - 1", invert),
		value.Global("左移(值, 位数)", "二进制位向左移，等于乘以 2 的位数次方", shiftLeft).WithIntrinsic(value.IntrinsicShiftLeft),
		value.Global("右移(值, 位数)", "二进制位向右移，等于整除以 2 的位数次方", shiftRight).WithIntrinsic(value.IntrinsicShiftRight),
	}
}

func checkIntegers(rt *value.Runtime, name string, args []value.Value) error {
	for _, v := range args {
		if !value.IsInteger(v) {
			return value.TypeErrorf("「%s」需要整数，但收到「%s」（%s）", name, rt.Show(v), v.TypeName())
		}
	}
	return nil
}

func bitwise(name, help string, small value.Intrinsic, large func(z, x, y *big.Int) *big.Int) *value.Builtin {
	return value.Global(name+"(甲, 乙)", help, func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		if err := checkIntegers(rt, name, args); err != nil {
			return value.Value{}, err
		}
		return rt.ViaBig(large, args[0], args[1], max(value.BitLen(args[0]), value.BitLen(args[1]))), nil
	}).WithIntrinsic(small)
}

func invert(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if err := checkIntegers(rt, "位取反", args); err != nil {
		return value.Value{}, err
	}
	return rt.Sub(value.Int(-1), args[0])
}

func shiftCount(rt *value.Runtime, name string, args []value.Value) (uint, error) {
	if err := checkIntegers(rt, name, args); err != nil {
		return 0, err
	}
	count, _ := value.AsIndex(args[1])
	switch {
	case count < 0:
		return 0, value.TypeErrorf("「%s」的位数不能是负数（收到 %s）", name, rt.Show(args[1]))
	case count > maxShift:
		return 0, value.TypeErrorf("「%s」的位数太大（收到 %s，上限 %d）", name, rt.Show(args[1]), maxShift)
	}
	return uint(count), nil
}

func shiftLeft(rt *value.Runtime, args []value.Value) (value.Value, error) {
	count, err := shiftCount(rt, "左移", args)
	if err != nil {
		return value.Value{}, err
	}
	size := value.BitLen(args[0]) + int(count)
	if err := rt.ReserveInt(float64(size)); err != nil {
		return value.Value{}, err
	}
	return rt.ViaBig(func(z, x, _ *big.Int) *big.Int { return z.Lsh(x, count) }, args[0], args[1], size), nil
}

func shiftRight(rt *value.Runtime, args []value.Value) (value.Value, error) {
	count, err := shiftCount(rt, "右移", args)
	if err != nil {
		return value.Value{}, err
	}
	return rt.ViaBig(func(z, x, _ *big.Int) *big.Int { return z.Rsh(x, count) }, args[0], args[1], value.BitLen(args[0])), nil
}
