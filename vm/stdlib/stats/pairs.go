package stats

import (
	"math"

	"jishi/vm/stdlib/internal/series"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

type sampler func(*value.Runtime, data) (sample, error)

// readPairs reads the first two arguments as samples of one size.
func readPairs(rt *value.Runtime, args []value.Value, function string, sampleOf sampler) (x, y sample, err error) {
	xs, err := readAny(rt, args[0], function)
	if err != nil {
		return x, y, err
	}
	ys, err := readAny(rt, args[1], function)
	switch {
	case err != nil:
		return x, y, err
	case len(xs) != len(ys):
		return x, y, value.ValueErrorf("「%s」两组数据的个数不一样：%d 和 %d", function, len(xs), len(ys))
	case len(xs) < 2:
		return x, y, value.ValueErrorf("「%s」至少要 2 组数据", function)
	}
	if x, err = sampleOf(rt, xs); err == nil {
		y, err = sampleOf(rt, ys)
	}
	return x, y, err
}

// rankedSample is newSample with each number replaced by its rank.
func rankedSample(rt *value.Runtime, xs data) (sample, error) {
	ranks, err := ranksOf(rt, xs)
	if err != nil {
		return sample{}, err
	}
	return newSample(rt, ranks)
}

func covariance(rt *value.Runtime, args []value.Value) (value.Value, error) {
	x, y, err := readPairs(rt, args, "协方差", newSample)
	if err != nil {
		return value.Value{}, err
	}
	return value.Float(dot(x.deviations, y.deviations) / x.divisor(args[2])), nil
}

func correlation(rt *value.Runtime, args []value.Value) (value.Value, error) {
	sampleOf := newSample
	if method := rt.Show(args[2]); method == "斯皮尔曼" {
		sampleOf = rankedSample
	} else if method != "皮尔逊" {
		return value.Value{}, value.TypeErrorf("「相关系数」不认识的方法「%s」—— 只能是：皮尔逊 / 斯皮尔曼", method)
	}
	x, y, err := readPairs(rt, args, "相关系数", sampleOf)
	if err != nil {
		return value.Value{}, err
	}
	xx, yy := x.squares(), y.squares()
	if xx == 0 || yy == 0 {
		return value.Value{}, value.ValueErrorf("「相关系数」算不出来：有一组数据的值全都一样（标准差是 0）")
	}
	return value.Float(dot(x.deviations, y.deviations) / math.Sqrt(xx*yy)), nil
}

func regression(rt *value.Runtime, args []value.Value) (value.Value, error) {
	x, y, err := readPairs(rt, args, "线性回归", newSample)
	if err != nil {
		return value.Value{}, err
	}
	xx, yy := x.squares(), y.squares()
	if xx == 0 {
		return value.Value{}, value.ValueErrorf("「线性回归」算不出来：甲那组数据全都一样，拟合不出直线")
	}
	slope := dot(x.deviations, y.deviations) / xx
	intercept := y.mean - float64(slope*x.mean)
	residuals := make([]float64, len(x.values))
	for i := range residuals {
		residuals[i] = y.values[i] - (float64(slope*x.values[i]) + intercept)
	}
	fit := 1.0
	if yy != 0 {
		fit -= dot(residuals, residuals) / yy
	}
	return module.Record([]string{"斜率", "截距", "R方", "残差"},
		value.Float(slope), value.Float(intercept), value.Float(fit), series.List(residuals)), nil
}
