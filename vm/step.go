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
		*m.c(in) = m.a(in)
	case bytecode.Load, bytecode.LoadCell, bytecode.LoadFree:
		v, err = m.load(in)
	case bytecode.NewCell:
		v = value.NewCell(m.a(in))
	case bytecode.RenewCell, bytecode.RenewGlobal, bytecode.StoreCell:
		v, err = m.changeCell(in)
	case bytecode.FreeCell:
		v = m.top.fn.Env[in.n]

	case bytecode.Add:
		v, err = rt.Add(m.a(in), m.b(in))
	case bytecode.Sub:
		v, err = rt.Sub(m.a(in), m.b(in))
	case bytecode.Mul:
		v, err = rt.Mul(m.a(in), m.b(in))
	case bytecode.Div:
		v, err = rt.Div(m.a(in), m.b(in))
	case bytecode.FloorDiv:
		v, err = rt.FloorDiv(m.a(in), m.b(in))
	case bytecode.Mod:
		v, err = rt.Mod(m.a(in), m.b(in))
	case bytecode.Pow:
		v, err = rt.Pow(m.a(in), m.b(in))
	case bytecode.Neg:
		v, err = rt.Neg(m.a(in))

	case bytecode.Jump:
		return m.branch(in, true, nil)
	case bytecode.JumpIf:
		return m.branch(in, value.Truth(m.a(in)), nil)
	case bytecode.JumpIs:
		return m.branch(in, value.Same(m.a(in), m.b(in)), nil)
	case bytecode.JumpEq:
		holds, err = value.Equal(m.a(in), m.b(in))
		return m.branch(in, holds, err)
	case bytecode.JumpLess:
		holds, err = rt.Less(m.a(in), m.b(in))
		return m.branch(in, holds, err)
	case bytecode.JumpLessEq:
		holds, err = rt.LessEqual(m.a(in), m.b(in))
		return m.branch(in, holds, err)
	case bytecode.JumpGreater:
		holds, err = rt.Greater(m.b(in), m.a(in))
		return m.branch(in, holds, err)
	case bytecode.JumpGreaterEq:
		holds, err = rt.GreaterEqual(m.b(in), m.a(in))
		return m.branch(in, holds, err)
	case bytecode.JumpIn:
		holds, err = rt.Contains(m.b(in), m.a(in))
		return m.branch(in, holds, err)
	case bytecode.JumpCatches:
		holds, err = catches(m.a(in), m.b(in))
		return m.branch(in, holds, err)

	case bytecode.Iterate, bytecode.Repeat:
		err = m.startLoop(in)
	case bytecode.Next:
		return m.nextItem()

	case bytecode.GetItem:
		v, err = rt.GetItem(m.a(in), m.b(in))
	case bytecode.SetItem:
		err = rt.SetItem(m.a(in), m.b(in), *m.c(in))
	case bytecode.GetSlice:
		parts := m.block(in, 3)
		v, err = rt.GetSlice(m.a(in), parts[0], parts[1], parts[2])
	case bytecode.SetSlice:
		parts := m.block(in, 4)
		err = rt.SetSlice(m.a(in), parts[0], parts[1], parts[2], parts[3])
	case bytecode.GetAttr:
		v, err = m.getAttr(m.a(in), in.n)
	case bytecode.SetAttr:
		err = m.setAttr(m.a(in), in.n, m.b(in))
	case bytecode.LoadMethod:
		err = m.loadMethod(in)
	case bytecode.SuperMethod:
		err = m.superMethod(in)

	case bytecode.Call, bytecode.CallMethod:
		return m.call(in)
	case bytecode.Return:
		return m.returnValue(m.a(in))
	case bytecode.Enter, bytecode.Exit:
		return m.callContext(in)
	case bytecode.Import:
		return m.importModule(in)

	case bytecode.MakeList:
		v = value.ListOf(m.block(in, in.n)...)
	case bytecode.MakeSet:
		v, err = makeSet(rt, m.block(in, in.n))
	case bytecode.MakeDict:
		v, err = makeDict(rt, m.block(in, 2*in.n))
	case bytecode.Append, bytecode.Include:
		err = collect(rt, m.a(in), m.b(in))
	case bytecode.Unpack:
		err = rt.Unpack(m.a(in), m.results(in, in.n), int(in.count))
	case bytecode.Show:
		v, err = show(rt, m.a(in))
	case bytecode.Format:
		v, err = asText(rt.Format(m.a(in), m.names[in.n].text))
	case bytecode.Join:
		v, err = m.join(m.block(in, in.n))

	case bytecode.Closure:
		v, err = closure(m.functions[in.n], m.block(in, in.count))
	case bytecode.Class:
		v = value.NewClass(m.names[in.n].text).Value()
	case bytecode.Enum:
		v = value.NewEnum(m.names[in.n].text).Value()
	case bytecode.Inherit, bytecode.AddMethod, bytecode.AddMember:
		v, err = define(in.op, m.a(in), m.names[in.n].text, m.b(in))
	case bytecode.Super:
		v, err = super(m.a(in), m.b(in))

	case bytecode.Throw:
		err = m.throw(m.a(in))
	case bytecode.Rethrow:
		err = m.throw(value.Value{})
	case bytecode.Resume, bytecode.ResumeStop:
		err = m.resume(m.a(in), in.op == bytecode.Resume)
	}
	if err != nil {
		return err
	}
	if v.IsSet() {
		*m.c(in) = v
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
	case holds == in.sense:
		m.fuel -= int64(in.ticks)
		m.in = in.target()
	default:
		m.in = in.next()
	}
	return err
}

func (m *Machine) startLoop(in *instr) error {
	if in.op == bytecode.Repeat {
		count, err := m.rt.RepeatCount(m.a(in))
		m.cursor(in).Count(0, 1, count)
		return err
	}
	cursor, err := m.rt.Iterate(m.a(in))
	*m.cursor(in) = cursor
	return err
}

func (m *Machine) nextItem() error {
	in := m.in
	item, err := m.cursor(in).Next(m.rt)
	if item.IsSet() {
		*m.c(in) = item
	}
	return m.branch(in, item.IsSet(), err)
}
