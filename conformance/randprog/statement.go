package randprog

import "slices"

const (
	maxBlocks  = 5
	loopRounds = 3 // an estimate
	indent     = "    "
)

// topLevel mostly guards its statement, so that an error need not end the program.
func (g *generator) topLevel() []string {
	switch {
	case g.oneIn(3):
		return pick(g, g.function, g.function, g.class)()
	case g.oneIn(6):
		return g.statement()
	}
	return guarded(g.block("尝试："))
}

// guarded ends a 尝试 with a clause that shows any error, with its place and its causes.
func guarded(try []string) []string { return append(try, under("捕获 为 错：", "打印(错)")...) }

// block gives a header with its body, in which more variables hold numbers.
func (g *generator) block(header string, variables ...string) []string {
	defer func(outer context) { g.context = outer }(g.context)
	g.blocks++
	g.readable, g.writable = with(g.readable, variables...), with(g.writable, variables...)
	return under(header, g.sequence(4, g.statement)...)
}

func under(header string, body ...string) []string {
	lines := []string{header}
	for _, line := range body {
		lines = append(lines, indent+line)
	}
	return lines
}

func (g *generator) statement() []string {
	*g.steps += g.rounds
	if g.blocks >= maxBlocks || !g.oneIn(max(2, g.blocks)) {
		return pick(g, g.assignment, g.output, g.assignment, g.change, g.jump, g.declaration, g.keepClosure)()
	}
	return pick(g, g.branch, g.loop, g.try, g.loop, g.try, g.match, g.use, g.function, g.class, g.enum)()
}

func (g *generator) output() []string {
	return []string{g.fill("打印(<n>)", "打印(<n>, <n> * <n>)", "打印(<text>, <list>)", "打印(<cond>)", "<call>", "<n>", ":", "导入 数学")}
}

func (g *generator) assignment() []string {
	return []string{g.fill(
		"<target> = <n>", "<target> <op>= <n>", "<target> += <literal>", "<target> *= <literal>",
		"<target>, <target> = <n>, <n>", "<target>, *余 = <list>", "<target>, <target> = 换(<n>)",
	)}
}

// declaration binds a new name, which may stay in use after its block.
func (g *generator) declaration() []string {
	name := g.name("新")
	line := "令 " + name + " = " + g.number()
	g.readable, g.writable = with(g.readable, name), with(g.writable, name)
	return []string{line}
}

// change writes to a container, which a loop may be walking.
func (g *generator) change() []string {
	switch {
	case g.oneIn(3):
		return under("如果 长度(列) + 长度(表) + 长度(集) < 10：", g.fill("列.追加(<n>)", "表[<n>] = <n>", "集.添加(<n>)", "列[:1] += [<n>]"))
	case !g.inFunction && g.oneIn(3):
		return []string{g.fill("列 = <list>[:3] + [1, 2]", "文 = <text>[:4]", `文 += "和"`, `文 = 文 + "人"`, "物 = 器()")}
	}
	return []string{g.fill(
		"列[<index>] = <n>", "列[<index>] <op>= <n>", "表[1] += <n>", "物.数 = <n>", "物.数 <op>= <n>", "器.数 = <n>",
		"列[1:2] = [<n>]", "列[2:] = []", "表.弹出(2, 0)", "集.丢弃(<n>)", "物.钩 = [记, 整数, 物.加][<index>]",
	)}
}

// keepClosure saves a function for the end of the program.
func (g *generator) keepClosure() []string {
	return []string{g.fill("们.追加(函数()：[<var>, <var>])", "们.追加(<lambda>)", "们.追加(函数()：[<var>, "+g.readable[len(g.readable)-1]+"])")}
}

// jump leaves a block, mostly under a condition. Where only 抛出 could, it is rare.
func (g *generator) jump() []string {
	switch {
	case !g.inLoop && !g.inFunction && !g.inHandler && !g.oneIn(4):
		return g.output()
	case g.oneIn(4):
		return []string{g.leave()}
	}
	return under(g.fill("如果 <cond>："), g.leave())
}

// leave gives one of the statements that can leave the present block.
func (g *generator) leave() string {
	var ways []string
	if g.inLoop {
		ways = append(ways, "中断", "继续", "中断", "继续")
	}
	if g.inFunction {
		ways = append(ways, "返回 <n>", "返回 <var>", "返回 <cond> 与 真")
	}
	if g.inHandler {
		ways = append(ways, "抛出", "抛出 错")
	}
	return g.fill(append(ways, "抛出 值错误(<n>)", "抛出 <text>")...)
}

func (g *generator) branch() []string {
	lines := g.block(g.fill("如果 <cond>："))
	if g.oneIn(3) {
		lines = append(lines, g.block(g.fill("否则如果 <cond>："))...)
	}
	if g.oneIn(2) {
		lines = append(lines, g.block("否则：")...)
	}
	// A name that is set on some paths only tries what the compiler knows to be set.
	if g.oneIn(4) {
		name := g.name("或")
		lines = slices.Insert(lines, 1, indent+name+" = "+g.number())
		g.readable = with(g.readable, name)
	}
	return lines
}

func (g *generator) loop() []string {
	defer func(outer context) { g.context = outer }(g.context)
	g.inLoop, g.rounds = true, g.rounds*loopRounds
	switch g.below(6) {
	case 0:
		return g.block(g.fill("循环 2 次：", "循环 <n> % 4 次："))
	case 1, 2:
		// Nothing else knows the counter, and it moves before any 继续.
		counter := g.name("圈")
		lines := g.block("当 " + counter + " < 3" + g.fill("", " 与 (<cond>)") + "：")
		return slices.Concat([]string{"令 " + counter + " = 0", lines[0], indent + counter + " += 1"}, lines[1:])
	case 3:
		first, second := g.variable(), g.variable()
		return g.block("遍历 "+first+", "+second+g.fill(" 在 带下标(<items>)：", " 在 配对(<list>, <items>)：", " 在 [[<n>, <n>], <list>[:2]]：", " 在 [换(<n>), {<n>, <n>}]："), first, second)
	}
	variable := g.variable()
	return g.block("遍历 "+variable+g.fill(" 在 <items>："), variable)
}

func (g *generator) try() []string {
	defer func(outer context) { g.context = outer }(g.context)
	// A part often ends in an error or a jump, which the next part then has to deal with.
	part := func(header string, oneIn int) []string {
		lines := g.block(header)
		if g.oneIn(oneIn) {
			return append(lines, indent+g.leave())
		}
		return lines
	}
	lines := part("尝试：", 2)
	g.inHandler = true
	catches := g.below(3)
	for range catches {
		clause := part(g.fill("捕获 为 错：", "捕获 运行期错误 为 错：", "捕获 值错误：", "捕获 记(除零错误) 为 错：", "捕获 异常："), 4)
		lines = append(lines, clause...)
	}
	if catches == 0 || g.oneIn(2) {
		lines = append(lines, part("最终：", 4)...)
	}
	return lines
}

func (g *generator) match() []string {
	header := g.fill("匹配 <n>：", "匹配 <var> % 3：")
	cases := g.sequence(3, func() []string {
		return g.block(g.fill("情形 <literal>：", "情形 1, <n>：", "情形 <n> 如果 <cond>：", "情形 如果 <cond>："))
	})
	if g.oneIn(2) {
		cases = append(cases, g.block("情形 其他：")...)
	}
	return under(header, cases...)
}

func (g *generator) use() []string {
	return g.block(g.fill("用 物 为 它：", "用 器() 为 它："))
}
