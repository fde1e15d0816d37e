// Package randprog generates random 基石 programs that mix what users mix: loops
// and jumps, 尝试 and 最终, closures, classes, containers that change while in use,
// numbers at the edge of 64 bits, operands with side effects, errors at any depth.
//
// Every program parses, ends soon, and stays small in memory. Each name holds one
// type, a function calls only those defined before it, and whatever could double
// in a loop is cut back. Simpler choices come first, so a failure shrinks well.
package randprog

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"pgregory.net/rapid"
)

// Options say what else a program may do.
type Options struct {
	// Effects mixes in 输入, the clock and random numbers, so that two runs differ
	// unless one replays the other. Lines of input should be integers.
	Effects bool
}

// prelude defines what every program starts from. 记, 改 and the methods of 器
// have side effects, to show the order of evaluation. 深处 recurses until calls share an activation.
const prelude = `令 甲, 乙, 丙 = 1, 2, 3
令 文, 列, 表, 集, 们 = "天地", [1, 2, 3], {1: 2, 2: 3}, {1, 2}, []
函数 记(x)：
    打印("记", x)
    返回 x
函数 改()：
    全局 甲, 列
    甲, 列 = 甲 + 1, 列[1:] + [甲]
    返回 2
函数 换(x)：
    返回 x, 甲
函数 深处(层, f)：
    返回 f() 如果 层 == 0 否则 深处(层 - 1, f)
类 器：
    数 = 4
    钩 = 记
    函数 加(自身, x = 1)：
        自身.数 += x
        返回 自身.数
    函数 文本(自身)：
        返回 "器" * 改()
    函数 迭代(自身)：
        返回 [改(), 自身.数]
    函数 关闭(自身)：
        打印("关", 1 // 自身.数)
令 物 = 器()
`

const epilogue = `打印(甲, 乙, 丙, 文, 列, 表, 集, 物.数)
遍历 留 在 们[:6]：
    打印(留())
`

// maxSteps bounds the statements that one call may run, as far as the text tells.
const maxSteps = 400

// Programs returns a generator of program texts.
func Programs(options Options) *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		numbers := []string{"甲", "乙", "丙"}
		g := &generator{t: t, Options: options, steps: new(int), context: context{readable: numbers, writable: numbers, rounds: 1}}
		lines := g.sequence(8, g.topLevel)
		imports := ""
		if options.Effects {
			imports = "导入 随机\n导入 时间\n"
		}
		return imports + prelude + strings.Join(lines, "\n") + "\n" + epilogue
	})
}

type generator struct {
	t *rapid.T
	Options
	context
	serial int  // makes names unique
	steps  *int // an estimate for the function being written
}

// A context is what the code around a place allows. It ends with its block.
type context struct {
	readable, writable []string // variables that hold numbers
	callable           []callable
	classes            []class

	blocks, operators int // how deeply each is nested
	rounds            int // how often the place may run in one call
	inFunction        bool
	inLoop, inHandler bool
	oneLine           bool // within an interpolation
}

// A callable is an expression that can be called with numbers and gives one.
type callable struct {
	expr   string
	params []string
	steps  int
}

// below draws a number from 0 to n-1. Unlike rapid's ranges it has no bias.
func (g *generator) below(n int) int {
	width, drawn := bits.Len(uint(n))+1, 0
	for range width {
		drawn *= 2
		if rapid.Bool().Draw(g.t, "") {
			drawn++
		}
	}
	return drawn * n >> width
}

// oneIn is true once in n times, and shrinks to false.
func (g *generator) oneIn(n int) bool { return g.below(n) == n-1 }

func pick[T any](g *generator, choices ...T) T { return choices[g.below(len(choices))] }

func (g *generator) name(stem string) string {
	g.serial++
	return fmt.Sprint(stem, g.serial)
}

// sequence joins from one to most statements, any of which shrinking can drop.
func (g *generator) sequence(most int, statement func() []string) []string {
	outer := g.t
	defer func() { g.t = outer }()
	return slices.Concat(rapid.SliceOfN(rapid.Custom(func(t *rapid.T) []string {
		g.t = t
		return statement()
	}), 1, most).Draw(outer, "")...)
}

// with returns a longer list, and leaves the contexts that share the old one alone.
func with[T any](list []T, more ...T) []T { return slices.Concat(list, more) }
