package remote

import (
	"context"

	"jishi/debug"
)

// methods returns the agent's end of each method.
func methods(s debug.Debugger) map[string]method {
	return map[string]method{
		"Start":        signal(s.Start),
		"Next":         getter(s.Next),
		"Resume":       order(s.Resume),
		"Why":          order(s.Why),
		"Pause":        signal(s.Pause),
		"Quit":         signal(s.Quit),
		"Restart":      signal(s.Restart),
		"Reopen":       signal(s.Reopen),
		"Add":          batch(s.Add),
		"Remove":       batch(s.Remove),
		"Replace":      query(s.Replace),
		"Breakpoints":  getter(s.Breakpoints),
		"Stack":        query(s.Stack),
		"Variables":    query(s.Variables),
		"Children":     query(s.Children),
		"Evaluate":     query(s.Evaluate),
		"Assign":       query(s.Assign),
		"Complete":     query(s.Complete),
		"Source":       query(s.Source),
		"Sources":      getter(s.Sources),
		"StopLines":    query(s.StopLines),
		"Instructions": query(s.Instructions),
		"Pointers":     query(s.Pointers),
		"Code":         query(s.Code),
	}
}

// The client's end of each method.

func (s *Session) Start(ctx context.Context) error { return do(ctx, s, "Start", nil) }

func (s *Session) Next(ctx context.Context) (debug.Event, error) {
	return call[debug.Event](ctx, s, "Next", nil)
}

func (s *Session) Resume(ctx context.Context, m debug.Motion) error { return do(ctx, s, "Resume", m) }

func (s *Session) Why(ctx context.Context, q debug.Query) error { return do(ctx, s, "Why", q) }

func (s *Session) Pause(ctx context.Context) error { return do(ctx, s, "Pause", nil) }

func (s *Session) Quit(ctx context.Context) error { return do(ctx, s, "Quit", nil) }

func (s *Session) Restart(ctx context.Context) error { return do(ctx, s, "Restart", nil) }

func (s *Session) Reopen(ctx context.Context) error { return do(ctx, s, "Reopen", nil) }

func (s *Session) Add(ctx context.Context, specs ...debug.Spec) ([]debug.Breakpoint, error) {
	return call[[]debug.Breakpoint](ctx, s, "Add", specs)
}

func (s *Session) Remove(ctx context.Context, selectors ...debug.Selector) ([]debug.Breakpoint, error) {
	return call[[]debug.Breakpoint](ctx, s, "Remove", selectors)
}

func (s *Session) Replace(ctx context.Context, r debug.Replacement) ([]debug.Breakpoint, error) {
	return call[[]debug.Breakpoint](ctx, s, "Replace", r)
}

func (s *Session) Breakpoints(ctx context.Context) ([]debug.Breakpoint, error) {
	return call[[]debug.Breakpoint](ctx, s, "Breakpoints", nil)
}

func (s *Session) Stack(ctx context.Context, r debug.Range) (debug.Page[debug.Frame], error) {
	return call[debug.Page[debug.Frame]](ctx, s, "Stack", r)
}

func (s *Session) Variables(ctx context.Context, view debug.View) ([]debug.Variable, error) {
	return call[[]debug.Variable](ctx, s, "Variables", view)
}

func (s *Session) Children(ctx context.Context, e debug.Expansion) (debug.Page[debug.Variable], error) {
	return call[debug.Page[debug.Variable]](ctx, s, "Children", e)
}

func (s *Session) Evaluate(ctx context.Context, q debug.Query) (debug.Variable, error) {
	return call[debug.Variable](ctx, s, "Evaluate", q)
}

func (s *Session) Assign(ctx context.Context, a debug.Assignment) (debug.Variable, error) {
	return call[debug.Variable](ctx, s, "Assign", a)
}

func (s *Session) Complete(ctx context.Context, f debug.Fragment) (debug.Completions, error) {
	return call[debug.Completions](ctx, s, "Complete", f)
}

func (s *Session) Source(ctx context.Context, file string) (debug.Source, error) {
	return call[debug.Source](ctx, s, "Source", file)
}

func (s *Session) Sources(ctx context.Context) ([]debug.Location, error) {
	return call[[]debug.Location](ctx, s, "Sources", nil)
}

func (s *Session) StopLines(ctx context.Context, file string) ([]int, error) {
	return call[[]int](ctx, s, "StopLines", file)
}

func (s *Session) Instructions(ctx context.Context, frame int) (debug.Listing, error) {
	return call[debug.Listing](ctx, s, "Instructions", frame)
}

func (s *Session) Pointers(ctx context.Context, r debug.Range) ([]debug.Pointer, error) {
	return call[[]debug.Pointer](ctx, s, "Pointers", r)
}

func (s *Session) Code(ctx context.Context, function int) (debug.Code, error) {
	return call[debug.Code](ctx, s, "Code", function)
}
