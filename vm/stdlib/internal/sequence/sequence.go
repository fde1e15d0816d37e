// Package sequence holds what 容器 and 迭代 have in common.
package sequence

import (
	"slices"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/limit"
	"jishi/vm/value"
)

// Count takes v as the built-in 整数 does.
func Count(rt *value.Runtime, v value.Value) (int, error) {
	n, err := rt.ToInt(v)
	if err != nil {
		return 0, err
	}
	return arg.Clamp(n), nil
}

// Positive is [Count] for a parameter of function that must be above 0.
func Positive(rt *value.Runtime, v value.Value, function, parameter string) (int, error) {
	n, err := Count(rt, v)
	if err == nil && n <= 0 {
		err = value.TypeErrorf("「%s」的%s要大于 0，得到了 %s", function, parameter, rt.Show(v))
	}
	return n, err
}

// First declares 取前.
func First() *value.Builtin {
	return end("取前", "最前面的几个元素", func(items []value.Value, n int) []value.Value { return items[:n] })
}

// Last declares 取后.
func Last() *value.Builtin {
	return end("取后", "最后面的几个元素，顺序不变", func(items []value.Value, n int) []value.Value { return items[len(items)-n:] })
}

func end(name, help string, take func(items []value.Value, n int) []value.Value) *value.Builtin {
	return value.Func(name+"(可迭代, 个数)", help, func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		items, err := arg.Items(rt, args[0], name)
		if err != nil {
			return value.Value{}, err
		}
		n, err := Count(rt, args[1])
		return value.ListOf(take(items, min(max(n, 0), len(items)))...), err
	})
}

// Chunks declares a function that cuts a sequence into lists of the size in parameter.
func Chunks(name, parameter string) *value.Builtin {
	const help = "按顺序切成一样长的几个列表，最后一个可能短一些"
	return value.Func(name+"(可迭代, "+parameter+")", help, func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		size, err := Positive(rt, args[1], name, parameter)
		if err != nil {
			return value.Value{}, err
		}
		items, err := arg.Items(rt, args[0], name)
		if err != nil {
			return value.Value{}, err
		}
		chunks, err := ReserveLists(rt, (len(items)+size-1)/size, min(size, len(items)))
		if err != nil {
			return value.Value{}, err
		}
		for chunk := range slices.Chunk(items, size) {
			chunks = append(chunks, value.ListOf(chunk...))
		}
		return value.NewList(chunks), nil
	})
}

// ReserveLists returns room for count lists of a length, if they fit in memory.
func ReserveLists(rt *value.Runtime, count, length int) ([]value.Value, error) {
	if err := rt.Reserve(int64(count), int64(length+1)*value.ItemSize+limit.ListSize); err != nil {
		return nil, err
	}
	return make([]value.Value, 0, count), nil
}

// A Fold is the [value.Task] of calling a function of the program on each item in turn.
type Fold struct {
	Items []value.Value // that no list shares
	Func  value.Value
	// Result is the outcome so far.
	Result value.Value
	// Take returns the outcome that follows from the function's answer for item.
	// If it is nil, the function gets the outcome before the item and answers the next.
	Take func(rt *value.Runtime, result, item, answer value.Value) (value.Value, error)
}

// StartFold returns the start of a Fold for function, whose arguments are an
// iterable and a function of the program. first makes the outcome for no items.
func StartFold(
	function string,
	first func() value.Value,
	take func(rt *value.Runtime, result, item, answer value.Value) (value.Value, error),
) value.TaskFunc {
	return func(rt *value.Runtime, args []value.Value) (value.Task, error) {
		items, err := arg.Items(rt, args[0], function)
		return &Fold{Items: slices.Clone(items), Func: args[1], Result: first(), Take: take}, err
	}
}

// Step implements [value.Task].
func (f *Fold) Step(rt *value.Runtime, answer value.Value, next *value.Step) (err error) {
	if answer.IsSet() {
		if f.Take != nil {
			answer, err = f.Take(rt, f.Result, f.Items[0], answer)
		}
		f.Result, f.Items = answer, f.Items[1:]
	}
	switch {
	case len(f.Items) == 0:
		next.Done(f.Result)
	case f.Take == nil:
		next.Call(f.Func, f.Result, f.Items[0])
	default:
		next.Call(f.Func, f.Items[0])
	}
	return err
}

// Save implements [value.Saver].
func (f *Fold) Save(s *value.Snapshot) {
	s.Visit(f.Func, f.Result)
	s.Visit(f.Items...)
	value.Keep(s, f)
}
