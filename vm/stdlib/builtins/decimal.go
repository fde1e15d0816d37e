package builtins

import (
	"jishi/vm/value"
	"jishi/vm/value/decimal"
)

func decimalMethods() []*value.Builtin {
	return []*value.Builtin{
		value.MethodFunc("舍入(位数=2)", "四舍五入到正好这么多位小数", roundDecimal),
		value.MethodFunc("绝对值()", "去掉负号", decimalAbs),
		value.MethodFunc("转文本()", "转成文本，和打印出来的一样", toText),
	}
}

func roundDecimal(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if !value.IsInteger(args[1]) {
		return value.Value{}, value.TypeErrorf("「舍入」的位数要是整数，得到了「%s」", args[1].TypeName())
	}
	if places, _ := value.AsIndex(args[1]); max(places, -places) <= decimal.MaxExponent {
		// The second step writes out tens and hundreds, which would show as an exponent.
		rounded := args[0].Decimal().Rescale(-places, decimal.HalfAwayFromZero).Rescale(min(-places, 0), decimal.TowardZero)
		if rounded.Digits() <= decimal.Precision {
			return value.Decimal(rounded), nil
		}
	}
	return value.Value{}, value.ValueErrorf("「%s」舍入到 %s 位小数会超过 %d 位有效数字",
		rt.Show(args[0]), rt.Show(args[1]), decimal.Precision)
}

func decimalAbs(_ *value.Runtime, args []value.Value) (value.Value, error) {
	return value.Decimal(args[0].Decimal().Abs().Round(decimal.Precision)), nil
}
