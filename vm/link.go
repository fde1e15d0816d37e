package vm

import (
	"cmp"
	"math/big"
	"unsafe"

	"jishi/bytecode"
	"jishi/vm/probe"
	"jishi/vm/value"
)

// linker holds what the machine has linked so far. It only ever grows.
type linker struct {
	functions []*function
	globals   []global // of every scope, by address
	nameIDs   map[string]int32
	texts     map[string]value.Value // constants, shared so that dict keys match by identity
}

type global struct {
	name  string
	value *value.Value
}

// A name is an attribute's name, whose number indexes the caches in shapes.
type name struct {
	text    string
	methods [value.KindCount]*value.Builtin // the method of that name of each built-in type, once used
}

// A unit is the linked form of a compiled one.
type unit struct {
	*bytecode.Unit
	scope     *Scope
	constants []value.Value
	globals   []int32 // their addresses
	functions []*function
}

// A function is the linked form of a compiled one.
type function struct {
	proto  value.Proto // comes first: see linked
	arity  int32       // the argument count that needs no binding, or -1
	locals int32       // the slots that start unset, parameters included
	active int32       // its calls that have not ended

	activations []activation
	parked      []value.Value // see frame.go

	*bytecode.Function
	unit    *unit
	size    int                 // of an activation, in slots
	stack   int                 // the first slot of the operand stack
	cursors map[int32]int       // in foreign code, the slot to which each cursor has been moved
	address int32               // of its first instruction in the armed tables
	depths  []int32             // of the operand stack, by instruction
	cells   []int32             // the locals that hold cells
	isQuery bool                // it is a debugger's expression
	listing []probe.Instruction // made on demand
}

// linked returns the function that fn was made from.
func linked(fn *value.Function) *function { return (*function)(unsafe.Pointer(fn.Proto)) }

// index returns the position of one of f's instructions.
func (f *function) index(in *instr) int { return int(in.address - f.address) }

// A Scope is a set of globals, which the units linked into it share.
type Scope struct {
	m       *Machine
	globals []global
	byName  map[string]int32
}

// NewScope returns an empty set of globals.
func (m *Machine) NewScope() *Scope { return &Scope{m: m, byName: map[string]int32{}} }

// address returns where a global lives. A new one starts as the built-in of its
// name, so reading a built-in is no slower than reading a global.
func (s *Scope) address(name string) int32 {
	address, ok := s.byName[name]
	if !ok {
		address = int32(len(s.m.globals))
		s.byName[name] = address
		g := global{name, new(s.m.rt.Builtin(name))}
		s.globals, s.m.globals = append(s.globals, g), append(s.m.globals, g)
	}
	return address
}

// Get returns a global, or else the built-in of that name, or else an unset value.
func (s *Scope) Get(name string) value.Value {
	if address, ok := s.byName[name]; ok {
		return *s.m.globals[address].value
	}
	return s.m.rt.Builtin(name)
}

// Set assigns a global.
func (s *Scope) Set(name string, v value.Value) {
	address := s.address(name)
	*s.m.globals[address].value = v
}

func (m *Machine) constant(c any) value.Value {
	switch c := c.(type) {
	case bool:
		return value.Bool(c)
	case int64:
		return value.Int(c)
	case *big.Int:
		return value.BigInt(c)
	case float64:
		return value.Float(c)
	case string:
		if !m.texts[c].IsSet() {
			m.texts[c] = m.rt.Literal(c)
		}
		return m.texts[c]
	case []any:
		items := make([]value.Value, len(c))
		for i, item := range c {
			items[i] = m.constant(item)
		}
		return value.NewList(items)
	}
	return value.None
}

func (m *Machine) nameID(text string) int32 {
	id, ok := m.nameIDs[text]
	if !ok {
		id = int32(len(m.names))
		m.nameIDs[text] = id
		m.names = append(m.names, &name{text: text})
	}
	return id
}

// Link verifies a unit, and returns its top level as a function whose globals are s.
// A function's code is linked when it is first called.
func (s *Scope) Link(compiled *bytecode.Unit) (value.Value, error) {
	stacks, err := bytecode.Verify(compiled)
	if err != nil {
		return value.Value{}, err
	}
	m := s.m
	if m.nameIDs == nil {
		m.nameIDs, m.texts = map[string]int32{}, map[string]value.Value{}
	}
	u := &unit{Unit: compiled, scope: s, constants: make([]value.Value, len(compiled.Constants))}
	for i, c := range u.Constants {
		u.constants[i] = m.constant(c)
	}
	for _, name := range u.Globals {
		u.globals = append(u.globals, s.address(name))
	}
	for i := range u.Functions {
		f := newFunction(u, u.Functions[i], stacks[i])
		m.addTables(f)
		u.functions = append(u.functions, f)
	}
	m.functions = append(m.functions, u.functions...)
	m.rearm()
	return value.NewFunction(&u.functions[0].proto, nil), nil
}

func newFunction(u *unit, compiled *bytecode.Function, stacks bytecode.Stacks) *function {
	f := &function{
		Function: compiled, unit: u, depths: stacks.Depths,
		arity: int32(compiled.Params), locals: int32(len(compiled.Locals)), stack: compiled.Slots(),
	}
	f.proto.Signature = value.Signature{
		Name: cmp.Or(f.Name, value.TopLevelName), Types: f.Types, Defaults: f.Defaults, Rest: f.Rest, Options: f.Options,
	}
	if u.Foreign {
		f.confine()
	}
	f.size = f.stack + stacks.Max + spareSlots
	if f.Types != nil || f.Rest || f.Options {
		f.arity = -1
	}
	for i, local := range f.Locals {
		if i < f.Params {
			f.proto.Params = append(f.proto.Params, local.Name)
		}
		if local.Cell {
			f.cells = append(f.cells, int32(i))
		}
	}
	return f
}

// confine lays out the slots of code that may break the compiler's rules. They all start
// unset, or it could read what earlier calls left behind. Its cursors move out of reach of
// its operands: a cursor changes half a Value at a time, and could so forge one.
func (f *function) confine() {
	f.cursors = map[int32]int{}
	for _, in := range f.Code {
		if in.Op.Walks() && f.cursors[in.M] == 0 {
			f.cursors[in.M] = f.stack
			f.stack += bytecode.CursorSlots
		}
	}
	f.locals = int32(f.stack)
}
