package debug

import (
	"context"

	"jishi/vm/probe"
	"jishi/vm/value"
)

// A Mode says how far the program runs before it stops again. In every mode it
// also stops at breakpoints and watches.
type Mode string

// The modes.
const (
	Continue        Mode = "continue"
	StepIn          Mode = "in"          // to the next statement
	StepOver        Mode = "over"        // to the next that is in no deeper call
	StepOut         Mode = "out"         // to the next after the frame has ended
	StepInstruction Mode = "instruction" // to the next instruction
)

// A Motion asks a stopped program to run on.
type Motion struct {
	Mode  Mode
	Frame int // the one that StepOut leaves; from the outermost it is Continue
}

// A step is the stop that the running program is heading for.
type step struct {
	reason Reason
	within int // it stops before a statement of this depth or less
	leaves int // the depth of the frame whose result is worth showing
}

// nowhere is the step of a program that just runs.
func nowhere() step { return step{within: -1, leaves: -1} }

// everywhere is a step that ends at the very next statement.
func everywhere(reason Reason) step { return step{reason, probe.AllDepths, -1} }

// Resume lets the stopped program run on, and returns at once. After an uncaught
// error, every forward motion ends the run.
func (s *Session) Resume(ctx context.Context, m Motion) error {
	_, err := askStopped(ctx, s, withoutReply(func() error {
		if m.Mode.IsBackward() {
			return s.setOff(s.seekerFor(m.Mode))
		}
		next, err := s.plan(m)
		if err == nil {
			s.setStep(next)
			s.release()
		}
		return err
	}))
	return err
}

func (s *Session) plan(m Motion) (step, error) {
	depth := s.target.Depth()
	switch m.Mode {
	case Continue:
		return nowhere(), nil
	case StepIn:
		return step{SteppedIn, probe.AllDepths, depth}, nil
	case StepOver:
		return step{SteppedOver, depth, depth}, nil
	case StepOut:
		depth, err := s.depthOf(m.Frame)
		if depth == 0 {
			return nowhere(), err
		}
		return step{SteppedOut, depth - 1, depth}, err
	case StepInstruction:
		if s.machine == nil {
			return nowhere(), ErrNoInstructions
		}
		return step{SteppedOnce, probe.AllDepths, depth}, nil
	}
	return nowhere(), Refusal("没有「" + string(m.Mode) + "」这种运行方式")
}

func (s *Session) setStep(next step) {
	was := s.step
	s.step = next
	if next.reason == SteppedOnce {
		s.machine.EachInstruction(s.beforeInstruction)
	} else if was.reason == SteppedOnce {
		s.machine.EachInstruction(nil)
	}
	s.arm()
}

// arm has the executor report the depths that the step and the watches need.
func (s *Session) arm() {
	if !s.hooked {
		return
	}
	depth := max(s.step.within, s.step.leaves, s.armWatches())
	if len(s.verdict.changes) > 0 {
		depth = probe.AllDepths
	}
	s.target.Arm(depth)
}

// frameEnded notes the result of the frame that a step has left.
func (s *Session) frameEnded(depth int, result value.Value) {
	if depth != s.step.leaves {
		return
	}
	s.step.leaves = -1
	if s.target.Frame(depth).Name != "" {
		s.verdict.returned = result
	}
	s.arm()
}
