// Package maths is the module 数学.
package maths

import (
	"math"
	"math/big"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

// Module declares 数学.
func Module() module.Def {
	return module.Def{
		Help: "开方、取整、三角函数和对数",
		Consts: []module.Const{
			{Name: "圆周率", Help: "π，约 3.14159", Value: value.Float(math.Pi)},
			{Name: "自然常数", Help: "e，约 2.71828", Value: value.Float(math.E)},
		},
		Funcs: []*value.Builtin{
			value.Func("开方(x)", "平方根，总是小数", sqrt).WithQuick(quickSqrt),
			value.Func("平方(x)", "x 乘 x", square),
			value.Func("幂(底数, 指数)", "同 底数 ** 指数", power),
			value.Func("绝对值(x)", "去掉负号，类型不变", abs).WithQuick(quickAbs),
			value.Func("向上取整(x)", "不小于 x 的最小整数", ceil),
			value.Func("向下取整(x)", "不大于 x 的最大整数", floor),
			value.Func("四舍五入(x, 位数=0)", "按十进制的数字四舍五入；位数不大于 0 时得到整数", round),
			value.Func("正弦(角度_弧度)", "正弦，参数是弧度", periodic("正弦", math.Sin)),
			value.Func("余弦(角度_弧度)", "余弦，参数是弧度", periodic("余弦", math.Cos)),
			value.Func("正切(角度_弧度)", "正切，参数是弧度", periodic("正切", math.Tan)),
			value.Func("反余弦(x)", "反余弦，结果是弧度", acos),
			value.Func("角度转弧度(角度)", "把角度换算成弧度", radians),
			value.Func("对数(x, 底=2.718281828459045)", "对数，不给底就是自然对数", log),
			value.Func("常用对数(x)", "以 10 为底的对数", log10),
			value.Func("最大公约数(a, b)", "两个整数的最大公约数", gcd),
			value.Func("最小公倍数(a, b)", "两个整数的最小公倍数", lcm),
			value.Func("阶乘(n)", "从 1 连乘到 n", factorial),
			value.Func("限制(值, 底, 顶)", "把值限制在底和顶之间", clamp),
			value.Func("符号(值)", "负数得 -1，零得 0，正数得 1", sign),
		},
	}
}

func needNumber(rt *value.Runtime, v value.Value) error {
	if arg.IsNumeric(v) {
		return nil
	}
	_, err := arg.Number(rt, v)
	return err
}

// signOf returns -1, 0 or 1 for any number, and 0 for NaN.
func signOf(v value.Value) int64 {
	order, _ := value.Compare(v, value.Int(0))
	if order == value.Unordered {
		return 0
	}
	return int64(order)
}

func quickSqrt(_ *value.Runtime, x, extra, _ value.Value) (root value.Value) {
	if x.IsFloat() && x.Float() >= 0 && !extra.IsSet() {
		root = value.Float(math.Sqrt(x.Float()))
	}
	return root
}

func sqrt(rt *value.Runtime, args []value.Value) (value.Value, error) {
	x := args[0]
	if value.IsNumber(x) {
		if f, err := arg.Number(rt, x); err != nil || f >= 0 || math.IsNaN(f) {
			return value.Float(math.Sqrt(f)), err
		}
	}
	return value.Value{}, value.TypeErrorf("「%s」不能开平方（负数没有实数平方根）", rt.Show(x))
}

func square(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if err := needNumber(rt, args[0]); err != nil {
		return value.Value{}, err
	}
	return rt.Mul(args[0], args[0])
}

func power(rt *value.Runtime, args []value.Value) (value.Value, error) {
	return rt.Pow(args[0], args[1])
}

func quickAbs(_ *value.Runtime, x, extra, _ value.Value) (size value.Value) {
	if x.IsInt() && x.Int() > math.MinInt64 && !extra.IsSet() {
		size = value.Int(max(x.Int(), -x.Int()))
	}
	return size
}

func abs(rt *value.Runtime, args []value.Value) (value.Value, error) {
	switch x := args[0]; {
	case x.IsFloat():
		return value.Float(math.Abs(x.Float())), nil
	case x.IsBool():
		return value.Int(x.Int()), nil
	case !arg.IsNumeric(x):
		return value.Value{}, value.TypeErrorf("「%s」不能求绝对值", rt.Show(x))
	case signOf(x) < 0:
		return rt.Neg(x)
	default:
		return x, nil
	}
}

func sign(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if !arg.IsNumeric(args[0]) {
		return value.Value{}, value.TypeErrorf("「%s」不能取符号（需要数字）", rt.Show(args[0]))
	}
	return value.Int(signOf(args[0])), nil
}

func clamp(rt *value.Runtime, args []value.Value) (value.Value, error) {
	v, low, high := args[0], args[1], args[2]
	reversed, err := rt.Less(high, low)
	if err != nil {
		return value.Value{}, arg.Reword(err, value.TypeErrorf("「限制」的三个参数都要是数字（现在是「%s」「%s」）", rt.Show(low), rt.Show(high)))
	}
	if reversed {
		return value.Value{}, value.ValueErrorf("「限制」的底（%s）不能大于顶（%s）", rt.Show(low), rt.Show(high))
	}
	below, err := rt.Less(v, low)
	if err != nil {
		return value.Value{}, arg.Reword(err, value.TypeErrorf("「%s」不能和「%s」比大小（都要是数字）", rt.Show(v), rt.Show(low)))
	}
	if below {
		return low, nil
	}
	if above, err := rt.Less(high, v); above || err != nil {
		return high, err
	}
	return v, nil
}

func periodic(name string, f func(float64) float64) value.BuiltinFunc {
	return func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		x, err := arg.Number(rt, args[0])
		if math.IsInf(x, 0) {
			return value.Value{}, value.ValueErrorf("「%s」不能求%s", rt.Show(args[0]), name)
		}
		return value.Float(f(x)), err
	}
}

func acos(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if !arg.IsReal(args[0]) {
		return value.Value{}, value.TypeErrorf("「反余弦」要传一个数，给的是 %s", rt.Show(args[0]))
	}
	if x, err := arg.Number(rt, args[0]); err == nil && math.Abs(x) <= 1 {
		return value.Float(math.Acos(x)), nil
	}
	return value.Value{}, value.ValueErrorf("「反余弦」要传 -1 到 1 之间的数（给的是 %s）", rt.Show(args[0]))
}

func radians(rt *value.Runtime, args []value.Value) (value.Value, error) {
	degrees, err := arg.Number(rt, args[0])
	return value.Float(degrees * (math.Pi / 180)), err
}

// logarithm applies f to v if that is a positive number, even one beyond the floats.
func logarithm(rt *value.Runtime, v value.Value, f func(float64) float64) (result float64, ok bool) {
	x, err := arg.Number(rt, v)
	if err != nil && v.Is(value.KindBigInt) && v.BigInt().Sign() > 0 {
		mantissa := new(big.Float).SetInt(v.BigInt())
		exponent := mantissa.MantExp(mantissa)
		x, _ = mantissa.Float64()
		return f(x) + float64(f(2)*float64(exponent)), true
	}
	return f(x), err == nil && (x > 0 || math.IsNaN(x))
}

func log(rt *value.Runtime, args []value.Value) (value.Value, error) {
	x, goodX := logarithm(rt, args[0], math.Log)
	base, goodBase := logarithm(rt, args[1], math.Log)
	if !goodX || !goodBase || base == 0 {
		return value.Value{}, value.TypeErrorf("「%s」不能求以 %s 为底的对数", rt.Show(args[0]), rt.Show(args[1]))
	}
	return value.Float(x / base), nil
}

func log10(rt *value.Runtime, args []value.Value) (value.Value, error) {
	result, ok := logarithm(rt, args[0], exactLog10)
	if !ok {
		return value.Value{}, value.TypeErrorf("「%s」不能求常用对数", rt.Show(args[0]))
	}
	return value.Float(result), nil
}

// exactLog10 is right at the powers of ten, which [math.Log10] misses by a digit.
func exactLog10(x float64) float64 {
	result := math.Log10(x)
	if whole := math.Round(result); math.Abs(whole-result) < 1e-9 {
		if ratio := x / math.Pow10(int(whole)); math.Abs(ratio-1) < 3e-16 {
			return whole
		}
	}
	return result
}
