package vm

import (
	"iter"

	"jishi/bytecode"
	"jishi/bytecode/source"
	"jishi/vm/probe"
	"jishi/vm/value"
)

// A context is what a raise needs to know of the frames around one frame. It holds
// for as long as that frame lives, so raising costs the same at any depth.
type context struct {
	chain   *value.Link
	handled *value.Exception // the innermost exception that they are handling
}

func (m *Machine) context() context {
	top := m.Depth()
	if missing := top + 1 - len(m.contexts); missing > 0 {
		m.contexts = append(m.contexts, make([]context, missing)...)
	}
	known := top
	for known > 0 && !m.frameAt(known).hasContext {
		known--
	}
	for depth := known + 1; depth <= top; depth++ {
		fr, caller, c := m.frameAt(depth), m.frameAt(depth-1), m.contexts[depth-1]
		call := source.Call{Func: fr.fn.Name, File: caller.function().unit.File, Pos: m.origin(caller).Pos}
		m.contexts[depth] = context{&value.Link{Call: call, Outer: c.chain}, m.handledIn(caller, c)}
		fr.hasContext = true
	}
	return m.contexts[top]
}

func (m *Machine) origin(fr *frame) *bytecode.Origin {
	f := fr.function()
	return &f.Origins[f.index(m.current(fr))]
}

// regions yields the regions around a frame's instruction, innermost first, each with its slot.
func (m *Machine) regions(fr *frame) iter.Seq2[*bytecode.Region, *value.Value] {
	return func(yield func(*bytecode.Region, *value.Value) bool) {
		for at := m.origin(fr).Region; at != 0; {
			region := &fr.function().Regions[at-1]
			if !yield(region, &fr.slots()[region.Slot]) {
				return
			}
			at = region.Outer
		}
	}
}

// handledIn returns the innermost exception being handled in a frame, or else around it.
func (m *Machine) handledIn(fr *frame, around context) *value.Exception {
	for region, held := range m.regions(fr) {
		if region.Kind == bytecode.Handling && held.Is(value.KindException) {
			return held.Exception()
		}
	}
	return around.handled
}

// throw runs 抛出 v, or with an unset v a bare 抛出.
func (m *Machine) throw(v value.Value) error {
	handled := m.handledIn(m.top, m.context())
	if v.Is(value.KindException) || !v.IsSet() {
		m.passing = handled
	}
	return m.rt.Throw(v, handled)
}

// resume goes on with the unwinding, if any, that a handler interrupted.
func (m *Machine) resume(pending value.Value, exceptionsToo bool) error {
	if stop := pending.Stop(); stop != nil {
		return stop
	}
	if exceptionsToo && pending.Is(value.KindException) {
		m.passing = pending.Exception()
		return m.passing
	}
	return nil
}

func catches(caught, errorType value.Value) (bool, error) {
	if !caught.Is(value.KindException) {
		return false, errMalformed
	}
	return caught.Exception().Matches(errorType)
}

// raise places an exception that is new, and tells the hook. It returns the error to unwind with.
func (m *Machine) raise(err error) error {
	pending, passing := value.Pending(err), m.passing
	m.passing = nil
	if !pending.Is(value.KindException) || pending.Exception() == passing {
		return err
	}
	e := pending.Exception()
	if e.File == nil {
		e.File, e.Pos, e.Chain = m.top.function().unit.File, m.origin(m.top).Pos, m.context().chain
		if e.Pos.Line == 0 { // a posted request failed, at an instruction that itself cannot
			e.Pos = source.Pos{Line: int32(m.Frame(m.Depth()).At), Col: 1}
		}
	}
	if m.hook != nil && !m.evaluating {
		m.scratches = scratches{}
		m.keepScene(e)
		m.stage = probe.Raising
		err := m.hook.Raise(e)
		if m.stage = probe.During; err != nil {
			return err
		}
	}
	return e
}

// unwind leaves frames until one has a handler for err. If a frame that
// returnsToGo is left first, it returns the error to hand on.
func (m *Machine) unwind(err error) error {
	for pending := value.Pending(err); ; {
		for region, held := range m.regions(m.top) {
			if !pending.IsSet() {
				break
			}
			if region.Kind == bytecode.Finally || region.Kind == bytecode.Catch && pending.Is(value.KindException) {
				*held, m.in = pending, &m.top.activation().code[region.Target]
				return nil
			}
			if region.Kind == bytecode.Handling && held.Stop() != nil {
				pending, err = *held, held.Stop()
			}
		}
		duties, hookErr := m.leave(value.Value{})
		if next := value.Pending(hookErr); hookErr != nil && pending.IsSet() && (pending.Stop() == nil || !next.IsSet()) {
			pending, err = next, hookErr
		}
		if duties&resumesTask != 0 {
			m.popTask()
		}
		if duties&returnsToGo != 0 {
			if pending.Is(value.KindException) {
				m.passing = pending.Exception()
			}
			return err
		}
	}
}
