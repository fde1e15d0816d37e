package console

import (
	"errors"
	"fmt"

	"jishi/debug"
)

func motionCommands() []command {
	return []command{
		{
			names: "继续 c cont continue r run", summary: "运行到下一个断点",
			details: "程序运行时按 Ctrl-C 可以让它停下来。程序跑完，调试也就结束了；想跑完再往回查，用「到结尾」。",
			run:     moving(debug.Continue),
		},
		{
			names: "单步 s step", summary: "执行一条语句，遇到函数就进去",
			run: moving(debug.StepIn),
		},
		{
			names: "下一步 n next", summary: "执行一条语句，不进函数",
			details: "被跨过的函数里如果有断点，照样会停。",
			run:     moving(debug.StepOver),
		},
		{
			names: "跳出 o out finish", summary: "运行到当前函数返回，并显示返回值",
			details: "停在调用方的下一条语句。先用「上」选中外层的帧，就能一次跳出几层。",
			run:     (*console).stepOut,
		},
		{
			names: "运行到 until unt", argument: "位置", summary: "运行到那里，只停一次",
			details: "位置的写法和「断点」一样。路上遇到别的断点会先停，再「继续」仍然会停在那里。",
			example: "运行到 30", takes: aPlace, run: (*console).runTo,
		},
		{
			names: "单步指令 si stepi", summary: "执行一条字节码指令（只限 vm）",
			run: moving(debug.StepInstruction),
		},
	}
}

func moving(mode debug.Mode) func(*console, string) error {
	return func(c *console, _ string) error { return c.resume(mode) }
}

func (c *console) resume(mode debug.Mode) error {
	return c.letGo(func() error { return c.debugger.Resume(c.base, debug.Motion{Mode: mode, Frame: c.frame.Index}) })
}

// letGo makes a request after which the program runs, and may write.
func (c *console) letGo(request func() error) error {
	if err := c.screen.flush(); err != nil {
		return err
	}
	err := request()
	if err == nil {
		c.stop = nil
	}
	return err
}

func (c *console) stepOut(string) error {
	if c.frame.Depth == 0 {
		c.screen.println(plain, "（已经在最外层了，按「继续」处理）")
	}
	return c.resume(debug.StepOut)
}

func (c *console) runTo(argument string) error {
	specs, bad := c.parsePlaces(argument)
	if bad != "" || len(specs) != 1 {
		return reply("用法：运行到 行号（也可以写 文件:行号 或 函数名）")
	}
	specs[0].Once = true
	added, err := c.debugger.Add(c.ctx, specs...)
	if err != nil {
		return err
	}
	if added[0].State != debug.Dead {
		return c.resume(debug.Continue)
	}
	if _, err := c.debugger.Remove(c.ctx, debug.Selector{ID: added[0].ID}); err != nil {
		return err
	}
	return reply(deadHint(added) + "——程序还停在原处")
}

func (c *console) restart(string) error {
	c.screen.println(plain, "（重新读取源码，从头开始）")
	err := c.letGo(func() error { return c.debugger.Restart(c.base) })
	if fault, ok := errors.AsType[*debug.Fault](err); ok {
		if fault.Location.Line > 0 {
			fault.Title = fmt.Sprintf("第 %d 行：%s", fault.Location.Line, fault.Title)
		}
		c.complain(fault)
		return reply("（没有重来，程序还停在原处）")
	}
	return err
}

func (c *console) quit(string) error {
	c.quitting = true
	return c.letGo(func() error { return c.debugger.Quit(c.base) })
}
