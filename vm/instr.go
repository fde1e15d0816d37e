package vm

import (
	"unsafe"

	"jishi/bytecode"
	"jishi/vm/value"
)

// An instr is an instruction linked into one activation.
//
// The verifier knows the depth of the operand stack at each instruction, so every
// operand has a fixed address, be it on the stack, a local, a global or a constant.
type instr struct {
	form bytecode.Op // what the loop does: op, or one of the forms below
	op   bytecode.Op // what step does
	// What going to target and to other costs: 1 if that starts a loop round.
	targetTicks, otherTicks uint8
	// address is the instruction's place in the armed tables.
	address int32
	// a and b are the first two inputs, or b is the block that the instruction
	// pops or its cursor. c is the third input, or where results go.
	a, b, c *value.Value
	// A test goes to target if it holds, and else to other. For an instruction that
	// is fused with the next ones, target is the last of them or what follows.
	target, other *instr
	n             int32 // N as linked: a count, or the number of a name, a function or a global
	count         int32 // a phrase's arguments, what Closure pops, Unpack's star, or the field of shape
	places        places
	shape         *value.Shape // the last that GetAttr or SetAttr found a field in
	// recent is where a dict last had the key. Instructions whose key varies share one.
	recent *int32
	// fused tells that the result goes straight into another instruction, so it
	// may never have to be built: a call's into Iterate, or Next's into an Unpack of two.
	fused bool
}

// These are the forms that are no opcode.
//
// A phrase is a call, with the instructions before it that only fetch its method and
// push variables or constants. The loop runs it as one, and reads the arguments
// where they are. Each instruction of it can also run alone. A phrase that starts
// with LoadMethod keeps that form, and has a target.
const (
	callPhrase   = bytecode.OpCount + iota // ends in Call
	methodPhrase                           // ends in CallMethod, and its method is on the stack
	getTwoItems                            // table[i][j], for as long as that has meant lists
	jumpEqText                             // compares with a constant that is a tiny text
	onlyStep                               // the loop has no case for it
)

// places is an array of addresses: of a phrase's arguments, or of Unpack's targets.
type places struct{ first **value.Value }

func (p places) at(i int32) *value.Value {
	return *(**value.Value)(unsafe.Add(unsafe.Pointer(p.first), uintptr(i)*unsafe.Sizeof(p)))
}

func (p places) rest() places {
	return places{(**value.Value)(unsafe.Add(unsafe.Pointer(p.first), unsafe.Sizeof(p)))}
}

// slot returns the value n places after first.
func slot(first *value.Value, n int32) *value.Value {
	return (*value.Value)(unsafe.Add(unsafe.Pointer(first), int(n)*value.ItemSize))
}

// span is unsafe.Slice without its checks, which the verifier has made.
func span(first *value.Value, n int32) []value.Value {
	return (*[bytecode.MaxFrame + spareSlots]value.Value)(unsafe.Pointer(first))[:n:n]
}

func (in *instr) next() *instr { return (*instr)(unsafe.Add(unsafe.Pointer(in), unsafe.Sizeof(*in))) }

// block returns the n values that in pops beyond its inputs.
func (in *instr) block(n int32) []value.Value { return span(in.b, n) }

// results returns the places of the n values that in pushes.
func (in *instr) results(n int32) []value.Value { return span(in.c, n) }

func (in *instr) cursor() *value.Cursor { return (*value.Cursor)(unsafe.Pointer(in.b)) }
