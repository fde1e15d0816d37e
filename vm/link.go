package vm

import (
	"math/big"
	"unsafe"

	"jishi/bytecode"
	"jishi/vm/probe"
	"jishi/vm/value"
)

// linker holds what the machine has linked so far. It only ever grows.
type linker struct {
	functions []*function
	globals   []global // of every scope
	nameIDs   map[string]int32
	texts     map[string]value.Value // constants, shared so that dict keys match by identity
}

type global struct {
	name    string
	address int32 // in the statics
}

// A name is an attribute's name, whose number indexes the caches in shapes.
type name struct {
	text    string
	methods [value.KindCount]*value.Builtin // the method of that name of each built-in type, once used
}

// A function is the linked form of a compiled one, and the Body of its Proto.
type function struct {
	*bytecode.Function
	proto   value.Proto
	unit    *bytecode.Unit
	scope   *Scope
	code    []instr
	depths  []int32             // of the operand stack, by instruction
	cells   []int32             // the locals that hold cells
	isQuery bool                // it is a debugger's expression
	listing []probe.Instruction // made on demand
}

// index returns the position of one of f's instructions.
func (f *function) index(in *instr) int { return int(in.address - f.code[0].address) }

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
		address = s.m.addStatic(s.m.rt.Builtin(name))
		s.byName[name] = address
		s.globals = append(s.globals, global{name, address})
		s.m.globals = append(s.m.globals, global{name, address})
	}
	return address
}

// Get returns a global, or else the built-in of that name, or else an unset value.
func (s *Scope) Get(name string) value.Value {
	if address, ok := s.byName[name]; ok {
		return s.m.statics[address]
	}
	return s.m.rt.Builtin(name)
}

// Set assigns a global.
func (s *Scope) Set(name string, v value.Value) {
	address := s.address(name)
	s.m.statics[address] = v
}

func (m *Machine) addStatic(v value.Value) int32 {
	m.statics = append(m.statics, v)
	return int32(len(m.statics) - 1)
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
		m.names = append(m.names, name{text: text})
	}
	return id
}

// Link verifies a unit, and returns its top level as a function whose globals are s.
func (s *Scope) Link(u *bytecode.Unit) (value.Value, error) {
	stacks, err := bytecode.Verify(u)
	if err != nil {
		return value.Value{}, err
	}
	m := s.m
	if m.nameIDs == nil {
		m.nameIDs, m.texts = map[string]int32{}, map[string]value.Value{}
	}
	l := unitLinker{m: m, unit: u, firstFunction: len(m.functions), firstConstant: len(m.statics)}
	for _, c := range u.Constants {
		m.addStatic(m.constant(c))
	}
	for _, name := range u.Globals {
		l.globals = append(l.globals, s.address(name))
	}
	for i, compiled := range u.Functions {
		f := &function{Function: compiled, unit: u, scope: s, depths: stacks[i].Depths}
		l.link(f, stacks[i].Max)
		m.functions = append(m.functions, f)
		m.addTables(f)
	}
	m.rearm()
	return value.NewFunction(&m.functions[l.firstFunction].proto, nil), nil
}

type unitLinker struct {
	m                            *Machine
	unit                         *bytecode.Unit
	firstFunction, firstConstant int
	globals                      []int32
}

// spareSlots lie above a frame's operand stack: for a discarded result, and for
// the default arguments of a built-in.
const spareSlots = 2

func (l *unitLinker) link(f *function, maxDepth int) {
	f.code = make([]instr, len(f.Code))
	for at := range f.code {
		f.code[at].address = int32(len(l.m.everyStatement) + at)
		if f.depths[at] >= 0 {
			l.linkInstr(f, at, maxDepth)
		}
	}

	f.proto = value.Proto{
		Layout: value.Layout{
			Entry:  unsafe.Pointer(&f.code[0]),
			Arity:  int32(f.Params),
			Locals: int32(len(f.Locals)),
			Size:   int32(f.Slots() + maxDepth + spareSlots),
		},
		Signature: value.Signature{Name: f.Name, Types: f.Types, Defaults: f.Defaults, Rest: f.Rest, Options: f.Options},
		Body:      f,
	}
	if l.unit.Foreign {
		f.proto.Layout.Locals = int32(f.Slots()) // or it could read what earlier calls left behind
	}
	if f.Name == "" {
		f.proto.Name = value.TopLevelName
	}
	if f.Types != nil || f.Rest || f.Options {
		f.proto.Layout.Arity = -1
	}
	for i, local := range f.Locals {
		if i < f.Params {
			f.proto.Params = append(f.proto.Params, local.Name)
		}
		if local.Cell {
			f.cells = append(f.cells, int32(i))
		}
	}
}

// neverMatches is an argument count that no function takes without binding, even less one.
const neverMatches = -2

func (l *unitLinker) linkInstr(f *function, at, maxDepth int) {
	from, in := &f.Code[at], &f.code[at]
	pops, _ := l.unit.Effect(from)
	bottom := f.Slots() + int(f.depths[at]) - pops
	top := bottom
	place := func(o bytecode.Operand) (mode, int32) {
		switch o.Mode() {
		case bytecode.LocalMode:
			return inFrame, int32(o.Index()) * valueSize
		case bytecode.GlobalMode:
			return inStatics, l.globals[o.Index()] * valueSize
		case bytecode.ConstantMode:
			return inStatics, int32(l.firstConstant+o.Index()) * valueSize
		case bytecode.DiscardMode:
			return inFrame, int32(f.Slots()+maxDepth) * valueSize
		}
		top++
		return inFrame, int32(top-1) * valueSize
	}

	in.op, in.n = from.Op, from.N
	inputs := from.Op.Inputs()
	if inputs > 0 {
		in.aMode, in.a = place(from.In[0])
	}
	if in.b = int32(top) * valueSize; inputs > 1 {
		in.bMode, in.b = place(from.In[1])
	}
	if inputs > 2 {
		in.cMode, in.c = place(from.In[2])
	} else {
		top = bottom
		in.cMode, in.c = place(from.Dst)
	}

	if from.Op.Named() {
		in.n = l.m.nameID(l.unit.Names[from.N])
	}
	if from.Op.Jumps() {
		in.n = (from.N - int32(at)) * instrSize
		in.sense = from.M == 1 || from.Op == bytecode.Jump || from.Op == bytecode.Next
		if in.n <= 0 {
			in.ticks = 1
		}
	}
	switch from.Op {
	case bytecode.Iterate, bytecode.Repeat:
		in.b = from.M * valueSize
	case bytecode.Next:
		first := &f.Code[from.N]
		in.b = from.M * valueSize
		in.fused = first.Op == bytecode.Unpack && f.StmtStart[from.N] == 0 &&
			first.In[0] == from.Dst && first.N == 2 && first.M < 0
	case bytecode.GetAttr, bytecode.SetAttr:
		in.count = -1
	case bytecode.Unpack:
		in.count = from.M
	case bytecode.JumpGreater, bytecode.JumpGreaterEq:
		in.aMode, in.a, in.bMode, in.b = in.bMode, in.b, in.aMode, in.a
	case bytecode.RenewGlobal:
		in.n = l.globals[from.N]
	case bytecode.Closure:
		in.n += int32(l.firstFunction)
		count, _ := l.unit.Block(from)
		in.count = int32(count)
	case bytecode.Call, bytecode.CallMethod:
		if in.count = from.N; from.Op == bytecode.CallMethod {
			in.n++
		}
		if from.M != 0 {
			in.n = neverMatches
		}
		next := &f.Code[at+1]
		in.fused = from.Dst == bytecode.Stack && next.Op == bytecode.Iterate && next.In[0] == bytecode.Stack
	}
}
