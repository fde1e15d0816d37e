// Command jishi runs and debugs programs written in 基石.
//
// It holds only flags and wiring. A subcommand is one file here and one row in
// [commands].
package main

import (
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"jishi/vm/engine"
)

// commands returns the subcommands, in the order of the help page.
func commands() []command {
	return []command{
		debugCommand(),
		dapCommand(),
		mcpCommand(),
		testCommand(),
		traceCommand(),
		compareCommand(),
		disassembleCommand(),
		explainCommand(),
		completionCommand(),
		helpCommand(),
	}
}

// A command is a subcommand, or the plain run.
type command struct {
	names   []string // the Chinese name, then other spellings
	words   string   // what follows the name, for the help page
	summary string
	// declare adds the command's flags, and returns what to do once they are parsed.
	declare func(*flagSet) action
	// runsScript sends the unknown flags after the first word to the script.
	runsScript bool
}

// An action carries out a command. [engine.Report] words its error and gives the
// exit status.
type action func(*invocation) error

func main() {
	tuneCollector()
	// Without this a closed pipe would kill the process before the program's open
	// files are written.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	in := &invocation{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	os.Exit(in.report(engine.Guard(func() error { return dispatch(in, os.Args[1:]) })))
}

func dispatch(in *invocation, args []string) error {
	if len(args) > 0 && isLackingCommand(args[0]) {
		return lacking("子命令", args[0])
	}
	c, args := chooseCommand(args)
	flags, act := c.prepare()
	if err := flags.parse(args, c.runsScript, in); err != nil {
		return err
	}
	if flags.wantsHelp {
		return in.println(c.help())
	}
	return act(in)
}

// chooseCommand returns the command that args ask for, and args without its name.
// Only a subcommand's own flags may stand before its name.
func chooseCommand(args []string) (command, []string) {
	for i, arg := range args {
		if c, ok := commandNamed(arg); ok {
			if flags, _ := c.prepare(); flags.recognizesAll(args[:i]) {
				return c, slices.Concat(args[:i], args[i+1:])
			}
		}
		if !strings.HasPrefix(args[0], "-") {
			break
		}
	}
	return runCommand(), args
}

func commandNamed(name string) (command, bool) {
	for _, c := range commands() {
		if slices.Contains(c.names, name) {
			return c, true
		}
	}
	return command{}, false
}

// prepare declares the flags of c.
func (c command) prepare() (*flagSet, action) {
	flags := newFlagSet()
	act := c.declare(flags)
	flags.BoolVarP(&flags.wantsHelp, "帮助", "h", false, "显示这份帮助")
	flags.alias("帮助", "help")
	return flags, act
}
