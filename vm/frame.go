package vm

import (
	"slices"
	"unsafe"

	"jishi/vm/value"
)

// A frame is one active call.
//
// Its level counts the active calls of the same function outside it, and chooses its
// activation. Recursion deeper than a function has activations shares the last:
// each call parks the slots of the one before, and puts them back when it ends.
type frame struct {
	fn         *value.Function
	call       *instr // the instruction of the frame outside that waits for it
	level      int32
	duties     duty
	hasContext bool // its entry in Machine.contexts is valid
}

// A duty is something to do when a frame ends, beyond storing its result.
type duty uint8

const (
	constructs  duty = 1 << iota // the result is the instance in its last slot
	resumesTask                  // the innermost task gets the result
	returnsToGo                  // execute returns the result
	rearms                       // a frame outside is armed, and this one is not
	awaited                      // the hook wants to hear of its end
	unparks                      // it has displaced another frame
)

const frameSize = int(unsafe.Sizeof(frame{}))

func (f *frame) inner() *frame { return (*frame)(unsafe.Add(unsafe.Pointer(f), frameSize)) }

func (f *frame) outer() *frame { return (*frame)(unsafe.Add(unsafe.Pointer(f), -frameSize)) }

func (f *frame) function() *function { return linked(f.fn) }

func (f *frame) activation() *activation {
	all := f.function().activations
	return &all[min(int(f.level), len(all)-1)]
}

// slots returns where a frame's slots are until the next call or return.
func (f *frame) slots() []value.Value {
	fn := f.function()
	if place := int(f.level) - (len(fn.activations) - 1); place >= 0 && f.level < fn.active-1 {
		return fn.parked[place*fn.size:][:fn.size]
	}
	return f.activation().slots
}

// Depth implements probe.Target.
func (m *Machine) Depth() int {
	return int((uintptr(unsafe.Pointer(m.top))-uintptr(unsafe.Pointer(&m.frames[0])))/uintptr(frameSize)) - 1
}

func (m *Machine) frameAt(depth int) *frame { return &m.frames[depth+1] }

// activeFrames returns the frames, outermost first.
func (m *Machine) activeFrames() []frame { return m.frames[1 : m.Depth()+2] }

// current returns the instruction that a frame is at.
func (m *Machine) current(f *frame) *instr {
	if f == m.top {
		return m.in
	}
	return f.inner().call
}

const (
	// maxFrames counts the empty first frame, the top level, and the calls.
	maxFrames = value.MaxDepth + 2
	// maxSlots bounds the active calls of one function together, for recursion with huge frames.
	maxSlots = 1 << 24
	// maxLinked bounds the instructions and slots of a function's further activations.
	maxLinked = 1 << 13
)

func (m *Machine) setFrames(frames []frame) {
	m.frames, m.lastFrame = frames, &frames[min(len(frames), maxFrames)-1]
}

// reserve makes room for one more frame of f.
func (m *Machine) reserve(f *function) error {
	if m.top == m.lastFrame {
		switch old := m.frames; {
		case len(old) < maxFrames:
			m.setFrames(make([]frame, min(2*len(old), maxFrames+value.SpareDepth)))
			m.top = &m.frames[copy(m.frames, old)-1]
		case m.evaluating && m.top != &old[len(old)-1]:
			m.lastFrame = &old[len(old)-1]
		default:
			return value.RecursionError()
		}
	}
	level := int(f.active)
	switch {
	case level < len(f.activations):
	case (level+1)*f.size > maxSlots:
		return value.RecursionError()
	case level*(len(f.Code)+f.size) <= maxLinked:
		if err := m.rt.Reserve(int64(f.size), value.ItemSize); err != nil {
			return err
		}
		m.activate(f)
	case len(f.parked)+f.size > cap(f.parked):
		if err := m.rt.Reserve(int64(2*(len(f.parked)+f.size)), value.ItemSize); err != nil {
			return err
		}
		f.parked = slices.Grow(f.parked, len(f.parked)+2*f.size)
	}
	return nil
}

// enter pushes a frame for fn above the innermost one. self, if set, goes before args.
func (m *Machine) enter(fn *value.Function, self value.Value, args []value.Value, names []string, duties duty) error {
	f := linked(fn)
	if !m.hasRoom(f) {
		if err := m.reserve(f); err != nil {
			return err
		}
	}
	// args may lie in the very slots that the call will use.
	given := slices.Grow(m.given[:0], max(len(args)+1, f.Params))
	if self.IsSet() {
		given = append(given, self)
	}
	//lint:ignore S1011 the arguments have just been stored, and a wide copy of those stalls
	for _, arg := range args {
		given = append(given, arg)
	}
	if cap(given) != cap(m.given) {
		m.given = given
	}
	switch {
	case names == nil && len(given) == int(f.arity):
	case names == nil && fn.BindInPlace(given[:f.Params], len(given)):
		given = given[:f.Params]
	default:
		var err error
		if given, err = fn.Bind(m.bound[:0], given, names); err != nil {
			return err
		}
		m.bound = given
	}
	slots := m.push(fn, duties)
	f.fill(slots, given)
	slots[len(slots)-1] = self
	m.fuel--
	return nil
}

// hasRoom reports whether a call of f finds a frame and an activation waiting.
func (m *Machine) hasRoom(f *function) bool {
	return int(f.active) < len(f.activations) && m.top != m.lastFrame
}

// idle returns the activation for the next call of f, if that hasRoom.
func (f *function) idle() *activation {
	return (*activation)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(f.activations)), uintptr(f.active)*unsafe.Sizeof(activation{})))
}

// push starts a frame of fn, for which there is room, and returns its slots to be filled in.
func (m *Machine) push(fn *value.Function, duties duty) []value.Value {
	f, top := linked(fn), m.top.inner()
	top.fn, top.call, top.level, top.duties, top.hasContext = fn, m.in, f.active, duties, false
	a := top.activation()
	if f.active++; int(f.active) > len(f.activations) {
		f.parked = append(f.parked, a.slots...)
		top.duties |= unparks
	}
	m.top, m.in = top, &a.code[0]
	return a.slots
}

// fill gives a new frame of f its arguments, and unsets its other locals.
func (f *function) fill(slots, args []value.Value) {
	for i := range int(f.locals) {
		var v value.Value
		if i < len(args) {
			v = args[i]
		}
		slots[i] = v
	}
}

// pop undoes push.
func (m *Machine) pop() {
	top, f := m.top, m.top.function()
	if f.active--; top.duties&unparks != 0 {
		rest := len(f.parked) - f.size
		copy(top.activation().slots, f.parked[rest:])
		f.parked = f.parked[:rest]
	}
	m.in, m.top = top.call, top.outer()
}

// popAll drops every frame, and runs nothing.
func (m *Machine) popAll() {
	for _, fr := range m.activeFrames() {
		f := fr.function()
		f.active, f.parked = 0, f.parked[:0]
	}
	m.top = &m.frames[0]
}

// tidy empties the slots that no frame uses, which would keep alive whatever the
// last call left in them.
func (m *Machine) tidy() {
	for _, f := range m.functions {
		for _, a := range f.activations[min(int(f.active), len(f.activations)):] {
			clear(a.slots)
		}
		if len(f.parked) == 0 {
			f.parked = nil
		}
	}
	for _, in := range m.makers {
		in.made = value.Value{}
	}
	m.makers = m.makers[:0]
	clear(m.given[:cap(m.given)])
	clear(m.bound[:cap(m.bound)])
}

// leave pops the innermost frame, which ends with result or, if that is unset, in
// an error. It returns the frame's duties, and any error of the hook.
func (m *Machine) leave(result value.Value) (duties duty, err error) {
	if m.hook != nil {
		if depth := m.Depth(); depth > 0 && (depth <= m.armedDepth || m.top.duties&awaited != 0) {
			err = m.hook.Leave(depth, result)
		}
	}
	duties = m.top.duties
	m.pop()
	if duties&rearms != 0 {
		m.rearm()
	}
	return duties, err
}
