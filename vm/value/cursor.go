package value

import (
	"math"
	"unsafe"

	"jishi/bytecode/source"
)

// A Cursor is the state of one 遍历. It is made of Values so that the VM can keep
// it in three slots of a frame, where checkpoints find it.
type Cursor struct {
	over Value
	at   Value // an index, a byte offset, a key's serial number, or the next number of a range
	left Value // the numbers left of a range, a table's size and keys yielded, or the pairs
}

// Count sets c to count integers, which builds no list.
func (c *Cursor) Count(start, step int64, count uint64) {
	c.over, c.at, c.left = Value{unsafe.Pointer(&rangeTag), uint64(step)}, Int(start), Int(int64(count))
}

// Walk sets c to the start of a list.
func (c *Cursor) Walk(list Value) { c.over, c.at = list, Int(0) }

// Number sets c to pairs of a number, from start on, and an item of a list of its own.
// A loop that unpacks them needs no list for each.
func (c *Cursor) Number(items Value, start int64) {
	c.over, c.at, c.left = Value{unsafe.Pointer(&numberedTag), uint64(start)}, Int(0), items
}

// Zip is Number for a list that holds both halves of each pair.
func (c *Cursor) Zip(flat Value) {
	c.over, c.at, c.left = Value{p: unsafe.Pointer(&zippedTag)}, Int(0), flat
}

// Range sets c to what 范围 gives for args, if they are one to three integers of
// 64 bits with a step that is not 0.
func (c *Cursor) Range(args []Value) bool {
	var start, stop, step int64 = 0, 0, 1
	for _, arg := range args {
		if !arg.IsInt() {
			return false
		}
	}
	switch len(args) {
	case 1:
		stop = args[0].Int()
	case 2:
		start, stop = args[0].Int(), args[1].Int()
	case 3:
		start, stop, step = args[0].Int(), args[1].Int(), args[2].Int()
	default:
		return false
	}
	var count uint64
	if step == 1 && start < stop {
		count = uint64(stop - start)
	} else if step > 0 && start < stop {
		count = (uint64(stop-start)-1)/uint64(step) + 1
	} else if step < 0 && start > stop {
		count = (uint64(start-stop)-1)/uint64(-step) + 1
	}
	c.Count(start, step, count)
	return step != 0
}

// Iterable reports whether v can be walked with 遍历.
func (v Value) Iterable() bool {
	switch v.Kind() {
	case KindList, KindText, KindBytes, KindDict, KindSet:
		return true
	case KindInstance:
		return v.Instance().Class().Method(iterateMethod).IsSet()
	}
	_, ok := StateOf[Stream](v)
	return ok
}

// Iterate starts a 遍历 over v.
func (rt *Runtime) Iterate(v Value) (Cursor, error) {
	for depth := 0; v.Iterable(); depth++ {
		switch {
		case v.Is(KindDict) || v.Is(KindSet):
			return Cursor{v, Int(int64(v.Table().serial(int(v.Table().first)))), Int(int64(v.Table().live))}, nil
		case !v.Is(KindInstance):
			return Cursor{v, Int(0), Int(0)}, nil
		case depth == MaxDepth:
			return Cursor{}, RecursionError()
		}
		class := v.Instance().Class()
		items, err := rt.Call(class.Method(iterateMethod), v)
		if err != nil {
			return Cursor{}, err
		}
		if items == v {
			return Cursor{}, TypeErrorf("类「%s」的「迭代」方法返回了实例自己，这样会无限循环", class.Name)
		}
		v = items
	}
	return Cursor{}, TypeErrorf("「%s」不能遍历，遍历需要列表、文本、集合或字典；自定义对象可以定义「迭代()」方法", rt.Show(v))
}

// Items returns all that a 遍历 over v yields, for reading: a list's own items, or
// a new slice. Check [Value.Iterable] first to word the error differently.
func (rt *Runtime) Items(v Value) ([]Value, error) {
	if v.Is(KindList) {
		return v.List().items, nil
	}
	c, err := rt.Iterate(v)
	if err != nil {
		return nil, err
	}
	count := 0
	switch c.over.Kind() {
	case KindList:
		return c.over.List().items, nil
	case KindDict, KindSet:
		return c.over.Table().Keys(), nil
	case KindText:
		count = c.over.Text().Len()
	case KindBytes:
		count = len(c.over.Bytes())
	}
	if err := rt.Reserve(int64(count), ItemSize); err != nil {
		return nil, err
	}
	items := make([]Value, 0, count)
	for {
		item, err := c.Next(rt)
		if err != nil || !item.IsSet() {
			return items, err
		}
		items = append(items, item)
	}
}

// Counts reports whether c was set by Count.
func (c *Cursor) Counts() bool { return c.over.p == unsafe.Pointer(&rangeTag) }

// CountLeft returns how many numbers a cursor that Counts has yet to give.
func (c *Cursor) CountLeft() uint64 { return c.left.n }

// HasCount reports whether a cursor that Counts has a number left.
func (c *Cursor) HasCount() bool { return c.left.n != 0 }

// NextCount is Next for a cursor that HasCount.
func (c *Cursor) NextCount() int64 {
	n := c.at.n
	c.left.n, c.at.n = c.left.n-1, n+c.over.n
	return int64(n)
}

// WalksList reports whether c is over a list.
func (c *Cursor) WalksList() bool { return c.over.Is(KindList) }

// HasItem reports whether a cursor that WalksList has an item left.
func (c *Cursor) HasItem() bool { return c.at.n < uint64(len((*List)(c.over.p).items)) }

// NextItem is Next for a cursor that HasItem.
func (c *Cursor) NextItem() Value {
	item := (*List)(c.over.p).items[c.at.n]
	c.at.n++
	return item
}

// HasChar reports whether c is over a text, and has a character left.
func (c *Cursor) HasChar() bool { return c.over.Is(KindText) && c.at.n < uint64(c.over.Text().size) }

// Char returns where the next character starts, for a cursor that HasChar.
func (c *Cursor) Char() *byte { return c.over.Text().byteAt(c.at.n) }

// Pass moves a cursor that HasChar past that character.
func (c *Cursor) Pass(char *Text) { c.at.n += uint64(char.size) }

// WalksTable reports whether c is over a dict or a set.
func (c *Cursor) WalksTable() bool { return c.over.Is(KindDict) || c.over.Is(KindSet) }

// HasKey reports whether a cursor that WalksTable is at a key of a table that has
// never lost one, nor grown since the start.
func (c *Cursor) HasKey() bool {
	t := c.over.Table()
	return c.at.n < uint64(len(t.entries)) && t.moved == nil && len(t.entries) == int(t.live) && uint32(t.live) == uint32(c.left.n)
}

// NextKey is Next for a cursor that HasKey.
func (c *Cursor) NextKey() Value {
	key := c.over.Table().entries[c.at.n].key
	c.at.n, c.left.n = c.at.n+1, c.left.n+1<<32
	return key
}

// PairInList returns the next item of a cursor over a list, if that is a list of two.
func (c *Cursor) PairInList() *[2]Value {
	if c.WalksList() && c.HasItem() {
		if item := (*List)(c.over.p).items[c.at.n]; item.Is(KindList) && len((*List)(item.p).items) == 2 {
			return (*[2]Value)((*List)(item.p).items)
		}
	}
	return nil
}

// HasNumbered reports whether c was set by Number, and has a pair left.
func (c *Cursor) HasNumbered() bool {
	return c.over.p == unsafe.Pointer(&numberedTag) && c.at.n < uint64(len((*List)(c.left.p).items))
}

// Numbered returns the next pair of a cursor that HasNumbered.
func (c *Cursor) Numbered() (number, item Value) {
	return Int(int64(c.over.n + c.at.n)), (*List)(c.left.p).items[c.at.n]
}

// HasZipped reports whether c was set by Zip, and has a pair left.
func (c *Cursor) HasZipped() bool {
	return c.over.p == unsafe.Pointer(&zippedTag) && 2*c.at.n < uint64(len((*List)(c.left.p).items))
}

// Zipped returns the next pair of a cursor that HasZipped.
func (c *Cursor) Zipped() (left, right Value) {
	pair := (*List)(c.left.p).items[2*c.at.n:][:2]
	return pair[0], pair[1]
}

// Advance moves c past the pair that it has just given.
func (c *Cursor) Advance() { c.at.n++ }

// Next returns the next item, or an unset value at the end.
func (c *Cursor) Next(rt *Runtime) (Value, error) {
	switch c.over.Kind() {
	case kindRange:
		if c.HasCount() {
			return Int(c.NextCount()), nil
		}
	case KindList:
		if c.HasItem() {
			return c.NextItem(), nil
		}
	case kindPairs:
		var pair Value
		if c.HasNumbered() {
			pair = ListOf(c.Numbered())
		} else if c.HasZipped() {
			pair = ListOf(c.Zipped())
		} else {
			break
		}
		c.Advance()
		return pair, nil
	case KindText:
		if c.HasChar() {
			char := rt.firstChar(c.over.Str()[c.at.n:])
			c.Pass(char.Text())
			return char, nil
		}
	case KindBytes:
		if s := c.over.Bytes(); c.at.n < uint64(len(s)) {
			c.at.n++
			return Int(int64(s[c.at.n-1])), nil
		}
	case KindDict, KindSet:
		return c.nextKey(c.over.Table())
	case KindNative:
		if stream, ok := StateOf[Stream](c.over); ok {
			return stream.Next(rt)
		}
	}
	return Value{}, nil
}

// nextKey also fails at a key beyond the size at the start, or a loop that puts
// back each key that it removes would never end.
func (c *Cursor) nextKey(t *Table) (Value, error) {
	at := t.position(int(c.at.n & math.MaxInt))
	for at < len(t.entries) && !t.entries[at].key.IsSet() {
		at++
	}
	size, yielded := uint32(c.left.n), uint32(c.left.n>>32)
	if uint32(t.live) != size || at < len(t.entries) && yielded == size {
		return Value{}, Errorf(source.RuntimeError, "遍历的过程中改了容器的大小（这次遍历没法继续了）")
	}
	if at >= len(t.entries) {
		return Value{}, nil
	}
	c.at.n, c.left.n = uint64(t.serial(at)+1), c.left.n+1<<32
	return t.entries[at].key, nil
}

// Unpack spreads v over targets. The one at star, unless that is -1, gets a list
// of what the others leave.
func (rt *Runtime) Unpack(v Value, targets []Value, star int) error {
	if !v.Is(KindList) && !v.Is(KindText) && !v.Is(KindSet) && !v.Is(KindDict) {
		return TypeErrorf("解包赋值需要列表，得到了「%s」", v.TypeName())
	}
	items, err := rt.Items(v)
	switch {
	case err != nil:
		return err
	case star < 0 && len(items) != len(targets):
		return ValueErrorf("解包需要 %d 个值，实际有 %d 个", len(targets), len(items))
	case star < 0:
		copy(targets, items)
	case len(items) < len(targets)-1:
		return ValueErrorf("解包至少需要 %d 个值，实际有 %d 个", len(targets)-1, len(items))
	default:
		end := len(items) - (len(targets) - 1 - star)
		copy(targets, items[:star])
		targets[star] = ListOf(items[star:end]...)
		copy(targets[star+1:], items[end:])
	}
	return nil
}
