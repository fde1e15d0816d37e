package builtins

import "jishi/vm/value"

func setMethods() []*value.Builtin {
	return []*value.Builtin{
		value.MethodFunc("添加(值)", "加入一个成员；已经有了就不变", setAdd),
		value.MethodFunc("移除(值)", "移除一个成员；没有就报错", setRemove),
		value.MethodFunc("丢弃(值)", "移除一个成员；没有也不报错", setDiscard),
		value.MethodFunc("包含(值)", "有没有这个成员", contains),
		algebra("并集", "至少在一边出现的成员组成的新集合", union),
		algebra("交集", "两边都有的成员组成的新集合", intersection),
		algebra("差集", "自己有而对方没有的成员组成的新集合", difference),
		algebra("对称差", "只在一边出现的成员组成的新集合", symmetricDifference),
		value.MethodFunc("转列表()", "所有成员组成的新列表", keyList),
		value.MethodFunc("复制()", "成员相同的新集合", tableCopy),
		value.MethodFunc("清空()", "移除所有成员", tableClear),
	}
}

// addAll adds the items of v, which the error calls role if it has none.
func addAll(rt *value.Runtime, set *value.Table, v value.Value, role string) error {
	items, err := itemsOf(rt, v, role)
	for i := 0; i < len(items) && err == nil; i++ {
		err = rt.AddMember(set, items[i])
	}
	return err
}

func setAdd(rt *value.Runtime, args []value.Value) (value.Value, error) {
	return value.None, rt.AddMember(args[0].Table(), args[1])
}

func discard(set *value.Table, member value.Value) (wasPresent bool) {
	if member.Hashable() {
		_, wasPresent = set.Delete(member)
	}
	return wasPresent
}

func setRemove(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if !discard(args[0].Table(), args[1]) {
		return value.Value{}, value.ValueErrorf("集合里没有「%s」，没法移除", rt.Show(args[1]))
	}
	return value.None, nil
}

func setDiscard(_ *value.Runtime, args []value.Value) (value.Value, error) {
	discard(args[0].Table(), args[1])
	return value.None, nil
}

// algebra declares a method that combines its set with any iterable.
func algebra(name, help string, combine func(own, other *value.Table) *value.Table) *value.Builtin {
	return value.MethodFunc(name+"(可迭代)", help, func(rt *value.Runtime, args []value.Value) (value.Value, error) {
		own, other := args[0].Table(), args[1]
		if !other.Is(value.KindSet) && !other.Is(value.KindDict) {
			set := value.NewSet(0)
			if err := addAll(rt, set, other, "「"+name+"」的另一个集合"); err != nil {
				return value.Value{}, err
			}
			other = set.Value()
		}
		return combine(own, other.Table()).Value(), nil
	})
}

func union(own, other *value.Table) *value.Table { return withOthers(own.Clone(), own, other) }

func intersection(own, other *value.Table) *value.Table { return selection(own, other, true) }

func difference(own, other *value.Table) *value.Table { return selection(own, other, false) }

func symmetricDifference(own, other *value.Table) *value.Table {
	return withOthers(difference(own, other), own, other)
}

// fewPlaces is the room on Go's stack for what Select finds.
const fewPlaces = 64

func selection(own, other *value.Table, shared bool) *value.Table {
	places := own.Select(make([]int32, 0, fewPlaces), other, shared)
	return value.NewSet(len(places)).AddFrom(own, places)
}

// withOthers adds to set the members that only other has.
func withOthers(set, own, other *value.Table) *value.Table {
	return set.AddFrom(other, other.Select(make([]int32, 0, fewPlaces), own, false))
}
