package bytecode

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jishi/bytecode/source"
)

// sample is 如果 甲：甲 = 1 + 1, with one operand left on the stack.
func sample() *Unit {
	local, one := LocalMode.At(0), ConstantMode.At(0)
	return &Unit{
		File:      source.NewFile("例.jsh", "如果 甲：\n    甲 = 1 + 1\n"),
		Constants: []any{int64(1)},
		Names:     []string{"追加"},
		Functions: []*Function{{
			Locals: []Variable{{Name: "甲"}},
			Code: []Instr{
				{Op: JumpIf, In: [3]Operand{local}, N: 3},
				{Op: Move, In: [3]Operand{one}},
				{Op: Add, In: [3]Operand{Stack, one}, Dst: local},
				{Op: Return, In: [3]Operand{one}},
			},
			StmtStart: []int32{1, 2, 0, 0},
			Origins:   make([]Origin, 4),
		}},
	}
}

func TestVerifyFindsStackDepths(t *testing.T) {
	got, err := Verify(sample())
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]Stacks{{Depths: []int32{0, 0, 1, 0}, Max: 1}}, got); diff != "" {
		t.Errorf("stacks (-want +got):\n%s", diff)
	}
}

func TestVerifyRefuses(t *testing.T) {
	for _, c := range []struct {
		name   string
		damage func(*Function)
		want   string
	}{
		{"a short statement table", func(f *Function) { f.StmtStart = f.StmtStart[:3] }, "长度"},
		{"an unknown operation", func(f *Function) { f.Code[1].Op = OpCount }, "不认识的指令"},
		{"a local out of range", func(f *Function) { f.Code[2].Dst = LocalMode.At(1) }, "操作数越界"},
		{"a global out of range", func(f *Function) { f.Code[1].In[0] = GlobalMode.At(0) }, "操作数越界"},
		{"a store into a constant", func(f *Function) { f.Code[2].Dst = ConstantMode.At(0) }, "操作数越界"},
		{"a jump out of the code", func(f *Function) { f.Code[0].N = 4 }, "跳转目标越界"},
		{"a cursor outside the frame", func(f *Function) { f.Code[2] = Instr{Op: Iterate} }, "越界"},
		{"a pop from an empty stack", func(f *Function) { f.Code[2].In[1] = Stack }, "深度越界"},
		{"paths with different depths", func(f *Function) { f.Code[2].Dst = Stack }, "不一致"},
		{"a statement inside an expression", func(f *Function) { f.StmtStart[2] = 2 }, "不是空的"},
		{"code that runs off its end", func(f *Function) { f.Code[3] = Instr{Op: Nop} }, "末尾"},
		{"a method call without a method", func(f *Function) { f.Code[0], f.Code[2] = f.Code[1], Instr{Op: CallMethod}; f.StmtStart[1] = 0 }, "不成对"},
		{"a method that is taken for a value", func(f *Function) { f.Code[1].Op = LoadMethod }, "不成对"},
		{"too few annotations", func(f *Function) { f.Params, f.Types = 1, []string{} }, "参数个数"},
		{"more parameters than locals", func(f *Function) { f.Params = 2 }, "参数个数"},
		{"a region inside itself", func(f *Function) { f.Regions = []Region{{Outer: 1}} }, "异常区域"},
	} {
		t.Run(c.name, func(t *testing.T) {
			u := sample()
			c.damage(u.Functions[0])
			if _, err := Verify(u); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got error %v, want one with %q", err, c.want)
			}
		})
	}
}

func TestEveryOpIsDescribed(t *testing.T) {
	for op := range OpCount {
		if op.String() == "" {
			t.Errorf("operation %d has no row in ops", op)
		}
	}
}
