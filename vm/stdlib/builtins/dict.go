package builtins

import (
	"cmp"

	"jishi/vm/value"
)

func dictMethods() []*value.Builtin {
	return []*value.Builtin{
		value.MethodFunc("获取(键, 默认=空)", "键对应的值，没有这个键就给默认值", dictGet).WithQuick(quickGet),
		value.MethodFunc("键()", "所有键组成的新列表", keyList),
		value.MethodFunc("值()", "所有值组成的新列表", dictValues),
		value.MethodFunc("包含(键)", "有没有这个键", dictContains),
		value.MethodFunc("更新(字典)", "把另一个字典的内容写进来", dictUpdate),
		value.MethodFunc("合并(字典)", "两个字典合成的新字典，相同的键以参数为准", dictMerge),
		value.MethodFunc("弹出(键, 默认?)", "删除这个键并返回它的值；没有这个键时给默认值", dictPop),
		value.MethodFunc("清空()", "删除所有键", tableClear),
	}
}

func dictGet(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if err := rt.CheckKey(args[1]); err != nil {
		return value.Value{}, err
	}
	if v := args[0].Table().Get(args[1]); v.IsSet() {
		return v, nil
	}
	return args[2], nil
}

func keyList(rt *value.Runtime, args []value.Value) (value.Value, error) {
	table := args[0].Table()
	if err := rt.Reserve(int64(table.Len()), value.ItemSize); err != nil {
		return value.Value{}, err
	}
	return value.NewList(table.Keys()), nil
}

func dictValues(rt *value.Runtime, args []value.Value) (value.Value, error) {
	dict := args[0].Table()
	list, values, err := rt.MakeList(dict.Len(), 0)
	if err != nil {
		return value.Value{}, err
	}
	for _, v := range dict.All() {
		values[0], values = v, values[1:]
	}
	return list, nil
}

func dictContains(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if err := rt.CheckKey(args[1]); err != nil {
		return value.Value{}, err
	}
	return value.Bool(args[0].Table().Has(args[1])), nil
}

func dictUpdate(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if !args[1].Is(value.KindDict) {
		return value.Value{}, value.TypeErrorf("「更新」需要一个字典参数，但传了「%s」", rt.Show(args[1]))
	}
	putAll(args[0].Table(), args[1].Table())
	return value.None, nil
}

func dictMerge(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if !args[1].Is(value.KindDict) {
		return value.Value{}, value.TypeErrorf("「合并」需要一个字典参数，但传了「%s」（%s）", rt.Show(args[1]), args[1].TypeName())
	}
	merged, err := tableCopy(rt, args)
	if err == nil {
		putAll(merged.Table(), args[1].Table())
	}
	return merged, err
}

func putAll(to, from *value.Table) {
	to.Grow(from.Len() - to.Len())
	for key, v := range from.All() {
		to.Put(key, v)
	}
}

func dictPop(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if err := rt.CheckKey(args[1]); err != nil {
		return value.Value{}, err
	}
	v, _ := args[0].Table().Delete(args[1])
	if v = cmp.Or(v, args[2]); !v.IsSet() {
		return value.Value{}, rt.MissingKeyError(args[1])
	}
	return v, nil
}

func tableCopy(rt *value.Runtime, args []value.Value) (value.Value, error) {
	table := args[0].Table()
	if err := rt.Reserve(int64(table.Len()), 3*value.ItemSize); err != nil {
		return value.Value{}, err
	}
	return table.Clone().Value(), nil
}

func tableClear(_ *value.Runtime, args []value.Value) (value.Value, error) {
	args[0].Table().Clear()
	return value.None, nil
}
