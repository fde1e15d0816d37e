package engine

import (
	"jishi/bytecode/source"
	"jishi/compiler/syntax"
	"jishi/vm/probe"
	"jishi/vm/value"
)

// An Executor runs syntax trees: the VM, behind the compiler, or the reference
// executor. The VM is also a [probe.Instructions] and a [probe.Clock].
type Executor interface {
	probe.Target
	// Saver covers the frames and all globals, which [value.Runtime.Measure] needs.
	value.Saver

	// NewScope returns an empty set of globals.
	NewScope() Scope
	// Run runs what Scope.Load returned as the frame of depth 0. It may be called
	// again afterwards, as a REPL does. The error is a [*value.Exception], a
	// [*value.Stop], or whatever else ended the program.
	Run(topLevel value.Value) (value.Value, error)
	// Compile prepares the expression e, whose text is in file, for the frames
	// of the function that is running at depth.
	Compile(depth int, file *source.File, e syntax.Expr) (probe.Expr, error)
}

// A NewExecutor makes an executor for rt, and sets rt.Caller.
type NewExecutor func(rt *value.Runtime) Executor

// A Scope is the globals of the main program, of an imported file, or of a package.
type Scope interface {
	// Load returns the top level of a file as a function without parameters. Its
	// result is the value of the last statement if that is an expression, else 空.
	// An import calls it like any function, and so gives it a frame.
	Load(*syntax.Program) (value.Value, error)
	// Get returns a global. One that was never assigned is unset, or the built-in of that name.
	Get(name string) value.Value
	Set(name string, v value.Value)
}
