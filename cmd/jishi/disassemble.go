package main

import (
	"strings"

	"jishi/compiler/syntax"
	"jishi/vm/engine"
)

func disassembleCommand() command {
	return command{
		names:   []string{"反汇编", "disasm"},
		words:   "文件.jsh",
		summary: "对照源码列出每个函数的字节码，▶ 标出语句的开头",
		declare: func(*flagSet) action { return disassemble },
	}
}

func disassemble(in *invocation) error {
	name, given, err := in.optionalWord()
	if err != nil {
		return err
	}
	if !given {
		return usagef("%s", disassembleCommand().usage())
	}
	file, err := engine.ReadFile(name)
	if err != nil {
		return err
	}
	tree, err := syntax.Parse(file)
	if err != nil {
		return err
	}
	var listing strings.Builder
	if err := engine.Compile(tree).WriteListing(&listing); err != nil {
		return err
	}
	return in.println(strings.TrimSuffix(listing.String(), "\n"))
}
