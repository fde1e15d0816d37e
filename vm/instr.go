package vm

import (
	"unsafe"

	"jishi/bytecode"
	"jishi/vm/value"
)

// An instr is a linked instruction.
//
// The verifier knows the depth of the operand stack at each instruction, so the
// linker turns each stack operand into an offset in the frame, and the machine
// needs no stack pointer. Every operand is then bases[mode] + offset.
type instr struct {
	op                  bytecode.Op
	aMode, bMode, cMode mode
	// a and b are the first two inputs, or b is the block that the instruction
	// pops or its cursor. c is the third input, or where results go. All in bytes.
	a, b, c int32
	// n is N as linked: a jump's distance in bytes, the number of a name or a
	// function, or the argument count at which a call needs no binding.
	n       int32
	address int32 // in the armed tables
	count   int32 // N of a call as compiled, what Closure pops, Unpack's star, or a field's last place
	sense   bool  // of a conditional jump
	ticks   uint8 // what taking the jump costs: 1 if it starts a loop round
	// fused tells that the result goes straight into another instruction, so it
	// may never have to be built: a call's into Iterate, or Next's into an Unpack of two.
	fused bool
}

// A mode is the byte offset of an operand's base in a bases.
type mode uint8

const (
	inFrame   mode = 0
	inStatics mode = mode(unsafe.Sizeof(unsafe.Pointer(nil)))
)

type bases struct{ frame, statics *value.Value }

const (
	valueSize = int32(unsafe.Sizeof(value.Value{}))
	instrSize = int32(unsafe.Sizeof(instr{}))
)

func (b *bases) at(m mode, offset int32) *value.Value {
	return (*value.Value)(unsafe.Add(*(*unsafe.Pointer)(unsafe.Add(unsafe.Pointer(b), m)), offset))
}

// slot returns the value n places after first.
func slot(first *value.Value, n int32) *value.Value {
	return (*value.Value)(unsafe.Add(unsafe.Pointer(first), int(n)*int(valueSize)))
}

func (in *instr) next() *instr { return (*instr)(unsafe.Add(unsafe.Pointer(in), instrSize)) }

func (in *instr) target() *instr { return (*instr)(unsafe.Add(unsafe.Pointer(in), in.n)) }

// operand returns an operand of the innermost frame. Anything that runs the
// program or links code may move the stack and the statics, and the result with them.
func (m *Machine) operand(mode mode, offset int32) *value.Value {
	base := m.top.slots
	if mode == inStatics {
		base = unsafe.SliceData(m.statics)
	}
	return (*value.Value)(unsafe.Add(unsafe.Pointer(base), offset))
}

func (m *Machine) a(in *instr) value.Value { return *m.operand(in.aMode, in.a) }

func (m *Machine) b(in *instr) value.Value { return *m.operand(in.bMode, in.b) }

func (m *Machine) c(in *instr) *value.Value { return m.operand(in.cMode, in.c) }

// block returns the n values that in pops beyond its inputs.
func (m *Machine) block(in *instr, n int32) []value.Value {
	return unsafe.Slice(m.operand(inFrame, in.b), n)
}

// results returns the places of the n values that in pushes.
func (m *Machine) results(in *instr, n int32) []value.Value { return unsafe.Slice(m.c(in), n) }

func (m *Machine) cursor(in *instr) *value.Cursor {
	return (*value.Cursor)(unsafe.Pointer(m.operand(inFrame, in.b)))
}
