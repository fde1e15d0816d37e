package bytecode

// An Op is an operation. Each is shown with its effect on the stack before
// folding, and with what the instruction's numbers N and M mean.
//
// Each has a row in ops and, if it pops more than its inputs or pushes more than one
// result, a case in [Unit.Block].
type Op uint8

const (
	Nop  Op = iota // [] -> []
	Move           // [v] -> [v]; with operands it is a load, a store or a pop
	Load           // [] -> [v]; the input is a variable that may be unset, which is an error

	NewCell     // [v] -> [cell]
	RenewCell   // [cell] -> [new cell with the same content]
	RenewGlobal // [cell or unset] -> [cell]; the old cell keeps the present value, the new one stands for global N
	LoadCell    // [] -> [v]; the input is the local that holds the cell
	StoreCell   // [v cell] -> []
	LoadFree    // [] -> [v]; N: captured variable
	FreeCell    // [] -> [cell]; N: captured variable

	Add      // [a b] -> [a + b]
	Sub      // [a b] -> [a - b]
	Mul      // [a b] -> [a * b]
	Div      // [a b] -> [a / b]
	FloorDiv // [a b] -> [a // b]
	Mod      // [a b] -> [a % b]
	Pow      // [a b] -> [a ** b]
	Neg      // [a] -> [-a]

	// A conditional jump goes to N if its test gives M, which is 1 for true.

	Jump          // [] -> []
	JumpIf        // [v] -> []
	JumpEq        // [a b] -> []
	JumpLess      // [a b] -> []
	JumpLessEq    // [a b] -> []
	JumpGreater   // [a b] -> []
	JumpGreaterEq // [a b] -> []
	JumpIs        // [a b] -> []
	JumpIn        // [item container] -> []
	JumpCatches   // [exception type] -> []

	Iterate // [v] -> []; starts the cursor in locals M to M+2
	Repeat  // [count] -> []; likewise, for 循环
	Next    // [] -> []; if cursor M has an item, stores it and jumps to N

	GetItem  // [x key] -> [v]
	SetItem  // [x key v] -> []
	GetSlice // [x low high step] -> [v]
	SetSlice // [x low high step v] -> []
	GetAttr  // [x] -> [v]; N: name
	SetAttr  // [x v] -> []; N: name

	LoadMethod  // [x] -> [method x], or [attribute unset]; N: name
	SuperMethod // [class self] -> as LoadMethod on 超(); N: name
	Call        // [f arg×N] -> [result]; M: names of the last arguments
	CallMethod  // [f self arg×N] -> [result]; M: names of the last arguments
	Return      // [v] -> []

	MakeList // [item×N] -> [list]
	MakeSet  // [member×N] -> [set]
	MakeDict // [(key v)×N] -> [dict]
	Append   // [list v] -> []
	Include  // [set v] -> []
	Unpack   // [v] -> [item×N]; M: the starred item, or -1
	Show     // [v] -> [v's text, or v if that cannot change]
	Format   // [v] -> [text]; N: name that is the format
	Join     // [part×N] -> [text]

	Closure   // [cell… default…] -> [function]; N: function
	Class     // [] -> [class]; N: name
	Inherit   // [class base] -> []; N: the base's name
	AddMethod // [class function] -> []; N: name
	Enum      // [] -> [class]; N: name
	AddMember // [class v] -> [member]; N: name
	Super     // [class self] -> [超()]
	Import    // [] -> [module]; N: name, M: Import flags

	Throw      // [v] -> []
	Rethrow    // [] -> []; a bare 抛出
	Resume     // [pending] -> []; goes on unwinding if that is what a handler interrupted
	ResumeStop // [pending] -> []; likewise, but only for a stop, which a jump cannot cancel
	Enter      // [context] -> [v]
	Exit       // [context] -> [ignored]

	// OpCount is the first number that is no Op.
	OpCount
)

// The flags of Import.
const (
	ImportPackage = 1 << iota
	ImportPython
	ImportAliased
)

// CursorSlots is how many locals the cursor of a loop takes.
const CursorSlots = 3

// An argument says what N or M means.
type argument uint8

const (
	unused argument = iota
	target
	sense
	count
	name
	global
	free
	function
	cursor
	keywords
	star
	flags
)

type trait uint8

const (
	yields  trait = 1 << iota // it has one result, which goes to Dst
	ends                      // the next instruction never follows it
	reenter                   // it may run other code of the program
)

type opInfo struct {
	mnemonic string
	inputs   int // operands that can be folded; any further ones lie above them on the stack
	traits   trait
	n, m     argument
}

var ops = [OpCount]opInfo{
	Nop:           {"NOP", 0, 0, unused, unused},
	Move:          {"MOVE", 1, yields, unused, unused},
	Load:          {"LOAD", 1, yields, unused, unused},
	NewCell:       {"NEW_CELL", 1, yields, unused, unused},
	RenewCell:     {"RENEW_CELL", 1, yields, unused, unused},
	RenewGlobal:   {"RENEW_GLOBAL", 1, yields, global, unused},
	LoadCell:      {"LOAD_CELL", 1, yields, unused, unused},
	StoreCell:     {"STORE_CELL", 2, 0, unused, unused},
	LoadFree:      {"LOAD_FREE", 0, yields, free, unused},
	FreeCell:      {"FREE_CELL", 0, yields, free, unused},
	Add:           {"ADD", 2, yields, unused, unused},
	Sub:           {"SUB", 2, yields, unused, unused},
	Mul:           {"MUL", 2, yields, unused, unused},
	Div:           {"DIV", 2, yields, unused, unused},
	FloorDiv:      {"FLOOR_DIV", 2, yields, unused, unused},
	Mod:           {"MOD", 2, yields, unused, unused},
	Pow:           {"POW", 2, yields, unused, unused},
	Neg:           {"NEG", 1, yields, unused, unused},
	Jump:          {"JUMP", 0, ends, target, unused},
	JumpIf:        {"JUMP_IF", 1, 0, target, sense},
	JumpEq:        {"JUMP_EQ", 2, 0, target, sense},
	JumpLess:      {"JUMP_LESS", 2, 0, target, sense},
	JumpLessEq:    {"JUMP_LESS_EQ", 2, 0, target, sense},
	JumpGreater:   {"JUMP_GREATER", 2, 0, target, sense},
	JumpGreaterEq: {"JUMP_GREATER_EQ", 2, 0, target, sense},
	JumpIs:        {"JUMP_IS", 2, 0, target, sense},
	JumpIn:        {"JUMP_IN", 2, reenter, target, sense},
	JumpCatches:   {"JUMP_CATCHES", 2, 0, target, sense},
	Iterate:       {"ITERATE", 1, reenter, unused, cursor},
	Repeat:        {"REPEAT", 1, 0, unused, cursor},
	Next:          {"NEXT", 0, yields, target, cursor},
	GetItem:       {"GET_ITEM", 2, yields, unused, unused},
	SetItem:       {"SET_ITEM", 3, 0, unused, unused},
	GetSlice:      {"GET_SLICE", 1, yields, unused, unused},
	SetSlice:      {"SET_SLICE", 1, reenter, unused, unused},
	GetAttr:       {"GET_ATTR", 1, yields, name, unused},
	SetAttr:       {"SET_ATTR", 2, 0, name, unused},
	LoadMethod:    {"LOAD_METHOD", 1, 0, name, unused},
	SuperMethod:   {"SUPER_METHOD", 2, 0, name, unused},
	Call:          {"CALL", 1, yields | reenter, count, keywords},
	CallMethod:    {"CALL_METHOD", 0, yields | reenter, count, keywords},
	Return:        {"RETURN", 1, ends, unused, unused},
	MakeList:      {"MAKE_LIST", 0, yields, count, unused},
	MakeSet:       {"MAKE_SET", 0, yields, count, unused},
	MakeDict:      {"MAKE_DICT", 0, yields, count, unused},
	Append:        {"APPEND", 2, 0, unused, unused},
	Include:       {"INCLUDE", 2, 0, unused, unused},
	Unpack:        {"UNPACK", 1, 0, count, star},
	Show:          {"SHOW", 1, yields | reenter, unused, unused},
	Format:        {"FORMAT", 1, yields | reenter, name, unused},
	Join:          {"JOIN", 0, yields, count, unused},
	Closure:       {"CLOSURE", 0, yields, function, unused},
	Class:         {"CLASS", 0, yields, name, unused},
	Inherit:       {"INHERIT", 2, 0, name, unused},
	AddMethod:     {"ADD_METHOD", 2, 0, name, unused},
	Enum:          {"ENUM", 0, yields, name, unused},
	AddMember:     {"ADD_MEMBER", 2, yields, name, unused},
	Super:         {"SUPER", 2, yields, unused, unused},
	Import:        {"IMPORT", 0, yields | reenter, name, flags},
	Throw:         {"THROW", 1, ends | reenter, unused, unused},
	Rethrow:       {"RETHROW", 0, ends, unused, unused},
	Resume:        {"RESUME", 1, 0, unused, unused},
	ResumeStop:    {"RESUME_STOP", 1, 0, unused, unused},
	Enter:         {"ENTER", 1, yields | reenter, unused, unused},
	Exit:          {"EXIT", 1, yields | reenter, unused, unused},
}

func (op Op) String() string { return ops[op].mnemonic }

// Inputs returns how many of an instruction's In are used.
func (op Op) Inputs() int { return ops[op].inputs }

// Yields reports whether op has one result, which goes to Dst.
func (op Op) Yields() bool { return ops[op].traits&yields != 0 }

// Jumps reports whether N is an address.
func (op Op) Jumps() bool { return ops[op].n == target }

// Named reports whether N is an index into the unit's Names.
func (op Op) Named() bool { return ops[op].n == name }

// Walks reports whether M is a cursor.
func (op Op) Walks() bool { return ops[op].m == cursor }

// Reenters reports whether op may run other code of the program, which could assign variables.
func (op Op) Reenters() bool { return ops[op].traits&reenter != 0 }

// Block returns how many values in takes from the top of the stack beyond its
// inputs, and how many it pushes beyond a result for Dst.
func (u *Unit) Block(in *Instr) (pops, pushes int) {
	switch n := int(in.N); in.Op {
	case Call, MakeList, MakeSet, Join:
		return n, 0
	case CallMethod:
		return n + 2, 0
	case MakeDict:
		return 2 * n, 0
	case GetSlice:
		return 3, 0
	case SetSlice:
		return 4, 0
	case Closure:
		return len(u.Functions[n].Free) + u.Functions[n].Defaults, 0
	case LoadMethod, SuperMethod:
		return 0, 2
	case Unpack:
		return 0, n
	}
	return 0, 0
}

// Effect returns how many values in pops and pushes in all.
func (u *Unit) Effect(in *Instr) (pops, pushes int) {
	pops, pushes = u.Block(in)
	for _, operand := range in.In[:in.Op.Inputs()] {
		if operand == Stack {
			pops++
		}
	}
	if in.Op.Yields() && in.Dst == Stack {
		pushes++
	}
	return pops, pushes
}
