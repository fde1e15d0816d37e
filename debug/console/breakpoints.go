package console

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"jishi/debug"
)

func breakpointCommands() []command {
	return []command{
		{
			names: "断点 b break", argument: "[位置 [如果 条件]]", summary: "设断点；不写位置就列出来",
			details: `位置是 行号、文件:行号、函数名 或 类.方法，多个用逗号或空格隔开。光写行号指的是当前帧所在的文件。
				「如果 条件」（if）只在条件成立时停；条件出错也会停，并说明原因。
				「次数 N」（hits）在第 N 次命中时停，还可以写 >= N 或 % N；有条件时只数条件成立的那些次。
				一个位置只有一个断点，再设就换掉原来的；几个条件可以用「或」连起来。`,
			example: `断点 12
				断点 12 如果 合计 > 100
				断点 12 次数 % 10
				断点 工具.jsh:12
				断点 账户.取款 如果 金额 < 0`,
			takes: aPlace, run: (*console).addBreakpoints,
		},
		{
			names: "取消断点 d delete rb rbreak", argument: "位置", summary: "删掉那里的断点和日志点",
			example: "取消断点 12\n取消断点 账户.取款", takes: aPlace, run: removingAt(false),
		},
		{
			names: "清空断点 clear", summary: "删掉「断点」列出的全部",
			run: (*console).clearBreakpoints,
		},
		{
			names: "日志点 log logpoint", argument: "[位置 文字]", summary: "经过时打印文字，不停",
			details: "文字里的 {表达式} 会换成它的值。什么都不写就列出日志点。",
			example: "日志点 12 合计是 {合计}", takes: aPlace, run: (*console).addLogPoint,
		},
		{
			names: "取消日志点 unlog", argument: "位置", summary: "删掉日志点",
			example: "取消日志点 12", takes: aPlace, run: removingAt(true),
		},
		{
			names: "异常断点 catch", argument: "[类型]", summary: "抛出错误时就停，哪怕会被捕获",
			details: "不写类型就是任何错误。后面也可以跟「如果」和「次数」。",
			example: "异常断点 值错误", takes: anExpression, run: (*console).addCatch,
		},
		{
			names: "取消异常断点 uncatch", argument: "[类型]", summary: "删掉异常断点；不写就全删",
			example: "取消异常断点 值错误", takes: anExpression, run: removingNamed(debug.OnException),
		},
		{
			names: "监视 watch", argument: "[表达式]", summary: "值一变就停，并指出是哪一行改的",
			details: `可以监视变量、元素和字段。列表、字典、集合或实例被就地修改也算，哪怕是通过别的名字（只看一层）。
				局部变量的监视随那次调用一起结束；像 自身.余额 这样的字段或元素，只要对象还在，就一直跟着那个对象。
				什么都不写就列出监视。`,
			example: "监视 合计\n监视 表[3]\n监视 账户.余额", takes: anExpression, run: (*console).addWatch,
		},
		{
			names: "取消监视 unwatch", argument: "[表达式]", summary: "删掉监视；不写就全删",
			example: "取消监视 合计", takes: anExpression, run: removingNamed(debug.OnChange),
		},
		{
			names: "显示 display", argument: "[表达式]", summary: "每次暂停都显示它的值",
			details: "表达式在最里层的帧里求值。什么都不写就列出它们。",
			example: "显示 长度(队列)", takes: anExpression, run: (*console).addDisplay,
		},
		{
			names: "取消显示 undisplay", argument: "[表达式]", summary: "不再显示；不写就全删",
			example: "取消显示 长度(队列)", takes: anExpression, run: removingNamed(debug.OnEveryStop),
		},
	}
}

func badLine(item string) string { return "看不懂这个行号：「" + item + "」" }

func (c *console) addBreakpoints(argument string) error {
	if argument == "" {
		return c.list("断点：", "（还没有断点，用「断点 行号」加）", func(b debug.Breakpoint) bool { return b.Kind != debug.OnEveryStop })
	}
	const advice = "——写成「断点 12」，多个用逗号或空格隔开"
	places, clauses, err := cutClauses(" " + argument)
	if err != nil {
		return err
	}
	specs, bad := c.parsePlaces(strings.TrimSpace(places))
	switch {
	case bad != "":
		return reply(badLine(bad) + advice)
	case len(specs) == 0:
		return reply("（没写行号）")
	}
	for i, spec := range specs {
		specs[i] = clauses.applyTo(spec)
	}
	err = c.add("断点", specs...)
	if missing, ok := errors.AsType[*debug.NoFunctionError](err); ok {
		// What is like no function's name was most likely meant as a line.
		text := badLine(missing.Name) + advice
		if len(missing.Similar) > 0 {
			text += "\n  提示：" + missing.Error()
		}
		return reply(text)
	}
	return err
}

func (c *console) addLogPoint(argument string) error {
	if argument == "" {
		return c.list("日志点：", "（还没有日志点，用「日志点 行号 文字」加）", func(b debug.Breakpoint) bool { return b.Log != "" })
	}
	place := splitOutsideQuotes(argument, " \t　")[0]
	spec, ok := c.parsePlace(place)
	if spec.Log = strings.TrimSpace(argument[len(place):]); !ok || spec.Log == "" {
		return reply("用法：日志点 行号 文字（例如 日志点 12 合计是 {合计}）")
	}
	return c.add("日志点", spec)
}

// add sets breakpoints in places, and says what became of them.
func (c *console) add(noun string, specs ...debug.Spec) error {
	added, err := c.debugger.Add(c.ctx, specs...)
	live, dead := splitDead(added)
	if len(live) > 0 {
		c.screen.println(plain, "已设"+noun+"："+joined(live, func(b debug.Breakpoint) string {
			if b.State == debug.Pending {
				return b.String() + "（" + b.Note + "）"
			}
			return b.String()
		}))
	}
	if len(dead) > 0 {
		c.screen.println(plain, deadHint(dead)+"——这个"+noun+"不会触发")
	}
	c.showReplaced(added)
	return err
}

func (c *console) showReplaced(added []debug.Breakpoint) {
	for _, b := range added {
		if b.Replaced != "" {
			c.screen.println(plain, "（"+b.ReplacementNote()+"）")
		}
	}
}

func (c *console) addCatch(argument string) error {
	name, clauses, err := cutClauses(" " + argument)
	if err != nil {
		return err
	}
	added, err := c.debugger.Add(c.ctx, clauses.applyTo(debug.Spec{Kind: debug.OnException, Name: strings.TrimSpace(name)}))
	if err == nil {
		c.screen.println(plain, "已设异常断点："+strings.TrimPrefix(added[0].String(), "异常 "))
		c.showReplaced(added)
	}
	return err
}

func (c *console) addWatch(argument string) error {
	return c.addExpression(debug.OnChange, "监视", argument)
}

func (c *console) addDisplay(argument string) error {
	return c.addExpression(debug.OnEveryStop, "显示", argument)
}

func (c *console) addExpression(kind debug.Kind, noun, text string) error {
	if text == "" {
		return c.list(noun+"：", fmt.Sprintf("（还没有%s，用「%[1]s 表达式」加）", noun), func(b debug.Breakpoint) bool { return b.Kind == kind })
	}
	added, err := c.debugger.Add(c.ctx, debug.Spec{Kind: kind, Name: text, Frame: c.frame.Index})
	if err == nil {
		c.screen.println(plain, "已设"+noun+"："+text, debug.Variable{Name: text, Value: added[0].Note}.Row())
	}
	return err
}

// splitDead sorts breakpoints, and parts those that cannot stop from the others.
func splitDead(all []debug.Breakpoint) (live, dead []debug.Breakpoint) {
	for _, b := range sorted(all) {
		if b.State == debug.Dead {
			dead = append(dead, b)
		} else {
			live = append(live, b)
		}
	}
	return live, dead
}

// sorted puts lines first, the main file's before the others, and leaves the rest as they are.
func sorted(all []debug.Breakpoint) []debug.Breakpoint {
	file := func(b debug.Breakpoint) string {
		if b.At.Main {
			return ""
		}
		return b.At.File
	}
	return slices.SortedStableFunc(slices.Values(all), func(a, b debug.Breakpoint) int {
		if a.Kind != debug.OnLine || b.Kind != debug.OnLine {
			return cmp.Compare(a.Kind, b.Kind)
		}
		return cmp.Or(cmp.Compare(file(a), file(b)), cmp.Compare(a.At.Line, b.At.Line))
	})
}

func joined(all []debug.Breakpoint, word func(debug.Breakpoint) string) string {
	words := make([]string, len(all))
	for i, b := range all {
		words[i] = word(b)
	}
	return strings.Join(slices.Compact(words), "、")
}

func deadHint(dead []debug.Breakpoint) string {
	return fmt.Sprintf("提示：%s 上没有可停的语句（%s）", joined(dead, debug.Breakpoint.Place), debug.WhyDead(dead...))
}

func (c *console) list(title, otherwise string, wanted func(debug.Breakpoint) bool) error {
	all, err := c.debugger.Breakpoints(c.ctx)
	if err != nil {
		return err
	}
	if all = slices.DeleteFunc(all, func(b debug.Breakpoint) bool { return !wanted(b) }); len(all) == 0 {
		return reply(otherwise)
	}
	c.screen.println(plain, title)
	for _, b := range sorted(all) {
		row := "  " + b.String()
		switch {
		case b.State == debug.Dead:
			row += "  ← 这一行没有可停的语句，不会停"
		case b.State == debug.Pending:
			row += "  ← " + b.Note
		case b.Hits != "":
			row += fmt.Sprintf("  ← 已经数到 %d", b.Count)
		}
		c.screen.println(plain, row)
	}
	return nil
}

func removingAt(logsOnly bool) func(*console, string) error {
	return func(c *console, argument string) error {
		specs, bad := c.parsePlaces(argument)
		switch {
		case bad != "":
			return reply(badLine(bad))
		case len(specs) == 0 && logsOnly:
			return reply("用法：取消日志点 行号")
		case len(specs) == 0:
			return reply("用法：取消断点 行号（一次删一个，多个用逗号隔开）")
		}
		selectors, err := c.selectorsFor(specs, logsOnly)
		if err != nil {
			return err
		}
		return c.remove("（这几个行号上本来就没有断点）", selectors...)
	}
}

// selectorsFor takes a name that no breakpoint has for a mistyped line.
func (c *console) selectorsFor(specs []debug.Spec, logsOnly bool) (selectors []debug.Selector, _ error) {
	all, err := c.debugger.Breakpoints(c.ctx)
	if err != nil {
		return nil, err
	}
	for _, spec := range specs {
		isNamed := func(b debug.Breakpoint) bool { return b.Kind == spec.Kind && b.Name == spec.Name }
		if spec.Kind == debug.OnFunction && !slices.ContainsFunc(all, isNamed) {
			return nil, reply(badLine(spec.Name))
		}
		selectors = append(selectors, debug.Selector{Kind: spec.Kind, File: spec.File, Line: spec.Line, Name: spec.Name, LogsOnly: logsOnly})
	}
	return selectors, nil
}

func removingNamed(kind debug.Kind) func(*console, string) error {
	return func(c *console, name string) error {
		return c.remove("（本来就没有这一项）", debug.Selector{Kind: kind, Name: name, All: name == ""})
	}
}

func (c *console) remove(otherwise string, selectors ...debug.Selector) error {
	removed, err := c.debugger.Remove(c.ctx, selectors...)
	switch {
	case err != nil:
		return err
	case len(removed) == 0:
		return reply(otherwise)
	}
	c.screen.println(plain, "已删除："+joined(removed, debug.Breakpoint.Place))
	return nil
}

func (c *console) clearBreakpoints(string) error {
	var everything []debug.Selector
	for _, kind := range []debug.Kind{debug.OnLine, debug.OnFunction, debug.OnException, debug.OnChange} {
		everything = append(everything, debug.Selector{Kind: kind, All: true})
	}
	removed, err := c.debugger.Remove(c.ctx, everything...)
	if err == nil {
		c.screen.println(plain, fmt.Sprintf("已清空 %d 个断点", len(removed)))
	}
	return err
}
