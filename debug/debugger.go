package debug

import "context"

// A Debugger is a [Session] as a front end sees it, in this process or through a
// proxy in another. Each method is the Session's of the same name.
type Debugger interface {
	Start(context.Context) error
	Next(context.Context) (Event, error)
	Resume(context.Context, Motion) error
	Why(context.Context, Query) error
	Pause(context.Context) error
	Quit(context.Context) error
	Restart(context.Context) error
	Reopen(context.Context) error

	Add(context.Context, ...Spec) ([]Breakpoint, error)
	Replace(context.Context, Replacement) ([]Breakpoint, error)
	Remove(context.Context, ...Selector) ([]Breakpoint, error)
	Breakpoints(context.Context) ([]Breakpoint, error)

	Stack(context.Context, Range) (Page[Frame], error)
	Variables(context.Context, View) ([]Variable, error)
	Children(context.Context, Expansion) (Page[Variable], error)
	Evaluate(context.Context, Query) (Variable, error)
	Assign(context.Context, Assignment) (Variable, error)
	Complete(context.Context, Fragment) (Completions, error)

	Source(ctx context.Context, file string) (Source, error)
	Sources(context.Context) ([]Location, error)
	StopLines(ctx context.Context, file string) ([]int, error)

	Instructions(ctx context.Context, frame int) (Listing, error)
	Pointers(context.Context, Range) ([]Pointer, error)
	Code(ctx context.Context, function int) (Code, error)
}
