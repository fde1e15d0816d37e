package compiler

import "jishi/bytecode"

// fold merges loads and constants into the instruction that uses them, and
// stores into the instruction that makes the value. It then replaces labels by
// addresses.
//
// It never folds across a statement's start or a jump target, nor moves the read
// of a variable past anything that could assign it. The loads that it moves
// cannot fail, so errors keep their order.
func fold(u *bytecode.Unit, fn *bytecode.Function, d *draft) {
	f := folder{draft: d, unit: u, fn: fn, kept: len(d.code), lastStore: -1, lastCall: -1}
	for _, address := range d.labels {
		d.code[address].isTarget = true
	}
	for at := range d.code {
		if d.code[at].isTarget || d.code[at].tag != 0 {
			f.stack = f.stack[:0]
		}
		f.visit(at)
	}
	f.finish()
}

type folder struct {
	*draft
	unit *bytecode.Unit
	fn   *bytecode.Function
	kept int // instructions not dropped
	// stack holds, for the top of the operand stack, the instructions that pushed
	// it, or -1. What lies deeper was pushed in another block.
	stack     []int
	lastStore int // the last instruction that wrote a variable
	lastCall  int // the last that could run other code
}

func (f *folder) pop() int {
	if len(f.stack) == 0 {
		return -1
	}
	at := f.stack[len(f.stack)-1]
	f.stack = f.stack[:len(f.stack)-1]
	return at
}

func (f *folder) visit(at int) {
	in := &f.code[at].Instr
	pops, pushes := f.unit.Block(in)
	f.stack = f.stack[:max(0, len(f.stack)-pops)]
	for i := in.Op.Inputs() - 1; i >= 0; i-- {
		if in.In[i] != bytecode.Stack {
			continue
		}
		switch from := f.pop(); {
		case from < 0:
		case f.canDelay(from):
			in.In[i] = f.code[from].In[0]
			f.drop(from)
		case in.Op == bytecode.Move && from == at-1:
			f.code[from].Dst = in.Dst
			f.drop(at)
		}
	}

	for range pushes {
		f.stack = append(f.stack, -1)
	}
	switch {
	case in.Op.Jumps():
		f.stack = f.stack[:0]
	case in.Op.Yields() && in.Dst == bytecode.Stack:
		f.stack = append(f.stack, at)
	case in.Op.Yields():
		f.lastStore = at
	}
	if in.Op.Reenters() {
		f.lastCall = at
	}
}

// canDelay reports whether the instruction is a load that would give the same value now.
func (f *folder) canDelay(at int) bool {
	in := &f.code[at].Instr
	if in.Op != bytecode.Move {
		return false
	}
	from := in.In[0]
	isTemp := from.Mode() == bytecode.LocalMode && from.Index() >= len(f.fn.Locals)
	// Even a local may change during a call: a debugger can set it.
	return from.Mode() == bytecode.ConstantMode || f.lastStore < at && (isTemp || f.lastCall < at)
}

func (f *folder) drop(at int) {
	f.code[at].dropped = true
	f.kept--
}

// finish gives the function the instructions that stay. The tag of a dropped one
// passes to the next, which belongs to the same statement.
func (f *folder) finish() {
	fn := f.fn
	fn.Code, fn.StmtStart, fn.Origins = make([]bytecode.Instr, f.kept), make([]int32, f.kept), make([]bytecode.Origin, f.kept)
	moved := make([]int32, len(f.code))
	var kept int32
	for at := range f.code {
		in := &f.code[at]
		moved[at] = kept
		fn.StmtStart[kept] = max(fn.StmtStart[kept], in.tag)
		if !in.dropped {
			fn.Code[kept], fn.Origins[kept] = in.Instr, in.origin
			kept++
		}
	}
	for at := range fn.Code {
		if in := &fn.Code[at]; in.Op.Jumps() {
			in.N = moved[f.labels[in.N]]
		}
	}
	for i := range fn.Regions {
		fn.Regions[i].Target = moved[f.labels[fn.Regions[i].Target]]
	}
}
