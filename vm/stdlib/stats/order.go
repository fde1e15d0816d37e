package stats

import (
	"cmp"
	"math"
	"slices"

	"jishi/vm/stdlib/builtins"
	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/series"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

// readSorted is read, with the data in ascending order.
func readSorted(rt *value.Runtime, v value.Value, function string) (data, error) {
	xs, err := read(rt, v, function)
	if err != nil {
		return nil, err
	}
	return xs, builtins.Sort(rt, xs, xs, function)
}

func median(rt *value.Runtime, xs data) (value.Value, error) {
	middle := len(xs) / 2
	if len(xs)%2 == 1 {
		return xs[middle], nil
	}
	return series.Mean(rt, xs[middle-1:middle+1])
}

func spread(rt *value.Runtime, xs data) (value.Value, error) {
	return rt.Sub(series.Extreme(xs, value.After), series.Extreme(xs, value.Before))
}

// distance returns to - from, subtracted exactly and only then made a float.
func distance(rt *value.Runtime, from, to value.Value) (float64, error) {
	difference, err := rt.Sub(to, from)
	if err != nil {
		return 0, err
	}
	return value.AsFloat(difference)
}

func quantile(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if !arg.IsReal(args[1]) {
		return value.Value{}, value.TypeErrorf("「分位数」的第二个参数要传 0 到 1 之间的小数")
	}
	p, err := value.AsFloat(args[1])
	if err != nil || !(p >= 0 && p <= 1) {
		return value.Value{}, value.ValueErrorf("分位数要在 0 到 1 之间，现在是 %s", rt.Show(args[1]))
	}
	xs, err := readSorted(rt, args[0], "分位数")
	if err != nil {
		return value.Value{}, err
	}
	whole, fraction := math.Modf(p * float64(len(xs)-1))
	low := xs[int(whole)]
	if fraction == 0 {
		return low, nil
	}
	gap, err := distance(rt, low, xs[int(whole)+1])
	if err != nil {
		return value.Value{}, err
	}
	return rt.Add(low, value.Float(gap*fraction))
}

func trimmedMean(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if !value.IsInteger(args[1]) {
		return value.Value{}, value.TypeErrorf("「去掉个数」要传整数")
	}
	dropped := arg.Clamp(args[1])
	if dropped < 0 {
		return value.Value{}, value.ValueErrorf("「去掉个数」不能是负数")
	}
	xs, err := readSorted(rt, args[0], "去极值平均")
	if err != nil {
		return value.Value{}, err
	}
	if 2*dropped >= len(xs) {
		return value.Value{}, value.ValueErrorf("去掉 %s 个最高和最低之后就没数据了（一共 %d 个）", rt.Show(args[1]), len(xs))
	}
	return series.Mean(rt, xs[dropped:len(xs)-dropped])
}

func rank(rt *value.Runtime, xs data) (value.Value, error) {
	ranks, err := ranksOf(rt, xs)
	return value.NewList(ranks), err
}

func ranksOf(rt *value.Runtime, xs data) (data, error) {
	ranks, places := make(data, len(xs)), make(data, len(xs))
	for i := range places {
		places[i] = value.Int(int64(i))
	}
	if err := builtins.Sort(rt, places, slices.Clone(xs), "秩"); err != nil {
		return nil, err
	}
	for start := 0; start < len(xs); {
		end := start + 1
		for end < len(xs) && series.Order(xs[places[start].Int()], xs[places[end].Int()]) == value.Tied {
			end++
		}
		for _, place := range places[start:end] {
			ranks[place.Int()] = value.Float(float64(start+1+end) / 2)
		}
		start = end
	}
	return ranks, nil
}

func percentileRank(rt *value.Runtime, args []value.Value) (value.Value, error) {
	xs, err := read(rt, args[0], "百分位排名")
	if err != nil {
		return value.Value{}, err
	}
	if !arg.IsReal(args[1]) {
		return value.Value{}, value.TypeErrorf("「百分位排名」的第二个参数要传一个数字")
	}
	count := 0
	for _, x := range xs {
		if series.Order(x, args[1]) <= value.Tied {
			count++
		}
	}
	return value.Float(float64(count) / float64(len(xs))), nil
}

func histogram(rt *value.Runtime, args []value.Value) (value.Value, error) {
	bins, err := positive(args[1], "「直方图」的箱数")
	if err != nil {
		return value.Value{}, err
	}
	xs, err := read(rt, args[0], "直方图")
	if err != nil {
		return value.Value{}, err
	}
	low, high := series.Extreme(xs, value.Before), series.Extreme(xs, value.After)
	if series.Order(low, high) == value.Tied {
		return histogramOf(data{low, high}, data{value.Int(int64(len(xs)))}), nil
	}
	span, err := distance(rt, low, high)
	if err := cmp.Or(err, rt.Reserve(int64(bins), 2*value.ItemSize)); err != nil {
		return value.Value{}, err
	}
	width := span / float64(bins)
	edges, counts := make(data, bins, bins+1), slices.Repeat(data{value.Int(0)}, bins)
	for i := range edges {
		if edges[i], err = rt.Add(low, value.Float(width*float64(i))); err != nil {
			return value.Value{}, err
		}
	}
	for _, x := range xs {
		offset, err := distance(rt, low, x)
		if err != nil || math.IsNaN(offset/width) {
			return value.Value{}, value.ValueErrorf("「直方图」分不了箱：数据里有 nan、无穷大或太大的数")
		}
		bin := int(min(offset/width, float64(bins-1)))
		counts[bin] = value.Int(counts[bin].Int() + 1)
	}
	return histogramOf(append(edges, high), counts), nil
}

func histogramOf(edges, counts data) value.Value {
	return module.Record([]string{"边界", "计数"}, value.NewList(edges), value.NewList(counts))
}
