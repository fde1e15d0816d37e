package bytecode

import (
	"fmt"
	"math/big"
	"slices"
	"unicode/utf8"
)

// MaxFrame is the most slots, locals and stack together, that a function may use.
const MaxFrame = 1 << 26

// A Stacks gives the depth of the operand stack before each instruction of a
// function, or -1 where it cannot be reached.
type Stacks struct {
	Depths []int32
	Max    int
}

// Verify checks that running u cannot reach outside its frames, tables or code,
// which is what lets the VM do without bounds checks. It returns the stack
// depths of each function.
func Verify(u *Unit) ([]Stacks, error) {
	if len(u.Functions) == 0 || len(u.Functions[0].Free) > 0 || u.Functions[0].Defaults > 0 {
		return nil, fmt.Errorf("字节码缺少可运行的顶层")
	}
	for i, c := range u.Constants {
		if !validConstant(c, maxConstantNesting) {
			return nil, fmt.Errorf("字节码的第 %d 个常量不合法", i)
		}
	}
	for i, f := range u.Functions {
		if fault := checkTables(f); fault != "" {
			return nil, fmt.Errorf("字节码的第 %d 个函数有误：%s", i, fault)
		}
	}
	stacks := make([]Stacks, len(u.Functions))
	for i, f := range u.Functions {
		v := verifier{u, f}
		at, fault := v.instructions()
		if fault == "" {
			at, fault = v.trace(&stacks[i])
		}
		if fault != "" {
			return nil, fmt.Errorf("字节码的第 %d 个函数在地址 %d 有误：%s", i, at, fault)
		}
	}
	return stacks, nil
}

// maxConstantNesting allows a list of rows.
const maxConstantNesting = 2

func validConstant(c any, nesting int) bool {
	switch c := c.(type) {
	case nil, bool, int64, float64:
		return true
	case *big.Int:
		return c != nil
	case string:
		return utf8.ValidString(c)
	case []any:
		return nesting > 0 && !slices.ContainsFunc(c, func(item any) bool { return !validConstant(item, nesting-1) })
	}
	return false
}

func within[N int | int32](n N, limit int) bool { return n >= 0 && int(n) < limit }

func checkTables(f *Function) (fault string) {
	switch {
	case len(f.Code) == 0:
		return "没有指令"
	case len(f.StmtStart) != len(f.Code) || len(f.Origins) != len(f.Code):
		return "语句起点表或位置表的长度和指令数不一致"
	case !within(f.Temps, MaxFrame-len(f.Locals)):
		return "变量太多"
	case !within(f.Params, len(f.Locals)+1) || f.Arguments() > len(f.Locals) ||
		!within(f.Defaults, f.Params+1) || f.Types != nil && len(f.Types) != f.Params:
		return "参数个数不对"
	}
	for i, r := range f.Regions {
		if r.Kind > Handling || !within(r.Outer, i+1) || !within(r.Slot, f.Slots()) || !within(r.Target, len(f.Code)) {
			return "异常区域不合法"
		}
	}
	return ""
}

type verifier struct {
	*Unit
	f *Function
}

func (v verifier) instructions() (at int, fault string) {
	for at := range v.f.Code {
		in := &v.f.Code[at]
		switch {
		case in.Op >= OpCount:
			return at, "不认识的指令"
		case !v.operands(in):
			return at, "操作数越界"
		case !v.argument(ops[in.Op].n, in.N, in) || !v.argument(ops[in.Op].m, in.M, in):
			return at, "参数或跳转目标越界"
		case v.f.StmtStart[at] < 0 || !within(v.f.Origins[at].Region, len(v.f.Regions)+1):
			return at, "行号或异常区域越界"
		}
	}
	return 0, ""
}

func (v verifier) operands(in *Instr) bool {
	for _, o := range in.In[:in.Op.Inputs()] {
		if o == Discard || !v.operand(o) {
			return false
		}
	}
	named := in.In[0].Mode() == GlobalMode || in.In[0].Mode() == LocalMode && in.In[0].Index() < len(v.f.Locals)
	switch {
	case (in.Op == Load || in.Op == LoadCell) && !named:
		return false
	case in.Op == Next && in.Dst == Stack:
		return false
	case !in.Op.Yields():
		return in.Dst == Stack
	}
	return in.Dst.Mode() != ConstantMode && v.operand(in.Dst)
}

func (v verifier) operand(o Operand) bool {
	switch o.Mode() {
	case LocalMode:
		return within(o.Index(), v.f.Slots())
	case GlobalMode:
		return within(o.Index(), len(v.Globals))
	case ConstantMode:
		return within(o.Index(), len(v.Constants))
	}
	return o == Stack || o == Discard
}

func (v verifier) argument(kind argument, n int32, in *Instr) bool {
	switch kind {
	case target:
		return within(n, len(v.f.Code))
	case sense:
		return within(n, 2)
	case count:
		return within(n, MaxFrame)
	case name:
		return within(n, len(v.Names))
	case global:
		return within(n, len(v.Globals))
	case free:
		return within(n, len(v.f.Free))
	case function:
		return n > 0 && within(n, len(v.Functions))
	case cursor:
		return within(n, v.f.Slots()-CursorSlots+1)
	case keywords:
		return n == 0 || within(n-1, len(v.Keywords)) && len(v.Keywords[n-1]) <= int(in.N)
	case star:
		return n == -1 || within(n, int(in.N))
	case flags:
		return within(n, 2*ImportAliased)
	}
	return n == 0
}

// trace follows every path, and finds the one depth that each instruction has.
//
// A built-in method trusts the type of its receiver, so the pair that LoadMethod or
// SuperMethod pushes may be taken only by a CallMethod, which takes nothing else.
func (v verifier) trace(s *Stacks) (at int, fault string) {
	s.Depths = make([]int32, len(v.f.Code))
	for i := range s.Depths {
		s.Depths[i] = -1
	}
	var work []int
	pairs := make([]int32, len(v.f.Code)) // the topmost pair, as in pairAfter
	reach := func(at, depth int, pair int32) bool {
		if s.Depths[at] < 0 {
			s.Depths[at], pairs[at] = int32(depth), pair
			work = append(work, at)
		}
		return int(s.Depths[at]) == depth && pairs[at] == pair
	}
	reach(0, 0, 0)
	for _, r := range v.f.Regions {
		reach(int(r.Target), 0, 0)
	}
	for len(work) > 0 {
		at, work = work[len(work)-1], work[:len(work)-1]
		in, depth := &v.f.Code[at], int(s.Depths[at])
		pops, pushes := v.Effect(in)
		goesOn := ops[in.Op].traits&ends == 0
		pair, paired := v.pairAfter(at, s.Depths, pairs)
		switch after := depth - pops + pushes; {
		case pops > depth || after > MaxFrame-v.f.Slots():
			return at, "栈的深度越界"
		case !paired:
			return at, "取方法和调用方法的指令不成对"
		case v.f.StmtStart[at] != 0 && depth != 0:
			return at, "语句开始时栈不是空的"
		case goesOn && at+1 == len(v.f.Code):
			return at, "执行会越过函数末尾"
		case in.Op.Jumps() && !reach(int(in.N), after, pair), goesOn && !reach(at+1, after, pair):
			return at, "不同路径上栈的深度不一致"
		default:
			s.Max = max(s.Max, after)
		}
	}
	return 0, ""
}

// pairAfter returns the topmost method pair on the stack after an instruction, and
// whether that has kept the rules. A pair is named by the address after the
// instruction that pushed it, where it is the top of the stack. 0 is none.
func (v verifier) pairAfter(at int, depths, pairs []int32) (pair int32, ok bool) {
	in, pair := &v.f.Code[at], pairs[at]
	pops, _ := v.Effect(in)
	left, floor := int(depths[at])-pops, int(depths[pair])
	switch in.Op {
	case CallMethod:
		if pair == 0 {
			return 0, false
		}
		return pairs[pair-1], left == floor-2
	case LoadMethod, SuperMethod:
		pair = int32(at + 1)
	}
	return pair, left >= floor
}
