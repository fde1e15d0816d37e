package console

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"jishi/bytecode/source"
	"jishi/debug"
)

// A command is one row of the table.
type command struct {
	names    string // separated by spaces: the Chinese name, the short alias, then any others
	argument string // how to write what follows
	summary  string
	details  string // more lines for 帮助 命令
	example  string
	takes    argumentKind
	goesBack bool
	run      func(c *console, argument string) error
}

// An argumentKind says what Tab completes after a command.
type argumentKind int

const (
	nothing argumentKind = iota
	anExpression
	aPlace
	aCommand
)

// commands returns the table, in the order of 帮助.
func commands() []command {
	return slices.Concat(motionCommands(), travelCommands(), breakpointCommands(), inspectionCommands(), []command{
		{
			names: "重来 restart", summary: "重新读源码，从头再跑",
			details: "断点、监视和显示都保留，命中次数从零数起。新源码有语法错误时，现在这次运行不受影响。",
			run:     (*console).restart,
		},
		{
			names: "帮助 h help ? ？", argument: "[命令]", summary: "列出命令，或细说一个命令",
			example: "帮助 断点", takes: aCommand, run: (*console).help,
		},
		{
			names: "退出 q quit exit", summary: "结束调试",
			details: "停着的这条语句不再执行；已经进入的「尝试」会先跑完它的「最终」。",
			run:     (*console).quit,
		},
	})
}

func (cmd command) spellings() []string { return strings.Fields(cmd.names) }

func (cmd command) usage() string { return strings.TrimSpace(cmd.spellings()[0] + " " + cmd.argument) }

func (c *console) lookUp(word string) (command, bool) {
	i := slices.IndexFunc(c.commands, func(cmd command) bool { return slices.Contains(cmd.spellings(), word) })
	if i < 0 {
		return command{}, false
	}
	return c.commands[i], true
}

// spellings returns the names and aliases of all commands.
func (c *console) spellings() (all []string) {
	for _, cmd := range c.commands {
		all = append(all, cmd.spellings()...)
	}
	return all
}

// A reply is a command's complaint, shown as it is.
type reply string

func (r reply) Error() string { return string(r) }

// execute carries out one line.
func (c *console) execute(line string) {
	word, argument := cutWord(line)
	if cmd, ok := c.lookUp(word); ok {
		c.last = func() error { return cmd.run(c, argument) }
	} else if word != "" {
		c.complain(c.unknown(word))
		return
	}
	if c.last == nil {
		c.screen.println(plain, "（还没有上一条命令）")
		return
	}
	_ = c.screen.flush() // the console meets the error before the next prompt
	if err := c.last(); errors.Is(err, debug.ErrNotStopped) || errors.Is(err, debug.ErrClosed) {
		c.stop = nil // the events say what has become of the program
	} else {
		c.complain(err)
	}
}

func (c *console) unknown(word string) error {
	text := "不认识这个命令：「" + word + "」——输入「帮助」看有哪些"
	longer := slices.DeleteFunc(c.spellings(), func(name string) bool { return len(name) <= 2 })
	if strings.ContainsAny(word, "\ufffd\x00") {
		text += "\n  提示：这一行不是 UTF-8 编码；命令来自文件的话，请用 UTF-8 重新保存"
	} else if guesses := source.Suggest(word, longer); len(guesses) > 0 {
		text += "\n  提示：是不是想写「" + guesses[0] + "」？"
	}
	return reply(text)
}

// complain shows why a command failed, if it did.
func (c *console) complain(err error) {
	if text, ok := errors.AsType[reply](err); ok {
		c.screen.println(plain, string(text))
		return
	}
	if err == nil {
		return
	}
	if c.ctx.Err() != nil {
		c.screen.println(plain, "") // ends the line on which the terminal echoed Ctrl-C
		err = debug.ErrCancelled
	}
	fault, isFault := errors.AsType[*debug.Fault](err)
	if isFault && fault.Trailing {
		fault.Message = "「查看」后面只能写一个表达式"
	}
	c.screen.println(failure, "错误："+err.Error())
	if isFault && fault.Hint != "" {
		c.screen.println(plain, "  提示："+strings.ReplaceAll(fault.Hint, "\n", "\n  "))
	}
}

func (c *console) help(word string) error {
	if word == "" {
		c.listCommands()
		return nil
	}
	cmd, ok := c.lookUp(word)
	if !ok {
		return c.unknown(word)
	}
	c.screen.println(plain, "用法："+cmd.usage(), "  "+cmd.summary+"。")
	for line := range strings.Lines(cmd.details) {
		c.screen.println(plain, "  "+strings.TrimSpace(line))
	}
	c.screen.println(plain, "别名："+strings.Join(cmd.spellings()[1:], "、"), "例如：")
	example := cmd.example
	if example == "" {
		example = cmd.usage()
	}
	for line := range strings.Lines(example) {
		c.screen.println(plain, "  "+strings.TrimSpace(line))
	}
	return nil
}

func (c *console) listCommands() {
	var usageWidth, aliasWidth int
	for _, cmd := range c.commands {
		usageWidth = max(usageWidth, runewidth.StringWidth(cmd.usage()))
		aliasWidth = max(aliasWidth, len(cmd.spellings()[1]))
	}
	c.screen.println(plain, "命令：")
	for _, cmd := range c.commands {
		c.screen.println(plain, fmt.Sprintf("  %s  %-*s  %s", runewidth.FillRight(cmd.usage(), usageWidth), aliasWidth, cmd.spellings()[1], cmd.summary))
	}
	c.screen.println(plain, "直接回车会重复上一条命令。「帮助 命令」给出细节和例子。")
}

// complete is what Tab does.
func (c *console) complete(before string) (head string, words []string) {
	word, argument := cutWord(before)
	cmd, known := c.lookUp(word)
	typingCommand := strings.HasSuffix(before, word) && argument == ""
	switch {
	case typingCommand:
		argument = word
		fallthrough
	case cmd.takes == aCommand:
		words = slices.DeleteFunc(c.spellings(), func(name string) bool { return !strings.HasPrefix(name, argument) })
		return strings.TrimSuffix(before, argument), words
	case !known || cmd.takes == nothing:
		return before, nil
	}
	_, text, _ := strings.Cut(before, word)
	text = strings.TrimLeft(text, " \t　")
	isPlace := cmd.takes == aPlace && !strings.ContainsAny(text, " \t　")
	found, err := c.debugger.Complete(c.ctx, debug.Fragment{Frame: c.frame.Index, Text: text, Functions: isPlace})
	if err != nil {
		return before, nil
	}
	return strings.TrimSuffix(before, found.Typed), found.Words
}
