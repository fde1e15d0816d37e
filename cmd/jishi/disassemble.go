package main

import (
	"strings"

	"jishi/compiler"
	"jishi/compiler/syntax"
	"jishi/vm/engine"
	"jishi/vm/stdlib/builtins"
	"jishi/vm/value"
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
	// The code depends on which names are predefined, and must be what a run gets.
	rt := &value.Runtime{Library: builtins.Library()}
	unit := compiler.Compile(tree, func(name string) bool { return rt.Builtin(name).IsSet() })
	var listing strings.Builder
	if err := unit.WriteListing(&listing); err != nil {
		return err
	}
	return in.println(strings.TrimSuffix(listing.String(), "\n"))
}
