package value

import (
	"math"
	"slices"
	"unsafe"
)

// An Instance is an object of a user's class, or a module: named fields, whose
// names and order are those of its Shape.
type Instance struct {
	header
	shape  *Shape
	fields *Value // the first of len(shape.names) + room
}

// A Shape is a list of field names, shared by the instances of a class that
// were given the same fields in the same order.
type Shape struct {
	// Members is the executor's cache of what names mean here, by name number.
	Members []Member
	class   *Class
	// The first shape to grow from this one shares names and slots with it, and
	// adds to them, so a chain of shapes costs no more than its last.
	names  []string
	slots  map[string]int // built on demand, for many names only
	next   map[string]*Shape
	misses int // calls of Learn
}

// A Member says what a name means on the instances of one shape. The zero
// Member means that nobody has asked yet.
type Member struct {
	Field  int32     // the byte offset of the field's end, or 0
	Adds   int32     // with Next: the same for the field once added
	Next   *Shape    // the shape after adding the field, once that has happened
	Var    *Value    // the class variable, if no field hides it
	Method *Function // the method, if no field or class variable hides it
}

// New returns an instance without fields, with room for as many as its
// predecessors came to have.
func (c *Class) New() *Instance {
	var o *Instance
	room := max(1, min(c.fields, math.MaxUint8))
	switch {
	case room == 1:
		o = inlineInstance[[1]Value]()
	case room == 2:
		o = inlineInstance[[2]Value]()
	case room == 3:
		o = inlineInstance[[3]Value]()
	case room == 4:
		o = inlineInstance[[4]Value]()
	case room <= 6:
		o, room = inlineInstance[[6]Value](), 6
	default:
		o = &Instance{fields: &make([]Value, room)[0]}
	}
	o.kind, o.room, o.shape = KindInstance, uint8(room), c.empty
	return o
}

func inlineInstance[Storage any]() *Instance {
	block := new(inline[Instance, Storage])
	block.object.fields = (*Value)(unsafe.Pointer(&block.storage))
	return &block.object
}

// NewModule returns a module that takes over the given members.
func NewModule(name string, names []string, members []Value) Value {
	shape := &Shape{class: NewClass(name), names: slices.Clip(names)}
	return (&Instance{header{kind: KindModule}, shape, unsafe.SliceData(members)}).Value()
}

// HasFields reports whether v is an instance or a module.
func (v Value) HasFields() bool { return v.p != nil && *(*Kind)(v.p) >= KindModule }

// Instance returns the object behind an instance or a module.
func (v Value) Instance() *Instance { return (*Instance)(v.p) }

// Value returns o as a Value.
func (o *Instance) Value() Value { return Value{p: unsafe.Pointer(o)} }

// Class returns the class of an instance. That of a module has only its name.
func (o *Instance) Class() *Class { return o.shape.class }

// Shape returns the present shape of o.
func (o *Instance) Shape() *Shape { return o.shape }

// Fields returns the names and values of the fields in order, for reading.
func (o *Instance) Fields() ([]string, []Value) {
	return slices.Clip(o.shape.names), unsafe.Slice(o.fields, len(o.shape.names))
}

// Field returns the field of that name, or an unset value.
func (o *Instance) Field(name string) Value {
	if slot := o.shape.slot(name); slot >= 0 {
		return *o.slot(slot)
	}
	return Value{}
}

// SetField assigns a field, adding it if need be.
func (o *Instance) SetField(name string, v Value) {
	slot := o.shape.slot(name)
	if slot < 0 {
		slot = len(o.shape.names)
		if o.room == 0 {
			_, fields := o.Fields()
			o.room = uint8(min(max(slot, 3), math.MaxUint8))
			o.fields = &append(make([]Value, 0, slot+int(o.room)), fields...)[:1][0]
		}
		o.shape = o.shape.with(name)
		o.room--
	}
	*o.slot(slot) = v
	o.written = true
}

func (o *Instance) slot(i int) *Value {
	return (*Value)(unsafe.Add(unsafe.Pointer(o.fields), i*ItemSize))
}

// Get returns a field, given the Field of a Member of o's shape.
func (o *Instance) Get(field int32) Value {
	return *(*Value)(unsafe.Add(unsafe.Pointer(o.fields), int(field)-ItemSize))
}

// Put assigns a field, given the Field of a Member of o's shape.
func (o *Instance) Put(field int32, v Value) {
	*(*Value)(unsafe.Add(unsafe.Pointer(o.fields), int(field)-ItemSize)) = v
	o.written = true
}

// Grow adds the field that m, a Member of o's shape, would add, for Put to fill in.
// It reports false if that takes SetField.
func (o *Instance) Grow(m *Member) bool {
	if m.Next == nil || o.room == 0 {
		return false
	}
	o.shape = m.Next
	o.room--
	return true
}

// Learn returns what name means on s, and caches that as s.Members[id] once s has
// been used enough to pay for so long a cache. Otherwise a program with many
// classes and many names would need their product in memory.
func (s *Shape) Learn(id int32, name string) Member {
	m := Member{Field: int32(s.slot(name)+1) * ItemSize, Adds: int32(len(s.names)+1) * ItemSize, Next: s.next[name]}
	if m.Field == 0 {
		if m.Var = s.class.vars[name]; m.Var == nil && s.class.Method(name).Is(KindFunction) {
			m.Method = s.class.Method(name).Function()
		}
	}
	const membersPerMiss = 32
	if s.misses++; int(id)/membersPerMiss < s.misses {
		s.Members = append(s.Members, make([]Member, max(0, int(id)+1-len(s.Members)))...)
		s.Members[id] = m
	}
	return m
}

// Method returns the Method of a Member if that is cached, and otherwise an unset value.
func (s *Shape) Method(id uint) Value {
	if id < uint(len(s.Members)) {
		return s.Members[id].Method.Value()
	}
	return Value{}
}

// forget empties the caches of s and of the shapes that grew from it.
func (s *Shape) forget() {
	clear(s.Members)
	for _, next := range s.next {
		next.forget()
	}
}

func (s *Shape) slot(name string) int {
	if len(s.names) <= 64 {
		return slices.Index(s.names, name)
	}
	if s.slots == nil {
		s.slots = make(map[string]int, len(s.names))
		for i, name := range s.names {
			s.slots[name] = i + 1
		}
	}
	if slot := s.slots[name] - 1; slot < len(s.names) {
		return slot
	}
	return -1
}

func (s *Shape) with(name string) *Shape {
	next := s.next[name]
	if next == nil {
		next = &Shape{class: s.class, names: slices.Clip(s.names)}
		if s.next == nil {
			s.next = map[string]*Shape{}
			next.names, next.slots = s.names, s.slots
		}
		if next.names = append(next.names, name); next.slots != nil {
			next.slots[name] = len(next.names)
		}
		s.next[name] = next
		s.class.fields = max(s.class.fields, len(next.names))
	}
	return next
}
