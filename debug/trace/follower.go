package trace

import (
	"cmp"
	"slices"

	"jishi/compiler/syntax"
	"jishi/vm/engine"
	"jishi/vm/probe"
	"jishi/vm/value"
)

// A follower is the hook that turns a run into events.
type follower struct {
	target   probe.Target
	outlines *outlines
	frames   []frame // by depth
	// first is called whenever the hook is, before any event. An error from it or
	// from emit ends the program.
	first func() error
	emit  func(event) error
}

// A frame is a call, as of its latest statement.
type frame struct {
	*statement
	seen []sighting
}

func follow(p *engine.Program, first func() error, emit func(event) error) *follower {
	f := &follower{target: p.Executor, outlines: outlinesOf(p), first: first, emit: emit}
	hearEverything(p, f)
	return f
}

func hearEverything(p *engine.Program, hook probe.Hook) {
	p.Executor.SetHook(hook)
	p.Executor.Arm(probe.AllDepths)
}

// eventAt returns an event in the statement that a frame is running.
func (f *follower) eventAt(depth int, k kind, name string, values ...binding) event {
	s := f.frames[depth].statement
	return event{kind: k, Site: s.Site, function: s.function, depth: depth, name: name, values: values}
}

// Statement implements probe.Hook.
func (f *follower) Statement(site probe.Site, depth int) (err error) {
	s := f.outlines.at(site)
	if depth < len(f.frames) {
		markRebound(f.frames[depth].seen, s.receives)
	}
	if err := f.settle(depth); err != nil {
		return err
	}
	if depth < len(f.frames) {
		f.frames[depth].statement = s
	} else if err := f.enter(s, depth); err != nil {
		return err
	}
	for _, name := range s.receives {
		e := f.eventAt(depth, assigns, "", binding{name.Name, f.target.Ref(depth, name.Name).Get()})
		e.Line = s.headerLine
		if err := f.emit(e); err != nil {
			return err
		}
	}
	fr := &f.frames[depth]
	for i := range s.paths {
		fr.seen = f.sight(fr.seen, &s.paths[i], depth)
	}
	return f.emit(f.eventAt(depth, starts, ""))
}

// enter notes the call whose first statement is s.
func (f *follower) enter(s *statement, depth int) error {
	for len(f.frames) <= depth {
		f.frames = append(f.frames, frame{statement: s})
	}
	if depth == 0 {
		return nil
	}
	e := f.eventAt(depth, calls, s.function.label())
	if s.function.isTopLevel() {
		return f.emit(e)
	}
	for _, v := range f.target.Variables(depth) {
		if v.Parameter {
			e.values = append(e.values, binding{v.Name, v.Value})
		}
	}
	position := func(b binding) int {
		return slices.IndexFunc(s.function.params, func(param *syntax.Name) bool { return param.Name == b.name })
	}
	slices.SortFunc(e.values, func(a, b binding) int {
		return cmp.Or(cmp.Compare(position(a), position(b)), cmp.Compare(a.name, b.name))
	})
	e.Line = s.function.line
	return f.emit(e)
}

// settle tells what the statement of a frame, which is over, has changed.
func (f *follower) settle(depth int) error {
	if err := f.first(); err != nil || depth >= len(f.frames) {
		return err
	}
	fr := &f.frames[depth]
	found := changes(fr.seen)
	fr.seen = fr.seen[:0]
	for _, change := range found {
		if err := f.emit(f.eventAt(depth, assigns, "", change)); err != nil {
			return err
		}
	}
	return nil
}

// Leave implements probe.Hook.
func (f *follower) Leave(depth int, result value.Value) error {
	if depth >= len(f.frames) {
		return nil // it had no statement
	}
	defer func() { f.frames = f.frames[:depth] }()
	if err := f.settle(depth); err != nil {
		return err
	}
	fn := f.frames[depth].function
	if !result.IsSet() {
		return f.emit(f.eventAt(depth, fails, fn.label()))
	}
	if fn.isTopLevel() {
		result = value.None // an import drops the value of the last statement
	}
	return f.emit(f.eventAt(depth, returns, fn.label(), binding{value: result}))
}

// Raise implements probe.Hook.
func (f *follower) Raise(exception *value.Exception) error {
	depth := min(f.target.Depth(), len(f.frames)-1)
	if depth < 0 {
		return nil
	}
	if err := f.settle(depth); err != nil {
		return err
	}
	e := f.eventAt(depth, raises, exception.Code.String()+" "+exception.Code.Title())
	e.text = exception.Text
	return f.emit(e)
}

// finish tells what the last statement has changed, once the program has ended.
func (f *follower) finish() error {
	if len(f.frames) > 0 && slices.ContainsFunc(f.frames[0].seen, func(s sighting) bool { return s.step == 0 && !s.variable.Global() }) {
		f.frames[0].seen = nil // the frame is gone
	}
	return f.settle(0)
}
