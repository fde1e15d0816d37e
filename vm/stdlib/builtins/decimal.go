package builtins

import (
	"github.com/cockroachdb/apd/v3"

	"jishi/vm/value"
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
	c := value.DecimalContext()
	c.Rounding = apd.RoundHalfUp
	if places, _ := value.AsIndex(args[1]); max(places, -places) < apd.MaxExponent {
		var rounded apd.Decimal
		_, err := c.Quantize(&rounded, args[0].Decimal(), int32(-places))
		if err == nil && places < 0 {
			// Tens and hundreds are written out, not shown as an exponent.
			_, err = c.Quantize(&rounded, &rounded, 0)
		}
		if err == nil {
			return value.Decimal(&rounded), nil
		}
	}
	return value.Value{}, value.ValueErrorf("「%s」舍入到 %s 位小数会超过 %d 位有效数字",
		rt.Show(args[0]), rt.Show(args[1]), value.DecimalDigits)
}

func decimalAbs(rt *value.Runtime, args []value.Value) (value.Value, error) {
	// Negating a negative number rounds it, as every operation must.
	var negative apd.Decimal
	negative.Set(args[0].Decimal()).Negative = true
	return rt.Neg(value.Decimal(&negative))
}
