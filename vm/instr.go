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
	form       bytecode.Op // what the loop does: op, or one of the forms below
	linkedForm bytecode.Op // form, until a debugger selects the instruction or the loop meets other operands
	op         bytecode.Op // what step does
	// What going to target and to other costs: 1 if that starts a loop round.
	targetTicks, otherTicks uint8
	// fused tells that a call's result goes straight into Iterate or Unpack, so it may
	// never have to be built.
	fused bool
	// address is the instruction's place in the armed tables.
	address int32
	// a and b are the first two inputs, or b is the block that the instruction
	// pops or its cursor. c is the third input, or where results go.
	a, b, c *value.Value
	// A test goes to target if it holds, and else to other. For an instruction that
	// is fused with the next ones, target is the last of them or what follows.
	target, other *instr
	// n is N as linked: a count, or the number of a name, a function or a global.
	n int32
	// count is a phrase's values, what Closure pops, Unpack's star or getNearItem's offset,
	// or else where a field was last found: in shape, or for a constant key in a dict.
	count  int32
	places places
	shape  *value.Shape // the last that GetAttr or SetAttr found a field in
	// recent is where a dict last had the key. Instructions whose key varies share one.
	recent  *int32
	name    *name
	builtin *value.Builtin // the one that a phrase expects to call
	helper  func(*Machine, *instr) error
	scratch *value.Scratch // see scratch.go
	made    value.Value    // the last that makeEmpty made here
}

// These are the forms that are no opcode.
const (
	// A fused form runs several instructions as one, and belongs to the first of them.
	// Each can also run alone.
	//
	// A phrase is an instruction that pops a block, with those before it that only fetch
	// its method and push variables or constants. It reads those values where they are.
	// A phrase that starts with LoadMethod keeps that form, and has a target.
	callPhrase     = bytecode.OpCount + iota // ends in Call
	methodPhrase                             // ends in CallMethod, and its method is on the stack
	lengthPhrase                             // 长度(x)
	appendPhrase                             // x.追加(y)
	extremePhrase                            // 最大(x, y) or 最小(x, y)
	bitPhrase                                // 位与(x, y) and its kin
	jumpLessLength                           // i < 长度(x)
	getTwoItems                              // table[i][j]
	getNearItem                              // list[i + 1] or list[i - 1], for any small constant
	productMod                               // (x * y + z) % m, or x * y % m
	nextPair                                 // Next, and an Unpack of two

	// These expect certain operands of one instruction.
	getField   // GetItem with a constant text
	jumpEqText // compares with a constant that is a tiny text
	nextCount  // Next over a range

	helped   // the helper runs it, and any phrase that it starts
	wakes    // see doze.go
	onlyStep // the loop has no case for it
)

// places is an array of addresses: of a phrase's values, Unpack's targets or productMod's addend.
type places struct{ first **value.Value }

func (p places) at(i int32) *value.Value {
	return *(**value.Value)(unsafe.Add(unsafe.Pointer(p.first), uintptr(i)*unsafe.Sizeof(p)))
}

func (p places) copyTo(values []value.Value) {
	for i := range values {
		values[i] = *p.at(int32(i))
	}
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

// gather copies the values of a phrase to the block of its last instruction, in.
func (in *instr) gather(from places, count int32) []value.Value {
	block := in.block(count + spareArguments)[:count]
	from.copyTo(block)
	return block
}

func (in *instr) cursor() *value.Cursor { return (*value.Cursor)(unsafe.Pointer(in.b)) }
