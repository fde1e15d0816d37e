package builtins

import "jishi/vm/value"

// The walks of 范围, 带下标 and 配对 serve their commonest use: as the subject of a 遍历.
// They copy the items, since the loop may change the lists that those come from.

func walkRange(_ *value.Runtime, args []value.Value, c *value.Cursor) bool { return c.Range(args) }

func walkEnumerated(rt *value.Runtime, args []value.Value, c *value.Cursor) bool {
	var start int64
	if len(args) == 2 && args[1].IsInt() && args[1].Int() < 1<<62 {
		start = args[1].Int()
	} else if len(args) != 1 {
		return false
	}
	items, ok := plainItems(rt, args[0])
	if !ok || rt.Reserve(int64(len(items)), value.ItemSize) != nil {
		return false
	}
	c.Number(value.ListOf(items...), start)
	return true
}

func walkZipped(rt *value.Runtime, args []value.Value, c *value.Cursor) bool {
	if len(args) != 2 {
		return false
	}
	left, leftOK := plainItems(rt, args[0])
	right, rightOK := plainItems(rt, args[1])
	if !leftOK || !rightOK {
		return false
	}
	list, flat, err := rt.MakeList(2*min(len(left), len(right)), 0)
	if err != nil {
		return false
	}
	for i := range len(flat) / 2 {
		flat[2*i], flat[2*i+1] = left[i], right[i]
	}
	c.Zip(list)
	return true
}

// plainItems returns the items of a list or a text, which takes no code of the program.
func plainItems(rt *value.Runtime, v value.Value) ([]value.Value, bool) {
	if !v.Is(value.KindList) && !v.Is(value.KindText) {
		return nil, false
	}
	items, err := rt.Items(v)
	return items, err == nil
}
