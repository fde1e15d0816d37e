// Package treewalk is the reference executor: it runs a program by walking its
// syntax tree, and is written to be read as the rules of the language.
//
// It shares values, built-ins and modules with the VM, and nothing with the
// compiler, so a fault in either shows as a difference between the two. Speed
// does not matter here.
//
// Every way of leaving a statement early is a Go error: a jump for 中断, 继续
// and 返回, a raise for an exception, and a [value.Stop].
package treewalk

import (
	"jishi/compiler/syntax"
	"jishi/vm/engine"
	"jishi/vm/probe"
	"jishi/vm/value"
)

type executor struct {
	rt      *value.Runtime
	scopes  []*scope
	frames  []*frame // by depth
	nesting int      // statements and expressions under way, in all frames

	handled *raise                     // the innermost exception being handled, or nil
	scenes  map[*value.Exception]scene // of each one's latest raise, under a debugger
	passing *raise                     // the last exception to leave a frame

	hook       probe.Hook
	selected   func(probe.Site) bool
	armed      int
	evaluating bool // a debugger's expression is running, so no event is sent
}

// New returns a reference executor for rt.
func New(rt *value.Runtime) engine.Executor {
	x := &executor{rt: rt, armed: -1, scenes: map[*value.Exception]scene{}}
	rt.Caller = x
	return x
}

func (x *executor) Run(topLevel value.Value) (value.Value, error) {
	x.frames, x.passing = nil, nil
	result, err := x.rt.Call(topLevel)
	if uncaught := x.passing; uncaught != nil && err == error(uncaught.exception) {
		x.scenes[uncaught.exception].restore()
	}
	return result, err
}

func (x *executor) Save(s *value.Snapshot) {
	for _, globals := range x.scopes {
		for _, cell := range globals.cells {
			s.Visit(cell)
		}
	}
	for _, f := range x.frames {
		s.Visit(f.collecting...)
		for _, cell := range f.cells {
			s.Visit(cell)
		}
	}
}

// A scope is the globals of a file or a package. A global that was never
// assigned holds the built-in of its name, if there is one.
type scope struct {
	x     *executor
	cells map[string]value.Value
}

func (x *executor) NewScope() engine.Scope {
	s := &scope{x, map[string]value.Value{}}
	x.scopes = append(x.scopes, s)
	return s
}

func (s *scope) Load(prog *syntax.Program) (value.Value, error) {
	return value.NewFunction(&value.Proto{
		Signature: value.Signature{Name: value.TopLevelName},
		Body:      &closure{routine: resolveFile(prog), globals: s},
	}, nil), nil
}

func (s *scope) Get(name string) value.Value { return s.cell(name).Cell().Content }

func (s *scope) Set(name string, v value.Value) { s.cell(name).Cell().Content = v }

func (s *scope) cell(name string) value.Value {
	if !s.cells[name].IsSet() {
		s.cells[name] = value.NewCell(s.x.rt.Builtin(name))
	}
	return s.cells[name]
}
