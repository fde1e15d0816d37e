// Package probe is the small interface through which a debugger sees an
// executor: frames, variables, evaluation, arming and events. The VM and the
// reference executor both provide it, so no stepping rule is written twice.
//
// Everything here is used on the program's goroutine: before the run, in a
// [Hook] method, in a request given to [value.Runtime.Post], or after the run.
package probe

import (
	"errors"

	"jishi/bytecode/source"
	"jishi/vm/value"
)

// A Target is an executor under inspection. Frames are named by their depth:
// 0 is the main file's top level, and each call or running import adds one.
//
// When a run with a hook has ended in an uncaught exception, the frames,
// variables and globals are again those at the moment of Hook.Raise.
type Target interface {
	// SetHook attaches a hook, or with nil detaches it, at any time.
	SetHook(Hook)
	// Select chooses the statements that always reach the hook. The function is
	// kept, and is asked about code that is loaded later too. nil chooses none.
	Select(func(Site) bool)
	// Arm makes every statement and every end of a frame at that depth or less
	// reach the hook as well. It takes constant time. -1 disarms.
	Arm(depth int)
	// Await makes the end of the frame that is now at depth reach the hook, armed or not.
	Await(depth int)

	// Depth returns the depth of the innermost frame, or -1 if there is none.
	Depth() int
	Frame(depth int) Frame
	// Variables returns the variables of a frame that are set, in no fixed order:
	// its own, which at a top level are the globals, and those it captures.
	Variables(depth int) []Variable
	// Globals returns the set globals of the frame's file, without the
	// built-ins that the program has not rebound.
	Globals(depth int) []Variable
	// Ref returns the variable that name means in a frame: a local, else a
	// captured one, else a global, which need not exist yet.
	Ref(depth int, name string) Ref
}

// AllDepths arms every statement.
const AllDepths = 1 << 30

// A Hook hears of events. An error from it unwinds the program from that point;
// see [value.Stop]. No event is sent during [Expr.Eval].
type Hook interface {
	// Statement is called before an armed or selected statement.
	Statement(site Site, depth int) error
	// Leave is called when an armed or awaited frame other than the outermost ends, after its
	// 最终 blocks and while it is still there. result is unset if an error ends it.
	Leave(depth int, result value.Value) error
	// Raise is called once for each raise, in the frame that raised, before any
	// 捕获 or 最终 runs. Raising again the exception that is being handled, or
	// passing an exception on through a built-in, is no new raise.
	Raise(e *value.Exception) error
}

// Deaf is a Hook that ignores every event.
type Deaf struct{}

// Statement implements Hook.
func (Deaf) Statement(Site, int) error { return nil }

// Leave implements Hook.
func (Deaf) Leave(int, value.Value) error { return nil }

// Raise implements Hook.
func (Deaf) Raise(*value.Exception) error { return nil }

// A Site is a statement's place, which means the same on each executor and in each run.
type Site struct {
	File      *source.File
	Line      int
	Anonymous bool // the body of an anonymous function
}

// A Frame describes one active call.
type Frame struct {
	Name string // of the function; "" for a top level
	// Site is the statement that the frame is running or about to run.
	Site
	// At is the line of the call that the frame waits on, or where it raised. In
	// the innermost frame before a statement it is Site.Line.
	At int
}

// A Variable is a name and its present value.
type Variable struct {
	Name      string
	Value     value.Value
	Parameter bool
	Captured  bool // it belongs to an enclosing function, or to a loop round
}

// A Ref is a variable of one frame. Unless it is global, it is valid only as
// long as that frame lives. Get is quick enough to call before each statement.
type Ref interface {
	// Get returns an unset value if the variable has none. A global that was
	// never assigned gives the built-in of its name.
	Get() value.Value
	Set(value.Value)
	Global() bool
}

// An Expr is an expression compiled for the frames at one site. These may belong to
// several functions: anonymous ones on one line, or those of a package imported twice.
type Expr interface {
	// Eval runs it in such a frame. It sees the frame's locals, what the function
	// captures, globals and built-ins, and assigns none of them itself. It spends
	// no ticks. Posted requests still run, so it can be cancelled.
	Eval(depth int) (value.Value, error)
}

// An Instruction is one row of a function's listing.
type Instruction struct {
	Address int
	Text    string
	Line    int
	Starts  bool // a statement starts here
}

// Instructions is the part of a Target that only a VM has.
type Instructions interface {
	// Listing returns the code of a frame's function, which must not be changed.
	Listing(depth int) []Instruction
	// Address returns the frame's next instruction, or the one that it waits on.
	Address(depth int) int
	// Operands returns the frame's operand stack, bottom first, lent until it moves on.
	Operands(depth int) []value.Value
	// Top returns the last of the innermost frame's Operands, or an unset value, in constant time.
	Top() value.Value
	// EachInstruction has step called before each instruction, and before any
	// Hook.Statement there, until it is called with nil. It needs a hook.
	EachInstruction(step func() error)
}

// Clock is the part of a Target that going back in time needs. The clock ticks
// once for each loop round, call of a 基石 function and imported file. Between
// two ticks a statement starts at most once at each depth.
type Clock interface {
	// After an uncaught exception it stands at the raise, as the frames do.
	Ticks() int64
	Now() Moment
	// SetAlarm has ring called once, right after that tick, replacing any earlier alarm.
	SetAlarm(tick int64, ring func() error)
	// Checkpoint copies the program's state, but not its World's. It works in an
	// alarm and in Hook.Statement, and returns nil if it would cost more than budget.
	Checkpoint(budget int64) *value.Snapshot
	// Resume restores a checkpoint and runs on from there, to the program's end.
	// The previous run must have returned: a hook ends it with an error of its
	// own. A checkpoint from Hook.Statement meets that statement again.
	Resume(*value.Snapshot) error
	// ResumeCallback is Resume for a checkpoint that was taken in a built-in's
	// callback, and runs to the end of that. A Go stack cannot be copied, so it works
	// only where that very call of [value.Caller.CallFunction] has just returned.
	ResumeCallback(*value.Snapshot) (value.Value, error)

	// Guard makes Expr.Eval fail with ErrWouldWrite before it does anything that
	// might change the program or reach the World, until it is called with nil.
	Guard(onlyReads func(*value.Builtin) bool)
	// Code identifies the function of a frame, in a way that holds across replays.
	Code(depth int) *value.Proto
	// Cell returns the cell in which a frame keeps a variable, or an unset value.
	Cell(depth int, name string) value.Value
}

// ErrWouldWrite ends a guarded evaluation.
var ErrWouldWrite = errors.New("这个表达式可能会改动程序")
