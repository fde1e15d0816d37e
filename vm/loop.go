package vm

import (
	"math/bits"
	"unsafe"

	"jishi/bytecode"
	"jishi/vm/probe"
	"jishi/vm/value"
)

// registers is what the dispatch loop keeps in its Go frame.
type registers struct {
	bases
	top *frame
}

// loop runs instructions until one fails or a frame returns to Go. Its cases do
// early what step would do, for the common operands only, and change nothing
// before they know that they can finish.
//
// Go saves no registers across a call, so a variable that lives across one is
// spilled in every case. The hot cases therefore call nothing that is not
// inlined, and the others park the instruction in m while a helper runs. Each case
// advances the instruction itself: a shared tail costs one more jump, and 2%.
func (m *Machine) loop() (err error) {
	var (
		r      registers
		in     *instr
		hook   probe.Hook
		armed  unsafe.Pointer
		holds  bool         // the outcome of a test
		callee value.Value  // of a call
		args   *value.Value // its first argument
		count  int32        // and their number
		duties duty         // of its frame
	)
reload:
	if err != nil || m.result.IsSet() {
		return err
	}
	if m.fuel <= 0 {
		err = m.refuel()
		goto reload
	}
	r.top, r.frame, r.statics = m.top, m.top.slots, unsafe.SliceData(m.statics)
	in, hook, armed = m.in, m.hook, unsafe.Pointer(unsafe.SliceData(m.armed))
	for {
		if hook != nil && *(*int32)(unsafe.Add(armed, 4*int(in.address))) != 0 {
			if !m.reported {
				m.in, m.top = in, r.top
				err = m.report()
				goto reload
			}
			m.reported = false
		}
		switch in.op {
		case bytecode.Nop:
			in = in.next()

		case bytecode.Move:
			*r.at(in.cMode, in.c) = *r.at(in.aMode, in.a)
			in = in.next()

		case bytecode.Load:
			v := *r.at(in.aMode, in.a)
			if !v.IsSet() {
				goto step
			}
			*r.at(in.cMode, in.c) = v
			in = in.next()

		case bytecode.LoadCell:
			cell := *r.at(in.aMode, in.a)
			if !cell.IsCell() || !cell.Cell().Content.IsSet() {
				goto step
			}
			*r.at(in.cMode, in.c) = cell.Cell().Content
			in = in.next()

		case bytecode.LoadFree:
			v := slot(unsafe.SliceData(r.top.fn.Env), in.n).Cell().Content
			if !v.IsSet() {
				goto step
			}
			*r.at(in.cMode, in.c) = v
			in = in.next()

		case bytecode.StoreCell:
			cell := *r.at(in.bMode, in.b)
			if !cell.IsCell() || !cell.Cell().Content.IsSet() {
				goto step
			}
			cell.Cell().Content = *r.at(in.aMode, in.a)
			in = in.next()

		case bytecode.Add:
			a, b := r.at(in.aMode, in.a), r.at(in.bMode, in.b)
			if a.IsInt() && b.IsInt() {
				x, y := a.Int(), b.Int()
				if sum := x + y; (sum^x)&(sum^y) >= 0 {
					*r.at(in.cMode, in.c) = value.Int(sum)
					in = in.next()
					continue
				}
			} else if a.IsFloat() && b.IsFloat() {
				*r.at(in.cMode, in.c) = value.Float(a.LoadFloat() + b.LoadFloat())
				in = in.next()
				continue
			} else if isSmall(*a) && isSmall(*b) {
				*r.at(in.cMode, in.c) = value.Float(asFloat(a) + asFloat(b))
				in = in.next()
				continue
			} else if a.Is(value.KindText) && b.Is(value.KindText) {
				m.in, m.top = in, r.top
				err = m.finish(m.rt.Concat(a.Text(), b.Text()))
				goto reload
			}
			goto step

		case bytecode.Sub:
			a, b := r.at(in.aMode, in.a), r.at(in.bMode, in.b)
			if a.IsInt() && b.IsInt() {
				x, y := a.Int(), b.Int()
				if difference := x - y; (x^y)&(x^difference) >= 0 {
					*r.at(in.cMode, in.c) = value.Int(difference)
					in = in.next()
					continue
				}
			} else if a.IsFloat() && b.IsFloat() {
				*r.at(in.cMode, in.c) = value.Float(a.LoadFloat() - b.LoadFloat())
				in = in.next()
				continue
			} else if isSmall(*a) && isSmall(*b) {
				*r.at(in.cMode, in.c) = value.Float(asFloat(a) - asFloat(b))
				in = in.next()
				continue
			}
			goto step

		case bytecode.Mul:
			a, b := r.at(in.aMode, in.a), r.at(in.bMode, in.b)
			if a.IsInt() && b.IsInt() {
				x, y := a.Int(), b.Int()
				high, low := bits.Mul64(uint64(x), uint64(y))
				if int64(high)-x>>63&y-y>>63&x == int64(low)>>63 {
					*r.at(in.cMode, in.c) = value.Int(int64(low))
					in = in.next()
					continue
				}
			} else if a.IsFloat() && b.IsFloat() {
				*r.at(in.cMode, in.c) = value.Float(a.LoadFloat() * b.LoadFloat())
				in = in.next()
				continue
			} else if isSmall(*a) && isSmall(*b) {
				*r.at(in.cMode, in.c) = value.Float(asFloat(a) * asFloat(b))
				in = in.next()
				continue
			}
			goto step

		case bytecode.Div:
			a, b := r.at(in.aMode, in.a), r.at(in.bMode, in.b)
			if !isSmall(*a) || !isSmall(*b) || asFloat(b) == 0 {
				goto step
			}
			*r.at(in.cMode, in.c) = value.Float(asFloat(a) / asFloat(b))
			in = in.next()

		case bytecode.FloorDiv:
			a, b := r.at(in.aMode, in.a), r.at(in.bMode, in.b)
			x, y := a.Int(), b.Int()
			if !a.IsInt() || !b.IsInt() || y <= 0 {
				goto step
			}
			*r.at(in.cMode, in.c) = value.Int(x/y + x%y>>63)
			in = in.next()

		case bytecode.Mod:
			a, b := r.at(in.aMode, in.a), r.at(in.bMode, in.b)
			x, y := a.Int(), b.Int()
			if !a.IsInt() || !b.IsInt() || y <= 0 {
				goto step
			}
			*r.at(in.cMode, in.c) = value.Int(x%y + x%y>>63&y)
			in = in.next()

		case bytecode.Neg:
			a := *r.at(in.aMode, in.a)
			if a.IsFloat() {
				*r.at(in.cMode, in.c) = value.Float(-a.Float())
			} else if isSmall(a) {
				*r.at(in.cMode, in.c) = value.Int(-a.Int())
			} else {
				goto step
			}
			in = in.next()

		case bytecode.Jump:
			goto jump

		case bytecode.JumpIf:
			a := r.at(in.aMode, in.a)
			if a.IsBool() || a.IsInt() || a.IsNone() {
				holds = a.Bool()
			} else if a.Is(value.KindList) {
				holds = a.List().Len() > 0
			} else if holds = a.HasFields(); !holds {
				goto step
			}
			if holds == in.sense {
				goto jump
			}
			in = in.next()

		case bytecode.JumpEq:
			a, b := r.at(in.aMode, in.a), r.at(in.bMode, in.b)
			if a.IsInt() && b.IsInt() {
				holds = a.Int() == b.Int()
			} else if a.IsFloat() {
				if !isSmall(*b) {
					goto step
				}
				holds = a.LoadFloat() == asFloat(b)
			} else if holds = *a == *b; !holds && !b.IsNone() && !b.HasFields() {
				if !a.Is(value.KindText) || !b.Is(value.KindText) || !b.Text().IsTiny() {
					goto step
				}
				holds = b.Text().SameTiny(a.Text())
			}
			if holds == in.sense {
				goto jump
			}
			in = in.next()

		case bytecode.JumpIs:
			a, b := r.at(in.aMode, in.a), r.at(in.bMode, in.b)
			if !b.IsNone() && !b.IsInt() && !b.HasFields() {
				goto step
			}
			if (*a == *b) == in.sense {
				goto jump
			}
			in = in.next()

		// The linker gives a > b as b < a.
		case bytecode.JumpLess, bytecode.JumpGreater:
			a, b := r.at(in.aMode, in.a), r.at(in.bMode, in.b)
			if a.IsInt() && b.IsInt() {
				holds = a.Int() < b.Int()
			} else if isSmall(*a) && isSmall(*b) {
				holds = asFloat(a) < asFloat(b)
			} else {
				goto step
			}
			if holds == in.sense {
				goto jump
			}
			in = in.next()

		case bytecode.JumpLessEq, bytecode.JumpGreaterEq:
			a, b := r.at(in.aMode, in.a), r.at(in.bMode, in.b)
			if a.IsInt() && b.IsInt() {
				holds = a.Int() <= b.Int()
			} else if isSmall(*a) && isSmall(*b) {
				holds = asFloat(a) <= asFloat(b)
			} else {
				goto step
			}
			if holds == in.sense {
				goto jump
			}
			in = in.next()

		case bytecode.JumpIn:
			item, container := r.at(in.aMode, in.a), r.at(in.bMode, in.b)
			if !container.Is(value.KindDict) && !container.Is(value.KindSet) || !item.Hashable() {
				goto step
			}
			m.in = in
			holds = container.Table().Has(*item)
			if in = m.in; holds == in.sense {
				goto jump
			}
			in = in.next()

		case bytecode.Next:
			cursor := (*value.Cursor)(unsafe.Add(unsafe.Pointer(r.frame), in.b))
			if cursor.Counts() {
				if cursor.HasCount() {
					*r.at(in.cMode, in.c) = value.Int(cursor.NextCount())
					goto jump
				}
			} else if cursor.WalksList() {
				if cursor.HasItem() {
					*r.at(in.cMode, in.c) = cursor.NextItem()
					goto jump
				}
			} else if in.fused && m.fuel > 1 && cursor.HasPair() {
				in = in.target()
				pair, results := cursor.NextPair(), (*[2]value.Value)(unsafe.Add(unsafe.Pointer(r.frame), in.c))
				results[0], results[1] = pair[0], pair[1]
				m.fuel--
			} else if cursor.HasChar() {
				m.in = in
				char := cursor.NextChar(m.rt)
				in = m.in
				*r.at(in.cMode, in.c) = char
				goto jump
			} else {
				m.in, m.top = in, r.top
				err = m.nextItem()
				goto reload
			}
			in = in.next()

		case bytecode.Iterate:
			list := *r.at(in.aMode, in.a)
			if !list.Is(value.KindList) {
				goto step
			}
			(*value.Cursor)(unsafe.Add(unsafe.Pointer(r.frame), in.b)).Walk(list)
			in = in.next()

		case bytecode.Unpack:
			list := r.at(in.aMode, in.a)
			if !list.Is(value.KindList) || list.List().Len() != int(in.n) || in.count >= 0 {
				goto step
			}
			for i, item := range list.List().Items() {
				*slot(r.at(in.cMode, in.c), int32(i)) = item
			}
			in = in.next()

		case bytecode.MakeList:
			m.in = in
			list := value.ListOf(unsafe.Slice(r.at(inFrame, in.b), uint32(in.n))...)
			in = m.in
			*r.at(in.cMode, in.c) = list
			in = in.next()

		case bytecode.GetItem:
			x, key := r.at(in.aMode, in.a), r.at(in.bMode, in.b)
			if !x.Is(value.KindList) || !key.IsInt() {
				m.in = in
				item := m.rt.FindItem(*x, *key)
				if in = m.in; !item.IsSet() {
					goto step
				}
				*r.at(in.cMode, in.c) = item
				in = in.next()
				continue
			}
			if items, i := x.List().Items(), uint(key.Int()); i < uint(len(items)) {
				*r.at(in.cMode, in.c) = items[i]
			} else if fromEnd := i + uint(len(items)); fromEnd < uint(len(items)) {
				*r.at(in.cMode, in.c) = items[fromEnd]
			} else {
				goto step
			}
			in = in.next()

		case bytecode.SetItem:
			x, key := r.at(in.aMode, in.a), r.at(in.bMode, in.b)
			if x.Is(value.KindList) && key.IsInt() && uint(key.Int()) < uint(x.List().Len()) {
				x.List().Set(int(key.Int()), *r.at(in.cMode, in.c))
			} else if x.Is(value.KindDict) && key.Hashable() && !x.Table().Crowded() {
				m.in = in
				x.Table().Put(*key, *r.at(in.cMode, in.c))
				in = m.in
			} else {
				goto step
			}
			in = in.next()

		case bytecode.Append:
			list := r.at(in.aMode, in.a)
			if !list.Is(value.KindList) || !list.List().TryAppend(*r.at(in.bMode, in.b)) {
				goto step
			}
			in = in.next()

		// in.count is where the field was last found. Reading through it, and only
		// checking it against the shape, takes three loads off the critical path.
		case bytecode.GetAttr:
			x, id := r.at(in.aMode, in.a), uint(in.n)
			var shape *value.Shape
			if x.HasFields() {
				if shape = x.Instance().Shape(); id < uint(len(shape.Members)) && shape.Members[id].Field == in.count {
					field := x.Instance().Get(in.count)
					*r.at(in.cMode, in.c) = field
					in = in.next()
					continue
				}
			} else if x.Is(value.KindClass) {
				shape = x.Class().EmptyShape()
			}
			if shape == nil || id >= uint(len(shape.Members)) {
				goto step
			}
			if member := &shape.Members[id]; member.Field != 0 {
				in.count = member.Field
				*r.at(in.cMode, in.c) = x.Instance().Get(member.Field)
			} else if member.Var != nil {
				*r.at(in.cMode, in.c) = *member.Var
			} else {
				goto step
			}
			in = in.next()

		case bytecode.SetAttr:
			x, id := r.at(in.aMode, in.a), uint(in.n)
			if !x.HasFields() || id >= uint(len(x.Instance().Shape().Members)) {
				goto step
			}
			o, v := x.Instance(), *r.at(in.bMode, in.b)
			if member := &o.Shape().Members[id]; member.Field == in.count {
				o.Put(in.count, v)
			} else if member.Field != 0 {
				in.count = member.Field
				o.Put(member.Field, v)
			} else if o.Grow(member) {
				o.Put(member.Adds, v)
			} else {
				goto step
			}
			in = in.next()

		case bytecode.LoadMethod:
			x, pair := *r.at(in.aMode, in.a), (*[2]value.Value)(unsafe.Add(unsafe.Pointer(r.frame), in.c))
			if !x.HasFields() {
				method := m.names[in.n].methods[x.Kind()]
				if method == nil {
					goto step
				}
				pair[0], pair[1] = method.Value(), x
				in = in.next()
				continue
			}
			members, id := x.Instance().Shape().Members, uint(in.n)
			if id >= uint(len(members)) {
				goto step
			}
			if member := &members[id]; member.Method != nil {
				pair[0], pair[1] = member.Method.Value(), x
			} else if member.Field != 0 {
				pair[0], pair[1] = x.Instance().Get(member.Field), value.Value{}
			} else {
				goto step
			}
			in = in.next()

		case bytecode.SuperMethod:
			class, self := r.at(in.aMode, in.a), *r.at(in.bMode, in.b)
			if !class.Is(value.KindClass) || class.Class().Base == nil || !self.Is(value.KindInstance) {
				goto step
			}
			members, id := class.Class().Base.EmptyShape().Members, uint(in.n)
			if id >= uint(len(members)) || members[id].Method == nil {
				goto step
			}
			pair := (*[2]value.Value)(unsafe.Add(unsafe.Pointer(r.frame), in.c))
			pair[0], pair[1] = members[id].Method.Value(), self
			in = in.next()

		case bytecode.CallMethod:
			block := (*[2]value.Value)(unsafe.Add(unsafe.Pointer(r.frame), in.b))
			callee, args, count = block[0], &block[1], in.n
			if !args.IsSet() {
				args, count = slot(args, 1), count-1
			}
			goto call

		case bytecode.Call:
			callee, count = *r.at(in.aMode, in.a), in.n
			args = (*value.Value)(unsafe.Add(unsafe.Pointer(r.frame), in.b))
			goto call

		case bytecode.Return:
			result, top := *r.at(in.aMode, in.a), r.top
			if top.duties != 0 {
				if top.duties != constructs {
					m.in, m.top = in, top
					err = m.returnValue(result)
					goto reload
				}
				result = *slot(r.frame, -1)
			}
			in, r.top, r.frame = top.call, top.outer(), top.outer().slots
			*r.at(in.cMode, in.c) = result
			in = in.next()

		case bytecode.Show:
			a := *r.at(in.aMode, in.a)
			if !showsAsItself(a) {
				goto step
			}
			*r.at(in.cMode, in.c) = a
			in = in.next()

		case bytecode.Resume, bytecode.ResumeStop:
			if !r.at(in.aMode, in.a).IsInt() {
				goto step
			}
			in = in.next()

		default:
			goto step
		}
		continue

	jump:
		m.fuel -= int64(in.ticks)
		if in = in.target(); m.fuel > 0 {
			continue
		}
		m.in, m.top = in, r.top
		goto reload

	call:
		if duties = 0; !callee.Is(value.KindFunction) {
			goto callOther
		}
		if layout := &callee.Function().Layout; layout.Arity != count || r.top == m.lastFrame || !m.fits(args, layout.Size) {
			goto callSlowly
		}
	push:
		// The arguments become the first locals of the new frame where they lie.
		r.top, r.frame = r.top.open(callee.Function(), args, count, in, duties), args
		in = (*instr)(callee.Function().Layout.Entry)
		if m.fuel--; m.fuel > 0 {
			continue
		}
		m.in, m.top = in, r.top
		goto reload

	callOther:
		if callee.Is(value.KindBuiltin) {
			switch b := callee.Builtin(); {
			case count < 0:
			case b.Intrinsic == value.IntrinsicLen && count == 1 && args.Is(value.KindList):
				*r.at(in.cMode, in.c) = value.Int(int64(args.List().Len()))
				in = in.next()
				continue
			case b.Intrinsic == value.IntrinsicAppend && count == 2 && args.Is(value.KindList) && args.List().TryAppend(*slot(args, 1)):
				*r.at(in.cMode, in.c) = value.None
				in = in.next()
				continue
			case b.Quick != nil:
				m.in = in
				result := b.Quick(unsafe.Slice(args, count))
				if in = m.in; result.IsSet() {
					*r.at(in.cMode, in.c) = result
					in = in.next()
					continue
				}
			case !in.fused && b.Run != nil && (int(count) == b.Arity || b.Variadic && int(count) > b.Arity):
				m.in, m.top = in, r.top
				err = m.runBuiltin(b, unsafe.Slice(args, count))
				goto reload
			}
			goto callSlowly
		}
		if callee.Is(value.KindClass) && callee.Class().Init.Is(value.KindFunction) {
			class := callee.Class()
			if layout := &class.Init.Function().Layout; layout.Arity == count+1 && r.top != m.lastFrame && m.fits(args, layout.Size+1) {
				m.in = in
				callee, args, count = construct(class, args, count)
				in, duties = m.in, constructs
				goto push
			}
		}
	callSlowly:
		m.in, m.top = in, r.top
		err = m.call(in)
		goto reload

	step:
		m.in, m.top = in, r.top
		err = m.step()
		goto reload
	}
}

// isSmall reports whether v is a 小数, or an integer that a 小数 holds exactly.
func isSmall(v value.Value) bool {
	return v.IsFloat() || v.IsInt() && uint64(v.Int()+1<<53) <= 1<<54
}

func asFloat(v *value.Value) float64 {
	if v.IsInt() {
		return float64(v.Int())
	}
	return v.LoadFloat()
}

// showsAsItself reports whether making v's text can wait, since it runs no code and cannot change.
func showsAsItself(v value.Value) bool { return v.Kind() <= value.KindText }
