package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"jishi/vm/stdlib/internal/arg"
	"jishi/vm/stdlib/internal/limit"
	"jishi/vm/value"
)

// segments splits the path that was given to function.
func segments(function string, path value.Value) ([]string, error) {
	if !path.Is(value.KindText) || path.Str() == "" {
		return nil, value.TypeErrorf("「%s」的路径要传非空文本", function)
	}
	return strings.Split(path.Str(), "."), nil
}

// index returns the position in list that segment names.
func index(list *value.List, segment string) (int, bool) {
	i, err := strconv.ParseUint(segment, 10, 63)
	return int(i), err == nil && i < uint64(list.Len())
}

// child returns what segment names in container, or an unset value.
func child(container value.Value, segment string) value.Value {
	switch container.Kind() {
	case value.KindDict:
		return container.Table().Get(value.Str(segment))
	case value.KindList:
		if i, ok := index(container.List(), segment); ok {
			return container.List().Items()[i]
		}
	}
	return value.Value{}
}

// missing returns the error for a path whose last segment container lacks.
func missing(rt *value.Runtime, container value.Value, path []string) error {
	return value.ValueErrorf("配置里没有「%s」这一段（「%s」下面是%s）",
		strings.Join(path, "."), cmp.Or(strings.Join(path[:len(path)-1], "."), "<根>"), shape(rt, container))
}

func shape(rt *value.Runtime, v value.Value) string {
	const maxKeys = 8
	switch size, _ := v.Len(); {
	case v.Is(value.KindList):
		return fmt.Sprintf("一个 %d 项的列表", size)
	case !v.Is(value.KindDict):
		return v.TypeName() + " 类型"
	case size == 0:
		return "空字典"
	}
	keys := v.Table().Keys()
	var shown []string
	for _, key := range keys[:min(len(keys), maxKeys)] {
		shown = append(shown, rt.Show(key))
	}
	if len(keys) > maxKeys {
		shown[maxKeys-1] += fmt.Sprintf("…等 %d 个", len(keys))
	}
	return "这些键：" + strings.Join(shown, "、")
}

func get(rt *value.Runtime, args []value.Value) (value.Value, error) {
	path, err := segments("取", args[1])
	v, fallback := args[0], args[2]
	for i, segment := range path {
		next := child(v, segment)
		if !next.IsSet() && fallback.IsSet() {
			return fallback, nil
		} else if !next.IsSet() {
			return value.Value{}, missing(rt, v, path[:i+1])
		}
		v = next
	}
	return v, err
}

func set(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if !args[0].Is(value.KindDict) {
		return value.Value{}, value.TypeErrorf("「设」的第一个参数要传字典")
	}
	path, err := segments("设", args[1])
	if err != nil {
		return value.Value{}, err
	}
	originals := []value.Value{args[0]}
	for i, segment := range path {
		next := child(originals[i], segment)
		if !next.IsSet() && originals[i].Is(value.KindList) {
			return value.Value{}, missing(rt, originals[i], path[:i+1])
		}
		originals = append(originals, cmp.Or(next, value.None))
	}
	var meter limit.Meter
	v := args[2]
	for i, segment := range slices.Backward(path) {
		v = with(originals[i], segment, v)
		size, _ := v.Len()
		if err := meter.Add(rt, limit.ListSize+size*entrySize); err != nil {
			return value.Value{}, err
		}
	}
	return v, nil
}

// entrySize is roughly the bytes of one entry of a dict.
const entrySize = 2 * value.ItemSize

// with returns a copy of original, or a new dict in its place, that has v at segment.
func with(original value.Value, segment string, v value.Value) value.Value {
	dict := value.NewDict(1)
	switch original.Kind() {
	case value.KindList:
		copied := value.ListOf(original.List().Items()...)
		i, _ := index(original.List(), segment)
		copied.List().Set(i, v)
		return copied
	case value.KindDict:
		dict = original.Table().Clone()
	}
	dict.Put(value.Str(segment), v)
	return dict.Value()
}

// A walk goes through nested dicts, which may be huge or contain themselves.
type walk struct {
	rt    *value.Runtime
	path  limit.Path
	meter limit.Meter
}

func merge(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if !args[0].Is(value.KindDict) || !args[1].Is(value.KindDict) {
		return value.Value{}, value.TypeErrorf("「合并」的两个参数都要传字典")
	}
	return (&walk{rt: rt}).merge(args[0].Table(), args[1].Table())
}

func (w *walk) merge(base, over *value.Table) (_ value.Value, err error) {
	if err := cmp.Or(w.path.Enter(over.Value()), w.meter.Add(w.rt, limit.ListSize+(base.Len()+over.Len())*entrySize)); err != nil {
		return value.Value{}, err
	}
	defer w.path.Leave()
	merged := base.Clone()
	for key, v := range over.All() {
		if old := base.Get(key); old.Kind() == value.KindDict && v.Is(value.KindDict) {
			if v, err = w.merge(old.Table(), v.Table()); err != nil {
				return value.Value{}, err
			}
		}
		merged.Put(key, v)
	}
	return merged.Value(), nil
}

func flatten(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if !args[0].Is(value.KindDict) {
		return value.Value{}, value.TypeErrorf("「展开」的第一个参数要传字典")
	}
	prefix, err := arg.Text(rt, args[1])
	if err != nil {
		return value.Value{}, err
	}
	flat := value.NewDict(0)
	return flat.Value(), (&walk{rt: rt}).flatten(flat, args[0].Table(), []byte(prefix))
}

func (w *walk) flatten(flat, dict *value.Table, prefix []byte) error {
	if err := w.path.Enter(dict.Value()); err != nil {
		return err
	}
	defer w.path.Leave()
	for key, v := range dict.All() {
		name, err := w.rt.AppendText(prefix, key)
		if err != nil {
			return err
		}
		if v.Is(value.KindDict) && v.Table().Len() > 0 {
			err = w.flatten(flat, v.Table(), append(name, '.'))
		} else if err = w.meter.Add(w.rt, len(name)+entrySize); err == nil {
			flat.Put(value.StrOf(name), v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
