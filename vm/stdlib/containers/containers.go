// Package containers is the module 容器.
package containers

import (
	"jishi/vm/stdlib/builtins"
	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/sequence"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

// Module declares 容器.
func Module() module.Def {
	return module.Def{Help: "计数、分组和深拷贝", Funcs: []*value.Builtin{
		value.Func("计数(可迭代)", "每个元素出现几次的字典", count),
		value.Func("最多(可迭代, 个数=1)", "出现最多的元素；个数大于 1 时是 [元素, 次数] 的列表", commonest),
		value.Func("按值排序(频次字典, 降序=真)", "按值排好的 [键, 值] 列表", sortByValue),
		value.Func("分组(可迭代, 键函数)", "按函数算出的键分组，得到列表的字典", nil).
			WithTask(sequence.StartFold("分组", func() value.Value { return value.NewDict(0).Value() }, addToGroup)),
		sequence.First(),
		sequence.Last(),
		sequence.Chunks("分块", "每块个数"),
		value.Func("索引表(可迭代)", "每个元素第一次出现的下标的字典", indexTable),
		value.Func("深拷贝(值)", "一层层复制列表、字典和集合；对象不复制", deepCopy),
	}}
}

// tabulate returns a dict of the elements of v. Each occurrence, at index i, stores
// what update makes of the entry, which is unset at first.
func tabulate(rt *value.Runtime, v value.Value, function string, update func(entry value.Value, i int) value.Value) (value.Value, error) {
	items, err := arg.Items(rt, v, function)
	if err != nil {
		return value.Value{}, err
	}
	table := value.NewDict(0)
	for i, item := range items {
		if err := rt.CheckKey(item); err != nil {
			return value.Value{}, err
		}
		table.Put(item, update(table.Get(item), i))
	}
	return table.Value(), nil
}

func count(rt *value.Runtime, args []value.Value) (value.Value, error) {
	return tabulate(rt, args[0], "计数", func(count value.Value, _ int) value.Value { return value.Int(count.Int() + 1) })
}

func indexTable(rt *value.Runtime, args []value.Value) (value.Value, error) {
	return tabulate(rt, args[0], "索引表", func(first value.Value, i int) value.Value {
		if first.IsSet() {
			return first
		}
		return value.Int(int64(i))
	})
}

func commonest(rt *value.Runtime, args []value.Value) (value.Value, error) {
	wanted, err := sequence.Positive(rt, args[1], "最多", "个数")
	if err != nil {
		return value.Value{}, err
	}
	counts, err := count(rt, args)
	if err != nil {
		return value.Value{}, err
	}
	keys, err := keysByValue(rt, counts.Table(), true)
	switch {
	case err != nil:
		return value.Value{}, err
	case wanted > 1:
		return pairs(rt, counts.Table(), keys[:min(wanted, len(keys))])
	case len(keys) == 0:
		return value.None, nil
	}
	return keys[0], nil
}

func sortByValue(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if !args[0].Is(value.KindDict) {
		return value.Value{}, value.TypeErrorf("「按值排序」要一个字典，得到了「%s」", args[0].TypeName())
	}
	keys, err := keysByValue(rt, args[0].Table(), value.Truth(args[1]))
	if err != nil {
		return value.Value{}, err
	}
	return pairs(rt, args[0].Table(), keys)
}

func keysByValue(rt *value.Runtime, dict *value.Table, descending bool) (keys []value.Value, err error) {
	values := make([]value.Value, 0, dict.Len())
	for _, v := range dict.All() {
		if descending {
			if v, err = rt.Sub(value.Int(0), v); err != nil {
				return nil, err
			}
		}
		values = append(values, v)
	}
	keys = dict.Keys()
	return keys, builtins.Sort(rt, keys, values, "按值排序")
}

func pairs(rt *value.Runtime, dict *value.Table, keys []value.Value) (value.Value, error) {
	pairs, err := sequence.ReserveLists(rt, len(keys), 2)
	if err != nil {
		return value.Value{}, err
	}
	for _, key := range keys {
		pairs = append(pairs, value.ListOf(key, dict.Get(key)))
	}
	return value.NewList(pairs), nil
}

func addToGroup(rt *value.Runtime, groups, item, key value.Value) (value.Value, error) {
	if err := rt.CheckKey(key); err != nil {
		return groups, err
	}
	if group := groups.Table().Get(key); group.IsSet() {
		group.List().Append(item)
	} else {
		groups.Table().Put(key, value.ListOf(item))
	}
	return groups, nil
}
