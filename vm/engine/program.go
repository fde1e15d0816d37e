// Package engine turns source into a running program. It joins an executor, the
// built-ins, imports and a [world.World], and is what a Go program embeds:
//
//	program := engine.New(world.New(world.Config{Stdout: os.Stdout}), engine.NewVM)
//	defer program.Close()
//	result, err := program.Exec(ctx, source.NewFile("例.jsh", text))
//
// [Report] words whatever error a run ends in. [Sandbox] runs code that is not
// trusted. Programs share nothing, so any number can run side by side.
package engine

import (
	"cmp"
	"context"
	"runtime/debug"
	"sync"

	"jishi/bytecode/source"
	"jishi/compiler/syntax"
	"jishi/vm/stdlib/builtins"
	"jishi/vm/value"
	"jishi/vm/world"
)

// A Program is one set of globals, and all that running code against them needs.
// Unless a method says otherwise, it belongs to one goroutine at a time.
type Program struct {
	World    *world.World
	Runtime  *value.Runtime
	Executor Executor
	// Globals are those of the main file.
	Globals Scope
	// OnLoad, if set, hears once of the main file and of each imported one, before
	// the executor does.
	OnLoad func(*syntax.Program)
	// OnCancel, if set, is called where the context of [Program.Do] ends the code,
	// before any 最终 block runs.
	OnCancel func()
	// OnEnd, if set, hears what each [Program.Do] returns.
	OnEnd func(error)

	main      *source.File // the last file given to Load
	trees     map[fileVersion]*syntax.Program
	scopes    map[scopeKey]Scope // of imports
	abortOnce sync.Once
	aborted   chan struct{}
	cause     *source.Error // set before aborted is closed
	memory    *memoryLimit  // or nil
	heap      *heapGuard
}

// New returns a program that lives in w, and takes w over.
//
// A blocked program runs its posted requests when w is nudged. Whoever replaces
// that hook with [world.World.OnNudge] must still call [value.Runtime.Poll] there.
func New(w *world.World, newExecutor NewExecutor) *Program {
	rt := &value.Runtime{World: w, Library: builtins.Library()}
	p := &Program{World: w, Runtime: rt, scopes: map[scopeKey]Scope{}, aborted: make(chan struct{})}
	rt.Library.NameHint = nameHints()
	rt.Import = p.startImport
	w.OnNudge(rt.Poll)
	p.guardHeap()
	p.Executor = newExecutor(rt)
	p.Globals = p.Executor.NewScope()
	return p
}

// Exec loads file and runs it.
func (p *Program) Exec(ctx context.Context, file *source.File) (value.Value, error) {
	topLevel, err := p.Load(file)
	if err != nil {
		return value.Value{}, err
	}
	return p.Run(ctx, topLevel)
}

// Load prepares file as the main file, and returns its top level for [Program.Run].
// A syntax error is a [*source.Error]. Files that are loaded one after another
// share their globals.
func (p *Program) Load(file *source.File) (topLevel value.Value, err error) {
	defer recoverFault(&err)
	tree, err := syntax.ParseMore(file, func(name string) bool { return p.Globals.Get(name).IsSet() })
	if err != nil {
		return value.Value{}, err
	}
	p.main = file
	p.announce(tree)
	return p.Globals.Load(tree)
}

func (p *Program) announce(tree *syntax.Program) {
	if p.OnLoad != nil {
		p.OnLoad(tree)
	}
}

// Run runs a top level under the rules of [Program.Do]. The result is the value of
// the last statement if that is an expression, else 空.
func (p *Program) Run(ctx context.Context, topLevel value.Value) (result value.Value, err error) {
	err = p.Do(ctx, func() (err error) {
		result, err = p.Executor.Run(topLevel)
		return err
	})
	return result, err
}

// Do calls work, which runs code of the program in any way: it may call one of its
// functions, say, or resume a checkpoint. Afterwards the output has been flushed.
// A Go panic becomes a [*Fault].
//
// Once ctx is done the code fails with [context.Cause]. If that is a [*value.Stop]
// the 最终 blocks run; any other cause ends it at once. The program stays usable.
func (p *Program) Do(ctx context.Context, work func() error) (err error) {
	defer func() {
		if flushErr := p.World.Flush(); err == nil {
			err = flushErr
		}
		if p.OnEnd != nil {
			p.OnEnd(err)
		}
	}()
	defer recoverFault(&err)

	working := true
	defer func() { working = false }()
	cancel := func() {
		p.Runtime.Post(func() error {
			if !working {
				return nil
			}
			if p.OnCancel != nil {
				p.OnCancel()
			}
			return context.Cause(ctx)
		})
		p.World.Nudge()
	}
	defer context.AfterFunc(ctx, cancel)()
	if err := context.Cause(ctx); err != nil {
		return err
	}
	err = work()
	return cmp.Or(p.Runtime.Overlooked(), err)
}

// Close ends the program and its World. An error means that something it wrote did
// not arrive.
func (p *Program) Close() error {
	if p.memory != nil {
		p.memory.timer.Stop()
	}
	return cmp.Or(p.Runtime.Exit(), p.World.Close())
}

// Guard calls work, and turns a Go panic into a [*Fault].
func Guard(work func() error) (err error) {
	defer recoverFault(&err)
	return work()
}

// recoverFault, when deferred, turns a panic into a [*Fault] in *err.
func recoverFault(err *error) {
	if cause := recover(); cause != nil {
		*err = &Fault{Cause: cause, Stack: debug.Stack()}
	}
}
