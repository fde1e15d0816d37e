// Command jishi runs and debugs programs written in 基石.
//
// It holds only flags and wiring. A subcommand is one file here and one row in
// [commands]; a flag that watches a plain run is one row in [observerFlags].
package main

import (
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"jishi/vm/engine"
	"jishi/vm/world"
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

// An invocation is what a command is given.
type invocation struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	words          []string // the arguments before "--" that are not our flags
	rest           []string // all that follows "--"
}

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

// usagef returns the error for a wrong command line.
func usagef(format string, args ...any) error {
	return engine.Exitf(engine.StatusUsage, format, args...)
}

// silentExit returns the error for a failure about which all has been said.
func silentExit(status int) error { return &engine.ExitError{Status: status} }

// report tells the user about err, which may be nil, and returns its exit status.
func (in *invocation) report(err error) int {
	text, status := engine.Report(err)
	if text != "" {
		fmt.Fprintln(in.stderr, text)
	}
	return status
}

// optionalWord returns the only argument of a command that takes at most one.
func (in *invocation) optionalWord() (word string, given bool, err error) {
	switch words := slices.Concat(in.words, in.rest); len(words) {
	case 0:
		return "", false, nil
	case 1:
		return words[0], true, nil
	default:
		return "", false, extraArgument(words[1])
	}
}

// worldConfig describes the real world, for a script with the given arguments.
func (in *invocation) worldConfig(args []string) world.Config {
	return world.Config{Stdin: in.stdin, Stdout: in.stdout, Stderr: in.stderr, Args: args, Env: os.Environ()}
}

// println writes a line to standard output. It fails as a program's output does.
func (in *invocation) println(text string) error {
	w := world.New(world.Config{Stdout: in.stdout})
	if err := w.Print([]byte(text + "\n")); err != nil {
		return err
	}
	return w.Close()
}

// extraArgument refuses a word that the command has no use for.
func extraArgument(word string) error { return usagef("多余的参数：%s", word) }
