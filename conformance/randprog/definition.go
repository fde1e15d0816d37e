package randprog

import (
	"fmt"
	"slices"
	"strings"
)

// A class extends 器 or another class, and overrides the method 算.
type class struct {
	name   string
	method callable
}

func (g *generator) function() []string {
	name := g.name("法")
	lines, defined := g.define(name, "")
	if g.oneIn(5) {
		lines, defined = g.recursion(lines, defined)
	}
	return append(lines, g.offer(defined)...)
}

// define gives a function, or with self a method, that can also call the extra callables.
func (g *generator) define(name, self string, extra ...callable) ([]string, callable) {
	// Outer names take turns as parameters, locals, 全局 and outer variables.
	var params, header, opening, writable []string
	if self != "" {
		header = append(header, self)
	}
	defaults := false
	for _, variable := range []string{"甲", "乙", g.other()} {
		switch g.below(5) {
		case 0:
			continue
		case 1:
			opening = append(opening, "令 "+variable+" = "+g.literal())
		case 2:
			opening = append(opening, "全局 "+variable)
		default:
			param := variable + g.fill("", "", "", "", "", ": 整数")
			if defaults = defaults || g.oneIn(4); defaults {
				param += " = " + g.number()
			}
			params, header = append(params, variable), append(header, param)
		}
		writable = append(writable, variable)
	}
	if writable == nil {
		opening, writable = []string{"令 乙 = 1"}, []string{"乙"}
	}
	if g.oneIn(6) {
		header = append(header, pick(g, "*余", "**选项"))
	}

	defer func(outer context, steps *int) { g.context, g.steps = outer, steps }(g.context, g.steps)
	g.steps = new(int)
	g.context = context{
		readable: g.readable, writable: writable, callable: with(g.callable, extra...), classes: g.classes,
		blocks: g.blocks + 1, rounds: 1, inFunction: true,
	}
	body := slices.Concat(opening, g.sequence(5, g.statement), []string{g.fill("返回 <n>", "返回 <call>")})
	return under(fmt.Sprintf("函数 %s(%s)：", name, strings.Join(header, ", ")), body...), callable{name, params, *g.steps}
}

// other gives a variable of the surrounding code other than 甲 and 乙.
func (g *generator) other() string {
	return pick(g, slices.DeleteFunc(slices.Clone(g.readable), func(name string) bool { return name == "甲" || name == "乙" })...)
}

// offer makes c callable from here on, and calls it once, so that its body is seen to run.
func (g *generator) offer(c callable) []string {
	g.callable = with(g.callable, c)
	if c.steps*g.rounds > maxSteps {
		return nil
	}
	return guarded(under("尝试：", "打印("+g.callOf(c)+")"))
}

// recursion adds a function that calls itself twice over, and each time calls inner.
func (g *generator) recursion(lines []string, inner callable) ([]string, callable) {
	name := g.name("递")
	args := strings.Join(slices.Repeat([]string{"深"}, len(inner.params)), ", ")
	return slices.Concat(lines, under("函数 "+name+"(深 = 2)：",
		fmt.Sprintf("返回 深 如果 深 == 0 否则 %s(深 - 1) + %s(%s)", name, inner.expr, args),
	)), callable{expr: name, steps: 2*inner.steps + 3}
}

func (g *generator) class() []string {
	name, base := g.name("型"), class{name: "器"}
	inherited := []callable{{"超().加", []string{"x"}, 2}, {"自身.加", []string{"x"}, 2}}
	if len(g.classes) > 0 && g.oneIn(2) {
		base = pick(g, g.classes...)
		inherited = append(inherited, callable{"超().算", base.method.params, base.method.steps})
	}
	body := []string{g.fill(":", "数 = <n>")}
	if g.oneIn(2) {
		body = append(body, under("函数 初始化(自身)：", g.fill("自身.数 = <var>", "自身.数 += <literal>", "自身.名 = 超().数"))...)
	}
	lines, method := g.define("算", "自身", inherited...)
	g.classes = with(g.classes, class{name, method})
	method.expr = name + "().算"
	return append(under("类 "+name+" 继承 "+base.name+"：", append(body, lines...)...), g.offer(method)...)
}

func (g *generator) enum() []string {
	name := g.name("色")
	return append(under("枚举 "+name+"：", "红 绿", g.fill("蓝 = <n>")), "打印("+name+".全部, "+name+".蓝.值)")
}
