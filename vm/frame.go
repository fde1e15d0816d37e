package vm

import (
	"unsafe"

	"jishi/vm/value"
)

// A frame is one active call. Its slots are its locals, then its operand stack.
type frame struct {
	fn         *value.Function
	slots      *value.Value
	call       *instr // the instruction of the frame outside that waits for it
	duties     duty
	hasContext bool // its entry in Machine.contexts is valid
}

// A duty is something to do when a frame ends, beyond storing its result.
type duty uint8

const (
	constructs  duty = 1 << iota // the result is the instance in the slot before the first
	resumesTask                  // the innermost task gets the result
	returnsToGo                  // execute returns the result
	rearms                       // the frame outside is armed, and this one is not
	awaited                      // the hook wants to hear of its end
)

const frameSize = int(unsafe.Sizeof(frame{}))

func (f *frame) inner() *frame { return (*frame)(unsafe.Add(unsafe.Pointer(f), frameSize)) }

func (f *frame) outer() *frame { return (*frame)(unsafe.Add(unsafe.Pointer(f), -frameSize)) }

func (f *frame) function() *function { return f.fn.Body.(*function) }

// indexIn returns the position of an element of a slice.
func indexIn[T any](slice []T, element *T) int {
	return int((uintptr(unsafe.Pointer(element)) - uintptr(unsafe.Pointer(unsafe.SliceData(slice)))) / unsafe.Sizeof(*element))
}

// Depth implements probe.Target.
func (p *position) Depth() int { return indexIn(p.frames, p.top) - 1 }

func (p *position) frameAt(depth int) *frame { return &p.frames[depth+1] }

// current returns the instruction that a frame is at.
func (p *position) current(f *frame) *instr {
	if f == p.top {
		return p.in
	}
	return f.inner().call
}

// used returns the number of stack slots up to the end of the innermost frame.
func (p *position) used() int { return indexIn(p.stack, p.top.slots) + int(p.top.fn.Layout.Size) }

// fits reports whether the stack has size slots from first on.
func (p *position) fits(first *value.Value, size int32) bool {
	return uintptr(unsafe.Pointer(first))+uintptr(size)*uintptr(valueSize) <= p.stackEnd
}

// maxFrames counts the empty first frame, the top level, and the calls.
const maxFrames = value.MaxDepth + 2

// maxStack bounds the slots of all frames together, for recursion with huge frames.
const maxStack = 1 << 24

// reserve makes room for one more frame, and for a stack of that many slots.
func (m *Machine) reserve(slots int) error {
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
	if slots >= len(m.stack) {
		if slots > maxStack {
			return value.RecursionError()
		}
		if err := m.rt.Reserve(int64(2*slots), value.ItemSize); err != nil {
			return err
		}
		old := m.stack
		m.setStack(make([]value.Value, 2*slots))
		copy(m.stack, old)
		for i := range m.Depth() + 2 {
			m.frames[i].slots = &m.stack[indexIn(old, m.frames[i].slots)]
		}
	}
	return nil
}

// enter pushes a frame for f above the innermost one. self, if set, goes before args.
func (m *Machine) enter(f *value.Function, self value.Value, args []value.Value, names []string, duties duty) error {
	layout := &f.Layout
	first := m.used() + 1
	if end := first + int(layout.Size) + len(args) + 1; end >= len(m.stack) || m.top == m.lastFrame {
		if err := m.reserve(end); err != nil {
			return err
		}
	}
	slots, count := m.stack[first:], 0
	if self.IsSet() {
		m.stack[first-1], slots[0], count = self, self, 1
	}
	for _, arg := range args {
		slots[count] = arg
		count++
	}
	switch {
	case names == nil && count == int(layout.Arity):
	case names == nil && f.BindInPlace(slots, count):
		count = len(f.Params)
	default:
		bound, err := f.Bind(m.bound[:0], slots[:count], names)
		if err != nil {
			return err
		}
		m.bound, count = bound, copy(slots, bound)
	}
	m.push(f, &slots[0], int32(count), duties)
	return nil
}

// push starts f, for whose frame there is room, with its count arguments in slots.
func (m *Machine) push(f *value.Function, slots *value.Value, count int32, duties duty) {
	m.top = m.top.open(f, slots, count, m.in, duties)
	m.in = (*instr)(f.Layout.Entry)
	m.fuel--
}

// open fills in the frame inside f.
func (f *frame) open(fn *value.Function, slots *value.Value, count int32, call *instr, duties duty) *frame {
	for ; count < fn.Layout.Locals; count++ {
		*(*value.Value)(unsafe.Add(unsafe.Pointer(slots), count*valueSize)) = value.Value{}
	}
	f = (*frame)(unsafe.Add(unsafe.Pointer(f), frameSize))
	f.fn, f.slots, f.call, f.duties, f.hasContext = fn, slots, call, duties, false
	return f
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
	m.in, m.top = m.top.call, m.top.outer()
	if duties&rearms != 0 {
		m.rearm()
	}
	return duties, err
}
