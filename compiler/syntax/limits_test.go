package syntax

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"jishi/bytecode/source"
)

func nested(opener, core, closer string) func(int) string {
	return func(n int) string {
		return "甲 = " + strings.Repeat(opener, n) + core + strings.Repeat(closer, n)
	}
}

func nestedBlocks(n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, "%*s如果 真：\n", i, "")
	}
	return b.String() + strings.Repeat(" ", n) + "甲"
}

func TestLimits(t *testing.T) {
	const deep, long = "嵌套得太深了", "太长了"
	for _, c := range []struct {
		name           string
		program        func(size int) string
		works, refused int
		message        string
	}{
		{"parentheses", nested("(", "1", ")"), 900, 100_000, deep},
		{"calls and lists", nested("甲([", "1", "])"), 400, 100_000, deep},
		{"minus signs", nested("-", "1", ""), 900, 100_000, deep},
		{"negations", nested("非 ", "1", ""), 900, 100_000, deep},
		{"powers", nested("1 ** ", "1", ""), 900, 100_000, deep},
		{"conditionals", nested("1 如果 2 否则 ", "3", ""), 900, 100_000, deep},
		{"functions", nested("函数()：", "1", ""), 900, 100_000, deep},
		{"interpolations", nested("`{", "1", "}`"), 900, 100_000, deep},
		{"blocks", nestedBlocks, 900, maxNesting + 1, deep},
		{"sums", nested("", "1", " + 1"), 40_000, maxTreeDepth, long},
		{"method chains", nested("", "乙", ".丙()"), 20_000, maxTreeDepth, long},
		{"sums within sums", nested("(", "1", strings.Repeat("+1", 1000)+")"), 40, 60, long},
		{"digits", nested("", "", "9"), maxDigits, maxDigits + 1, long},
	} {
		t.Run(c.name, func(t *testing.T) {
			mustParse(t, c.program(c.works))
			_, err := Parse(file(c.program(c.refused)))
			if fault, ok := errors.AsType[*source.Error](err); !ok || !fault.Pos.IsValid() || !strings.Contains(fault.Message, c.message) {
				t.Errorf("got %v, want a placed error with %q", err, c.message)
			}
		})
	}
}

func TestFlatConstructsHaveNoDepth(t *testing.T) {
	const n = 100_000
	prog := mustParse(t, "["+strings.Repeat("1, ", n)+"]\n"+
		"真"+strings.Repeat(" 与 真", n-1)+"\n"+
		"如果 真：\n ：\n"+strings.Repeat("否则如果 真：\n ：\n", n/10-1))
	checkEqual(t, "sizes", []int{n, n, n / 10}, []int{
		len(prog.Body[0].(*ExprStmt).X.(*List).Items),
		len(prog.Body[1].(*ExprStmt).X.(*Logical).Operands),
		len(prog.Body[2].(*If).Branches),
	})
}
