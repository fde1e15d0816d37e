package vm

import (
	"slices"

	"jishi/bytecode"
	"jishi/vm/value"
)

// call runs Call or CallMethod.
func (m *Machine) call(in *instr) error {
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
	result, err := m.begin(callee, args, names, 0)
	return m.finish(in, result, err)
}

// finish ends a calling instruction with its result, unless that is unset because a frame was pushed.
func (m *Machine) finish(in *instr, result value.Value, err error) error {
	if err == nil && result.IsSet() {
		*m.c(in) = result
		m.in = in.next()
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
	if in.walked && b.Intrinsic == value.IntrinsicRange && names == nil {
		if cursor, ok := value.RangeCursor(args); ok {
			*m.cursor(in.next()) = cursor
			m.in = in.next().next()
			return nil
		}
	}
	if len(args) != b.Arity || names != nil {
		if args, err = b.Bind(args, names); err != nil {
			return err
		}
	}
	if b.Start != nil {
		return m.startTask(b.Start(m.rt, args))
	}
	result, err := b.Run(m.rt, args)
	return m.finish(in, result, err)
}

func (m *Machine) returnValue(result value.Value) error {
	if !result.IsSet() {
		return errMalformed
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
			return m.advance(task, result)
		}
		return err
	default:
		return m.finish(m.in, result, err)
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
	return m.finish(in, result, err)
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
	return m.advance(task, value.Value{})
}

// advance steps the task of the current instruction until it ends or has a frame running.
func (m *Machine) advance(task value.Task, last value.Value) (err error) {
	for next := &m.nextStep; ; {
		if err := task.Step(m.rt, last, next); err != nil || !next.Func.IsSet() {
			return m.finish(m.in, next.Result, err)
		}
		args := next.Args()
		if !next.Func.Is(value.KindFunction) {
			args = slices.Clone(args) // a built-in may start a task of its own
		}
		if last, err = m.begin(next.Func, args, nil, resumesTask); err != nil {
			return err
		}
		if !last.IsSet() {
			m.tasks = append(m.tasks, task)
			return nil
		}
	}
}

func (m *Machine) popTask() value.Task {
	last := len(m.tasks) - 1
	task := m.tasks[last]
	m.tasks[last], m.tasks = nil, m.tasks[:last]
	return task
}
