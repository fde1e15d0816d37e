package vm

import (
	"math"
	"math/bits"
	"unsafe"

	"jishi/bytecode"
	"jishi/vm/value"
)

// loop runs instructions until one fails or a frame returns to Go. Its cases do
// early what step would do, for the common operands only, and change nothing
// before they know that they can finish.
//
// Its shape follows from how Go compiles it:
//   - No register survives a call, so a variable that lives across one is spilled in
//     every case. The hot cases call nothing that is not inlined, and the others park
//     the instruction in m while a helper runs.
//   - A shared tail, such as that of a for statement, costs each case a jump and some
//     moves. So the cases go to next themselves.
//   - Only tiny helpers are inlined into a function much bigger than this one.
//     `make lint` notices if it gets there.
func (m *Machine) loop() (err error) {
	var (
		in     *instr
		callee value.Value     // of a call
		args   places          // its arguments
		count  int32           // and their number
		self   *value.Instance // what it constructs
	)
reload:
	if err != nil {
		return err
	}
	if m.mustRefuel() {
		err = m.refuel()
		goto reload
	}
	in = m.in
next:
	if m.loopHook != nil {
		// Go lays a loop out of the way, where it costs the cases no jump.
		for m.isArmed(in) {
			m.in = in
			if err = m.report(); err != nil || m.loopHook == nil || m.mustRefuel() {
				goto reload
			}
			in = m.in
		}
	}
	switch in.form {
	case bytecode.Nop:
		in = in.next()

	case wakes:
		if m.loopHook = m.hook; m.hook == nil {
			goto step
		}

	case helped:
		m.in = in
		err = in.helper(m, in)
		goto reload

	case bytecode.Move:
		*in.c = *in.a
		in = in.next()

	case bytecode.Load:
		v := *in.a
		if !v.IsSet() {
			goto step
		}
		*in.c = v
		in = in.next()

	case bytecode.LoadCell:
		cell := *in.a
		if !cell.IsCell() || !cell.Cell().Content.IsSet() {
			goto step
		}
		*in.c = cell.Cell().Content
		in = in.next()

	case bytecode.LoadFree:
		v := slot(unsafe.SliceData(m.top.fn.Env), in.n).Cell().Content
		if !v.IsSet() {
			goto step
		}
		*in.c = v
		in = in.next()

	case bytecode.StoreCell:
		cell := *in.b
		if !cell.IsCell() || !cell.Cell().Content.IsSet() {
			goto step
		}
		cell.Cell().Content = *in.a
		in = in.next()

	case bytecode.Add:
		a, b := in.a, in.b
		if a.IsInt() && b.IsInt() {
			x, y := a.Int(), b.Int()
			if sum := x + y; (sum^x)&(sum^y) >= 0 {
				*in.c = value.Int(sum)
				in = in.next()
				goto next
			}
		} else if a.IsFloat() && b.IsFloat() {
			*in.c = value.Float(a.LoadFloat() + b.LoadFloat())
			in = in.next()
			goto next
		} else if a.Is(value.KindText) && b.Is(value.KindText) {
			m.in = in
			err = m.yield(m.rt.Concat(a.Text(), b.Text()))
			goto reload
		} else if isSmall(*a) && isSmall(*b) {
			*in.c = value.Float(asFloat(a) + asFloat(b))
			in = in.next()
			goto next
		}
		m.in = in
		err = m.yield(m.rt.AddInto(in.scratch, *a, *b))
		goto reload

	case bytecode.Sub:
		a, b := in.a, in.b
		if a.IsInt() && b.IsInt() {
			x, y := a.Int(), b.Int()
			if difference := x - y; (x^y)&(x^difference) >= 0 {
				*in.c = value.Int(difference)
				in = in.next()
				goto next
			}
		} else if a.IsFloat() && b.IsFloat() {
			*in.c = value.Float(a.LoadFloat() - b.LoadFloat())
			in = in.next()
			goto next
		} else if isSmall(*a) && isSmall(*b) {
			*in.c = value.Float(asFloat(a) - asFloat(b))
			in = in.next()
			goto next
		}
		m.in = in
		err = m.yield(m.rt.SubInto(in.scratch, *a, *b))
		goto reload

	case bytecode.Mul:
		a, b := in.a, in.b
		if a.IsInt() && b.IsInt() {
			x, y := a.Int(), b.Int()
			high, low := bits.Mul64(uint64(x), uint64(y))
			if high|low>>63 == 0 || int64(high)-x>>63&y-y>>63&x == int64(low)>>63 {
				*in.c = value.Int(int64(low))
				in = in.next()
				goto next
			}
		} else if a.IsFloat() && b.IsFloat() {
			*in.c = value.Float(a.LoadFloat() * b.LoadFloat())
			in = in.next()
			goto next
		} else if isSmall(*a) && isSmall(*b) {
			*in.c = value.Float(asFloat(a) * asFloat(b))
			in = in.next()
			goto next
		}
		m.in = in
		err = m.yield(m.rt.MulInto(in.scratch, *a, *b))
		goto reload

	case bytecode.Div:
		a, b := in.a, in.b
		if !isSmall(*a) || !isSmall(*b) || asFloat(b) == 0 {
			goto step
		}
		*in.c = value.Float(asFloat(a) / asFloat(b))
		in = in.next()

	case bytecode.FloorDiv:
		a, b := in.a, in.b
		x, y := a.Int(), b.Int()
		if !a.IsInt() || !b.IsInt() || y <= 0 {
			goto step
		}
		*in.c = value.Int(x/y + x%y>>63)
		in = in.next()

	case bytecode.Mod:
		a, b := in.a, in.b
		x, y := a.Int(), b.Int()
		if !a.IsInt() || !b.IsInt() || y <= 0 {
			goto step
		}
		*in.c = value.Int(x%y + x%y>>63&y)
		in = in.next()

	case bytecode.Pow:
		if !in.a.IsFloat() || *in.b != value.Int(2) || !(math.Abs(in.a.LoadFloat()) < 0x1p500) {
			goto step
		}
		*in.c = value.Float(in.a.LoadFloat() * in.a.LoadFloat())
		in = in.next()

	case productMod:
		x, y, z, modulus := in.a, in.b, in.places.at(0), in.target.b
		if !x.IsInt() || !y.IsInt() || !z.IsInt() || !modulus.IsInt() || x.Int()|y.Int()|z.Int()|modulus.Int() < 0 || modulus.Int() == 0 {
			goto unfuse
		}
		high, low := bits.Mul64(uint64(x.Int()), uint64(y.Int()))
		low, carry := bits.Add64(low, uint64(z.Int()), 0)
		if high += carry; high >= uint64(modulus.Int()) {
			high %= uint64(modulus.Int())
		}
		_, low = bits.Div64(high, low, uint64(modulus.Int()))
		in = in.target
		*in.c = value.Int(int64(low))
		in = in.next()

	case bytecode.Neg:
		a := *in.a
		if a.IsFloat() {
			*in.c = value.Float(-a.Float())
		} else if isSmall(a) {
			*in.c = value.Int(-a.Int())
		} else {
			goto step
		}
		in = in.next()

	case bytecode.Jump:
		goto yes

	case bytecode.JumpIf:
		switch a := in.a; {
		case a.IsBool() || a.IsInt() || a.IsNone():
			if a.Bool() {
				goto yes
			}
		case a.Is(value.KindList):
			if a.List().Len() > 0 {
				goto yes
			}
		case a.Is(value.KindDict) || a.Is(value.KindSet):
			if a.Table().Len() > 0 {
				goto yes
			}
		case a.Is(value.KindText):
			if !a.Text().IsEmpty() {
				goto yes
			}
		case a.HasFields():
			goto yes
		default:
			goto step
		}
		goto no

	case bytecode.JumpEq:
		switch a, b := in.a, in.b; {
		case a.IsInt() && b.IsInt():
			if a.Int() == b.Int() {
				goto yes
			} else if in.otherTicks == 0 {
				in = in.other
				goto next
			}
		case a.IsFloat():
			if !isSmall(*b) {
				goto step
			} else if a.LoadFloat() == asFloat(b) {
				goto yes
			}
		case *a == *b:
			goto yes
		case a.Is(value.KindText) && b.Is(value.KindText) && b.Text().IsTiny():
			if b.Text().SameTiny(a.Text()) {
				goto yes
			}
		case !b.IsNone() && !b.HasFields():
			m.in = in
			err = m.branch(value.Equal(*a, *b))
			goto reload
		}
		goto no

	case jumpEqText:
		if in.a.Is(value.KindText) {
			if in.b.Text().SameTiny(in.a.Text()) {
				goto yes
			}
		} else if in.a.Is(value.KindDecimal) { // equals the text of its number
			goto step
		}
		goto no

	case bytecode.JumpIs:
		if b := in.b; !b.IsNone() && !b.IsInt() && !b.HasFields() {
			goto step
		} else if *in.a == *b {
			goto yes
		}
		goto no

	// The linker gives a > b as b < a.
	case bytecode.JumpLess, bytecode.JumpGreater:
		if !in.a.IsInt() || !in.b.IsInt() {
			goto compare
		} else if in.a.Int() < in.b.Int() {
			if in.targetTicks != 0 {
				goto round
			}
			in = in.target
		} else if in.otherTicks == 0 {
			in = in.other
		} else {
			goto no
		}

	case bytecode.JumpLessEq, bytecode.JumpGreaterEq:
		if !in.a.IsInt() || !in.b.IsInt() {
			goto compare
		} else if in.a.Int() <= in.b.Int() {
			goto yes
		}
		goto no

	case jumpLessLength:
		i, call := in.a, in.target
		length := in.places.at(0).QuickLen()
		if !i.IsInt() || !in.builtin.Is(*call.a) {
			goto unfuse
		} else if length < 0 {
			goto step
		} else if in = call.next(); i.Int() < int64(length) {
			goto yes
		}
		goto no

	case bytecode.JumpIn:
		item, container := in.a, in.b
		if m.in = in; !container.Is(value.KindDict) && !container.Is(value.KindSet) {
			err = m.branch(m.rt.Contains(*container, *item))
			goto reload
		}
		m.recent = container.Table().Find(*item)
		if in = m.in; m.recent >= 0 {
			goto yes
		} else if !in.a.Hashable() {
			goto step
		}
		goto no

	case nextCount:
		if cursor := in.cursor(); !cursor.Counts() {
			goto unfuse
		} else if cursor.HasCount() {
			*in.c = value.Int(cursor.NextCount())
			if in = in.target; m.tick() {
				goto next
			}
			goto exhausted
		}
		in = in.next()

	case nextPair:
		cursor, unpack := in.cursor(), in.target
		if m.fuel <= 1 { // a pause falls before the unpacking
			goto step
		} else if pair := cursor.PairInList(); pair != nil {
			*unpack.places.at(0), *unpack.places.at(1) = pair[0], pair[1]
		} else if cursor.HasNumbered() {
			*unpack.places.at(0), *unpack.places.at(1) = cursor.Numbered()
		} else if cursor.HasZipped() {
			*unpack.places.at(0), *unpack.places.at(1) = cursor.Zipped()
		} else if cursor.WalksList() && !cursor.HasItem() {
			in = in.next()
			goto next
		} else {
			goto step
		}
		cursor.Advance()
		in, m.fuel = unpack.target, m.fuel-1

	case bytecode.Next:
		cursor := in.cursor()
		if cursor.WalksList() {
			if cursor.HasItem() {
				*in.c = cursor.NextItem()
				if in = in.target; m.tick() {
					goto next
				}
				goto exhausted
			}
		} else if cursor.HasChar() {
			char := m.rt.KnownChar(cursor.Char())
			if char == nil {
				goto step
			}
			cursor.Pass(char)
			*in.c = char.Value()
			goto round
		} else if cursor.WalksTable() && cursor.HasKey() {
			*in.c = cursor.NextKey()
			goto round
		} else if cursor.Counts() {
			in.form = nextCount
			goto next
		} else {
			goto step
		}
		in = in.next()

	case bytecode.Iterate:
		list := *in.a
		if !list.Is(value.KindList) {
			goto step
		}
		in.cursor().Walk(list)
		in = in.target

	case bytecode.Unpack:
		list := in.a
		if !list.Is(value.KindList) || list.List().Len() != int(in.n) {
			goto step
		}
		for i, item := range list.List().Items() {
			*in.places.at(int32(i)) = item
		}
		in = in.target

	case getField:
		if x := in.a; x.Is(value.KindDict) && x.Table().HasAt(in.count, *in.b) {
			*in.c = x.Table().At(in.count)
			in = in.next()
			goto next
		}
		fallthrough

	case bytecode.GetItem:
		switch x, key := in.a, in.b; {
		case x.Is(value.KindList) && key.IsInt():
			if items, i := x.List().Items(), uint(key.Int()); i < uint(len(items)) {
				*in.c = items[i]
				in = in.next()
				goto next
			} else if fromEnd := i + uint(len(items)); fromEnd < uint(len(items)) {
				*in.c = items[fromEnd]
			} else {
				goto step
			}
		case x.Is(value.KindDict):
			place := *in.recent
			if !x.Table().HasAt(place, *key) {
				m.in = in
				place = x.Table().Find(*key)
				if in = m.in; place < 0 {
					goto step
				}
				*in.recent = place
			}
			*in.c = in.a.Table().At(place)
			in = in.next()
			goto next
		case x.Is(value.KindText) && key.IsInt() && uint(key.Int()) < uint(x.Text().KnownLen()):
			start := x.Text().EvenAt(uint64(key.Int()))
			if start == nil {
				start = x.Text().IndexedAt(uint64(key.Int()))
			}
			if start != nil {
				if char := m.rt.KnownChar(start); char != nil {
					*in.c = char.Value()
					break
				}
			}
			m.in = in
			char := m.rt.CharAt(x.Text(), int(key.Int()))
			in = m.in
			*in.c = char
		default:
			goto step
		}
		in = in.next()

	case getTwoItems:
		if !isListIndex(in.a, in.b) {
			goto unfuse
		}
		row, second := in.a.List().At(in.b.Int()), in.next()
		if !isListIndex(row, second.b) {
			goto unfuse
		}
		*second.c = *row.List().At(second.b.Int())
		in = second.next()

	case getNearItem:
		get, i := in.next(), in.a.Int()+int64(in.count)
		if !in.a.IsInt() || !get.a.Is(value.KindList) || uint(i) >= uint(get.a.List().Len()) {
			goto unfuse
		}
		*get.c = *get.a.List().At(i)
		in = get.next()

	case bytecode.SetItem:
		switch x, key := in.a, in.b; {
		case isListIndex(x, key):
			x.List().Set(int(key.Int()), *in.c)
			in = in.next()
			goto next
		case x.Is(value.KindDict):
			place := *in.recent
			if !x.Table().HasAt(place, *key) {
				m.in = in
				place = x.Table().Find(*key)
				if in = m.in; place < 0 {
					err = m.proceed(m.rt.InsertKey(in.a.Table(), *in.b, *in.c))
					goto reload
				}
				*in.recent = place
			}
			in.a.Table().SetAt(place, *in.c)
		default:
			goto step
		}
		in = in.next()

	case bytecode.Append:
		list := in.a
		if !list.Is(value.KindList) || !list.List().HasRoom() {
			goto step
		}
		list.List().AppendInRoom(*in.b)
		in = in.next()

	case bytecode.GetAttr:
		x, id := in.a, uint(in.n)
		var shape *value.Shape
		if x.HasFields() {
			if shape = x.Instance().Shape(); shape == in.shape {
				*in.c = x.Instance().Get(in.count)
				in = in.next()
				goto next
			}
		} else if x.Is(value.KindClass) {
			shape = x.Class().EmptyShape()
		}
		if shape == nil || id >= uint(len(shape.Members)) {
			goto step
		}
		if member := &shape.Members[id]; member.Field != 0 {
			in.shape, in.count = shape, member.Field
			*in.c = x.Instance().Get(member.Field)
		} else if member.Var != nil {
			*in.c = *member.Var
		} else {
			goto step
		}
		in = in.next()

	case bytecode.SetAttr:
		if !in.a.HasFields() {
			goto step
		}
		o, id := in.a.Instance(), uint(in.n)
		if shape := o.Shape(); shape == in.shape {
			o.Put(in.count, *in.b)
			in = in.next()
			goto next
		} else if id >= uint(len(shape.Members)) {
			goto step
		} else if member := &shape.Members[id]; member.Field != 0 {
			in.shape, in.count = shape, member.Field
			o.Put(member.Field, *in.b)
		} else if o.Grow(member) {
			o.Put(member.Adds, *in.b)
		} else {
			goto step
		}
		in = in.next()

	case bytecode.LoadMethod:
		self, id := *in.a, uint(in.n)
		if !self.HasFields() {
			if callee = in.name.methods[self.Kind()].Value(); self.Is(value.KindClass) {
				callee, self = self.Class().EmptyShape().Method(id), value.Value{}
			}
		} else if members := self.Instance().Shape().Members; id >= uint(len(members)) {
			goto step
		} else if member := &members[id]; member.Field != 0 {
			callee, self = self.Instance().Get(member.Field), value.Value{}
		} else {
			callee = member.Method.Value()
		}
		if !callee.IsSet() {
			goto step
		}
		if in.target == nil {
			*in.c, *slot(in.c, 1) = callee, self
			in = in.next()
			goto next
		}
		if args, count, in = in.places, in.count, in.target; !self.IsSet() {
			args, count = args.rest(), count-1
		}
		goto call

	case bytecode.SuperMethod:
		class, self := in.a, *in.b
		if !class.Is(value.KindClass) || class.Class().Base == nil || !self.Is(value.KindInstance) {
			goto step
		}
		method := class.Class().Base.EmptyShape().Method(uint(in.n))
		if !method.IsSet() {
			goto step
		}
		*in.c, *slot(in.c, 1) = method, self
		in = in.next()

	case methodPhrase:
		goto method

	case callPhrase:
		goto phrase

	case lengthPhrase:
		length, call := in.places.at(0).QuickLen(), in.target
		if length < 0 || !in.builtin.Is(*call.a) {
			goto phrase
		}
		*call.c = value.Int(int64(length))
		in = call.next()

	case appendPhrase:
		list, item := in.places.at(0), in.places.at(1)
		if !list.Is(value.KindList) {
			if in.op == bytecode.LoadMethod {
				goto unfuse
			}
			goto method
		} else if !list.List().HasRoom() {
			m.in = in.target
			err = m.proceed(collect(m.rt, *list, *item))
			goto reload
		}
		list.List().AppendInRoom(*item)
		in = in.target.next()

	case extremePhrase:
		x, y, call := in.places.at(0), in.places.at(1), in.target
		if !x.IsInt() || !y.IsInt() || !in.builtin.Is(*call.a) {
			goto phrase
		}
		*call.c = value.Int(extreme(in.builtin.Intrinsic, x.Int(), y.Int()))
		in = call.next()

	case bitPhrase:
		x, y, call := in.places.at(0), in.places.at(1), in.target
		if !x.IsInt() || !y.IsInt() || !in.builtin.Is(*call.a) || !fitsBitwise(in.builtin.Intrinsic, x.Int(), y.Int()) {
			goto phrase
		}
		*call.c = value.Int(bitwise(in.builtin.Intrinsic, x.Int(), y.Int()))
		in = call.next()

	case bytecode.Return:
		result, top := *in.a, m.top
		if top.duties != 0 {
			if top.duties != constructs {
				m.in = in
				err = m.returnValue(result)
				goto reload
			}
			result = *in.b
		}
		linked(top.fn).active--
		in = top.call
		to := in.c
		*to, m.top = result, top.outer()
		in = in.next()

	case bytecode.Show:
		a := *in.a
		if !showsAsItself(a) {
			goto step
		}
		*in.c = a
		in = in.next()

	case bytecode.Resume, bytecode.ResumeStop:
		if !in.a.IsInt() {
			goto step
		}
		in = in.next()

	default:
		goto step
	}
	goto next

compare: // texts and lists only if their start decides
	switch a, b := in.a, in.b; {
	case a.IsFloat() && b.IsFloat() && a.LoadFloat() < b.LoadFloat():
		goto yes
	case a.IsFloat() && b.IsFloat() && a.LoadFloat() > b.LoadFloat():
		goto no
	case isSmall(*a) && isSmall(*b):
		if asFloat(a) < asFloat(b) || asFloat(a) == asFloat(b) && (in.op == bytecode.JumpLessEq || in.op == bytecode.JumpGreaterEq) {
			goto yes
		}
		goto no
	case a.Is(value.KindText) && b.Is(value.KindText):
		if x, y := a.Text().Lead(), b.Text().Lead(); x < y {
			goto yes
		} else if x > y {
			goto no
		}
	case a.Is(value.KindList) && b.Is(value.KindList):
		if x, y := a.List().Items(), b.List().Items(); len(x) > 0 && len(y) > 0 && x[0].IsInt() && y[0].IsInt() {
			if x[0].Int() < y[0].Int() {
				goto yes
			} else if x[0].Int() > y[0].Int() {
				goto no
			}
		}
	}
	goto step

yes:
	if in.targetTicks == 0 {
		in = in.target
		goto next
	}
round:
	in = in.target
tick:
	if m.tick() {
		goto next
	}
exhausted:
	m.in, err = in, nil
	goto reload
no:
	if in.otherTicks == 0 {
		in = in.other
		goto next
	}
	in = in.other
	goto tick

method:
	args, count, in = in.places, in.count, in.target
	if callee = *in.a; !in.b.IsSet() {
		args, count = args.rest(), count-1
	}
	goto call
phrase:
	args, count, in = in.places, in.count, in.target
	callee = *in.a
call:
	if self = nil; !callee.Is(value.KindFunction) {
		goto callOther
	}
	if f := linked(callee.Function()); f.arity != count || !m.hasRoom(f) {
		goto callSlowly
	}
push:
	{
		f, top := linked(callee.Function()), m.top.inner()
		a := f.idle()
		top.level, top.duties, top.hasContext = f.active, 0, false
		m.top, top.fn, top.call = top, callee.Function(), in
		f.active++
		to := unsafe.SliceData(a.slots)
		// Four at a time, which runs over into slots that hold nothing yet.
		for i := f.arity; i < f.locals; i += 4 {
			four := (*[4]value.Value)(unsafe.Pointer(slot(to, i)))
			four[0], four[1], four[2], four[3] = value.Value{}, value.Value{}, value.Value{}, value.Value{}
		}
		if self != nil {
			*to, *slot(to, int32(len(a.slots)-1)) = self.Value(), self.Value()
			to, top.duties = slot(to, 1), constructs
		}
		for ; count > 0; count-- {
			*to = *args.at(0)
			to, args = slot(to, 1), args.rest()
		}
		in = unsafe.SliceData(a.code)
	}
	if m.tick() {
		goto next
	}
	goto exhausted

callOther:
	if callee.Is(value.KindBuiltin) {
		m.in = in
		if quick := callee.Builtin().Quick; quick != nil && count <= value.MaxQuickArgs {
			if result := quick(m.rt, *args.at(0), *args.at(1), *args.at(2)); result.IsSet() {
				in = m.in
				*in.c = result
				in = in.next()
				goto next
			}
		}
		if b := callee.Builtin(); b.IsPlain(int(count)) {
			err = m.yield(b.Run(m.rt, m.in.gather(args, count)))
		} else {
			err = m.callBuiltin(m.in, b, m.in.gather(args, count), nil)
		}
		goto reload
	}
	if callee.Is(value.KindClass) && callee.Class().Init.Is(value.KindFunction) {
		if f := linked(callee.Class().Init.Function()); f.arity == count+1 && m.hasRoom(f) {
			m.in = in
			self = callee.Class().New()
			in, callee = m.in, callee.Class().Init
			goto push
		}
	}
callSlowly:
	m.in = in
	err = m.finish(m.begin(callee, in.gather(args, count), nil, 0))
	goto reload

unfuse: // operands that a form does not expect are likely to come again
	in.form = in.op
step:
	m.in = in
	err = m.step()
	goto reload
}
