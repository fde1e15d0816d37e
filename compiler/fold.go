package compiler

import (
	"slices"

	"jishi/bytecode"
)

// fold merges loads and constants into the instruction that uses them, and
// stores into the instruction that makes the value. It then replaces labels by
// addresses.
//
// It never folds across a statement's start or a jump target, nor moves the read
// of a variable past anything that could assign it. The loads that it moves
// cannot fail, so errors keep their order.
func fold(u *bytecode.Unit, fn *bytecode.Function, labels []int32) {
	f := folder{unit: u, fn: fn, dropped: make([]bool, len(fn.Code)), lastStore: -1, lastCall: -1}
	isTarget := make([]bool, len(fn.Code)+1)
	for _, address := range labels {
		isTarget[address] = true
	}
	for at := range fn.Code {
		if isTarget[at] || fn.StmtStart[at] != 0 {
			f.stack = f.stack[:0]
		}
		f.visit(at)
	}
	f.compact(labels)
}

type folder struct {
	unit    *bytecode.Unit
	fn      *bytecode.Function
	dropped []bool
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
	in := &f.fn.Code[at]
	pops, pushes := f.unit.Block(in)
	f.stack = f.stack[:max(0, len(f.stack)-pops)]
	for i := in.Op.Inputs() - 1; i >= 0; i-- {
		if in.In[i] != bytecode.Stack {
			continue
		}
		switch from := f.pop(); {
		case from < 0:
		case f.canDelay(from):
			in.In[i], f.dropped[from] = f.fn.Code[from].In[0], true
		case in.Op == bytecode.Move && from == at-1:
			f.fn.Code[from].Dst, f.dropped[at] = in.Dst, true
		}
	}

	f.stack = append(f.stack, slices.Repeat([]int{-1}, pushes)...)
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
	in := &f.fn.Code[at]
	if in.Op != bytecode.Move {
		return false
	}
	from := in.In[0]
	isTemp := from.Mode() == bytecode.LocalMode && from.Index() >= len(f.fn.Locals)
	// Even a local may change during a call: a debugger can set it.
	return from.Mode() == bytecode.ConstantMode || f.lastStore < at && (isTemp || f.lastCall < at)
}

// compact removes the dropped instructions. A tag passes to the next one that
// stays, which belongs to the same statement.
func (f *folder) compact(labels []int32) {
	fn := f.fn
	moved := make([]int32, len(fn.Code)+1)
	var kept int32
	var tag int32
	for at := range fn.Code {
		moved[at] = kept
		tag = max(tag, fn.StmtStart[at])
		if !f.dropped[at] {
			fn.Code[kept], fn.Origins[kept], fn.StmtStart[kept] = fn.Code[at], fn.Origins[at], tag
			kept, tag = kept+1, 0
		}
	}
	fn.Code, fn.Origins, fn.StmtStart = fn.Code[:kept], fn.Origins[:kept], fn.StmtStart[:kept]
	for at := range fn.Code {
		if in := &fn.Code[at]; in.Op.Jumps() {
			in.N = moved[labels[in.N]]
		}
	}
	for i := range fn.Regions {
		fn.Regions[i].Target = moved[labels[fn.Regions[i].Target]]
	}
}
