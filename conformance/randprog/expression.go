package randprog

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const maxOperators = 3

var hole = regexp.MustCompile(`<[a-z]+>`)

// fill picks a template and fills in its holes, from left to right.
func (g *generator) fill(templates ...string) string {
	g.operators++
	defer func() { g.operators-- }()
	return hole.ReplaceAllStringFunc(pick(g, templates...), func(kind string) string {
		switch kind {
		case "<n>":
			return g.number()
		case "<var>":
			return pick(g, g.readable...)
		case "<target>":
			return g.target()
		case "<literal>":
			return g.literal()
		case "<index>":
			return g.fill("0", "-1", "1", "(<var> % 2)", "记(0)", "(改() - 2)", "0", "<var>")
		case "<op>":
			return pick(g, "+", "-", "+", "-", "%", "//", "/")
		case "<cmp>":
			return pick(g, "<", "==", ">", "<=", ">=", "!=", "是", "不是")
		case "<cond>":
			return g.condition()
		case "<list>":
			return g.list()
		case "<items>":
			return g.iterable()
		case "<text>":
			return g.text()
		case "<call>":
			return g.call()
		case "<method>":
			return g.fill("物.加(<n>)", "物.加()", "物.加(x = <n>)", "器.加(物, <n>)", "[物.加][0](<n>)", "物.钩(<n>)", "列[:3].归约(最大, <n>)")
		case "<each>":
			return g.comprehension()
		case "<lambda>":
			return g.lambda()
		case "<br>":
			if g.oneLine || !g.oneIn(8) {
				return " "
			}
			return "\n  "
		}
		panic("randprog: unknown hole " + kind)
	})
}

func (g *generator) literal() string {
	if !g.oneIn(4) {
		return pick(g, "1", "2", "3", "5", "7", "0", "-1", "-3", "10")
	}
	return pick(g, "9223372036854775807", "-9223372036854775808", "(-9223372036854775807 - 1)", "9223372036854775806",
		"4611686018427387904", "3037000500", "-4294967296", "9007199254740993", "0.5", "-2.0", "1e308", "真")
}

// number gives a number, or now and then fails. Multiplication by a variable is
// reduced at once, or a loop would square its way out of memory.
func (g *generator) number() string {
	switch {
	case g.operators >= maxOperators || !g.oneIn(2):
		return g.fill("<var>", "<literal>", "<var>")
	case g.oneIn(60):
		return g.fill("空", "没有", "表", "列[9]", "物.没有", "<var>()", "整数(文)", "记()", "(<n> // 0)", "长度({列: <n>})")
	case g.oneIn(150):
		return g.fill("深处(600, <lambda>)")
	case g.Effects && g.oneIn(6):
		return g.fill("随机.随机整数(0, 9)", "时间.时间戳()", "整数(输入())")
	}
	return g.fill(
		"(<n> <op><br><n>)", "(<n> + <n>)", "(<n> - <n>)", "(<n> * <literal>)", "(<n> * <n> % 1000003)", "(-<n>)", "(<literal> ** 2)",
		"改()", "记(<br><n>)", "<call>", "<call>", "<call>",
		"(<n> 如果 <cond><br>否则 <n>)", "(<cond>)",
		"列[<index>]", "表.获取(<n>, <n>)", "表[1]", "物.数", "长度(<items>)", "总和(<list>)", "最大(<n>,<br><n>)",
		"最小(<n>, <n>, <n>)", "位异或(<n>, <n>)", "左移(<n>, <index>)", "右移(<n>, <index>)", "[<n>].弹出()", "表.获取(1)",
		"(<lambda>)(<n>)", "<method>",
		"((<n> * <n> + <n>) % <literal>)", "((<var> + <var> * <var>) % 7)", "(<n> % 2 ** 64)", "((<n> % 9 / 2) ** 2)",
		"((<n> * 2 ** 70 + <n> * 2 ** 65 - <n>) * (<n> + 2 ** 64) % 1000003)", "((<n> + 2 ** 64 + <n>) // 2 ** 62)",
		"列[<var> % 2 + 1]", "列[<index> - 1]", "[列, 列][<index>][<index>]", `({"甲": <n>, "乙": <n>, 文: <n>}["乙"])`,
	)
}

func (g *generator) condition() string {
	if g.operators >= maxOperators {
		return g.fill("<var> <cmp> <literal>", "<var>", "真", "假")
	}
	return g.fill(
		"<n> <cmp> <n>", "<n> <cmp> <n>", "<n> % 2 == 0", "<n>", "<n> <cmp> <n> <cmp> <n>", "(非 <cond>)",
		"<cond> 与 <cond>", "(<cond> 或<br><cond>)", "<n> 在 <items>", "<n> 不在 <items>", "<text> <cmp> <text>", "<list> == <list>",
		"<var> < 长度(<items>)", "<var> < 长度(文)", "<text> 在 <text>",
	)
}

func (g *generator) list() string {
	if g.operators >= maxOperators {
		return g.fill("列", "[<n>, <n>]", "[]")
	}
	return g.fill(
		"列", "[<n>,<br><n>]", "[<n>, <n>, <n>]", "列[<index>:]", "列[::-1]", "([<n>] + 列[:2])", "范围(3)", "[<each>]", "[<each>]",
		"{<each>}.转列表()", "{<n>: <each>}.值()", "{<n>: <n>, <n>: <n>}.键()",
		"列[:3].映射(<lambda>)", "列[:3].过滤(<lambda>)", "列[:3].排序按(<lambda>)", "列[:2].映射(物.钩)", "([<n>] * 2)",
		"([0, 1] + 列[:1])", "集.交集(<items>).转列表()", "集合().并集(<items>).对称差(表).转列表()",
	)
}

// iterable gives a few numbers.
func (g *generator) iterable() string {
	return g.fill("范围(3)", "列", "<list>", "范围(整数(<n>) % 4)", "表", "集", "物", "{<n>, <n>}",
		"范围(3, 0, -2)", "范围(9223372036854775805, 9223372036854775807)")
}

func (g *generator) text() string {
	defer func(was bool) { g.oneLine = was }(g.oneLine)
	if g.oneLine || g.operators >= maxOperators {
		return g.fill("文", `"人"`)
	}
	g.oneLine = true
	return g.fill("文", `"人"`, `(文 + "和")`, "文[<index>]", "`{<n>}和{<n>}`", "`{列}{<n>}{物}{甲}`", "`{<n>:>3}`", "文本(<n>)", "`{<var>}{文}{列}`", `"1-"`)
}

// comprehension gives what stands between the brackets, after the key of a dict.
func (g *generator) comprehension() string {
	defer func(outer context) { g.context = outer }(g.context)
	items, variable := g.iterable(), g.variable()
	g.readable, g.rounds = with(g.readable, variable), g.rounds*loopRounds
	return g.number() + " 遍历 " + variable + " 在 " + items + g.fill("", " 如果 <cond>")
}

// lambda gives an anonymous function of one number, which has a default.
func (g *generator) lambda() string {
	defer func(outer context) { g.context = outer }(g.context)
	param := pick(g, "x", "甲", "乙")
	header := "函数(" + param + " = " + g.fill("<literal>", "<var>") + ")："
	g.readable, g.writable, g.rounds = with(g.readable, param), []string{param}, g.rounds*loopRounds
	return header + g.number()
}

// call calls something that was defined earlier, if that is cheap enough here.
func (g *generator) call() string {
	choices := slices.DeleteFunc(slices.Clone(g.callable), func(c callable) bool { return c.steps*g.rounds > maxSteps })
	if len(choices) == 0 {
		return "改()"
	}
	slices.Reverse(choices)
	return g.callOf(pick(g, choices...))
}

func (g *generator) callOf(callee callable) string {
	*g.steps += callee.steps * g.rounds
	var args []string
	named := false
	for _, param := range callee.params {
		arg := g.number()
		if named = named || g.oneIn(8); named {
			args = append(args, param+" = "+arg)
		} else if !g.oneIn(30) {
			args = append(args, arg)
		}
	}
	return fmt.Sprintf("%s(%s)", callee.expr, strings.Join(args, ", "))
}

// target gives a variable to assign. A rare one is local only through this
// assignment, and so may be read too early.
func (g *generator) target() string {
	if g.oneIn(30) {
		return pick(g, g.readable...)
	}
	return pick(g, g.writable...)
}

// variable gives a variable for a loop or a comprehension to bind.
func (g *generator) variable() string {
	if g.oneIn(3) {
		return g.target()
	}
	return g.name("i")
}
