package value

import (
	"maps"
	"math"
	"slices"
	"unsafe"
)

// A Snapshot holds the content of everything that a program can still reach and
// change. Restore writes it back into the same objects, so identities, caches
// and Go's references to them all stay valid. It can be restored many times.
type Snapshot struct {
	size    int64
	shared  int64 // the part of size that is kept alive, not copied
	budget  int64 // for the rest
	measure bool  // only the size is wanted

	lists     []savedValues[List]
	instances []savedInstance
	undo      []func()
	slab      []Value // unused storage for small copies

	// Used during the walk only.
	epoch uint32
	work  []Value
	texts map[unsafe.Pointer]struct{}
}

type savedValues[T any] struct {
	object *T
	values []Value
}

type savedInstance struct {
	savedValues[Instance]
	was Instance
}

// A Saver is state outside the values of this package that belongs in a Snapshot.
type Saver interface {
	// Save calls Visit on each value that the state refers to, and [Keep],
	// [KeepSlice] or OnRestore for all of it that can change.
	Save(s *Snapshot)
}

// Snapshot copies all that root and the state of the modules can reach.
func (rt *Runtime) Snapshot(root Saver) *Snapshot { return rt.SnapshotWithin(root, math.MaxInt64) }

// SnapshotWithin is Snapshot, but gives up and returns nil as soon as the Cost exceeds budget.
func (rt *Runtime) SnapshotWithin(root Saver, budget int64) *Snapshot {
	if s := rt.walk(root, &Snapshot{budget: budget}); !s.overspent() {
		return s
	}
	return nil
}

// Cost returns roughly how many bytes were copied to make s.
func (s *Snapshot) Cost() int64 { return s.size - s.shared }

func (s *Snapshot) overspent() bool { return !s.measure && s.Cost() > s.budget }

// Measure returns roughly how many bytes Snapshot would find in use.
func (rt *Runtime) Measure(root Saver) int64 { return rt.walk(root, &Snapshot{measure: true}).size }

func (rt *Runtime) walk(root Saver, s *Snapshot) *Snapshot {
	rt.epoch++
	s.epoch, s.texts = rt.epoch, map[unsafe.Pointer]struct{}{}
	kept := maps.Clone(rt.kept)
	s.OnRestore(func() { rt.kept = maps.Clone(kept) })
	KeepSlice(s, &rt.atExit)
	for _, state := range kept {
		state.Save(s)
	}
	s.Visit(rt.Library.Builtins)
	root.Save(s)
	for len(s.work) > 0 && !s.overspent() {
		v := s.work[len(s.work)-1]
		s.work = s.work[:len(s.work)-1]
		s.save(v)
	}
	s.work, s.texts = nil, nil
	return s
}

// Size returns roughly how many bytes s holds or keeps alive.
func (s *Snapshot) Size() int64 { return s.size }

// AddSize counts memory that a Saver holds outside values.
func (s *Snapshot) AddSize(bytes int) { s.size += int64(bytes) }

func (s *Snapshot) addShared(bytes int) {
	s.AddSize(bytes)
	s.shared += int64(bytes)
}

// OnRestore has Restore call undo.
func (s *Snapshot) OnRestore(undo func()) {
	if !s.measure {
		s.undo = append(s.undo, undo)
	}
}

// Keep has Restore put back the present, shallow content of *p.
func Keep[T any](s *Snapshot, p *T) {
	s.AddSize(int(unsafe.Sizeof(*p)))
	if !s.measure {
		was := *p
		s.OnRestore(func() { *p = was })
	}
}

// KeepSlice has Restore put back a copy of the present elements of *p. It
// overrides an earlier Keep of a struct around p.
func KeepSlice[T any](s *Snapshot, p *[]T) {
	var element T
	s.AddSize(len(*p) * int(unsafe.Sizeof(element)))
	if !s.measure {
		was := slices.Clone(*p)
		s.OnRestore(func() { *p = slices.Clone(was) })
	}
}

// Visit makes the values, and all that they refer to, part of s.
func (s *Snapshot) Visit(values ...Value) {
	for _, v := range values {
		switch v.Kind() {
		case KindUnset, KindNone, KindBool, KindInt, KindFloat, KindErrorType, kindRange, kindPairs, KindBuiltin, kindStop:
		case KindText:
			s.countText(v.Text())
		default:
			if h := (*header)(v.p); h.mark != s.epoch {
				h.mark = s.epoch
				s.work = append(s.work, v)
			}
		}
	}
}

// countText counts a long text once. A short one has no room for a mark, and is
// counted at half its size for each reference.
func (s *Snapshot) countText(t *Text) {
	if !t.long {
		s.AddSize((textHeaderSize + int(t.size)) / 2)
		return
	}
	start := unsafe.Pointer(unsafe.StringData(t.String()))
	if _, seen := s.texts[start]; !seen {
		s.texts[start] = struct{}{}
		s.addShared(int(t.size))
	}
}

func (s *Snapshot) save(v Value) {
	const objectSize = 48
	s.AddSize(objectSize)
	switch v.Kind() {
	case KindBigInt:
		s.AddSize(8 * len(v.magnitude(nil)))
	case KindBytes:
		s.addShared(len(v.Bytes()))
	case KindList:
		if items := s.copyValues(v.List().items); !s.measure {
			s.lists = append(s.lists, savedValues[List]{v.List(), items})
		}
	case KindInstance, KindModule:
		o := v.Instance()
		s.Visit(o.Class().Value())
		_, fields := o.Fields()
		if fields = s.copyValues(fields); !s.measure {
			s.instances = append(s.instances, savedInstance{savedValues[Instance]{o, fields}, *o})
		}
	case KindDict, KindSet:
		s.saveTable(v.Table())
	case KindClass:
		s.saveClass(v.Class())
	case KindFunction:
		s.Visit(v.Function().Env...)
	case kindCell:
		s.Visit(v.Cell().Content)
		Keep(s, &v.Cell().Content)
	case KindMethod:
		s.Visit(v.Method().Func, v.Method().Self)
	case KindSuper:
		s.Visit(v.Super().Class.Value(), v.Super().Self)
	case KindException:
		s.Visit(v.Exception().Message, v.Exception().Cause.Value())
		s.AddSize(len(v.Exception().Text))
		Keep(s, v.Exception())
	case KindNative:
		if state, ok := v.Native().State.(Saver); ok {
			state.Save(s)
		}
	}
}

// copyValues visits values and returns a copy of them.
func (s *Snapshot) copyValues(values []Value) []Value {
	const slabSize = 1024
	if s.AddSize(len(values) * ItemSize); s.overspent() {
		return nil
	}
	if s.Visit(values...); s.measure {
		return nil
	}
	if len(values) > slabSize/8 {
		return slices.Clone(values)
	}
	if len(s.slab) < len(values) {
		s.slab = make([]Value, slabSize)
	}
	n := copy(s.slab, values)
	values, s.slab = s.slab[:n], s.slab[n:]
	return values
}

func (s *Snapshot) saveTable(t *Table) {
	if s.AddSize(cap(t.entries)*2*ItemSize + len(t.index)*4); s.overspent() {
		return
	}
	for _, e := range t.entries {
		s.Visit(e.key, e.value)
	}
	if !s.measure {
		was := t.Clone()
		s.OnRestore(func() {
			if cap(t.entries) != cap(was.entries) || t.moved != was.moved || !slices.Equal(t.entries, was.entries) {
				t.copyContent(was)
			}
		})
	}
}

func (s *Snapshot) saveClass(c *Class) {
	s.Visit(c.Base.Value())
	s.Visit(slices.Collect(maps.Values(c.methods))...)
	for _, v := range c.vars {
		s.Visit(*v)
		Keep(s, v)
	}
	init, methods, vars := c.Init, maps.Clone(c.methods), maps.Clone(c.vars)
	s.OnRestore(func() {
		c.Init, c.methods, c.vars = init, maps.Clone(methods), maps.Clone(vars)
		c.empty.forget()
	})
}

// Restore puts everything back as it was when s was taken.
func (s *Snapshot) Restore() {
	for _, l := range s.lists {
		// Most are unchanged, and comparing is several times quicker than allocating.
		if !slices.Equal(l.object.items, l.values) {
			l.object.items, l.object.room = slices.Clone(l.values), 0
		}
	}
	for _, o := range s.instances {
		o.object.shape, o.object.fields, o.object.room = o.was.shape, o.was.fields, o.was.room
		_, fields := o.object.Fields()
		copy(fields, o.values)
	}
	for _, undo := range s.undo {
		undo()
	}
}
