package builtins

import (
	"math"
	"math/big"
	"slices"

	"jishi/vm/value"
	"jishi/vm/value/decimal"
)

// listSize is the bytes that a list takes without its items.
const listSize = 32

func sequenceFunctions() []*value.Builtin {
	return []*value.Builtin{
		value.Global("长度(值)", "字符、字节、元素或键的个数", length).WithIntrinsic(value.IntrinsicLen).WithQuick(quickLength),
		value.Global("范围(起, 止?, 步长?)", "从起到止（不含）的整数列表；只给一个数就是从 0 到它", makeRange).
			WithWalk(walkRange).WithCountError(countError("「范围」最多接受 3 个参数")),
		value.Global("带下标(可迭代, 起始=0)", "由 [下标, 元素] 组成的列表", enumerate).
			WithWalk(walkEnumerated).WithCountError(countError("「带下标」需要 1 到 2 个参数，例如 带下标(列表)、带下标(列表, 1)")),
		value.Global("配对(甲, *更多)", "把各个序列同一位置的元素配成一组，以最短的为准", zip).
			WithWalk(walkZipped).WithCountError(countError("「配对」至少要给一个可迭代对象")),
		value.Global("反转(值)", "倒过来的文本或新列表", reversed),
		value.Global("集合(可迭代?)", "新集合，按首次出现的顺序", makeSet).WithIntrinsic(value.IntrinsicSet).WithCountError(func(given int) error {
			return value.TypeErrorf("「集合」最多接受 1 个参数，但传了 %d 个", given)
		}),
		value.Global("总和(可迭代)", "所有数字的和", Sum),
	}
}

func length(rt *value.Runtime, args []value.Value) (value.Value, error) {
	v := args[0]
	if n, ok := v.Len(); ok {
		return intValue(n), nil
	}
	if !v.Is(value.KindInstance) || !v.Iterable() {
		return value.Value{}, value.TypeErrorf("「%s」没有长度", rt.Show(v))
	}
	items, err := rt.Items(v)
	return intValue(len(items)), err
}

func makeRange(rt *value.Runtime, args []value.Value) (value.Value, error) {
	bounds := [...]value.Value{args[0], args[1], args[2]}
	if !args[1].IsSet() {
		bounds[0], bounds[1] = value.Int(0), args[0]
	}
	if !args[2].IsSet() {
		bounds[2] = value.Int(1)
	}
	for i, bound := range bounds {
		if bound.IsBool() {
			bounds[i] = value.Int(bound.Int())
		}
		if !value.IsInteger(bounds[i]) || !value.Truth(bounds[2]) {
			return value.Value{}, value.TypeErrorf("「范围」需要 1 到 3 个整数参数，例如 范围(5)、范围(1, 5)、范围(1, 5, 2)")
		}
	}
	var numbers value.Cursor
	small := numbers.Range(bounds[:])
	if !small {
		return bigRange(rt, bounds[0].BigInt(), bounds[1].BigInt(), bounds[2].BigInt())
	}
	list, items, err := rt.MakeList(int(min(numbers.CountLeft(), math.MaxInt)), 0)
	for i := range items {
		items[i] = value.Int(numbers.NextCount())
	}
	return list, err
}

func bigRange(rt *value.Runtime, start, stop, step *big.Int) (value.Value, error) {
	count := new(big.Int).Sub(stop, start)
	count.Add(count, step).Sub(count, big.NewInt(int64(step.Sign()))).Quo(count, step)
	n, _ := value.AsIndex(value.BigInt(count))
	list, items, err := rt.MakeList(max(n, 0), listSize+max(start.BitLen(), stop.BitLen())/8)
	for i := range items {
		items[i] = value.BigInt(start)
		start = new(big.Int).Add(start, step)
	}
	return list, err
}

func enumerate(rt *value.Runtime, args []value.Value) (value.Value, error) {
	index, err := rt.ToInt(args[1])
	if err != nil {
		return value.Value{}, value.TypeErrorf("「带下标」的起始值要是整数，得到了「%s」", rt.Show(args[1]))
	}
	items, err := itemsOf(rt, args[0], "「带下标」的内容")
	if err != nil {
		return value.Value{}, err
	}
	list, pairs, err := rt.MakeList(len(items), listSize+2*value.ItemSize)
	for i := 0; i < len(pairs) && err == nil; i++ {
		pairs[i] = value.ListOf(index, items[i])
		index, err = rt.Add(index, value.Int(1))
	}
	return list, err
}

func zip(rt *value.Runtime, args []value.Value) (_ value.Value, err error) {
	columns, count := make([][]value.Value, len(args)), math.MaxInt
	for i, v := range args {
		if columns[i], err = itemsOf(rt, v, "「配对」的内容"); err != nil {
			return value.Value{}, err
		}
		// Walking a later argument may run the program, which may change this one.
		if slices.ContainsFunc(args[i+1:], value.Value.HasFields) {
			columns[i] = slices.Clone(columns[i])
		}
		count = min(count, len(columns[i]))
	}
	list, rows, err := rt.MakeList(count, listSize+len(args)*value.ItemSize)
	row := make([]value.Value, len(args))
	for i := range rows {
		for j, column := range columns {
			row[j] = column[i]
		}
		rows[i] = value.ListOf(row...)
	}
	return list, err
}

func reversed(rt *value.Runtime, args []value.Value) (value.Value, error) {
	switch v := args[0]; v.Kind() {
	case value.KindText, value.KindList:
		return rt.GetSlice(v, value.None, value.None, value.Int(-1))
	case value.KindDict, value.KindBytes:
		items, err := rt.Items(v)
		slices.Reverse(items)
		return value.NewList(items), err
	}
	return value.Value{}, value.TypeErrorf("「%s」不能反转，需要列表或文本", rt.Show(args[0]))
}

// maxSetGuess bounds the room made for members that may turn out to repeat.
const maxSetGuess = 64

func makeSet(rt *value.Runtime, args []value.Value) (value.Value, error) {
	size, _ := args[0].Len()
	set := value.NewSet(min(size, maxSetGuess))
	if !args[0].IsSet() {
		return set.Value(), nil
	}
	err := addAll(rt, set, args[0], "集合的初始内容")
	set.Value().Trim()
	return set.Value(), err
}

// Sum is the built-in 总和, which 迭代 offers too.
func Sum(rt *value.Runtime, args []value.Value) (value.Value, error) {
	v := args[0]
	refuse := func() (value.Value, error) {
		return value.Value{}, value.TypeErrorf("「%s」不能求和，需要一个全是数字的列表", rt.Show(v))
	}
	if v.Is(value.KindBytes) {
		return value.Value{}, value.TypeErrorf("「总和」不能用在字节上（字节不是数字）")
	}
	if !v.Iterable() {
		return refuse()
	}
	items, err := rt.Items(v)
	if err != nil {
		return value.Value{}, err
	}
	total, rest := quickSum(items)
	if slices.ContainsFunc(rest, func(item value.Value) bool { return item.Is(value.KindDecimal) }) {
		total, rest = value.Decimal(decimal.FromInt(new(big.Int))), items
	}
	for _, item := range rest {
		if item.IsBool() {
			item = value.Int(item.Int())
		} else if !value.IsNumber(item) && !item.Is(value.KindDecimal) {
			return refuse()
		}
		if total, err = rt.Add(total, item); err != nil {
			return value.Value{}, err
		}
	}
	return total, nil
}

// quickSum adds items for as long as machine arithmetic gives the right result.
func quickSum(items []value.Value) (total value.Value, rest []value.Value) {
	var whole int64
	for ; len(items) > 0 && (items[0].IsInt() || items[0].IsBool()); items = items[1:] {
		next := whole + items[0].Int()
		if (next > whole) != (items[0].Int() > 0) {
			break
		}
		whole = next
	}
	if len(items) == 0 || !items[0].IsFloat() {
		return value.Int(whole), items
	}
	f := float64(whole)
	for i, item := range items {
		switch {
		case item.IsFloat():
			f += item.Float()
		case item.IsInt():
			f += float64(item.Int())
		default:
			return value.Float(f), items[i:]
		}
	}
	return value.Float(f), nil
}
