package console

import "jishi/debug"

func travelCommands() []command {
	return []command{
		{
			names: "后退 rs back reverse-step", summary: "回到上一条执行过的语句（只限 vm）",
			details: `「单步」反过来：上一条语句在函数里，就退进那个函数。出错之后也能用。
				回去之后可以照常往前走：输出、读写文件、网络请求都不会再做一遍，走到现在才接着真正运行。
				停在过去时不能用「设」。`,
			goesBack: true, run: moving(debug.StepBack),
		},
		{
			names: "上一步 rn prev back-over reverse-next", summary: "回到上一条语句，不进函数（只限 vm）",
			details:  "「下一步」反过来。在函数的第一条语句上，回到调用它的语句。",
			goesBack: true, run: moving(debug.StepBackOver),
		},
		{
			names: "反向继续 rc reverse reverse-continue", summary: "往回运行到上一个断点或监视（只限 vm）",
			details:  "刚设的断点也算；一个都没有就回到开头。查找时按 Ctrl-C 可以取消。",
			goesBack: true, run: moving(debug.ReverseContinue),
		},
		{
			names: "来源 why origin", argument: "表达式", summary: "回到最后改了这个值的语句（只限 vm）",
			details: `停在那条语句之前，并显示旧值和新值；参数则回到传入它的调用。
				可以问变量、元素、字段，或者被就地改过的列表、字典。接着问那条语句用到的值，就能一路追到起因。`,
			example: "来源 人数\n来源 订单[\"总价\"]", takes: anExpression, goesBack: true, run: (*console).why,
		},
		{
			names: "到结尾 end", summary: "运行完，但停在结尾，好往回查（只限 vm）",
			details: `程序没出错、结果却不对时用：跑完之后接着用 查看、来源、后退。
				路上遇到断点会先停，再「继续」仍然会停在结尾。`,
			run: (*console).runToEnd,
		},
	}
}

func (c *console) why(argument string) error {
	if argument == "" {
		return reply("用法：来源 表达式（例如 来源 人数）")
	}
	return c.letGo(func() error { return c.debugger.Why(c.ctx, debug.Query{Frame: c.frame.Index, Expr: argument}) })
}

func (c *console) runToEnd(string) error {
	switch {
	case c.Attached:
		return reply("附加的程序一跑完就退出了，没法停在结尾；请在最后一行设断点")
	case c.stop.Reason == debug.AtEnd:
		return reply("（已经在结尾了）")
	}
	c.untilEnd = true
	return c.resume(debug.Continue)
}

// wantsEnd reports, once, whether to stop at the end of a program that has just
// finished: the user has asked for that, or a script goes back next.
func (c *console) wantsEnd() bool {
	word, _ := cutWord(c.Input.upcoming())
	next, _ := c.lookUp(word)
	wanted := c.untilEnd || next.goesBack
	c.untilEnd = false
	return wanted && !c.interrupted && !c.quitting
}
