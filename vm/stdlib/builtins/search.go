package builtins

import (
	"strings"

	"jishi/vm/value"
)

func searchFunctions() []*value.Builtin {
	return []*value.Builtin{
		extreme{"最大", value.After}.declare("一个列表里的、或几个参数中最大的那个").WithIntrinsic(value.IntrinsicMax),
		extreme{"最小", value.Before}.declare("一个列表里的、或几个参数中最小的那个").WithIntrinsic(value.IntrinsicMin),
		bisection{"二分查找", true}.declare("目标在有序列表里最靠左的位置，没有就是 -1"),
		bisection{"二分插入点", false}.declare("把目标插进有序列表而不打乱顺序的、最靠左的位置"),
	}
}

// An extreme is 最大 or 最小.
type extreme struct {
	name string
	wins value.Order // how an item must compare to the best so far to replace it
}

func (e extreme) declare(help string) *value.Builtin {
	return value.Global(e.name+"(值, *更多)", help, e.find).WithQuick(e.quick)
}

// quick takes two or three integers, or as many 小数.
func (e extreme) quick(_ *value.Runtime, a, b, c value.Value) value.Value {
	if !c.IsSet() {
		c = b
	}
	switch {
	case a.IsInt() && b.IsInt() && c.IsInt():
		return value.Int(e.ofInts(e.ofInts(a.Int(), b.Int()), c.Int()))
	case a.IsFloat() && b.IsFloat() && c.IsFloat():
		return value.Float(e.ofFloats(e.ofFloats(a.Float(), b.Float()), c.Float()))
	}
	return value.Value{}
}

func (e extreme) ofInts(best, next int64) int64 {
	if e.wins == value.After {
		return max(best, next)
	}
	return min(best, next)
}

// ofFloats keeps the first of equals. Go's min and max order the zeros, and prefer a NaN.
func (e extreme) ofFloats(best, next float64) float64 {
	if e.wins == value.After && next > best || e.wins == value.Before && next < best {
		return next
	}
	return best
}

func (e extreme) find(rt *value.Runtime, args []value.Value) (_ value.Value, err error) {
	items := args
	if v := args[0]; len(args) == 1 {
		switch {
		case v.Is(value.KindBytes):
			return value.Value{}, value.TypeErrorf("「%s」不能直接用在字节上", e.name)
		case v.Is(value.KindText) || v.Is(value.KindNative) || !v.Iterable():
			return v, nil
		}
		if items, err = rt.Items(v); err != nil {
			return value.Value{}, err
		}
		if len(items) == 0 {
			return value.Value{}, e.refuse(rt, args)
		}
	}
	best := items[0]
	for _, item := range items[1:] {
		if item.IsInt() && best.IsInt() {
			best = value.Int(e.ofInts(best.Int(), item.Int()))
			continue
		} else if item.IsFloat() && best.IsFloat() {
			best = value.Float(e.ofFloats(best.Float(), item.Float()))
			continue
		}
		switch order, err := value.Compare(item, best); {
		case err != nil:
			return value.Value{}, err
		case order == e.wins:
			best = item
		case order == value.Incomparable:
			return value.Value{}, e.refuse(rt, args)
		}
	}
	return best, nil
}

func (e extreme) refuse(rt *value.Runtime, args []value.Value) error {
	shown := make([]string, len(args))
	for i, v := range args {
		shown[i] = rt.Show(v)
	}
	return value.TypeErrorf("「%s」不能求%s值，需要一个非空列表或若干数字", strings.Join(shown, "、"), e.name)
}

// A bisection is 二分查找 or 二分插入点.
type bisection struct {
	name      string
	mustMatch bool
}

func (b bisection) declare(help string) *value.Builtin {
	const params = "有序列表, 目标, 起点=0, 终点=空, 键=空"
	return value.Global(b.name+"("+params+")", help, b.search).WithCountError(func(given int) error {
		return value.TypeErrorf("「%s」需要 2 到 5 个参数（%s），实际给了 %d 个", b.name, params, given)
	})
}

func (b bisection) search(rt *value.Runtime, args []value.Value) (value.Value, error) {
	list, target, key := args[0], args[1], args[4]
	if !list.Is(value.KindList) {
		return value.Value{}, value.TypeErrorf("「%s」的第一个参数要是有序列表，得到了「%s」", b.name, list.TypeName())
	}
	size := list.List().Len()
	low, err := b.bound(args[2], size, 0)
	if err != nil {
		return value.Value{}, err
	}
	high, err := b.bound(args[3], size, size)
	if err != nil {
		return value.Value{}, err
	}
	var atHigh value.Value // the key of item high, once that lies in the range
	for low < high {
		middle := low + (high-low)/2
		item, err := keyAt(rt, list, middle, key)
		if err != nil {
			return value.Value{}, err
		}
		less := item.Int() < target.Int()
		if !item.IsInt() || !target.IsInt() {
			if less, err = rt.Less(item, target); err != nil {
				return value.Value{}, err
			}
		}
		if less {
			low = middle + 1
		} else {
			high, atHigh = middle, item
		}
	}
	if b.mustMatch {
		if found, err := value.Equal(atHigh, target); !found {
			return value.Int(-1), err
		}
	}
	return intValue(low), nil
}

func keyAt(rt *value.Runtime, list value.Value, i int, key value.Value) (value.Value, error) {
	if key.IsNone() {
		return list.List().Items()[i], nil
	}
	// An earlier call of key may have shortened the list.
	item, err := rt.GetItem(list, intValue(i))
	if err != nil {
		return value.Value{}, err
	}
	return rt.Call(key, item)
}

func (b bisection) bound(v value.Value, size, omitted int) (int, error) {
	if v.IsNone() {
		return omitted, nil
	}
	i, ok := value.AsIndex(v)
	if !ok {
		return 0, value.TypeErrorf("「%s」的起点 / 终点要是整数，得到了「%s」", b.name, v.TypeName())
	}
	return clampPosition(i, size), nil
}
