// Package series is arithmetic on runs of numbers, for 统计, 向量 and 矩阵. It uses
// the language's own operators from left to right, so integers stay exact and a
// result prints as the same loop written in 基石 would print it.
package series

import (
	"slices"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/value"
)

// IsText reports whether v can be walked but is surely not meant as numbers.
func IsText(v value.Value) bool { return v.Is(value.KindText) || v.Is(value.KindBytes) }

// Items returns a copy of the elements of v. If v is text or cannot be walked, the
// error goes on from wanted, such as 「和」要传一列数字.
func Items(rt *value.Runtime, v value.Value, wanted func() string) ([]value.Value, error) {
	switch {
	case IsText(v):
		return nil, value.TypeErrorf("%s，不能传文本", wanted())
	case !v.Iterable():
		return nil, value.TypeErrorf("%s（列表）", wanted())
	}
	items, err := rt.Items(v)
	return slices.Clone(items), err
}

// Read is [Items] for an argument of function, which wants noun, all of it numbers.
func Read(rt *value.Runtime, v value.Value, function, noun string) ([]value.Value, error) {
	items, err := Items(rt, v, func() string { return "「" + function + "」要传" + noun })
	if i := IndexNonNumber(items); i >= 0 && err == nil {
		return nil, value.TypeErrorf("「%s」里第 %d 个不是数字：%s", function, i+1, rt.Show(items[i]))
	}
	return items, err
}

// IndexNonNumber returns the place of the first item that is no 整数 or 小数, or -1.
func IndexNonNumber(items []value.Value) int {
	return slices.IndexFunc(items, func(v value.Value) bool { return !arg.IsReal(v) })
}

// NeedInteger returns an error unless v, the parameter of function, is a 整数.
func NeedInteger(rt *value.Runtime, v value.Value, function, parameter string) error {
	if value.IsInteger(v) {
		return nil
	}
	return value.TypeErrorf("「%s」的%s要是整数，给的是 %s", function, parameter, rt.Show(v))
}

// NeedNumber returns an error unless v, the parameter of function, is a 整数 or a 小数.
func NeedNumber(rt *value.Runtime, v value.Value, function, parameter string) error {
	if arg.IsReal(v) {
		return nil
	}
	return value.TypeErrorf("「%s」的%s要是数字，给的是 %s", function, parameter, rt.Show(v))
}

// Floats converts numbers.
func Floats(numbers []value.Value) (floats []float64, err error) {
	floats = make([]float64, len(numbers))
	for i, n := range numbers {
		if floats[i], err = value.AsFloat(n); err != nil {
			return nil, err
		}
	}
	return floats, nil
}

// List returns floats as a list.
func List(floats []float64) value.Value {
	items := make([]value.Value, len(floats))
	for i, f := range floats {
		items[i] = value.Float(f)
	}
	return value.NewList(items)
}

// Sum adds numbers to the integer 0.
func Sum(rt *value.Runtime, numbers []value.Value) (sum value.Value, err error) {
	sum = value.Int(0)
	for _, n := range numbers {
		if sum, err = rt.Add(sum, n); err != nil {
			break
		}
	}
	return sum, err
}

// Mean returns the average of at least one number, as a 小数.
func Mean(rt *value.Runtime, numbers []value.Value) (value.Value, error) {
	sum, err := Sum(rt, numbers)
	if err != nil {
		return value.Value{}, err
	}
	return rt.Div(sum, value.Int(int64(len(numbers))))
}

// Dot returns the sum of the products of two runs of one length.
func Dot(rt *value.Runtime, xs, ys []value.Value) (value.Value, error) {
	sum := value.Int(0)
	for i, x := range xs {
		product, err := rt.Mul(x, ys[i])
		if err == nil {
			sum, err = rt.Add(sum, product)
		}
		if err != nil {
			return value.Value{}, err
		}
	}
	return sum, rt.Poll()
}

// Order compares two numbers exactly.
func Order(a, b value.Value) value.Order {
	order, _ := value.Compare(a, b)
	return order
}

// Extreme returns the first of numbers that lies furthest [value.Before] or
// [value.After] the others. There must be one.
func Extreme(numbers []value.Value, side value.Order) value.Value {
	best := numbers[0]
	for _, n := range numbers[1:] {
		if Order(n, best) == side {
			best = n
		}
	}
	return best
}
