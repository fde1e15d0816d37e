package vm

import (
	"errors"

	"jishi/bytecode"
	"jishi/vm/value"
)

// errMalformed is for an operand of a kind that no compiled code produces, and
// which the verifier cannot rule out in a loaded file.
var errMalformed = errors.New("字节码有误：指令的操作数类型不对")

// step runs the current instruction, whatever its operands are.
func (m *Machine) step() error {
	switch in, rt := m.in, m.rt; in.op {
	case bytecode.Nop:
	case bytecode.Move:
		*in.c = *in.a
	case bytecode.Load, bytecode.LoadCell, bytecode.LoadFree:
		return m.yield(m.load(in))
	case bytecode.NewCell:
		*in.c = value.NewCell(*in.a)
	case bytecode.RenewCell, bytecode.RenewGlobal:
		return m.yield(m.renewCell(in))
	case bytecode.StoreCell:
		return m.proceed(m.storeCell(*in.b, *in.a))
	case bytecode.FreeCell:
		*in.c = m.top.fn.Env[in.n]

	case bytecode.Add:
		return m.yield(rt.Add(*in.a, *in.b))
	case bytecode.Sub:
		return m.yield(rt.Sub(*in.a, *in.b))
	case bytecode.Mul:
		return m.yield(rt.Mul(*in.a, *in.b))
	case bytecode.Div:
		return m.yield(rt.Div(*in.a, *in.b))
	case bytecode.FloorDiv:
		return m.yield(rt.FloorDiv(*in.a, *in.b))
	case bytecode.Mod:
		return m.yield(rt.Mod(*in.a, *in.b))
	case bytecode.Pow:
		return m.yield(rt.Pow(*in.a, *in.b))
	case bytecode.Neg:
		return m.yield(rt.Neg(*in.a))

	case bytecode.Jump:
		return m.branch(true, nil)
	case bytecode.JumpIf:
		return m.branch(value.Truth(*in.a), nil)
	case bytecode.JumpIs:
		return m.branch(value.Same(*in.a, *in.b), nil)
	case bytecode.JumpEq:
		return m.branch(value.Equal(*in.a, *in.b))
	case bytecode.JumpLess:
		return m.branch(rt.Less(*in.a, *in.b))
	case bytecode.JumpLessEq:
		return m.branch(rt.LessEqual(*in.a, *in.b))
	case bytecode.JumpGreater:
		return m.branch(rt.Greater(*in.b, *in.a))
	case bytecode.JumpGreaterEq:
		return m.branch(rt.GreaterEqual(*in.b, *in.a))
	case bytecode.JumpIn:
		return m.branch(rt.Contains(*in.b, *in.a))
	case bytecode.JumpCatches:
		return m.branch(catches(*in.a, *in.b))

	case bytecode.Iterate, bytecode.Repeat:
		return m.proceed(m.startLoop(in))
	case bytecode.Next:
		item, err := in.cursor().Next(rt)
		if item.IsSet() {
			*in.c = item
		}
		return m.branch(item.IsSet(), err)

	case bytecode.GetItem:
		return m.yield(rt.GetItem(*in.a, *in.b))
	case bytecode.SetItem:
		return m.proceed(rt.SetItem(*in.a, *in.b, *in.c))
	case bytecode.GetSlice:
		parts := in.block(3)
		return m.yield(rt.GetSlice(*in.a, parts[0], parts[1], parts[2]))
	case bytecode.SetSlice:
		parts := in.block(4)
		return m.proceed(rt.SetSlice(*in.a, parts[0], parts[1], parts[2], parts[3]))
	case bytecode.GetAttr:
		return m.yield(m.getAttr(*in.a, in.n))
	case bytecode.SetAttr:
		return m.proceed(m.setAttr(*in.a, in.n, *in.b))
	case bytecode.LoadMethod:
		return m.proceed(m.loadMethod(in))
	case bytecode.SuperMethod:
		return m.proceed(m.superMethod(in))

	case bytecode.Call, bytecode.CallMethod:
		return m.call(in)
	case bytecode.Return:
		return m.returnValue(*in.a)
	case bytecode.Enter, bytecode.Exit:
		return m.callContext(in)
	case bytecode.Import:
		return m.importModule(in)

	case bytecode.MakeList:
		return m.yield(value.ListOf(in.block(in.n)...), nil)
	case bytecode.MakeSet:
		return m.yield(makeSet(rt, in.block(in.n)))
	case bytecode.MakeDict:
		return m.yield(rt.DictOf(in.block(2 * in.n)))
	case bytecode.Append, bytecode.Include:
		return m.proceed(collect(rt, *in.a, *in.b))
	case bytecode.Unpack:
		return m.proceed(rt.Unpack(*in.a, in.results(in.n), int(in.count)))
	case bytecode.Show:
		return m.yield(show(rt, *in.a))
	case bytecode.Format:
		return m.yield(format(rt, *in.a, in.name.text))
	case bytecode.Join:
		return m.yield(rt.Join("", in.block(in.n)...))

	case bytecode.Closure:
		return m.yield(closure(m.top.function().unit.functions[in.n], in.block(in.count)))
	case bytecode.Class:
		*in.c = value.NewClass(in.name.text).Value()
	case bytecode.Enum:
		*in.c = value.NewEnum(in.name.text).Value()
	case bytecode.Inherit, bytecode.AddMethod:
		_, err := define(in.op, *in.a, in.name.text, *in.b)
		return m.proceed(err)
	case bytecode.AddMember:
		return m.yield(define(in.op, *in.a, in.name.text, *in.b))
	case bytecode.Super:
		return m.yield(super(*in.a, *in.b))

	case bytecode.Throw:
		return m.throw(*in.a)
	case bytecode.Rethrow:
		return m.throw(value.Value{})
	case bytecode.Resume, bytecode.ResumeStop:
		return m.proceed(m.resume(*in.a, in.op == bytecode.Resume))
	default:
		panic("vm: no step for " + in.op.String())
	}
	return m.proceed(nil)
}

// proceed ends the current instruction, unless that has failed.
func (m *Machine) proceed(err error) error {
	if err == nil {
		m.in = m.in.next()
	}
	return err
}

// yield is proceed for an instruction with a result.
func (m *Machine) yield(result value.Value, err error) error {
	if in := m.in; err == nil {
		*in.c, m.in = result, in.next()
	}
	return err
}

// compiled returns an instruction of the innermost frame as the compiler wrote it.
func (m *Machine) compiled(in *instr) *bytecode.Instr {
	f := m.top.function()
	return &f.Code[f.index(in)]
}

// branch is proceed for a jump whose test gave holds.
func (m *Machine) branch(holds bool, err error) error {
	switch in := m.in; {
	case err != nil:
	case holds:
		m.fuel -= int64(in.targetTicks)
		m.in = in.target
	default:
		m.fuel -= int64(in.otherTicks)
		m.in = in.other
	}
	return err
}

func (m *Machine) startLoop(in *instr) error {
	if in.op == bytecode.Repeat {
		count, err := m.rt.RepeatCount(*in.a)
		in.cursor().Count(0, 1, count)
		return err
	}
	cursor, err := m.rt.Iterate(*in.a)
	*in.cursor() = cursor
	return err
}
