package main

import (
	"fmt"
	"io"
	"os"
	"slices"

	"jishi/vm/engine"
	"jishi/vm/world"
)

// An invocation is what a command is given.
type invocation struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	words          []string // the arguments before "--" that are not our flags
	rest           []string // all that follows "--"
}

// arguments returns the words and the rest, for a command to which "--" only ends the flags.
func (in *invocation) arguments() []string { return slices.Concat(in.words, in.rest) }

// noArguments refuses any argument.
func (in *invocation) noArguments() error {
	if extra := in.arguments(); len(extra) > 0 {
		return extraArgument(extra[0])
	}
	return nil
}

// optionalWord returns the only argument of a command that takes at most one.
func (in *invocation) optionalWord() (word string, given bool, err error) {
	switch words := in.arguments(); len(words) {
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

// report tells the user about err, which may be nil, and returns its exit status.
func (in *invocation) report(err error) int {
	text, status := engine.Report(err)
	if text != "" {
		fmt.Fprintln(in.stderr, text)
	}
	return status
}

// firstOf returns the error that decides the exit status. It reports the other, which
// must not get lost behind it.
func (in *invocation) firstOf(first, second error) error {
	if first == nil {
		return second
	}
	in.report(second)
	return first
}

// usagef returns the error for a wrong command line.
func usagef(format string, args ...any) error {
	return engine.Exitf(engine.StatusUsage, format, args...)
}

// silentExit returns the error for a failure about which all has been said.
func silentExit(status int) error { return &engine.ExitError{Status: status} }

// extraArgument refuses a word that the command has no use for.
func extraArgument(word string) error { return usagef("多余的参数：%s", word) }
