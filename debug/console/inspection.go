package console

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"jishi/debug"
)

const (
	// contextLines is how many lines 源码 shows on each side, and 指令 instructions.
	contextLines = 5
	// pageSize is how many children 展开 shows at a time.
	pageSize = 20
)

func inspectionCommands() []command {
	return []command{
		{
			names: "变量 v vars local locals", argument: "[全部|全局]", summary: "列出当前帧的变量",
			details: "「全部」（all）加上从外层函数捕获的变量，在顶层还加上内建的名字；「全局」（globals）列出全局变量。",
			example: "变量 全部", run: (*console).showVariables,
		},
		{
			names: "查看 p print 求值", argument: "表达式", summary: "在当前帧里求值",
			details: "可以调用函数，副作用会留下；求值时不会停在断点上，按 Ctrl-C 可以取消。太长的值会截断，用「全文」或「展开」看剩下的。",
			example: "查看 单价 * 数量", takes: anExpression, run: printing(false),
		},
		{
			names: "全文 pp", argument: "表达式", summary: "同「查看」，但再长也不截断",
			example: "全文 名单", takes: anExpression, run: printing(true),
		},
		{
			names: "展开 x expand", argument: "表达式", summary: "一行一个地列出元素或字段",
			details: "一次列一页，直接回车接着列。",
			example: "展开 订单", takes: anExpression, run: (*console).expand,
		},
		{
			names: "设 set", argument: "目标 = 表达式", summary: "改变量、元素或字段的值",
			details: "程序会带着新值往下跑。哪里都没有的名字会成为全局变量。",
			example: "设 合计 = 0\n设 表[3] += 1\n设 账户.余额 = 100", takes: anExpression, run: (*console).assign,
		},
		{
			names: "栈 bt backtrace w where 调用栈", summary: "显示调用栈",
			run: (*console).showStack,
		},
		{
			names: "上 u up", argument: "[层数]", summary: "选中调用方的帧",
			details: "变量、查看、源码、设、监视 和 跳出 都针对选中的帧。",
			example: "上", run: shifting(+1, "（已经是最外层的帧了）"),
		},
		{
			names: "下 down", argument: "[层数]", summary: "选中被调用方的帧",
			example: "下", run: shifting(-1, "（已经是最里层的帧了）"),
		},
		{
			names: "帧 f frame", argument: "[编号]", summary: "按「栈」里的编号选中一帧",
			example: "帧 2", run: (*console).chooseFrame,
		},
		{
			names: "源码 l list", argument: "[行号]", summary: "显示前后几行源码",
			details: "也可以写 文件:行号。",
			example: "源码 30", run: (*console).showSource,
		},
		{
			names: "指令 disas disassemble", argument: "[全部]", summary: "显示这里的字节码和操作数栈（只限 vm）",
			details: "「全部」列出整个函数。行号标在每条语句的第一条指令旁边。",
			example: "指令", run: (*console).showInstructions,
		},
	}
}

func meansAll(argument string) bool {
	return argument == "全部" || argument == "all" || argument == "-a"
}

func (c *console) showVariables(argument string) error {
	view := debug.View{Frame: c.frame.Index}
	switch {
	case meansAll(argument):
		view.Scope = debug.All
	case argument == "全局" || argument == "globals":
		view.Scope = debug.Globals
	}
	variables, err := c.debugger.Variables(c.ctx, view)
	if err != nil {
		return err
	}
	lines := debug.VariableTable(c.frame, variables)
	if view.Scope == debug.Globals {
		lines[0] = "全局变量："
	}
	c.screen.println(plain, lines...)
	if view.Scope == debug.Locals {
		c.screen.println(faint, "  （另有内建/临时变量没显示，要看用「变量 全部」）")
	}
	return nil
}

func printing(whole bool) func(*console, string) error {
	return func(c *console, text string) error {
		if text == "" {
			return reply("用法：查看 表达式（例如 查看 单价 * 数量）")
		}
		result, err := c.debugger.Evaluate(c.ctx, debug.Query{Frame: c.frame.Index, Expr: text, Whole: whole})
		if err == nil {
			c.screen.println(plain, result.Row())
		}
		return err
	}
}

func (c *console) expand(text string) error {
	if text == "" {
		return reply("用法：展开 表达式（例如 展开 订单）")
	}
	parent, err := c.debugger.Evaluate(c.ctx, debug.Query{Frame: c.frame.Index, Expr: text})
	switch {
	case err != nil:
		return err
	case parent.Handle == 0:
		c.screen.println(plain, parent.Row())
		return nil
	}
	c.screen.println(plain, fmt.Sprintf("%s（%s，共 %d 项）：", text, parent.Type, parent.Children))
	return c.showChildren(parent.Handle, 0)
}

// showChildren shows a page, and makes an empty line show the next.
func (c *console) showChildren(parent debug.Handle, start int) error {
	page, err := c.debugger.Children(c.ctx, debug.Expansion{Handle: parent, Range: debug.Range{Start: start, Count: pageSize}})
	if err != nil {
		return err
	}
	for _, child := range page.Items {
		c.screen.println(plain, child.Row())
	}
	c.last = func() error { return reply("（已经列完了）") }
	if next := start + pageSize; next < page.Total {
		c.screen.println(faint, fmt.Sprintf("  （还有 %d 项，直接回车接着列）", page.Total-next))
		c.last = func() error { return c.showChildren(parent, next) }
	}
	return nil
}

func (c *console) assign(text string) error {
	const usage = reply("用法：设 目标 = 表达式（例如 设 合计 = 0）")
	if len(splitOutsideQuotes(text, "=＝")) < 2 {
		return usage
	}
	result, err := c.debugger.Assign(c.ctx, debug.Assignment{Frame: c.frame.Index, Text: text})
	if err == nil {
		result.Name = strings.TrimSpace(strings.TrimRight(splitOutsideQuotes(text, "=＝")[0], "+-*/%＋－＊／％"))
		c.screen.println(plain, result.Row())
	}
	return err
}

func (c *console) showStack(string) error {
	stack, err := c.debugger.Stack(c.ctx, debug.Range{})
	if err != nil {
		return err
	}
	lines := debug.StackTable(stack.Items)
	if c.frame.Index > 0 {
		lines[1+c.frame.Index] += "  ← 当前帧"
	}
	c.screen.println(plain, lines...)
	return nil
}

func shifting(direction int, atEnd reply) func(*console, string) error {
	return func(c *console, argument string) error {
		count, ok := number(cmp.Or(argument, "1"))
		if !ok {
			return reply("看不懂这个层数：「" + argument + "」")
		}
		index := min(max(c.frame.Index+direction*count, 0), c.stop.Frame.Depth)
		if index == c.frame.Index && count > 0 {
			return atEnd
		}
		return c.selectFrame(index)
	}
}

func (c *console) chooseFrame(argument string) error {
	if argument == "" {
		return c.selectFrame(c.frame.Index)
	}
	index, ok := number(strings.TrimPrefix(argument, "#"))
	if !ok || index > c.stop.Frame.Depth {
		return reply(fmt.Sprintf("没有第「%s」帧——编号是 0 到 %d，用「栈」看", argument, c.stop.Frame.Depth))
	}
	return c.selectFrame(index)
}

func (c *console) selectFrame(index int) error {
	stack, err := c.debugger.Stack(c.ctx, debug.Range{Start: index, Count: 1})
	if err != nil {
		return err
	}
	c.frame = stack.Items[0]
	lines, err := c.linesOf(c.currentFile())
	if err != nil {
		return err
	}
	c.screen.println(plain, c.frame.Row())
	c.showLines(lines, c.frame.Line, c.frame.Line, c.frame.Line)
	return nil
}

// currentFile names the selected frame's file for a request.
func (c *console) currentFile() string {
	if c.frame.Main {
		return ""
	}
	return c.frame.File
}

func (c *console) linesOf(file string) ([]string, error) {
	text, err := c.debugger.Source(c.ctx, file)
	if errors.Is(err, debug.ErrNoSource) {
		err = reply(err.Error() + "：" + file)
	}
	return strings.Split(text.Text, "\n"), err
}

func (c *console) showSource(argument string) error {
	place := debug.Spec{File: c.currentFile(), Line: c.frame.Line}
	if argument != "" {
		var ok bool
		if place, ok = c.parsePlace(argument); !ok || place.Kind != debug.OnLine {
			return reply("用法：源码 [行号]（不写就按当前行）")
		}
	}
	lines, err := c.linesOf(place.File)
	if err != nil {
		return err
	}
	first, last := max(1, place.Line-contextLines), min(len(lines), place.Line+contextLines)
	if first > last {
		return reply(fmt.Sprintf("（没有第 %d 行，源码到第 %d 行为止）", place.Line, last))
	}
	c.screen.println(plain, fmt.Sprintf("源码（第 %d–%d 行，标记的是第 %d 行）：%s", first, last, place.Line, place.File))
	c.showLines(lines, first, last, place.Line)
	return nil
}

func (c *console) showLines(lines []string, first, last, marked int) {
	for n := first; n <= min(last, len(lines)); n++ {
		look := plain
		if n == marked {
			look = current
		}
		c.screen.println(look, debug.SourceRow(lines[n-1], n, len(lines), n == marked))
	}
}

func (c *console) showInstructions(argument string) error {
	listing, err := c.debugger.Instructions(c.ctx, c.frame.Index)
	if err != nil {
		return err
	}
	around := contextLines
	if meansAll(argument) {
		around = len(listing.Instructions)
	}
	c.screen.println(plain, "指令（"+c.frame.Where()+"）：")
	c.showListing(listing, around)
	return nil
}

// showListing shows the current instruction with that many on each side, and the operand stack.
func (c *console) showListing(listing debug.Listing, around int) {
	for i := max(0, listing.Current-around); i < min(len(listing.Instructions), listing.Current+around+1); i++ {
		in, look, mark := listing.Instructions[i], plain, " "
		if i == listing.Current {
			look, mark = current, "→"
		}
		row := fmt.Sprintf("%s %04d  %s", mark, in.Address, in.Text)
		if in.Starts {
			row += fmt.Sprintf("    # 第 %d 行", in.Line)
		}
		c.screen.println(look, row)
	}
	c.screen.println(plain, "操作数栈（由底到顶）："+cmp.Or(strings.Join(listing.Operands, ", "), "（空）"))
}
