// Package iteration is the module 迭代.
package iteration

import (
	"cmp"
	"slices"

	"jishi/vm/stdlib/builtins"
	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/limit"
	"jishi/vm/stdlib/internal/sequence"
	"jishi/vm/stdlib/module"
	"jishi/vm/value"
)

// Module declares 迭代.
func Module() module.Def {
	return module.Def{Help: "归约、滑窗、排列组合等处理序列的工具", Funcs: []*value.Builtin{
		sequence.Chunks("分组", "每组个数"),
		value.Func("滑窗(可迭代, 窗口大小, 步长=1)", "窗口每次移动一个步长，得到各个完整的窗口", windows),
		value.Func("去重(可迭代)", "去掉重复的元素，留下最先出现的", unique),
		value.Func("展开(嵌套)", "展开一层嵌套", flatten),
		sequence.First(),
		sequence.Last(),
		value.Func("求和(可迭代)", "同内建的 总和", builtins.Sum),
		value.Func("计数(可迭代, 条件)", "有几个元素满足条件", nil).
			WithTask(sequence.StartFold("计数", func() value.Value { return value.Int(0) }, countIf)),
		value.Func("分区(可迭代, 判定)", "分成 [判定为真的, 其余的] 两个列表", nil).
			WithTask(sequence.StartFold("分区", func() value.Value { return value.ListOf(value.ListOf(), value.ListOf()) }, partition)),
		value.Func("归约(可迭代, 合并, *初值)", "依次用 合并(累计, 元素) 把元素并成一个值", nil).WithTask(reduce),
		value.Func("累积(可迭代, 初值=0)", "加到每个元素为止的和", accumulate),
		value.Func("组合(可迭代, 取几个)", "不计顺序地取几个，所有的取法", combinations),
		value.Func("排列(可迭代, 取几个=-1)", "计顺序地取几个，所有的取法；-1 表示全取", permutations),
		value.Func("笛卡尔积(*序列)", "从每个序列各取一个，所有的取法", product),
	}}
}

func windows(rt *value.Runtime, args []value.Value) (value.Value, error) {
	size, err := sequence.Positive(rt, args[1], "滑窗", "窗口大小")
	if err != nil {
		return value.Value{}, err
	}
	step, err := sequence.Positive(rt, args[2], "滑窗", "步长")
	if err != nil {
		return value.Value{}, err
	}
	items, err := arg.Items(rt, args[0], "滑窗")
	if err != nil || size > len(items) {
		return value.ListOf(), err
	}
	windows, err := sequence.ReserveLists(rt, (len(items)-size)/step+1, size)
	for i := range cap(windows) {
		windows = append(windows, value.ListOf(items[i*step:][:size]...))
	}
	return value.NewList(windows), err
}

func unique(rt *value.Runtime, args []value.Value) (value.Value, error) {
	items, err := arg.Items(rt, args[0], "去重")
	if err != nil {
		return value.Value{}, err
	}
	var kept []value.Value
	var meter limit.Meter
	// What cannot be a member goes by its text form, apart from real texts.
	members, forms := value.NewSet(0), value.NewSet(0)
	for _, item := range slices.Clone(items) {
		seen, key := members, item
		if !item.Hashable() {
			form, err := rt.ToText(item)
			if err != nil {
				return value.Value{}, err
			}
			seen, key = forms, value.Str(form)
		}
		if !seen.Has(key) {
			seen.Add(key)
			kept = append(kept, item)
			if seen == forms {
				err = meter.Add(rt, len(key.Str()))
			}
		}
		if err := cmp.Or(err, rt.Poll()); err != nil {
			return value.Value{}, err
		}
	}
	return value.NewList(kept), nil
}

func flatten(rt *value.Runtime, args []value.Value) (value.Value, error) {
	items, err := arg.Items(rt, args[0], "展开")
	if err != nil {
		return value.Value{}, err
	}
	var flat []value.Value
	var meter limit.Meter
	for _, item := range slices.Clone(items) {
		inner := []value.Value{item}
		if item.Iterable() {
			if inner, err = rt.Items(item); err != nil {
				return value.Value{}, err
			}
		}
		if err := meter.Add(rt, len(inner)*value.ItemSize); err != nil {
			return value.Value{}, err
		}
		flat = append(flat, inner...)
	}
	return value.NewList(flat), nil
}

func countIf(_ *value.Runtime, count, _, answer value.Value) (value.Value, error) {
	if value.Truth(answer) {
		return value.Int(count.Int() + 1), nil
	}
	return count, nil
}

func partition(_ *value.Runtime, parts, item, answer value.Value) (value.Value, error) {
	side := 1
	if value.Truth(answer) {
		side = 0
	}
	parts.List().Items()[side].List().Append(item)
	return parts, nil
}

func reduce(rt *value.Runtime, args []value.Value) (value.Task, error) {
	items, err := arg.Items(rt, args[0], "归约")
	if err != nil {
		return nil, err
	}
	if items = slices.Concat(args[2:min(3, len(args))], items); len(items) == 0 {
		return nil, value.ValueErrorf("「归约」拿到的序列是空的，又没有给初值")
	}
	return &sequence.Fold{Items: items[1:], Func: args[1], Result: items[0]}, nil
}

func accumulate(rt *value.Runtime, args []value.Value) (value.Value, error) {
	items, err := arg.Items(rt, args[0], "累积")
	if err != nil {
		return value.Value{}, err
	}
	var meter limit.Meter
	total, totals := args[1], slices.Clone(items)
	for i, item := range totals {
		if total, err = rt.Add(total, item); err == nil {
			err = meter.Add(rt, weight(total))
		}
		if err != nil {
			return value.Value{}, err
		}
		totals[i] = total
	}
	return value.NewList(totals), nil
}

// weight returns about how many bytes a running total adds. Texts share theirs.
func weight(total value.Value) int {
	switch total.Kind() {
	case value.KindList:
		return total.List().Len() * value.ItemSize
	case value.KindBytes:
		return len(total.Bytes())
	case value.KindBigInt:
		return total.BigInt().BitLen() / 8
	}
	return value.ItemSize
}
