package main

import (
	"fmt"
	"strings"
)

func completionCommand() command {
	return command{
		names:   []string{"补全", "completion"},
		words:   "bash|zsh",
		summary: "输出 shell 的补全脚本，用法是 eval \"$(jishi 补全 bash)\"",
		declare: func(*flagSet) action { return printCompletion },
	}
}

// bashCompletion takes the cases that list each command's flags, then the names of
// the subcommands. The shell itself completes file names.
const bashCompletion = `_jishi() {
	local word=${COMP_WORDS[COMP_CWORD]} choices=
	if [[ $word == -* ]]; then
		case ${COMP_WORDS[1]} in
%s		esac
	elif ((COMP_CWORD == 1)); then
		choices='%s'
	fi
	COMPREPLY=($(compgen -W "$choices" -- "$word"))
}
complete -o default -F _jishi jishi`

// zshCompletion takes what bashCompletion does.
const zshCompletion = `#compdef jishi
_jishi() {
	local choices
	if [[ $PREFIX == -* ]]; then
		case $words[2] in
%s		esac
	elif ((CURRENT == 2)); then
		choices='%s'
	fi
	compadd -- ${=choices} || _files
}
compdef _jishi jishi`

func printCompletion(in *invocation) error {
	shell, _, err := in.optionalWord()
	if err != nil {
		return err
	}
	script, ok := map[string]string{"bash": bashCompletion, "zsh": zshCompletion}[shell]
	if !ok {
		return usagef("%s", completionCommand().usage())
	}
	var cases strings.Builder
	var names []string
	for _, c := range append(commands(), runCommand()) {
		pattern := "*"
		if c.names != nil {
			pattern = strings.Join(c.names, "|")
		}
		names = append(names, c.names...)
		flags, _ := c.prepare()
		var spellings []string
		for _, flag := range flags.visible() {
			spellings = append(spellings, flags.spellings(flag)...)
		}
		fmt.Fprintf(&cases, "\t\t%s) choices='%s' ;;\n", pattern, strings.Join(spellings, " "))
	}
	return in.println(fmt.Sprintf(script, cases.String(), strings.Join(names, " ")))
}
