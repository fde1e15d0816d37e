package value

import (
	"slices"
	"unicode/utf8"

	"jishi/bytecode/source"
)

// Len returns the number of code points, bytes, items or keys in v, if it has such.
func (v Value) Len() (n int, ok bool) {
	switch v.Kind() {
	case KindList:
		return v.List().Len(), true
	case KindText:
		return v.Text().Len(), true
	case KindDict, KindSet:
		return v.Table().Len(), true
	case KindBytes:
		return len(v.Bytes()), true
	}
	return 0, false
}

// QuickLen is Len for a list, a dict, a set or a text that has been measured, and otherwise -1.
func (v *Value) QuickLen() int {
	switch {
	case v.p == nil:
	case *(*Kind)(v.p) == KindList:
		return len((*List)(v.p).items)
	case *(*Kind)(v.p) == KindText && (*Text)(v.p).width != 0:
		return int((*Text)(v.p).runes)
	case *(*Kind)(v.p)-KindDict <= KindSet-KindDict:
		return int((*Table)(v.p).live)
	}
	return -1
}

// Trim takes back the room of a list, dict or set that uses little of it.
func (v Value) Trim() {
	if v.Is(KindList) {
		if l := v.List(); cap(l.items) > max(maxInlineItems, 4*len(l.items)) {
			l.resize(max(minCapacity, len(l.items)))
		}
	} else if t := v.Table(); cap(t.entries) > max(maxTaggedEntries, 4*len(t.entries)) {
		t.resize(max(minCapacity, len(t.entries)))
	}
}

// GetItem returns x[key].
func (rt *Runtime) GetItem(x, key Value) (Value, error) {
	switch x.Kind() {
	case KindDict:
		if v := x.Table().Get(key); v.IsSet() {
			return v, nil
		}
		if err := rt.CheckKey(key); err != nil {
			return Value{}, err
		}
		return Value{}, rt.MissingKeyError(key)
	case KindText:
		i, err := Position(x, key, x.Text().Len())
		if err != nil {
			return Value{}, err
		}
		return rt.CharAt(x.Text(), i), nil
	case KindList:
		i, err := Position(x, key, x.List().Len())
		if err != nil {
			return Value{}, err
		}
		return x.List().items[i], nil
	case KindBytes:
		i, err := Position(x, key, len(x.Bytes()))
		if err != nil {
			return Value{}, err
		}
		return Int(int64(x.Bytes()[i])), nil
	}
	return Value{}, TypeErrorf("「%s」不能取下标", x.TypeName())
}

// SetItem does x[key] = v.
func (rt *Runtime) SetItem(x, key, v Value) error {
	switch x.Kind() {
	case KindDict:
		return rt.PutKey(x.Table(), key, v)
	case KindList:
		i, err := Position(x, key, x.List().Len())
		if err == nil {
			x.List().Set(i, v)
		}
		return err
	}
	return notAssignableError(x)
}

func notAssignableError(x Value) error {
	return TypeErrorf("「%s」不能按下标赋值", x.TypeName())
}

func indexTypeError(sequence, index Value) error {
	err := TypeErrorf("%s的下标要是整数，不能是「%s」", sequence.TypeName(), index.TypeName())
	if index.IsFloat() {
		err.Hint = "「/」的结果总是小数，要整数就用「//」或 整数(值)"
	}
	return err
}

// Position returns the place that index means in a sequence of that length.
func Position(sequence, index Value, length int) (int, error) {
	i, ok := AsIndex(index)
	if !ok || sequence.Is(KindBytes) && index.Is(KindBool) {
		return 0, indexTypeError(sequence, index)
	}
	if i < 0 {
		i += length
	}
	if i < 0 || i >= length {
		return 0, Errorf(source.IndexError, "%s下标越界", sequence.TypeName())
	}
	return i, nil
}

// CheckKey returns an error if key cannot be a key of a dict.
func (rt *Runtime) CheckKey(key Value) error {
	if key.Hashable() {
		return nil
	}
	return rt.unhashableError(key, "不能作为字典的键")
}

func (rt *Runtime) unhashableError(v Value, complaint string) error {
	return TypeErrorf("「%s」%s", rt.Show(v), complaint).WithHint("列表、字典、集合和精确小数不行，可以先用 文本(值) 转成文本")
}

// MissingKeyError returns the error for a key that a dict lacks.
func (rt *Runtime) MissingKeyError(key Value) error {
	if key.Is(KindText) || key.IsNone() || IsNumber(key) {
		return Errorf(source.KeyError, "字典里没有键「%s」", rt.Show(key))
	}
	return Errorf(source.KeyError, "字典里没有这个键")
}

// PutKey stores v under key, if that can be a key.
func (rt *Runtime) PutKey(dict *Table, key, v Value) error {
	if place := dict.Find(key); place >= 0 {
		dict.SetAt(place, v)
		return nil
	}
	return rt.InsertKey(dict, key, v)
}

// DictOf returns a dict of pairs, which holds keys and values in turn.
func (rt *Runtime) DictOf(pairs []Value) (Value, error) {
	dict := NewDict(len(pairs) / 2)
	for pairs = dict.takeFields(pairs); len(pairs) > 0; pairs = pairs[2:] {
		if err := rt.PutKey(dict, pairs[0], pairs[1]); err != nil {
			return Value{}, err
		}
	}
	return dict.Value(), nil
}

// AddMember adds v to set, if it can be a member.
func (rt *Runtime) AddMember(set *Table, v Value) error {
	if !v.Hashable() {
		return rt.unhashableError(v, "不能放进集合")
	}
	return rt.PutKey(set, v, Value{})
}

// A span is the count places start, start+step, … of a sequence.
type span struct{ start, step, count int }

func (s span) at(i int) int { return s.start + i*s.step }

func sliceSpan(x, low, high, stride Value) (s span, err error) {
	if !isSequence(x) {
		return s, TypeErrorf("「%s」不能切片，切片需要列表、文本或字节", x.TypeName())
	}
	for _, part := range [...]Value{low, high, stride} {
		if !part.IsNone() && rankOf(part) > rankBigInt {
			return s, indexTypeError(x, part)
		}
	}
	length, _ := x.Len()
	step, given := AsIndex(stride)
	switch {
	case !given || step == 1:
		start := sliceBound(low, length, 0, 0)
		return span{start, 1, max(sliceBound(high, length, 0, length)-start, 0)}, nil
	case step > 0:
		s = span{start: sliceBound(low, length, 0, 0), step: step}
		if stop := sliceBound(high, length, 0, length); stop > s.start {
			s.count = (stop-s.start-1)/step + 1
		}
	case step < 0:
		s = span{start: sliceBound(low, length, -1, length-1), step: step}
		if stop := sliceBound(high, length, -1, -1); stop < s.start {
			s.count = (s.start-stop-1)/-step + 1
		}
	default:
		return s, ValueErrorf("切片的步长不能为 0")
	}
	return s, nil
}

// sliceBound clamps part to the length+1 places from lowest on.
func sliceBound(part Value, length, lowest, omitted int) int {
	i, given := AsIndex(part)
	if !given {
		return omitted
	}
	if i < 0 {
		i += length
	}
	return min(max(i, lowest), lowest+length)
}

// GetSlice returns x[low:high:step]. An omitted part is 空.
func (rt *Runtime) GetSlice(x, low, high, step Value) (Value, error) {
	if length, _ := x.Len(); step.IsNone() && (low.IsInt() || low.IsNone()) && (high.IsInt() || high.IsNone()) {
		start, end := low.n, high.n // 0 for 空
		if high.IsNone() {
			end = uint64(length)
		}
		switch {
		case start > end || end > uint64(length):
		case x.Is(KindText):
			return rt.Substring(x.Text(), int(start), int(end)), nil
		case x.Is(KindList) && end-start <= 64:
			return ListOf(x.List().items[start:end]...), nil
		}
	}
	s, err := sliceSpan(x, low, high, step)
	switch {
	case err != nil:
		return Value{}, err
	case x.Is(KindText):
		return rt.sliceText(x.Text(), s), nil
	case x.Is(KindBytes):
		return Bytes(sliceBytes(x.Bytes(), s)), nil
	}
	part, items, err := rt.MakeList(s.count, 0)
	if from := x.List().items; s.step == 1 {
		copyValues(items, from[s.start:][:len(items)])
	} else {
		for i := range items {
			items[i] = from[s.at(i)]
		}
	}
	return part, err
}

func (rt *Runtime) sliceText(t *Text, s span) Value {
	if s.step == 1 {
		return rt.Substring(t, s.start, s.start+s.count)
	}
	if s.step == -1 {
		return rt.reverseText(t.String()[rt.offset(t, s.start+1-s.count):rt.offset(t, s.start+1)])
	}
	part := make([]byte, 0, maxShortText)
	for i := range s.count {
		part = append(part, rt.CharAt(t, s.at(i)).Str()...)
	}
	return rt.StrOf(part)
}

func (rt *Runtime) reverseText(s string) Value {
	text, data := rt.pool.newText(len(s))
	for at := 0; at < len(s); {
		if s[at] < utf8.RuneSelf {
			data[len(s)-1-at] = s[at]
			at++
			continue
		}
		end := at + runeSize(s[at])
		for to := len(s) - end; at < end; at, to = at+1, to+1 {
			data[to] = s[at]
		}
	}
	return text.Value()
}

func sliceBytes(content string, s span) string {
	if s.step == 1 {
		return content[s.start : s.start+s.count]
	}
	part := make([]byte, s.count)
	for i := range part {
		part[i] = content[s.at(i)]
	}
	return string(part)
}

// SetSlice does x[low:high:step] = v. An omitted part is 空.
func (rt *Runtime) SetSlice(x, low, high, step, v Value) error {
	if !x.Is(KindList) {
		return notAssignableError(x)
	}
	// Iterating may run the program, and so change x; measure x afterwards.
	values, err := rt.Items(v)
	if err != nil {
		return err
	}
	s, err := sliceSpan(x, low, high, step)
	if err != nil {
		return err
	}
	list := x.List()
	if len(values) > 0 && list.Len() > 0 && &values[0] == &list.items[0] {
		values = slices.Clone(values)
	}
	if s.step == 1 {
		if size := list.Len() - s.count + len(values); size > cap(list.items) {
			if err := rt.Reserve(int64(size), ItemSize); err != nil {
				return err
			}
		}
		list.Replace(slices.Replace(list.items, s.start, s.start+s.count, values...))
		return nil
	}
	if len(values) != s.count {
		return ValueErrorf("切片赋值长度不匹配：目标有 %d 个位置，却给了 %d 个值", s.count, len(values))
	}
	for i, item := range values {
		list.Set(s.at(i), item)
	}
	return nil
}
