// Package stats is the module 统计.
//
// The digits that a result prints with depend on the order of operations, so each
// formula is computed just as it is written. Products stand in float64 conversions,
// which keep Go from fusing them with an addition.
package stats

import (
	"math"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/series"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

// Module declares 统计.
func Module() module.Def {
	return module.Def{Help: "平均数、离散程度和相关性", Funcs: []*value.Builtin{
		value.Func("求和(数据)", "所有数的和", ofData(readAny, "求和", series.Sum)),
		value.Func("平均(数据)", "算术平均数", ofData(read, "平均", series.Mean)),
		value.Func("中位数(数据)", "排序后正中间的数", ofData(readSorted, "中位数", median)),
		value.Func("众数(数据)", "出现最多的数，并列时取最先出现的", ofData(read, "众数", mode)),
		value.Func("方差(数据, 样本=假)", "总体方差；样本为真时除以 n-1", variance),
		value.Func("标准差(数据, 样本=假)", "方差的平方根", standardDeviation),
		value.Func("极差(数据)", "最大值减最小值", ofData(read, "极差", spread)),
		value.Func("分位数(数据, p)", "p 在 0 到 1 之间，落在两个数之间时线性插值", quantile),
		value.Func("去极值平均(数据, 去掉个数=1)", "两头各去掉几个之后的平均数", trimmedMean),
		value.Func("加权平均(数据, 权重)", "按权重求平均数", weightedMean),
		value.Func("协方差(甲, 乙, 样本=假)", "两组数据的协方差", covariance),
		value.Func(`相关系数(甲, 乙, 方法="皮尔逊")`, "皮尔逊或斯皮尔曼相关系数", correlation),
		value.Func("线性回归(甲, 乙)", "最小二乘直线：斜率、截距、R方和残差", regression),
		value.Func("秩(数据)", "每个数从小到大的名次，并列的取平均", ofData(readAny, "秩", rank)),
		value.Func("标准化(数据)", "每个数离平均数有几个标准差", ofData(read, "标准化", standardize)),
		value.Func("移动平均(数据, 窗口=3)", "每连续几个数的平均数", movingMean),
		value.Func("直方图(数据, 箱数=10)", "等宽分箱：边界和计数", histogram),
		value.Func("百分位排名(数据, 值)", "不大于这个值的数占多大比例", percentileRank),
	}}
}

// data is a private copy of numbers that a program passed.
type data = []value.Value

func readAny(rt *value.Runtime, v value.Value, function string) (data, error) {
	return series.Read(rt, v, function, "一组数字")
}

// read is readAny for data that must not be empty.
func read(rt *value.Runtime, v value.Value, function string) (data, error) {
	xs, err := readAny(rt, v, function)
	if err == nil && len(xs) == 0 {
		err = value.ValueErrorf("「%s」要至少有一个数字，现在是空的", function)
	}
	return xs, err
}

func ofData(
	read func(*value.Runtime, value.Value, string) (data, error),
	name string,
	f func(*value.Runtime, data) (value.Value, error),
) value.BuiltinFunc {
	return func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		xs, err := read(rt, args[0], name)
		if err != nil {
			return value.Value{}, err
		}
		return f(rt, xs)
	}
}

// positive takes v, which messages call what, as an integer of at least 1.
func positive(v value.Value, what string) (int, error) {
	if !value.IsInteger(v) {
		return 0, value.TypeErrorf("%s要传整数", what)
	}
	if arg.Clamp(v) < 1 {
		return 0, value.ValueErrorf("%s至少是 1", what)
	}
	return arg.Clamp(v), nil
}

// A sample is data as floats, with their mean and each one's deviation from it.
type sample struct {
	values, deviations []float64
	mean               float64
}

func newSample(rt *value.Runtime, xs data) (sample, error) {
	mean, err := series.Mean(rt, xs)
	if err != nil {
		return sample{}, err
	}
	values, err := series.Floats(xs)
	s := sample{values, make([]float64, len(values)), mean.Float()}
	for i, x := range values {
		s.deviations[i] = x - s.mean
	}
	return s, err
}

func (s sample) squares() float64 { return dot(s.deviations, s.deviations) }

// divisor returns n, or n - 1 for a sample of a larger population.
func (s sample) divisor(partial value.Value) float64 {
	if value.Truth(partial) {
		return float64(len(s.values) - 1)
	}
	return float64(len(s.values))
}

func dot(xs, ys []float64) (sum float64) {
	for i, x := range xs {
		sum += float64(x * ys[i])
	}
	return sum
}

func variance(rt *value.Runtime, args []value.Value) (value.Value, error) {
	xs, err := read(rt, args[0], "方差")
	if err != nil {
		return value.Value{}, err
	}
	if len(xs) == 1 && value.Truth(args[1]) {
		return value.Value{}, value.ValueErrorf("样本方差至少要 2 个数（要除以 n-1）")
	}
	s, err := newSample(rt, xs)
	return value.Float(s.squares() / s.divisor(args[1])), err
}

func standardDeviation(rt *value.Runtime, args []value.Value) (value.Value, error) {
	v, err := variance(rt, args)
	return value.Float(math.Sqrt(v.Float())), err
}

func standardize(rt *value.Runtime, xs data) (value.Value, error) {
	s, err := newSample(rt, xs)
	if err != nil {
		return value.Value{}, err
	}
	deviation := math.Sqrt(s.squares() / float64(len(xs)))
	if deviation == 0 {
		return value.Value{}, value.ValueErrorf("「标准化」算不出来：这组数据的值全都一样（标准差是 0）")
	}
	for i := range s.deviations {
		s.deviations[i] /= deviation
	}
	return series.List(s.deviations), nil
}

func mode(_ *value.Runtime, xs data) (value.Value, error) {
	counts := value.NewDict(0)
	for _, x := range xs {
		counts.Put(x, value.Int(counts.Get(x).Int()+1))
	}
	best, most := xs[0], int64(0)
	for x, count := range counts.All() {
		if count.Int() > most {
			best, most = x, count.Int()
		}
	}
	return best, nil
}

func weightedMean(rt *value.Runtime, args []value.Value) (value.Value, error) {
	xs, err := read(rt, args[0], "加权平均")
	if err != nil {
		return value.Value{}, err
	}
	weights, err := read(rt, args[1], "加权平均的权重")
	if err != nil {
		return value.Value{}, err
	}
	if len(xs) != len(weights) {
		return value.Value{}, value.ValueErrorf("数据和权重的个数不一样：%d 个数据、%d 个权重", len(xs), len(weights))
	}
	total, err := series.Sum(rt, weights)
	if err != nil {
		return value.Value{}, err
	}
	if !value.Truth(total) {
		return value.Value{}, value.ValueErrorf("权重之和是 0，没法算加权平均")
	}
	sum, err := series.Dot(rt, xs, weights)
	if err != nil {
		return value.Value{}, err
	}
	return rt.Div(sum, total)
}

func movingMean(rt *value.Runtime, args []value.Value) (value.Value, error) {
	window, err := positive(args[1], "「移动平均」的窗口")
	if err != nil {
		return value.Value{}, err
	}
	xs, err := read(rt, args[0], "移动平均")
	if err != nil {
		return value.Value{}, err
	}
	if window > len(xs) {
		return value.Value{}, value.ValueErrorf("「移动平均」的窗口是 %s，但一共只有 %d 个数", rt.Show(args[1]), len(xs))
	}
	values, err := series.Floats(xs)
	means, sum := make([]float64, 0, len(xs)-window+1), 0.0
	for i, x := range values {
		if sum += x; i >= window {
			sum -= values[i-window]
		}
		if i+1 >= window {
			means = append(means, sum/float64(window))
		}
	}
	return series.List(means), err
}
