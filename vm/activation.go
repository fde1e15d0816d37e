package vm

import (
	"cmp"

	"jishi/bytecode"
	"jishi/vm/value"
)

// An activation is a function's code, linked to slots of its own. Calls that are
// active together use one each, and later calls use them again.
type activation struct {
	code []instr
	// slots are the locals, the temporaries, the operand stack and the spare ones.
	slots []value.Value
}

// The spare slots hold the default arguments of a built-in or a discarded result,
// and, last, the instance that a constructor returns.
const (
	spareArguments = 2
	spareSlots     = spareArguments + 1
)

func (a *activation) self() *value.Value { return slot(&a.slots[0], int32(len(a.slots)-1)) }

// activate links one more activation of f.
func (m *Machine) activate(f *function) {
	l := activator{m: m, f: f, activation: activation{make([]instr, len(f.Code)), make([]value.Value, f.size)}}
	for at := range l.code {
		l.code[at].address = f.address + int32(at)
		if f.depths[at] >= 0 {
			l.link(at)
		}
	}
	l.fuse()
	m.markSelected(f, l.code)
	f.activations = append(f.activations, l.activation)
}

// An activator links one activation.
type activator struct {
	m *Machine
	f *function
	activation
	// pushedBy is, for each depth of the stack, the last instruction that fuse has seen start pushing there.
	pushedBy []*instr
	turns    [len(scratches{})]uint8 // how often each depth has been lent a scratch
}

// link gives an instruction the addresses of its operands, and numbers of the machine for those of its unit.
func (l *activator) link(at int) {
	from, in, u := &l.f.Code[at], &l.code[at], l.f.unit
	pops, _ := u.Effect(from)
	bottom := l.f.stack + int(l.f.depths[at]) - pops
	top := bottom
	place := func(o bytecode.Operand) *value.Value {
		switch o.Mode() {
		case bytecode.LocalMode:
			return &l.slots[o.Index()]
		case bytecode.GlobalMode:
			return l.m.globals[u.globals[o.Index()]].value
		case bytecode.ConstantMode:
			return &u.constants[o.Index()]
		case bytecode.DiscardMode:
			return &l.slots[len(l.slots)-spareSlots]
		}
		top++
		return &l.slots[top-1]
	}

	in.linkedForm, in.op, in.n = from.Op, from.Op, from.N
	inputs := from.Op.Inputs()
	if inputs > 0 {
		in.a = place(from.In[0])
	}
	if in.b = &l.slots[top]; inputs > 1 {
		in.b = place(from.In[1])
	}
	if inputs > 2 {
		in.c = place(from.In[2])
	} else {
		top = bottom
		in.c = place(from.Dst)
	}

	if from.Op.Named() {
		in.n = l.m.nameID(u.Names[from.N])
		in.name = l.m.names[in.n]
	}
	if from.Op.Jumps() {
		l.linkJump(at)
	}
	if from.Op.Walks() {
		in.b = &l.slots[cmp.Or(l.f.cursors[from.M], int(from.M))]
	}
	switch from.Op {
	case bytecode.GetItem, bytecode.SetItem:
		if in.recent = &l.m.recent; from.In[1].Mode() == bytecode.ConstantMode {
			in.recent = &in.count
		}
	case bytecode.Unpack:
		in.count = from.M
	case bytecode.JumpGreater, bytecode.JumpGreaterEq:
		in.a, in.b = in.b, in.a
	case bytecode.RenewGlobal:
		in.n = u.globals[from.N]
	case bytecode.Closure:
		count, _ := u.Block(from)
		in.count = int32(count)
	case bytecode.CallMethod:
		in.a, in.b = in.b, slot(in.b, 1)
	case bytecode.Return:
		in.b = l.self()
	}
}

func (l *activator) linkJump(at int) {
	from, in := &l.f.Code[at], &l.code[at]
	if in.target = &l.code[from.N]; int(from.N) <= at {
		in.targetTicks = 1
	}
	if from.Op != bytecode.Jump {
		in.other = in.next()
	}
	if from.Op != bytecode.Jump && from.Op != bytecode.Next && from.M == 0 {
		in.target, in.other, in.targetTicks, in.otherTicks = in.other, in.target, 0, in.targetTicks
	}
}
