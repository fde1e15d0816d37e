package engine

import (
	"jishi/bytecode"
	"jishi/bytecode/source"
	"jishi/compiler"
	"jishi/compiler/syntax"
	"jishi/vm"
	"jishi/vm/probe"
	"jishi/vm/stdlib/builtins"
	"jishi/vm/value"
)

// NewVM returns the default executor: the compiler in front of the VM.
func NewVM(rt *value.Runtime) Executor { return machine{Machine: vm.New(rt)} }

type machine struct {
	*vm.Machine
	precompiled *bytecode.Unit // the code of a file that needs no compiling, or nil
}

var (
	_ probe.Instructions = machine{}
	_ probe.Clock        = machine{}
)

func (m machine) NewScope() Scope { return machineScope{m.Machine.NewScope(), m.precompiled} }

func (m machine) Compile(depth int, file *source.File, e syntax.Expr) (probe.Expr, error) {
	return m.LinkExpr(depth, func(depth int) *bytecode.Unit {
		inFrame := func(name string) bool { return !m.Ref(depth, name).Global() }
		inCell := func(name string) bool { return m.InCell(depth, name) }
		return compiler.CompileExpr(file, e, inFrame, inCell)
	})
}

type machineScope struct {
	*vm.Scope
	precompiled *bytecode.Unit
}

func (s machineScope) Load(tree *syntax.Program) (value.Value, error) {
	if s.precompiled != nil && s.precompiled.File == tree.File {
		return s.Link(s.precompiled)
	}
	return s.Link(compiler.Compile(tree, func(name string) bool { return s.Get(name).IsSet() }))
}

// Compile returns the bytecode that the VM would run for a file.
func Compile(tree *syntax.Program) *bytecode.Unit {
	rt := value.Runtime{Library: builtins.Library()}
	return compiler.Compile(tree, func(name string) bool { return rt.Builtin(name).IsSet() })
}
