package vm

import (
	"math/bits"
	"unsafe"

	"jishi/bytecode"
	"jishi/vm/value"
)

// An exit says why the dispatch loop has returned.
type exit uint8

const (
	needsStep exit = iota // the instruction is a case that the loop does not do
	needsHook             // the armed table has an entry for the instruction
	needsFuel             // the countdown has run out
)

// loop runs instructions for as long as it can do so without calling a Go
// function: Go saves no registers across a call, so a single one would make
// every case spill. Each helper used here must be inlined, which a test checks.
//
// A case only ever does early what step would do. It changes nothing before it
// knows that it can finish.
func (m *Machine) loop() (why exit) {
	in, top := m.in, m.top
	base := bases{top.slots, unsafe.SliceData(m.statics)}
	hook, armed := m.hook, unsafe.Pointer(unsafe.SliceData(m.armed))
	var (
		holds  bool         // the outcome of a test
		callee value.Value  // of a call
		args   *value.Value // its first argument
		count  int32        // and their number
	)
	if m.fuel <= 0 {
		return needsFuel
	}
	for {
		if hook != nil && *(*int32)(unsafe.Add(armed, 4*int(in.address))) != 0 {
			why = needsHook
			goto leave
		}
		switch in.op {
		case bytecode.Nop:

		case bytecode.Move:
			*base.at(in.cMode, in.c) = *base.at(in.aMode, in.a)

		case bytecode.Load:
			v := *base.at(in.aMode, in.a)
			if !v.IsSet() {
				goto step
			}
			*base.at(in.cMode, in.c) = v

		case bytecode.LoadCell:
			cell := *base.at(in.aMode, in.a)
			if !cell.IsCell() || !cell.Cell().Content.IsSet() {
				goto step
			}
			*base.at(in.cMode, in.c) = cell.Cell().Content

		case bytecode.LoadFree:
			v := slot(unsafe.SliceData(top.fn.Env), in.n).Cell().Content
			if !v.IsSet() {
				goto step
			}
			*base.at(in.cMode, in.c) = v

		case bytecode.StoreCell:
			cell := *base.at(in.bMode, in.b)
			if !cell.IsCell() || !cell.Cell().Content.IsSet() {
				goto step
			}
			cell.Cell().Content = *base.at(in.aMode, in.a)

		case bytecode.Add:
			a, b := base.at(in.aMode, in.a), base.at(in.bMode, in.b)
			if a.IsInt() && b.IsInt() {
				x, y := a.Int(), b.Int()
				if sum := x + y; (sum^x)&(sum^y) >= 0 {
					*base.at(in.cMode, in.c) = value.Int(sum)
					break
				}
			} else if a.IsFloat() && b.IsFloat() {
				*base.at(in.cMode, in.c) = value.Float(a.Float() + b.Float())
				break
			} else if isSmall(*a) && isSmall(*b) {
				*base.at(in.cMode, in.c) = value.Float(asFloat(*a) + asFloat(*b))
				break
			}
			goto step

		case bytecode.Sub:
			a, b := base.at(in.aMode, in.a), base.at(in.bMode, in.b)
			if a.IsInt() && b.IsInt() {
				x, y := a.Int(), b.Int()
				if difference := x - y; (x^y)&(x^difference) >= 0 {
					*base.at(in.cMode, in.c) = value.Int(difference)
					break
				}
			} else if a.IsFloat() && b.IsFloat() {
				*base.at(in.cMode, in.c) = value.Float(a.Float() - b.Float())
				break
			} else if isSmall(*a) && isSmall(*b) {
				*base.at(in.cMode, in.c) = value.Float(asFloat(*a) - asFloat(*b))
				break
			}
			goto step

		case bytecode.Mul:
			a, b := base.at(in.aMode, in.a), base.at(in.bMode, in.b)
			if a.IsInt() && b.IsInt() {
				x, y := a.Int(), b.Int()
				high, low := bits.Mul64(uint64(x), uint64(y))
				if int64(high)-x>>63&y-y>>63&x == int64(low)>>63 {
					*base.at(in.cMode, in.c) = value.Int(int64(low))
					break
				}
			} else if a.IsFloat() && b.IsFloat() {
				*base.at(in.cMode, in.c) = value.Float(a.Float() * b.Float())
				break
			} else if isSmall(*a) && isSmall(*b) {
				*base.at(in.cMode, in.c) = value.Float(asFloat(*a) * asFloat(*b))
				break
			}
			goto step

		case bytecode.Div:
			a, b := *base.at(in.aMode, in.a), *base.at(in.bMode, in.b)
			if !isSmall(a) || !isSmall(b) || asFloat(b) == 0 {
				goto step
			}
			*base.at(in.cMode, in.c) = value.Float(asFloat(a) / asFloat(b))

		case bytecode.FloorDiv:
			a, b := base.at(in.aMode, in.a), base.at(in.bMode, in.b)
			x, y := a.Int(), b.Int()
			if !a.IsInt() || !b.IsInt() || y <= 0 {
				goto step
			}
			*base.at(in.cMode, in.c) = value.Int(x/y + x%y>>63)

		case bytecode.Mod:
			a, b := base.at(in.aMode, in.a), base.at(in.bMode, in.b)
			x, y := a.Int(), b.Int()
			if !a.IsInt() || !b.IsInt() || y <= 0 {
				goto step
			}
			*base.at(in.cMode, in.c) = value.Int(x%y + x%y>>63&y)

		case bytecode.Neg:
			a := *base.at(in.aMode, in.a)
			if a.IsFloat() {
				*base.at(in.cMode, in.c) = value.Float(-a.Float())
			} else if isSmall(a) {
				*base.at(in.cMode, in.c) = value.Int(-a.Int())
			} else {
				goto step
			}

		case bytecode.Jump:
			goto jump

		case bytecode.JumpIf:
			a := base.at(in.aMode, in.a)
			if a.IsBool() || a.IsInt() || a.IsNone() {
				holds = a.Bool()
			} else if a.Is(value.KindList) {
				holds = a.List().Len() > 0
			} else {
				goto step
			}
			if holds == in.sense {
				goto jump
			}

		case bytecode.JumpEq:
			a, b := base.at(in.aMode, in.a), base.at(in.bMode, in.b)
			if a.IsInt() && b.IsInt() {
				holds = a.Int() == b.Int()
			} else if a.IsFloat() {
				goto step
			} else if holds = *a == *b; !holds && !b.IsNone() {
				if !a.Is(value.KindText) || !b.Is(value.KindText) || !a.Text().Differs(b.Text()) {
					goto step
				}
			}
			if holds == in.sense {
				goto jump
			}

		case bytecode.JumpIs:
			a, b := base.at(in.aMode, in.a), base.at(in.bMode, in.b)
			if !b.IsNone() && !b.IsInt() && !b.HasFields() {
				goto step
			}
			if (*a == *b) == in.sense {
				goto jump
			}

		// The linker gives a > b as b < a.
		case bytecode.JumpLess, bytecode.JumpGreater:
			a, b := base.at(in.aMode, in.a), base.at(in.bMode, in.b)
			if a.IsInt() && b.IsInt() {
				holds = a.Int() < b.Int()
			} else if isSmall(*a) && isSmall(*b) {
				holds = asFloat(*a) < asFloat(*b)
			} else {
				goto step
			}
			if holds == in.sense {
				goto jump
			}

		case bytecode.JumpLessEq, bytecode.JumpGreaterEq:
			a, b := base.at(in.aMode, in.a), base.at(in.bMode, in.b)
			if a.IsInt() && b.IsInt() {
				holds = a.Int() <= b.Int()
			} else if isSmall(*a) && isSmall(*b) {
				holds = asFloat(*a) <= asFloat(*b)
			} else {
				goto step
			}
			if holds == in.sense {
				goto jump
			}

		case bytecode.Next:
			cursor := (*value.Cursor)(unsafe.Add(unsafe.Pointer(base.frame), in.b))
			if cursor.Counts() {
				if n, ok := cursor.NextCount(); ok {
					*base.at(in.cMode, in.c) = value.Int(n)
					goto jump
				}
			} else if !cursor.WalksList() {
				goto step
			} else if item := cursor.NextItem(); item != nil {
				*base.at(in.cMode, in.c) = *item
				goto jump
			}

		case bytecode.GetItem:
			x, key := base.at(in.aMode, in.a), base.at(in.bMode, in.b)
			if !x.Is(value.KindList) || !key.IsInt() {
				goto step
			}
			items, i := x.List().Items(), uint(key.Int())
			if i >= uint(len(items)) {
				if i += uint(len(items)); key.Int() >= 0 || i >= uint(len(items)) {
					goto step
				}
			}
			*base.at(in.cMode, in.c) = items[i]

		case bytecode.SetItem:
			x, key := base.at(in.aMode, in.a), base.at(in.bMode, in.b)
			if !x.Is(value.KindList) || !key.IsInt() || uint(key.Int()) >= uint(x.List().Len()) {
				goto step
			}
			x.List().Set(int(key.Int()), *base.at(in.cMode, in.c))

		case bytecode.Append:
			list := base.at(in.aMode, in.a)
			if !list.Is(value.KindList) || !list.List().TryAppend(*base.at(in.bMode, in.b)) {
				goto step
			}

		case bytecode.GetAttr:
			x := base.at(in.aMode, in.a)
			if !x.HasFields() {
				goto step
			}
			o := x.Instance()
			members, id := o.Shape().Members, uint(in.n)
			if id >= uint(len(members)) || members[id].Field == 0 {
				goto step
			}
			*base.at(in.cMode, in.c) = o.Get(&members[id])

		case bytecode.SetAttr:
			x := base.at(in.aMode, in.a)
			if !x.HasFields() {
				goto step
			}
			o := x.Instance()
			members, id := o.Shape().Members, uint(in.n)
			if id >= uint(len(members)) {
				goto step
			}
			place := o.Place(&members[id])
			if place == nil {
				goto step
			}
			*place = *base.at(in.bMode, in.b)

		case bytecode.LoadMethod:
			x, pair := *base.at(in.aMode, in.a), (*[2]value.Value)(unsafe.Add(unsafe.Pointer(base.frame), in.c))
			if !x.HasFields() {
				method := m.names[in.n].methods[x.Kind()]
				if method == nil {
					goto step
				}
				pair[0], pair[1] = method.Value(), x
				break
			}
			members, id := x.Instance().Shape().Members, uint(in.n)
			if id >= uint(len(members)) {
				goto step
			}
			if member := &members[id]; member.Method != nil {
				pair[0], pair[1] = member.Method.Value(), x
			} else if member.Field != 0 {
				pair[0], pair[1] = x.Instance().Get(member), value.Value{}
			} else {
				goto step
			}

		case bytecode.SuperMethod:
			class, self := base.at(in.aMode, in.a), *base.at(in.bMode, in.b)
			if !class.Is(value.KindClass) || class.Class().Base == nil || !self.Is(value.KindInstance) {
				goto step
			}
			members, id := class.Class().Base.EmptyShape().Members, uint(in.n)
			if id >= uint(len(members)) || members[id].Method == nil {
				goto step
			}
			pair := (*[2]value.Value)(unsafe.Add(unsafe.Pointer(base.frame), in.c))
			pair[0], pair[1] = members[id].Method.Value(), self

		case bytecode.CallMethod:
			block := (*[2]value.Value)(unsafe.Add(unsafe.Pointer(base.frame), in.b))
			callee, args, count = block[0], &block[1], in.n
			if !args.IsSet() {
				args, count = slot(args, 1), count-1
			}
			goto call

		case bytecode.Call:
			callee, count = *base.at(in.aMode, in.a), in.n
			args = (*value.Value)(unsafe.Add(unsafe.Pointer(base.frame), in.b))
			goto call

		case bytecode.Return:
			result := *base.at(in.aMode, in.a)
			if top.duties != 0 {
				if top.duties != constructs {
					goto step
				}
				result = *slot(base.frame, -1)
			}
			in, top = top.call, top.outer()
			base.frame = top.slots
			*base.at(in.cMode, in.c) = result

		case bytecode.Show:
			a := *base.at(in.aMode, in.a)
			if !showsAsItself(a) {
				goto step
			}
			*base.at(in.cMode, in.c) = a

		case bytecode.Resume, bytecode.ResumeStop:
			if !base.at(in.aMode, in.a).IsInt() {
				goto step
			}

		default:
			goto step
		}
		in = in.next()
		continue

	jump:
		m.fuel -= int64(in.ticks)
		if in = in.target(); m.fuel > 0 {
			continue
		}
		why = needsFuel
		goto leave

	call:
		if callee.Is(value.KindFunction) {
			// The arguments become the first locals of the new frame where they lie.
			layout := &callee.Function().Layout
			if layout.Arity != count || top == m.lastFrame || !m.fits(args, layout.Size) {
				goto step
			}
			for ; count < layout.Locals; count++ {
				*slot(args, count) = value.Value{}
			}
			top = top.inner()
			top.fn, top.slots, top.call, top.duties, top.hasContext = callee.Function(), args, in, 0, false
			base.frame, in = args, (*instr)(layout.Entry)
			if m.fuel--; m.fuel > 0 {
				continue
			}
			why = needsFuel
			goto leave
		}
		if !callee.Is(value.KindBuiltin) || count <= 0 || !args.Is(value.KindList) {
			goto step
		}
		if intrinsic := callee.Builtin().Intrinsic; intrinsic == value.IntrinsicLen && count == 1 {
			*base.at(in.cMode, in.c) = value.Int(int64(args.List().Len()))
		} else if intrinsic == value.IntrinsicAppend && count == 2 && args.List().TryAppend(*slot(args, 1)) {
			*base.at(in.cMode, in.c) = value.None
		} else {
			goto step
		}
		in = in.next()
	}
step:
	why = needsStep
leave:
	m.in, m.top = in, top
	return why
}

// isSmall reports whether v is a 小数, or an integer that a 小数 holds exactly.
func isSmall(v value.Value) bool {
	return v.IsFloat() || v.IsInt() && uint64(v.Int()+1<<53) <= 1<<54
}

func asFloat(v value.Value) float64 {
	if v.IsInt() {
		return float64(v.Int())
	}
	return v.Float()
}

// showsAsItself reports whether making v's text can wait, since it runs no code and cannot change.
func showsAsItself(v value.Value) bool { return v.Kind() <= value.KindText }
