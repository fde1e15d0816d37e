// Package bytecode is where the compiler and the VM meet: the instructions of a
// stack machine, compiled functions with their statement-start tables, a
// verifier and a listing.
//
// An instruction pops its inputs and pushes its result, unless the compiler has
// folded a neighbouring load, constant or store into it. The [Operand] then
// names the variable or constant, and the stack is left alone.
package bytecode

import "jishi/bytecode/source"

// A Unit is one compiled file.
type Unit struct {
	File      *source.File
	Foreign   bool        // it comes from a file, so only what Verify checks is known to hold
	Functions []*Function // the top level comes first
	// A constant is nil, a bool, int64, *big.Int, float64 or string, or an []any of
	// those for a list that the program only walks or searches, or for its rows.
	Constants []any
	Globals   []string
	Names     []string   // of attributes, classes and modules, and formats
	Keywords  [][]string // the names in calls with named arguments; M is an index plus one
}

// A Function is the code of a function or of a file's top level.
type Function struct {
	Name      string `json:"name"` // "" for a top level
	Anonymous bool   `json:"anonymous,omitzero"`

	// The first locals are the ordinary parameters, then those for * and **.
	Params   int      `json:"params,omitzero"`
	Types    []string `json:"types,omitzero"` // the annotations of Params; nil if there are none
	Defaults int      `json:"defaults,omitzero"`
	Rest     bool     `json:"rest,omitzero"`
	Options  bool     `json:"options,omitzero"`

	Locals []Variable `json:"locals,omitzero"` // they start unset
	Temps  int        `json:"temps,omitzero"`  // further locals, which the code writes before it reads them
	Free   []Variable `json:"free,omitzero"`   // the captured variables

	Code []Instr `json:"-"`
	// StmtStart is the statement-start table: for each instruction, the line of
	// the statement that starts there, or 0.
	StmtStart []int32  `json:"stmt_start"`
	Origins   []Origin `json:"-"` // for each instruction
	Regions   []Region `json:"regions,omitzero"`
}

// A Variable is a local or a captured variable.
type Variable struct {
	Name   string `json:"name"`
	Cell   bool   `json:"cell,omitzero"`   // the slot holds a cell, which holds the value
	Hidden bool   `json:"hidden,omitzero"` // the compiler's own
	Shared bool   `json:"-"`               // a parameter of a debugger's expression, whose argument is a cell already
}

// An Instr is one instruction. See [Op] for the meaning of N and M.
type Instr struct {
	Op   Op
	In   [3]Operand
	Dst  Operand
	N, M int32
}

// An Origin ties an instruction to the source.
type Origin struct {
	Pos       source.Pos // where its errors are reported
	Statement int32      // the line of the statement that it is part of
	Region    int32      // the innermost region around it, as an index plus one, or 0
}

// A Region is a stretch of code in which errors are treated alike. Entering one
// costs nothing: regions are consulted only when something is raised.
type Region struct {
	Kind   RegionKind `json:"kind"`
	Outer  int32      `json:"outer"`  // as Origin.Region
	Slot   int32      `json:"slot"`   // the local that receives, or holds, the error
	Target int32      `json:"target"` // the handler of a Catch or a Finally, entered with an empty stack
}

// RegionKind says what a Region does with errors.
type RegionKind uint8

const (
	// Catch sends exceptions to its handler.
	Catch RegionKind = iota
	// Finally sends exceptions and stops to its handler.
	Finally
	// Handling is a handler's code. An exception in its slot is being handled, and a
	// stop there prevails over any later error.
	Handling
)

// An Operand says where an input comes from or a result goes: a Mode and an index.
type Operand int32

// A Mode is the kind of place that an Operand names.
type Mode uint8

const (
	StackMode Mode = iota
	LocalMode
	GlobalMode
	ConstantMode // only for inputs
	DiscardMode  // only for results

	modeBits = 3
)

// The operands without an index.
const (
	Stack   = Operand(StackMode)
	Discard = Operand(DiscardMode)
)

// At returns the operand of mode m with that index.
func (m Mode) At(index int) Operand { return Operand(index<<modeBits) | Operand(m) }

// Mode returns the kind of place that o names.
func (o Operand) Mode() Mode { return Mode(o & (1<<modeBits - 1)) }

// Index returns the number of the local, global or constant.
func (o Operand) Index() int { return int(o >> modeBits) }

// Slots returns the number of locals, temporary ones included.
func (f *Function) Slots() int { return len(f.Locals) + f.Temps }

// Arguments returns the number of locals that a call fills.
func (f *Function) Arguments() int {
	n := f.Params
	if f.Rest {
		n++
	}
	if f.Options {
		n++
	}
	return n
}
