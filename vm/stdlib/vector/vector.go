// Package vector is the module 向量.
package vector

import (
	"cmp"
	"slices"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/series"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

// Module declares 向量.
func Module() module.Def {
	return module.Def{Help: "对一列数字做算术", Funcs: []*value.Builtin{
		value.Func("构造(个数, 初值=0)", "由这么多个初值组成的列表", filled),
		value.Func("加(甲, 乙)", "对应的元素相加", ofTwo("加", elementwise((*value.Runtime).Add))),
		value.Func("减(甲, 乙)", "对应的元素相减", ofTwo("减", elementwise((*value.Runtime).Sub))),
		value.Func("标量乘(甲, 倍数)", "每个元素乘同一个数", scale),
		value.Func("点积(甲, 乙)", "对应的元素相乘，再求和", ofTwo("点积", series.Dot)),
		value.Func("和(甲)", "所有元素的和", ofOne("和", series.Sum)),
		value.Func("均值(甲)", "平均数，总是小数", ofSome("均值", series.Mean)),
		value.Func("最大(甲)", "最大的元素", ofSome("最大", extreme(value.After))),
		value.Func("最小(甲)", "最小的元素", ofSome("最小", extreme(value.Before))),
		value.Func("维数(甲)", "元素的个数", ofOne("维数", dimension)),
		value.Func("切片(甲, 起, 止=空)", "从起到止（不含）的一段，越界就报错", slice),
	}}
}

type (
	vector = []value.Value
	unary  func(rt *value.Runtime, xs vector) (value.Value, error)
	binary func(rt *value.Runtime, xs, ys vector) (value.Value, error)
)

func read(rt *value.Runtime, v value.Value, function string) (vector, error) {
	return series.Read(rt, v, function, "一列数字")
}

func ofOne(name string, f unary) value.BuiltinFunc {
	return func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		xs, err := read(rt, args[0], name)
		if err != nil {
			return value.Value{}, err
		}
		return f(rt, xs)
	}
}

// ofSome is ofOne for a vector that must not be empty.
func ofSome(name string, f unary) value.BuiltinFunc {
	return ofOne(name, func(rt *value.Runtime, xs vector) (value.Value, error) {
		if len(xs) == 0 {
			return value.Value{}, value.ValueErrorf("「%s」要至少有一个数，现在是空的", name)
		}
		return f(rt, xs)
	})
}

func ofTwo(name string, f binary) value.BuiltinFunc {
	return func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		xs, err := read(rt, args[0], name)
		if err != nil {
			return value.Value{}, err
		}
		ys, err := read(rt, args[1], name)
		if err != nil {
			return value.Value{}, err
		}
		if len(xs) != len(ys) {
			return value.Value{}, value.ValueErrorf(
				"「%s」要求两列数字**长度相同**，实际是 %d 和 %d（长度不等时逐元素算会错位，所以这里直接报错）", name, len(xs), len(ys))
		}
		return f(rt, xs, ys)
	}
}

func elementwise(operator func(rt *value.Runtime, a, b value.Value) (value.Value, error)) binary {
	return func(rt *value.Runtime, xs, ys vector) (_ value.Value, err error) {
		for i := range xs {
			if xs[i], err = operator(rt, xs[i], ys[i]); err != nil {
				return value.Value{}, err
			}
		}
		return value.NewList(xs), nil
	}
}

func extreme(side value.Order) unary {
	return func(_ *value.Runtime, xs vector) (value.Value, error) { return series.Extreme(xs, side), nil }
}

func dimension(_ *value.Runtime, xs vector) (value.Value, error) {
	return value.Int(int64(len(xs))), nil
}

func filled(rt *value.Runtime, args []value.Value) (value.Value, error) {
	count, initial := args[0], args[1]
	if err := series.NeedInteger(rt, count, "构造", "个数"); err != nil {
		return value.Value{}, err
	}
	if arg.Clamp(count) < 0 {
		return value.Value{}, value.ValueErrorf("「构造」的个数不能是负数（给的是 %s）", rt.Show(count))
	}
	if err := series.NeedNumber(rt, initial, "构造", "初值"); err != nil {
		return value.Value{}, err
	}
	return rt.Mul(value.ListOf(initial), count)
}

func scale(rt *value.Runtime, args []value.Value) (value.Value, error) {
	xs, err := read(rt, args[0], "标量乘")
	if err := cmp.Or(err, series.NeedNumber(rt, args[1], "标量乘", "倍数")); err != nil {
		return value.Value{}, err
	}
	return elementwise((*value.Runtime).Mul)(rt, xs, slices.Repeat(args[1:2], len(xs)))
}

func slice(rt *value.Runtime, args []value.Value) (value.Value, error) {
	xs, err := read(rt, args[0], "切片")
	start, stop := args[1], args[2]
	if stop.IsNone() {
		stop = value.Int(int64(len(xs)))
	}
	if err := cmp.Or(err, series.NeedInteger(rt, start, "切片", "起"), series.NeedInteger(rt, stop, "切片", "止")); err != nil {
		return value.Value{}, err
	}
	from, to := arg.Clamp(start), arg.Clamp(stop)
	switch {
	case from < 0 || to < 0:
		return value.Value{}, value.ValueErrorf("「切片」的起和止都不能是负数（给的是 %s 和 %s）", rt.Show(start), rt.Show(stop))
	case from > to:
		return value.Value{}, value.ValueErrorf("「切片」的起 %s 不能大于止 %s", rt.Show(start), rt.Show(stop))
	case to > len(xs):
		return value.Value{}, value.ValueErrorf("「切片」的止 %s 超出维数 %d", rt.Show(stop), len(xs))
	}
	return value.ListOf(xs[from:to]...), nil
}
