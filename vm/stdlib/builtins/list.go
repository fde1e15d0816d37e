package builtins

import (
	"slices"

	"jishi/vm/value"
)

func listMethods() []*value.Builtin {
	return []*value.Builtin{
		value.MethodFunc("追加(值)", "把值加到末尾", listAppend).WithIntrinsic(value.IntrinsicAppend),
		value.MethodFunc("插入(位置, 值)", "把值插到这个位置之前", listInsert),
		value.MethodFunc("移除(值)", "移除第一个等于值的元素", listRemove),
		value.MethodFunc("弹出(位置=-1)", "取出并返回这个位置的元素，默认是最后一个", listPop).WithQuick(quickPop),
		value.MethodFunc("排序()", "就地从小到大排序", listSort),
		value.MethodFunc("反转()", "就地倒过来", listReverse),
		value.MethodFunc("清空()", "移除所有元素", listClear),
		value.MethodFunc("索引(值)", "第一个等于值的元素的位置", listIndex),
		value.MethodFunc("计数(值)", "等于值的元素有几个", listCount),
		value.MethodFunc("包含(值)", "有没有等于值的元素", contains),
	}
}

// clampPosition counts a negative position from the end, and keeps it from 0 to size.
func clampPosition(i, size int) int {
	if i < 0 {
		i += size
	}
	return min(max(i, 0), size)
}

func positionTypeError(method string, position value.Value) error {
	return value.TypeErrorf("「%s」的位置要是整数，得到了「%s」", method, position.TypeName())
}

func listAppend(rt *value.Runtime, args []value.Value) (value.Value, error) {
	list := args[0].List()
	if err := rt.MakeRoom(list); err != nil {
		return value.Value{}, err
	}
	list.Append(args[1])
	return value.None, nil
}

func listInsert(rt *value.Runtime, args []value.Value) (value.Value, error) {
	list := args[0].List()
	i, ok := value.AsIndex(args[1])
	if !ok {
		return value.Value{}, positionTypeError("插入", args[1])
	}
	if err := rt.MakeRoom(list); err != nil {
		return value.Value{}, err
	}
	list.Insert(clampPosition(i, list.Len()), args[2])
	return value.None, nil
}

// find returns the position of args[1] in the list args[0].
func find(rt *value.Runtime, args []value.Value, consequence string) (int, error) {
	i, err := value.IndexOf(args[0].List().Items(), args[1])
	if i < 0 {
		err = value.ValueErrorf("列表里没有「%s」，%s", rt.Show(args[1]), consequence)
	}
	return i, err
}

func listRemove(rt *value.Runtime, args []value.Value) (value.Value, error) {
	i, err := find(rt, args, "没法移除")
	if err == nil {
		args[0].List().Remove(i)
	}
	return value.None, err
}

func listIndex(rt *value.Runtime, args []value.Value) (value.Value, error) {
	i, err := find(rt, args, "找不到它的位置")
	return intValue(i), err
}

func listPop(_ *value.Runtime, args []value.Value) (value.Value, error) {
	list := args[0].List()
	if list.Len() == 0 {
		return value.Value{}, value.ValueErrorf("列表是空的，没有东西可以弹出")
	}
	if _, ok := value.AsIndex(args[1]); !ok {
		return value.Value{}, positionTypeError("弹出", args[1])
	}
	i, err := value.Position(args[0], args[1], list.Len())
	if err != nil {
		return value.Value{}, err
	}
	return list.Remove(i), nil
}

func listSort(rt *value.Runtime, args []value.Value) (value.Value, error) {
	list := args[0].List()
	items := list.Items()
	err := sortItems(rt, items, items)
	list.Replace(items)
	if err == errIncomparable {
		err = value.TypeErrorf("列表里的元素类型不同，没法排序")
	}
	return value.None, err
}

func listReverse(_ *value.Runtime, args []value.Value) (value.Value, error) {
	list := args[0].List()
	slices.Reverse(list.Items())
	list.Replace(list.Items())
	return value.None, nil
}

func listClear(_ *value.Runtime, args []value.Value) (value.Value, error) {
	args[0].List().Replace(nil)
	return value.None, nil
}

func listCount(_ *value.Runtime, args []value.Value) (value.Value, error) {
	items := args[0].List().Items()
	for count := 0; ; count++ {
		i, err := value.IndexOf(items, args[1])
		if i < 0 || err != nil {
			return intValue(count), err
		}
		items = items[i+1:]
	}
}

func contains(rt *value.Runtime, args []value.Value) (value.Value, error) {
	found, err := rt.Contains(args[0], args[1])
	return value.Bool(found), err
}
