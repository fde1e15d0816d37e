package main

import (
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/spf13/pflag"
)

func helpCommand() command {
	return command{
		names:   []string{"帮助", "help"},
		words:   "[子命令]",
		summary: "显示用法",
		declare: func(*flagSet) action { return showHelp },
	}
}

func showHelp(in *invocation) error {
	name, given, err := in.optionalWord()
	if err != nil {
		return err
	}
	c, found := commandNamed(name)
	switch {
	case !given:
		c = runCommand()
	case isLackingCommand(name):
		return lacking("子命令", name)
	case !found:
		return usagef("没有叫「%s」的子命令。用 jishi --help 看有哪些可以用。", name)
	}
	return in.println(c.help())
}

// usage returns the form in which c is called.
func (c command) usage() string {
	if c.names == nil {
		return "用法：jishi " + c.words
	}
	return strings.TrimSpace("用法：jishi " + c.names[0] + " " + c.words)
}

// help returns the help page of c. That of the plain run lists the subcommands.
func (c command) help() string {
	parts := []string{c.usage(), c.summary + "。"}
	if c.names == nil {
		var rows [][2]string
		for _, sub := range commands() {
			rows = append(rows, [2]string{strings.Join(sub.names, ", "), sub.summary})
		}
		parts = append(parts, table("子命令（用 jishi 帮助 子命令 看它的用法）：", rows))
	}
	flags, _ := c.prepare()
	var rows [][2]string
	for _, flag := range flags.visible() {
		form := strings.Join(flags.spellings(flag), ", ")
		valueName, usage := pflag.UnquoteUsage(flag)
		if takesValue(flag) {
			if !strings.Contains(flag.Usage, "`") {
				valueName = "值" // pflag would name the Go type
			}
			form += " " + valueName
		}
		rows = append(rows, [2]string{form, usage})
	}
	if c.runsScript {
		rows = append(rows, [2]string{"--", "后面的参数全都交给脚本"})
	}
	return strings.Join(append(parts, table("选项：", rows)), "\n\n")
}

// table lays rows out in two columns under a title.
func table(title string, rows [][2]string) string {
	width := 0
	for _, row := range rows {
		width = max(width, runewidth.StringWidth(row[0]))
	}
	lines := []string{title}
	for _, row := range rows {
		lines = append(lines, "  "+runewidth.FillRight(row[0], width)+"  "+row[1])
	}
	return strings.Join(lines, "\n")
}
