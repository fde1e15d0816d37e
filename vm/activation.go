package vm

import (
	"cmp"
	"slices"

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
	for at := range l.code {
		if f.depths[at] >= 0 {
			l.fuse(at)
		}
	}
	f.activations = append(f.activations, l.activation)
}

// An activator links one activation.
type activator struct {
	m *Machine
	f *function
	activation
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

	in.form, in.op, in.n = from.Op, from.Op, from.N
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

// maxPlaces bounds the arguments of a phrase and the targets of a fused Unpack, so
// that linking takes memory in proportion to the code, whatever counts that names.
const maxPlaces = 32

// fuse lets the loop run an instruction together with its neighbours. It never
// passes a statement's start, since the operand stack is empty there.
func (l *activator) fuse(at int) {
	from, in := &l.f.Code[at], &l.code[at]
	switch in.op {
	case bytecode.Call, bytecode.CallMethod:
		next := &l.f.Code[at+1]
		in.fused = from.Dst == bytecode.Stack && next.Op == bytecode.Iterate && next.In[0] == bytecode.Stack
		if in.form = onlyStep; from.M == 0 && from.N <= maxPlaces {
			l.fuseCall(at)
		}
	case bytecode.JumpEq:
		if from.In[1].Mode() == bytecode.ConstantMode && in.b.Is(value.KindText) && in.b.Text().IsTiny() {
			in.form = jumpEqText
		}
	case bytecode.GetItem:
		if next := &l.f.Code[at+1]; from.Dst == bytecode.Stack && next.Op == bytecode.GetItem && next.In[0] == bytecode.Stack && next.In[1] != bytecode.Stack {
			in.form = getTwoItems
		}
	case bytecode.Next:
		first := &l.f.Code[from.N]
		in.fused = first.Op == bytecode.Unpack && l.f.StmtStart[from.N] == 0 &&
			first.In[0] == from.Dst && first.N == 2 && first.M < 0
	case bytecode.Iterate, bytecode.Repeat:
		if in.target = in.next(); in.target.op == bytecode.Jump && in.target.targetTicks == 0 && l.f.StmtStart[at+1] == 0 {
			in.target = in.target.target
		}
	case bytecode.Unpack:
		if in.form = onlyStep; from.M < 0 && 0 < from.N && from.N <= maxPlaces {
			l.fuseStores(at)
		}
	}
}

// fuseCall makes a phrase of the call alone, and another of all that can join it.
func (l *activator) fuseCall(at int) {
	call, form := &l.code[at], callPhrase
	count := call.n
	if call.op == bytecode.CallMethod {
		count, form = count+1, methodPhrase
	}
	// A QuickFunc reads beyond the arguments, also when a receiver is skipped.
	args := slices.Repeat([]*value.Value{&l.m.unset}, max(int(count), value.MaxQuickArgs)+1)
	for i := range count {
		args[i] = slot(call.b, i)
	}
	phrase := func(head *instr) {
		head.form, head.target, head.count, head.places = form, call, count, places{&args[0]}
	}
	phrase(call)

	first := at
	args = slices.Clone(args)
	for at-first < int(call.n) && l.moves(first-1, false) {
		first--
		args[int(count)-(at-first)] = l.code[first].a
	}
	if at-first == int(call.n) && form == methodPhrase && l.code[first-1].op == bytecode.LoadMethod {
		first--
		args[0], form = l.code[first].a, bytecode.LoadMethod
	}
	phrase(&l.code[first])
}

// fuseStores has Unpack store straight into the variables.
func (l *activator) fuseStores(at int) {
	in := &l.code[at]
	targets := make([]*value.Value, in.n)
	in.form, in.target, in.places = bytecode.Unpack, in.next(), places{&targets[0]}
	for i := range targets {
		targets[i] = slot(in.c, int32(i))
	}
	for i := len(targets) - 1; i >= 0 && l.moves(at+len(targets)-i, true); i-- {
		targets[i], in.target = in.target.c, in.target.next()
	}
}

// moves reports whether an instruction only pops the stack into a place, or only pushes one.
func (l *activator) moves(at int, pops bool) bool {
	in := &l.f.Code[at]
	return l.f.depths[at] >= 0 && in.Op == bytecode.Move && (in.In[0] == bytecode.Stack) == pops && (in.Dst == bytecode.Stack) != pops
}
