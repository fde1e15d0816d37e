package console

import "slices"

// attachedCommands returns the table for a program that the console did not start.
// There 退出 is another name for 分离, so that no habit kills a running service.
func attachedCommands() []command {
	shared := slices.DeleteFunc(commands(), func(cmd command) bool { return cmd.spellings()[0] == "退出" })
	return append(shared, command{
		names: "分离 q 退出 detach quit exit", summary: "离开调试器，让程序继续运行",
		details: "断点都会清除。之后还可以再附加。",
		run:     (*console).leave,
	}, command{
		names: "终止 kill", summary: "结束这个程序",
		details: "已经进入的「尝试」会先跑完它的「最终」。",
		run:     (*console).quit,
	})
}

// leave ends the conversation, and with it a program that the console started.
// The caller of [Run] lets go of an attached one.
func (c *console) leave(string) error {
	if !c.Attached {
		return c.quit("")
	}
	c.stop, c.detached = nil, true
	c.screen.println(plain, "（已分离，程序继续运行）")
	return nil
}
