package vm

import (
	"slices"

	"jishi/bytecode"
	"jishi/vm/value"
)

// maxPlaces bounds the values of a phrase and the targets of a fused Unpack, so
// that linking takes memory in proportion to the code, whatever counts that names.
const maxPlaces = 32

// fuse chooses the forms in which the loop runs instructions together with their neighbours,
// and lends the scratches. No form passes a statement's start: either it has operands on
// the stack, which is empty there, or it looks at the table.
func (l *activator) fuse() {
	l.pushedBy = make([]*instr, l.f.size-l.f.stack)
	lastCallOrJump := -1
	for at := range l.code {
		if l.f.depths[at] < 0 {
			continue
		}
		l.fuseAt(at)
		l.lendScratch(at, lastCallOrJump)
		if op := l.code[at].op; op.Jumps() || op.Reenters() {
			lastCallOrJump = at
		}
		if pops, pushes := l.f.unit.Effect(&l.f.Code[at]); pushes > 0 {
			l.pushedBy[int(l.f.depths[at])-pops] = &l.code[at]
		}
	}
}

func (l *activator) fuseAt(at int) {
	from, in := &l.f.Code[at], &l.code[at]
	if from.N == 0 && (in.op == bytecode.MakeList || in.op == bytecode.MakeDict || in.op == bytecode.MakeSet) {
		in.linkedForm, in.helper = helped, (*Machine).makeEmpty
		return
	}
	switch in.op {
	case bytecode.Call, bytecode.CallMethod:
		in.fused = l.feeds(at, bytecode.Iterate, 0) || l.feeds(at, bytecode.Unpack, 0)
		if from.M == 0 && from.N <= maxPlaces {
			l.fuseCall(at)
		}
	case bytecode.MakeList:
		if l.feeds(at, bytecode.Return, 0) {
			l.fuseBlock(at, (*Machine).returnList)
		} else {
			l.fuseBlock(at, (*Machine).makeList)
		}
	case bytecode.MakeDict:
		l.fuseBlock(at, (*Machine).makeDict)
	case bytecode.GetSlice:
		l.fuseBlock(at, (*Machine).getSlice)
	case bytecode.Join:
		l.fuseBlock(at, (*Machine).join)
	case bytecode.JumpEq:
		if from.In[1].Mode() == bytecode.ConstantMode && in.b.Is(value.KindText) && in.b.Text().IsTiny() {
			in.linkedForm = jumpEqText
		}
	case bytecode.Add, bytecode.Sub:
		if n := in.b.Int(); l.feeds(at, bytecode.GetItem, 1) && from.In[1].Mode() == bytecode.ConstantMode && in.b.IsInt() && n == int64(int16(n)) {
			if in.linkedForm, in.count = getNearItem, int32(n); in.op == bytecode.Sub {
				in.count = -in.count
			}
		}
	case bytecode.Mul:
		l.fuseProduct(at)
	case bytecode.GetItem:
		if from.In[1].Mode() == bytecode.ConstantMode && in.b.Is(value.KindText) {
			in.linkedForm = getField
		} else if l.feeds(at, bytecode.GetItem, 0) {
			in.linkedForm = getTwoItems
		}
	case bytecode.Next:
		if first := &l.f.Code[from.N]; first.Op == bytecode.Unpack && l.f.StmtStart[from.N] == 0 &&
			first.In[0] == from.Dst && first.N == 2 && first.M < 0 {
			in.linkedForm = nextPair
		}
	case bytecode.Iterate, bytecode.Repeat:
		if in.target = in.next(); in.target.op == bytecode.Jump && in.target.targetTicks == 0 && l.f.StmtStart[at+1] == 0 {
			in.target = in.target.target
		}
	case bytecode.Unpack:
		if in.linkedForm = onlyStep; from.M < 0 && 0 < from.N && from.N <= maxPlaces {
			l.fuseStores(at)
		}
	}
}

// feeds reports whether the next instruction is op, and takes the result as that input.
func (l *activator) feeds(at int, op bytecode.Op, input int) bool {
	next := &l.code[at+1]
	return l.f.Code[at].Dst == bytecode.Stack && next.op == op && [...]*value.Value{next.a, next.b}[input] == l.code[at].c
}

func (l *activator) fuseProduct(at int) {
	in, last, addend := &l.code[at], at, &l.m.zero
	if l.feeds(at, bytecode.Add, 0) {
		last, addend = at+1, l.code[at+1].b
	} else if l.feeds(at, bytecode.Add, 1) {
		last, addend = at+1, l.code[at+1].a
	}
	if l.feeds(last, bytecode.Mod, 0) {
		in.linkedForm, in.target, in.places = productMod, &l.code[last+1], places{new(addend)}
	}
}

// phrase has the instruction at first read the count values of the block of that at last.
// It looks for them where the instructions in between would fetch them.
func (l *activator) phrase(first, last int, count int32, form bytecode.Op) *instr {
	// A QuickFunc reads beyond the arguments, also when a receiver is skipped.
	from := slices.Repeat([]*value.Value{&l.m.unset}, max(int(count), value.MaxQuickArgs)+1)
	for i := range int(count) {
		if from[i] = slot(l.code[last].b, int32(i)); last-int(count)+i >= first {
			from[i] = l.code[last-int(count)+i].a
		}
	}
	head := &l.code[first]
	head.linkedForm, head.target, head.count, head.places = form, &l.code[last], count, places{&from[0]}
	return head
}

// firstPush returns the first of up to n instructions before at that only push, or else at.
// For Join those include Show of a variable.
func (l *activator) firstPush(at int, n int32) int {
	first := at
	for at-first < int(n) && (l.moves(first-1, bytecode.Move, false) || l.code[at].op == bytecode.Join && l.moves(first-1, bytecode.Show, false)) {
		first--
	}
	return first
}

func (l *activator) fuseBlock(at int, helper func(*Machine, *instr) error) {
	if count, _ := l.f.unit.Block(&l.f.Code[at]); count <= maxPlaces {
		l.phrase(l.firstPush(at, int32(count)), at, int32(count), helped).helper = helper
	}
}

// fuseCall makes a phrase of the call alone, and another of all that can join it.
func (l *activator) fuseCall(at int) {
	call := &l.code[at]
	form, builtin := l.callForm(at)
	first, count := l.firstPush(at, call.n), call.n
	if call.op == bytecode.CallMethod {
		count++
		if at-first == int(call.n) && l.code[first-1].op == bytecode.LoadMethod {
			first--
		}
	}
	l.phrase(at, at, count, form).builtin = builtin
	if form == methodPhrase && l.code[first].op == bytecode.LoadMethod {
		form = bytecode.LoadMethod
	}
	head := l.phrase(first, at, count, form)
	if head.builtin = builtin; form == helped {
		head.helper = (*Machine).makeEmpty
	}
	if form == lengthPhrase && l.feeds(at, bytecode.JumpLess, 1) && l.moves(first-1, bytecode.Move, false) && l.code[first-1].c == call.next().a {
		index := &l.code[first-1]
		index.linkedForm, index.target, index.places, index.builtin = jumpLessLength, call, head.places, builtin
	}
}

// callForm guesses whether a call is of a built-in that the loop knows, which the loop then checks.
func (l *activator) callForm(at int) (bytecode.Op, *value.Builtin) {
	from, callee := &l.f.Code[at], l.code[at].a
	var pusher *instr
	if from.In[0] == bytecode.Stack {
		pops, _ := l.f.unit.Effect(from)
		pusher = l.pushedBy[int(l.f.depths[at])-pops]
	}
	if from.Op == bytecode.CallMethod {
		if pusher == nil || pusher.op != bytecode.LoadMethod || from.N != 1 || from.Dst.Mode() != bytecode.DiscardMode {
			return methodPhrase, nil
		} else if b := l.m.rt.BuiltinMethod(value.NewList(nil), pusher.name.text); b == nil || b.Intrinsic != value.IntrinsicAppend {
			return methodPhrase, nil
		}
		return appendPhrase, nil
	}
	if pusher != nil && pusher.op == bytecode.Move {
		callee = pusher.a
	}
	if callee.Is(value.KindBuiltin) {
		switch b := callee.Builtin(); {
		case b.Intrinsic == value.IntrinsicLen && from.N == 1:
			return lengthPhrase, b
		case b.Intrinsic == value.IntrinsicSet && from.N == 0:
			return helped, b
		case (b.Intrinsic == value.IntrinsicMax || b.Intrinsic == value.IntrinsicMin) && from.N == 2:
			return extremePhrase, b
		case b.Intrinsic >= value.IntrinsicAnd && from.N == 2:
			return bitPhrase, b
		}
	}
	return callPhrase, nil
}

// fuseStores has Unpack store straight into the variables.
func (l *activator) fuseStores(at int) {
	in := &l.code[at]
	targets := make([]*value.Value, in.n)
	in.linkedForm, in.target, in.places = bytecode.Unpack, in.next(), places{&targets[0]}
	for i := range targets {
		targets[i] = slot(in.c, int32(i))
	}
	for i := len(targets) - 1; i >= 0 && l.moves(at+len(targets)-i, bytecode.Move, true); i-- {
		targets[i], in.target = in.target.c, in.target.next()
	}
}

// moves reports whether an instruction is op, and goes only from the stack to a place, or only the other way.
func (l *activator) moves(at int, op bytecode.Op, pops bool) bool {
	if at < 0 || l.f.depths[at] < 0 {
		return false
	}
	in := &l.f.Code[at]
	return in.Op == op && (in.In[0] == bytecode.Stack) == pops && (in.Dst == bytecode.Stack) != pops
}
