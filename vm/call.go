package vm

import (
	"slices"

	"jishi/bytecode"
	"jishi/vm/value"
)

// call runs Call or CallMethod.
func (m *Machine) call(in *instr) error {
	m.heed()
	var callee value.Value
	var args []value.Value
	if in.op == bytecode.Call {
		callee, args = m.a(in), m.block(in, in.count+spareSlots)[:in.count]
	} else {
		block := m.block(in, 2+in.count+spareSlots)[:2+in.count]
		if callee, args = block[0], block[1:]; !args[0].IsSet() {
			args = args[1:]
		}
	}
	var names []string
	if in.n == neverMatches {
		names = m.top.function().unit.Keywords[m.compiled(in).M-1]
	}
	if callee.Is(value.KindBuiltin) {
		return m.callBuiltin(in, callee.Builtin(), args, names)
	}
	return m.finish(m.begin(callee, args, names, 0))
}

// finish ends a calling instruction with its result, unless that is unset because a frame was pushed.
func (m *Machine) finish(result value.Value, err error) error {
	if err == nil && result.IsSet() {
		*m.c(m.in) = result
		m.in = m.in.next()
	}
	return err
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
	if in.fused && b.Walk != nil && names == nil && b.Walk(m.rt, args, m.cursor(in.next())) {
		m.in = in.next().next()
		return nil
	}
	if len(args) != b.Arity || names != nil {
		if args, err = b.Bind(args, names); err != nil {
			return err
		}
	}
	if b.Start != nil {
		return m.startTask(b.Start(m.rt, args))
	}
	return m.runBuiltin(b, args)
}

func (m *Machine) runBuiltin(b *value.Builtin, args []value.Value) error {
	m.heed()
	return m.finish(b.Run(m.rt, args))
}

// construct turns the count arguments of a call of class into those of its 初始化,
// with the new instance in the slot before them too.
func construct(class *value.Class, args *value.Value, count int32) (init value.Value, _ *value.Value, _ int32) {
	for i := count - 1; i >= 0; i-- {
		*slot(args, i+2) = *slot(args, i)
	}
	self := class.New().Value()
	*args, *slot(args, 1) = self, self
	return class.Init, slot(args, 1), count + 1
}

func (m *Machine) returnValue(result value.Value) error {
	if !result.IsSet() {
		return errMalformed
	}
	if m.top.duties == resumesTask && m.armedDepth < 0 {
		return m.returnToTask(result)
	}
	slots := m.top.slots
	duties, err := m.leave(result)
	if duties&constructs != 0 {
		result = *slot(slots, -1)
	}
	switch {
	case duties&returnsToGo != 0:
		m.result, m.failure = result, err
	case duties&resumesTask != 0:
		if task := m.popTask(); err == nil {
			return m.advance(task, task.Step(m.rt, result, &m.nextStep))
		}
		return err
	default:
		return m.finish(result, err)
	}
	return nil
}

// callContext runs Enter or Exit.
func (m *Machine) callContext(in *instr) error {
	context := m.a(in)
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
		Name:    m.names[in.n].text,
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
	return m.finish(next.Result, err)
}

// returnToTask is returnValue for a task's callback. Most often the task calls
// the same function again, and the frame can stay.
func (m *Machine) returnToTask(result value.Value) error {
	ended, stack := *m.top, len(m.stack)
	m.in, m.top = ended.call, m.top.outer()
	task, next, layout := m.tasks[len(m.tasks)-1], &m.nextStep, &ended.fn.Layout
	err := task.Step(m.rt, result, next)
	args := next.Args()
	if err != nil || next.Func != ended.fn.Value() || len(args) != int(layout.Arity) || len(m.stack) != stack {
		return m.advance(m.popTask(), err)
	}
	for i, arg := range args {
		*slot(ended.slots, int32(i)) = arg
	}
	m.push(ended.fn, ended.slots, layout.Arity, resumesTask)
	return nil
}

func (m *Machine) popTask() value.Task {
	last := len(m.tasks) - 1
	task := m.tasks[last]
	m.tasks[last], m.tasks = nil, m.tasks[:last]
	return task
}
