package engine

import (
	"context"
	"errors"
	"fmt"

	"jishi/bytecode/source"
	"jishi/vm/value"
	"jishi/vm/world"
)

// Exit statuses.
const (
	StatusFailed      = 1   // a syntax error, or an error that nothing caught
	StatusUsage       = 2   // the command line is wrong
	StatusFault       = 70  // a [Fault]
	StatusInterrupted = 130 // Ctrl-C
	statusClosedPipe  = 141 // what a shell shows for a program that SIGPIPE ended
)

// A Fault is a Go panic: a bug of ours, not of the 基石 program.
type Fault struct {
	Cause any
	Stack []byte
}

func (f *Fault) Error() string {
	return fmt.Sprintf("基石内部出错了。这是基石自己的毛病，不是你的程序的问题；请把程序和下面的内容一起反馈给我们。\n%v\n%s", f.Cause, f.Stack)
}

// An ExitError is a failure outside any program, with the exit status it calls for.
type ExitError struct {
	Status  int
	Message string // in Chinese; empty if all has been said
}

func (e *ExitError) Error() string { return e.Message }

// Exitf returns an [*ExitError].
func Exitf(status int, format string, args ...any) error {
	return &ExitError{status, fmt.Sprintf(format, args...)}
}

// Report returns what to tell the user about err, which may be nil, and the exit
// status. The text may be empty, and does not end in a line break.
func Report(err error) (text string, status int) {
	if err == nil {
		return "", 0
	}
	if stop, ok := errors.AsType[*value.Stop](err); ok {
		if stop.Status == StatusInterrupted {
			text = "\n" + source.Interrupted.Title()
		}
		return text, stop.Status
	}
	if exit, ok := errors.AsType[*ExitError](err); ok {
		return exit.Message, exit.Status
	}
	if fault, ok := errors.AsType[*Fault](err); ok {
		return fault.Error(), StatusFault
	}
	if world.KindOf(err) == world.ClosedPipe {
		return "", statusClosedPipe
	}
	return Describe(err).Report(), StatusFailed
}

// Describe returns any error of this package or of a run as one with a code.
func Describe(err error) *source.Error {
	if e, ok := errors.AsType[*value.Exception](err); ok {
		return e.Source()
	}
	if e, ok := errors.AsType[*source.Error](err); ok {
		return e
	}
	if stop, ok := errors.AsType[*value.Stop](err); ok && stop.Status == StatusInterrupted {
		return &source.Error{Code: source.Interrupted, Message: "用户按下了 Ctrl+C 中断程序"}
	}
	_, unreadable := errors.AsType[*ExitError](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return &source.Error{Code: source.Interrupted, Message: "运行超时"}
	case errors.Is(err, context.Canceled):
		return &source.Error{Code: source.Interrupted, Message: "运行被取消"}
	case unreadable, world.KindOf(err) == world.OutputFailed:
		return &source.Error{Code: source.FileError, Message: err.Error()}
	}
	return &source.Error{Code: source.RuntimeError, Message: err.Error()}
}
