package builtins

import (
	"slices"

	"jishi/vm/value"
)

func callbackMethods() []*value.Builtin {
	return []*value.Builtin{
		walkMethod("映射(函数)", "对每个元素调用函数，结果组成新列表", mapping),
		walkMethod("过滤(函数)", "函数结果为真的元素组成的新列表", filtering),
		walkMethod("归约(函数, 初值)", "从初值起，依次用 函数(累计, 元素) 把元素并进来", reducing),
		walkMethod("排序按(函数)", "按函数算出的键从小到大排好的新列表", sorting),
		value.MethodFunc("排序按比较(函数)", "排好序的新列表；函数(甲, 乙) 是负数时甲在前", sortByComparison),
	}
}

func checkCallback(method string, fn value.Value) error {
	if fn.IsCallable() && !fn.Is(value.KindClass) {
		return nil
	}
	return value.TypeErrorf("「%s」需要一个函数作为参数，但给的是「%s」", method, fn.TypeName())
}

// A purpose is what a walk does with the results of its calls.
type purpose uint8

const (
	mapping purpose = iota
	filtering
	reducing
	sorting
)

// A walk is the task of calling a function on each item of a list. Like 遍历, it
// sees the changes that the function makes to the list.
type walk struct {
	purpose  purpose
	list, fn value.Value
	next     int
	item     value.Value   // of the call under way
	total    value.Value   // when reducing
	results  []value.Value // the new list
	keys     []value.Value // of the results, when sorting
}

func walkMethod(declaration, help string, p purpose) *value.Builtin {
	method := value.MethodFunc(declaration, help, nil)
	return method.WithTask(func(rt *value.Runtime, args []value.Value) (value.Task, error) {
		if err := checkCallback(method.Name, args[1]); err != nil {
			return nil, err
		}
		w := &walk{purpose: p, list: args[0], fn: args[1]}
		size := args[0].List().Len()
		switch p {
		case reducing:
			w.total = args[2]
		case sorting:
			w.keys = make([]value.Value, 0, size)
			fallthrough
		case mapping:
			w.results = make([]value.Value, 0, size)
		}
		return w, rt.Reserve(int64(cap(w.results)+cap(w.keys)), value.ItemSize)
	})
}

func (w *walk) Step(rt *value.Runtime, last value.Value, next *value.Step) error {
	if last.IsSet() {
		w.take(last)
	}
	if items := w.list.List().Items(); w.next < len(items) {
		w.item = items[w.next]
		w.next++
		if w.purpose == reducing {
			next.Call(w.fn, w.total, w.item)
		} else {
			next.Call(w.fn, w.item)
		}
		return nil
	}
	switch w.purpose {
	case reducing:
		next.Done(w.total)
		return nil
	case sorting:
		if err := Sort(rt, w.results, w.keys, "排序按"); err != nil {
			return err
		}
	}
	next.Done(value.NewList(w.results))
	return nil
}

func (w *walk) Repeat(last value.Value, args []value.Value) bool {
	items := w.list.List().Items()
	if w.next >= len(items) || !w.fn.Is(value.KindFunction) || len(args) != w.arity() {
		return false
	}
	w.take(last)
	w.item = items[w.next]
	w.next++
	args[0], args[len(args)-1] = w.total, w.item
	return true
}

func (w *walk) arity() int {
	if w.purpose == reducing {
		return 2
	}
	return 1
}

func (w *walk) take(result value.Value) {
	switch w.purpose {
	case mapping:
		w.results = append(w.results, result)
	case filtering:
		if value.Truth(result) {
			w.results = append(w.results, w.item)
		}
	case reducing:
		w.total = result
	case sorting:
		w.results, w.keys = append(w.results, w.item), append(w.keys, result)
	}
}

func (w *walk) Save(s *value.Snapshot) {
	s.Visit(w.list, w.fn, w.item, w.total)
	s.Visit(w.results...)
	s.Visit(w.keys...)
	value.Keep(s, w)
	value.KeepSlice(s, &w.results)
	value.KeepSlice(s, &w.keys)
}

func sortByComparison(rt *value.Runtime, args []value.Value) (value.Value, error) {
	fn := args[1]
	if err := checkCallback("排序按比较", fn); err != nil {
		return value.Value{}, err
	}
	items := slices.Clone(args[0].List().Items())
	pair := make([]value.Value, 2)
	err := mergeSort(items, make([]value.Value, len(items)/2), func(a, b value.Value) (bool, error) {
		pair[0], pair[1] = a, b
		result, err := rt.Call(fn, pair...)
		if err != nil {
			return false, err
		}
		return isNegative(result)
	})
	return value.NewList(items), err
}

// isNegative reads the result of a program's comparison function.
func isNegative(result value.Value) (bool, error) {
	if result.IsBool() || !value.IsNumber(result) && !result.Is(value.KindDecimal) {
		return false, value.TypeErrorf(
			"「排序按比较」的比较函数要返回一个数（负数排前面、0 相等、正数排后面），实际返回了「%s」", result.TypeName())
	}
	order, err := value.Compare(result, value.Int(0))
	if order == value.Unordered {
		err = value.ValueErrorf("「排序按比较」的比较函数返回了 NaN —— 排不出顺序")
	}
	return order == value.Before, err
}
