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
	m.heed()
	in, rt := m.in, m.rt
	var v value.Value
	var holds bool
	var err error
	switch in.op {
	case bytecode.Move:
		*in.c = *in.a
	case bytecode.Load, bytecode.LoadCell, bytecode.LoadFree:
		v, err = m.load(in)
	case bytecode.NewCell:
		v = value.NewCell(*in.a)
	case bytecode.RenewCell, bytecode.RenewGlobal, bytecode.StoreCell:
		v, err = m.changeCell(in)
	case bytecode.FreeCell:
		v = m.top.fn.Env[in.n]

	case bytecode.Add:
		v, err = rt.Add(*in.a, *in.b)
	case bytecode.Sub:
		v, err = rt.Sub(*in.a, *in.b)
	case bytecode.Mul:
		v, err = rt.Mul(*in.a, *in.b)
	case bytecode.Div:
		v, err = rt.Div(*in.a, *in.b)
	case bytecode.FloorDiv:
		v, err = rt.FloorDiv(*in.a, *in.b)
	case bytecode.Mod:
		v, err = rt.Mod(*in.a, *in.b)
	case bytecode.Pow:
		v, err = rt.Pow(*in.a, *in.b)
	case bytecode.Neg:
		v, err = rt.Neg(*in.a)

	case bytecode.Jump:
		return m.branch(in, true, nil)
	case bytecode.JumpIf:
		return m.branch(in, value.Truth(*in.a), nil)
	case bytecode.JumpIs:
		return m.branch(in, value.Same(*in.a, *in.b), nil)
	case bytecode.JumpEq:
		holds, err = value.Equal(*in.a, *in.b)
		return m.branch(in, holds, err)
	case bytecode.JumpLess:
		holds, err = rt.Less(*in.a, *in.b)
		return m.branch(in, holds, err)
	case bytecode.JumpLessEq:
		holds, err = rt.LessEqual(*in.a, *in.b)
		return m.branch(in, holds, err)
	case bytecode.JumpGreater:
		holds, err = rt.Greater(*in.b, *in.a)
		return m.branch(in, holds, err)
	case bytecode.JumpGreaterEq:
		holds, err = rt.GreaterEqual(*in.b, *in.a)
		return m.branch(in, holds, err)
	case bytecode.JumpIn:
		holds, err = rt.Contains(*in.b, *in.a)
		return m.branch(in, holds, err)
	case bytecode.JumpCatches:
		holds, err = catches(*in.a, *in.b)
		return m.branch(in, holds, err)

	case bytecode.Iterate, bytecode.Repeat:
		err = m.startLoop(in)
	case bytecode.Next:
		return m.nextItem()

	case bytecode.GetItem:
		v, err = rt.GetItem(*in.a, *in.b)
	case bytecode.SetItem:
		err = rt.SetItem(*in.a, *in.b, *in.c)
	case bytecode.GetSlice:
		parts := in.block(3)
		v, err = rt.GetSlice(*in.a, parts[0], parts[1], parts[2])
	case bytecode.SetSlice:
		parts := in.block(4)
		err = rt.SetSlice(*in.a, parts[0], parts[1], parts[2], parts[3])
	case bytecode.GetAttr:
		v, err = m.getAttr(*in.a, in.n)
	case bytecode.SetAttr:
		err = m.setAttr(*in.a, in.n, *in.b)
	case bytecode.LoadMethod:
		err = m.loadMethod(in)
	case bytecode.SuperMethod:
		err = m.superMethod(in)

	case bytecode.Call, bytecode.CallMethod:
		return m.call(in)
	case bytecode.Return:
		return m.returnValue(*in.a)
	case bytecode.Enter, bytecode.Exit:
		return m.callContext(in)
	case bytecode.Import:
		return m.importModule(in)

	case bytecode.MakeList:
		v = rt.ListOf(in.block(in.n)...)
	case bytecode.MakeSet:
		v, err = makeSet(rt, in.block(in.n))
	case bytecode.MakeDict:
		v, err = makeDict(rt, in.block(2*in.n))
	case bytecode.Append, bytecode.Include:
		err = collect(rt, *in.a, *in.b)
	case bytecode.Unpack:
		err = rt.Unpack(*in.a, in.results(in.n), int(in.count))
	case bytecode.Show:
		v, err = show(rt, *in.a)
	case bytecode.Format:
		v, err = asText(rt.Format(*in.a, m.names[in.n].text))
	case bytecode.Join:
		v, err = rt.Join(in.block(in.n)...)

	case bytecode.Closure:
		v, err = closure(m.top.function().unit.functions[in.n], in.block(in.count))
	case bytecode.Class:
		v = value.NewClass(m.names[in.n].text).Value()
	case bytecode.Enum:
		v = value.NewEnum(m.names[in.n].text).Value()
	case bytecode.Inherit, bytecode.AddMethod, bytecode.AddMember:
		v, err = define(in.op, *in.a, m.names[in.n].text, *in.b)
	case bytecode.Super:
		v, err = super(*in.a, *in.b)

	case bytecode.Throw:
		err = m.throw(*in.a)
	case bytecode.Rethrow:
		err = m.throw(value.Value{})
	case bytecode.Resume, bytecode.ResumeStop:
		err = m.resume(*in.a, in.op == bytecode.Resume)
	}
	if err != nil {
		return err
	}
	if v.IsSet() {
		*in.c = v
	}
	m.in = in.next()
	return nil
}

// compiled returns an instruction of the innermost frame as the compiler wrote it.
func (m *Machine) compiled(in *instr) *bytecode.Instr {
	f := m.top.function()
	return &f.Code[f.index(in)]
}

// branch ends a conditional jump whose test gave holds.
func (m *Machine) branch(in *instr, holds bool, err error) error {
	switch {
	case err != nil:
	case holds:
		m.fuel -= int64(in.ticks & 1)
		m.in = in.target
	default:
		m.fuel -= int64(in.ticks >> 1)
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

func (m *Machine) nextItem() error {
	in := m.in
	item, err := in.cursor().Next(m.rt)
	if item.IsSet() {
		*in.c = item
	}
	return m.branch(in, item.IsSet(), err)
}
