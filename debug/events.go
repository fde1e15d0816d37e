package debug

import "jishi/vm/engine"

// An Event is something that happened. Exactly one field is set. A run ends with
// an Exit, which for an uncaught error follows its Scene and usually a Stop.
type Event struct {
	Output *Output
	Stop   *Stop
	Scene  *Scene
	Exit   *Exit
	// Breakpoint has changed its State, because a file was loaded or a frame ended.
	Breakpoint *Breakpoint
}

// A Stream says where an Output comes from.
type Stream string

// The streams.
const (
	Stdout   Stream = "stdout"
	Stderr   Stream = "stderr"
	Messages Stream = "console" // whole lines from log points and from the debugger
)

// Output is text, in whole characters.
type Output struct {
	Stream Stream
	Text   string
}

// A Reason says why the program stopped.
type Reason string

// The reasons.
const (
	AtEntry       Reason = "entry"
	SteppedIn     Reason = "step in"
	SteppedOver   Reason = "step over"
	SteppedOut    Reason = "step out"
	SteppedOnce   Reason = "instruction"
	Paused        Reason = "pause"
	HitBreakpoint Reason = "breakpoint"
	Reached       Reason = "reached" // a breakpoint for one stop
	WatchChanged  Reason = "watch"
	Raised        Reason = "exception"
	Uncaught      Reason = "uncaught" // the program has failed, and its frames are open
)

// A Stop says where the program waits, and why.
type Stop struct {
	Reason   Reason
	Frame    Frame  // the innermost
	Text     string // its source line
	Lines    int    // the pieces that the file's line breaks cut it into
	Hits     []int  // the breakpoints and watches that fired, by ID
	Returned *Variable
	Changes  []Change
	Displays []Display
	Failures []Failure // conditions that could not be evaluated, which counts as a hit
	Error    *Fault    // for Raised and Uncaught
	Origin   *Origin   // for FoundOrigin
	Past     bool      // the program has been further than here
	Notes    []string  // what the user should know about the history
}

// A Location is a line of a file.
type Location struct {
	File string // as the client spelt it, or else as it was loaded
	Path string // absolute, or "" for code that is in no file
	Main bool
	Line int
}

// A Frame is an active call, or the top level of a file.
type Frame struct {
	Index    int    // 0 is the innermost; requests name frames this way
	Depth    int    // 0 is the outermost
	Function string // "" for a top level
	Location
}

// A Change is what a watch has seen.
type Change struct {
	ID       int
	Expr     string
	Old, New string // previews, or a remark in brackets where there was no value
	InPlace  bool   // the same container or instance was written
	By       Location
}

// A Display is the value of an expression that is shown at every stop.
type Display struct {
	ID    int
	Expr  string
	Value string
	Fault *Fault // in place of Value
}

// A Failure is a fault in an expression of a breakpoint.
type Failure struct {
	Breakpoint Breakpoint
	Fault      *Fault
}

// A Scene is the state of the program when it raised the error that ended it.
type Scene struct {
	Error     *Fault
	Statement int // the first line of what the innermost frame was running
	Variables []Variable
	Stack     []Frame // empty if no statement had started
}

// An Exit is the end of a run.
type Exit struct {
	Status int
	Quit   bool   // the debugger ended it
	Stops  int    // in the whole session
	Error  *Fault // what the program failed with, if anything
	Report string // what a plain run would now print on standard error
	// Reopenable says that [Session.Reopen] can go back into the run.
	Reopenable bool
}

// Err returns the error for which [engine.Report] gives the Report and the Status.
func (e *Exit) Err() error {
	if e.Status == 0 {
		return nil
	}
	return &engine.ExitError{Status: e.Status, Message: e.Report}
}
