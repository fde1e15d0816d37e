package vm

import (
	"errors"
	"slices"

	"jishi/bytecode"
	"jishi/vm/value"
)

// call runs Call or CallMethod.
func (m *Machine) call(in *instr) error {
	count := in.n
	if in.op == bytecode.CallMethod {
		count++
	}
	args := in.block(count + spareArguments)[:count]
	if in.op == bytecode.CallMethod && !args[0].IsSet() {
		args = args[1:]
	}
	var names []string
	if keywords := m.compiled(in).M; keywords != 0 {
		names = m.top.function().unit.Keywords[keywords-1]
	}
	if in.a.Is(value.KindBuiltin) {
		return m.callBuiltin(in, in.a.Builtin(), args, names)
	}
	return m.finish(m.begin(*in.a, args, names, 0))
}

// finish ends a calling instruction with its result, unless that is unset because a frame was pushed.
func (m *Machine) finish(result value.Value, err error) error {
	if !result.IsSet() {
		return err
	}
	return m.yield(result, err)
}

// begin starts a call. If that runs a 基石 function it pushes the frame, and the result is unset.
func (m *Machine) begin(callee value.Value, args []value.Value, names []string, duties duty) (value.Value, error) {
	var self value.Value
	switch {
	case callee.Is(value.KindFunction):
	case callee.Is(value.KindClass) && callee.Class().Init.Is(value.KindFunction):
		callee, self = callee.Class().Init, callee.Class().New().Value()
		duties |= constructs
	case callee.Is(value.KindMethod) && callee.Method().Func.Is(value.KindFunction):
		callee, self = callee.Method().Func, callee.Method().Self
	default:
		return m.rt.CallNamed(callee, args, names)
	}
	return value.Value{}, m.enter(callee.Function(), self, args, names, duties)
}

func (m *Machine) callBuiltin(in *instr, b *value.Builtin, args []value.Value, names []string) (err error) {
	if in.fused && b.Walk != nil && in.next().op == bytecode.Iterate && names == nil && b.Walk(m.rt, args, in.next().cursor()) {
		if iterate := in.next(); m.eachStep == nil {
			m.in = iterate.target
		} else {
			m.in = iterate.next()
		}
		return nil
	}
	if len(args) < b.Arity || len(args) > b.Arity && !b.Variadic || names != nil {
		if args, err = b.Bind(args, names); err != nil {
			return err
		}
	}
	if b.Start != nil {
		return m.startTask(b.Start(m.rt, args))
	}
	return m.yield(b.Run(m.rt, args))
}

// errReturned ends the loop when a frame that returnsToGo has returned.
var errReturned = errors.New("vm: returned to Go")

func (m *Machine) returnValue(result value.Value) error {
	if !result.IsSet() {
		return errMalformed
	}
	if m.top.duties == resumesTask && m.armedDepth < 0 && m.repeatCallback(result) {
		return nil
	}
	self := *m.top.activation().self()
	duties, err := m.leave(result)
	if duties&constructs != 0 {
		result = self
	}
	switch {
	case duties&returnsToGo != 0:
		m.result, m.failure = result, err
		return errReturned
	case duties&resumesTask != 0:
		if task := m.popTask(); err == nil {
			return m.advance(task, task.Step(m.rt, result, &m.nextStep))
		}
		return err
	default:
		return m.yield(result, err)
	}
}

// callContext runs Enter or Exit.
func (m *Machine) callContext(in *instr) error {
	context := *in.a
	method, exit, err := m.rt.ContextMethods(context)
	if in.op == bytecode.Exit {
		method = exit
	}
	result := context
	if method.IsSet() {
		result, err = m.begin(method, []value.Value{context}, nil, 0)
	}
	return m.finish(result, err)
}

func (m *Machine) importModule(in *instr) error {
	flags := m.compiled(in).M
	return m.startTask(m.rt.Import(value.Import{
		Name:    in.name.text,
		Package: flags&bytecode.ImportPackage != 0,
		Python:  flags&bytecode.ImportPython != 0,
		Aliased: flags&bytecode.ImportAliased != 0,
		From:    m.top.function().unit.File,
	}))
}

func (m *Machine) startTask(task value.Task, err error) error {
	if err != nil {
		return err
	}
	return m.advance(task, task.Step(m.rt, value.Value{}, &m.nextStep))
}

// advance does what the task of the current instruction has asked for, given the
// error of that step, until the task ends or has a frame running.
func (m *Machine) advance(task value.Task, err error) error {
	next := &m.nextStep
	for err == nil && next.Func.IsSet() {
		args := next.Args()
		if !next.Func.Is(value.KindFunction) {
			args = slices.Clone(args) // a built-in may start a task of its own
		}
		var result value.Value
		if result, err = m.begin(next.Func, args, nil, resumesTask); err != nil {
			break
		}
		if !result.IsSet() {
			m.tasks = append(m.tasks, task)
			return nil
		}
		err = task.Step(m.rt, result, next)
	}
	result := next.Result
	*next = value.Step{} // or the result would live until the next task
	return m.finish(result, err)
}

// repeatCallback lets the frame of a task's callback run again with the next arguments, if it can.
func (m *Machine) repeatCallback(result value.Value) bool {
	f, a := m.top.function(), m.top.activation()
	task, repeats := m.tasks[len(m.tasks)-1].(value.Repeater)
	if !repeats || f.arity < 0 || !task.Repeat(result, a.slots[:f.arity]) {
		return false
	}
	f.fill(a.slots, a.slots[:f.arity])
	m.in = &a.code[0]
	m.fuel--
	return true
}

func (m *Machine) popTask() value.Task {
	last := len(m.tasks) - 1
	task := m.tasks[last]
	m.tasks[last], m.tasks = nil, m.tasks[:last]
	return task
}
