package treewalk

import (
	"maps"
	"slices"

	"jishi/bytecode/source"
	"jishi/compiler/syntax"
	"jishi/vm/value"
)

// A closure is the body of a function value.
type closure struct {
	*routine
	globals  *scope
	captured []string // the names of the cells at the start of the function's Env
	isMethod bool
}

// makeFunction evaluates a definition. owner is the class of a method, or nil.
func (f *frame) makeFunction(lit *syntax.FuncLit, owner *value.Class) (value.Value, error) {
	body := &closure{routine: f.inner[lit], globals: f.globals, isMethod: owner != nil}
	var env []value.Value
	for _, name := range slices.Sorted(maps.Keys(body.free)) {
		cell := f.capture(name)
		if name == ownerName && owner != nil {
			cell = value.NewCell(owner.Value())
		}
		if cell.IsSet() {
			body.captured, env = append(body.captured, name), append(env, cell)
		}
	}

	signature := value.Signature{Name: lit.Name, Rest: lit.Rest != nil, Options: lit.Keywords != nil}
	for _, param := range lit.Params {
		signature.Params = append(signature.Params, param.Name.Name)
		signature.Types = append(signature.Types, param.Type)
		if param.Default != nil {
			v, err := f.eval(param.Default)
			if err != nil {
				return value.Value{}, err
			}
			env = append(env, v)
			signature.Defaults++
		}
	}
	return value.NewFunction(&value.Proto{Signature: signature, Body: body}, env), nil
}

func (x *executor) CallFunction(fn *value.Function, args []value.Value, names []string) (value.Value, error) {
	args, err := fn.Bind(nil, args, names)
	if err != nil {
		return value.Value{}, err
	}
	if beyond := len(x.frames) - value.MaxDepth; beyond > 0 && (!x.evaluating || beyond > value.SpareDepth) {
		return value.Value{}, value.RecursionError()
	}
	if err := x.rt.Poll(); err != nil {
		return value.Value{}, err
	}

	f := &frame{executor: x, closure: fn.Body.(*closure), cells: map[string]value.Value{}}
	for i, name := range f.captured {
		f.cells[name] = fn.Env[i]
	}
	if f.lit != nil {
		for name := range f.bound {
			f.cells[name] = value.NewCell(value.Value{})
		}
		for i, name := range f.lit.ParamNames() {
			f.write(name.Name, args[i])
			if i == 0 && f.isMethod {
				f.cells[selfName] = f.cells[name.Name]
			}
		}
	}
	return f.run(fn.Name)
}

// run puts f on the stack for as long as its body runs.
func (f *frame) run(name string) (value.Value, error) {
	if f.depth = len(f.frames); f.depth > 0 {
		caller := f.frames[f.depth-1]
		f.chain = &value.Link{Call: source.Call{Func: name, File: caller.file, Pos: caller.at}, Outer: caller.chain}
	}
	f.frames = append(f.frames, f)
	var result value.Value
	err := f.block(f.body)
	if err == nil {
		result = value.None
	} else if returned, ok := err.(jump); ok {
		result, err = returned.result, nil
	}
	if f.depth > 0 && (f.depth <= f.armed || f.awaited) && f.reporting() {
		err = f.cleanUp(err, func() error { return f.hook.Leave(f.depth, result) })
	}
	f.frames = f.frames[:f.depth]

	// The way to the caller may lead through a built-in, which knows only exceptions.
	if r, ok := err.(*raise); ok {
		f.passing = r
		return value.Value{}, r.exception
	}
	return result, err
}

// operands evaluates the callee of a call, and then its arguments, the named ones last.
func (f *frame) operands(call *syntax.Call) (fn value.Value, args []value.Value, names []string, err error) {
	exprs := append([]syntax.Expr{call.Func}, call.Args...)
	for _, arg := range call.Named {
		exprs, names = append(exprs, arg.Value), append(names, arg.Name)
	}
	values, err := f.evalAll(call, exprs...)
	if err != nil {
		return value.Value{}, nil, nil, err
	}
	return values[0], values[1:], names, nil
}

func (f *frame) call(call *syntax.Call) (value.Value, error) {
	fn, args, names, err := f.operands(call)
	if err != nil {
		return value.Value{}, err
	}
	return f.rt.CallNamed(fn, args, names)
}
