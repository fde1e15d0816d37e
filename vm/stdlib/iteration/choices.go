package iteration

import (
	"iter"
	"math"
	"slices"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/sequence"
	"jishi/vm/value"
)

// choices yields ways to choose values, each in the same slice.
type choices = iter.Seq[[]value.Value]

// collect makes a list of each choice. count, which may be astronomical, tells
// beforehand how many there are.
func collect(rt *value.Runtime, all choices, count float64, length int) (value.Value, error) {
	lists, err := sequence.ReserveLists(rt, int(min(math.Round(count), value.MaxAllocation)), length)
	if err != nil {
		return value.Value{}, err
	}
	for choice := range all {
		if err := rt.Poll(); err != nil {
			return value.Value{}, err
		}
		lists = append(lists, value.ListOf(choice...))
	}
	return value.NewList(lists), nil
}

// readChoice returns the items to choose from and how many to take, which is at least least.
func readChoice(rt *value.Runtime, args []value.Value, function string, least int) (items []value.Value, k int, err error) {
	if items, err = arg.Items(rt, args[0], function); err == nil {
		k, err = sequence.Count(rt, args[1])
	}
	if err == nil && k < least {
		err = value.TypeErrorf("「%s」要取的个数不能是负数，得到了 %s", function, rt.Show(args[1]))
	}
	return slices.Clone(items), k, err
}

func combinations(rt *value.Runtime, args []value.Value) (value.Value, error) {
	items, k, err := readChoice(rt, args, "组合", 0)
	n := len(items)
	if err != nil || k > n {
		return value.ListOf(), err
	}
	count := 1.0
	for i := range min(k, n-k) {
		count = count * float64(n-i) / float64(i+1)
	}
	return collect(rt, func(yield func([]value.Value) bool) {
		choice, places := slices.Clone(items[:k]), make([]int, k)
		for i := range places {
			places[i] = i
		}
		for yield(choice) {
			// Move on the last place that can, and pack the later ones behind it.
			i := k - 1
			for i >= 0 && places[i] == n-k+i {
				i--
			}
			if i < 0 {
				return
			}
			for place := places[i] + 1; i < k; i, place = i+1, place+1 {
				places[i], choice[i] = place, items[place]
			}
		}
	}, count, k)
}

func permutations(rt *value.Runtime, args []value.Value) (value.Value, error) {
	items, k, err := readChoice(rt, args, "排列", -1)
	if err != nil || k > len(items) {
		return value.ListOf(), err
	}
	if k < 0 {
		k = len(items)
	}
	count := 1.0
	for i := range k {
		count *= float64(len(items) - i)
	}
	return collect(rt, func(yield func([]value.Value) bool) { arrange(items, 0, k, yield) }, count, k)
}

// arrange yields each way to fill the places of items from at up to k. The items
// that are not chosen stay in order, and all are back in place at the end.
func arrange(items []value.Value, at, k int, yield func([]value.Value) bool) bool {
	if at == k {
		return yield(items[:k])
	}
	for i := at; i < len(items); i++ {
		items[at], items[i] = items[i], items[at]
		if !arrange(items, at+1, k, yield) {
			return false
		}
	}
	last := items[at]
	copy(items[at:], items[at+1:])
	items[len(items)-1] = last
	return true
}

func product(rt *value.Runtime, args []value.Value) (value.Value, error) {
	factors, count := make([][]value.Value, len(args)), 1.0
	for i, v := range args {
		if !v.Iterable() {
			return value.Value{}, value.TypeErrorf("「%s」不能当「笛卡尔积」第 %d 个序列用", rt.Show(v), i+1)
		}
		items, err := rt.Items(v)
		if err != nil || len(items) == 0 {
			return value.ListOf(), err
		}
		factors[i], count = slices.Clone(items), count*float64(len(items))
	}
	if len(factors) == 0 {
		return value.ListOf(), nil
	}
	return collect(rt, func(yield func([]value.Value) bool) {
		choice := make([]value.Value, len(factors))
		// Choice number n has the digits of n, in a base that differs by place.
		for n := range int(count) {
			for i, factor := range slices.Backward(factors) {
				choice[i], n = factor[n%len(factor)], n/len(factor)
			}
			if !yield(choice) {
				return
			}
		}
	}, count, len(factors))
}
