package debug

import (
	"cmp"
	"context"
	"math"
	"slices"

	"jishi/vm/probe"
	"jishi/vm/value"
)

// Stack returns frames of the stopped program, innermost first. Its cost depends
// on the range, not on the depth.
func (s *Session) Stack(ctx context.Context, r Range) (Page[Frame], error) {
	return askStopped(ctx, s, func() (Page[Frame], error) {
		return Page[Frame]{s.stack(r), s.target.Depth() + 1}, nil
	})
}

func (s *Session) stack(r Range) []Frame {
	innermost := s.target.Depth()
	start, end := r.within(innermost+1, math.MaxInt)
	frames := make([]Frame, end-start)
	for i := range frames {
		frames[i] = s.frame(innermost - start - i)
	}
	return frames
}

func (s *Session) frame(depth int) Frame {
	f := s.target.Frame(depth)
	return Frame{
		Index: s.target.Depth() - depth, Depth: depth, Function: f.Name,
		Location: s.sources.locate(f.File, cmp.Or(f.At, f.Line)),
	}
}

// depthOf turns a client's number for a frame into the executor's.
func (s *Session) depthOf(index int) (int, error) {
	switch {
	case s.stop == nil:
		return 0, ErrNotStopped
	case index < 0 || index > s.target.Depth():
		return 0, ErrNoFrame
	}
	return s.target.Depth() - index, nil
}

// A Listing is the code of a frame's function, and where in it the frame is.
type Listing struct {
	Instructions []probe.Instruction
	Current      int      // the index of the one that runs next, or that the frame waits on
	Operands     []string // previews of the operand stack, bottom first
}

// Instructions returns the listing for a frame, or ErrNoInstructions.
func (s *Session) Instructions(ctx context.Context, frame int) (Listing, error) {
	return askStopped(ctx, s, func() (Listing, error) {
		depth, err := s.depthOf(frame)
		if err != nil {
			return Listing{}, err
		}
		if s.machine == nil {
			return Listing{}, ErrNoInstructions
		}
		listing := Listing{Instructions: s.machine.Listing(depth)}
		listing.Current = s.current(listing.Instructions, depth)
		for _, v := range s.machine.Operands(depth) {
			listing.Operands = append(listing.Operands, value.Preview(v, previewLimit))
		}
		return listing, nil
	})
}

func (s *Session) current(code []probe.Instruction, depth int) int {
	i, _ := slices.BinarySearchFunc(code, s.machine.Address(depth), func(in probe.Instruction, address int) int {
		return cmp.Compare(in.Address, address)
	})
	return min(i, len(code)-1)
}

// beforeInstruction ends a step of one instruction. Where a statement starts it
// leaves that to the hook, so that the place is judged, and stopped at, only once.
func (s *Session) beforeInstruction() error {
	if s.busy > 0 {
		return nil
	}
	depth := s.target.Depth()
	if code := s.machine.Listing(depth); code[s.current(code, depth)].Starts {
		return nil
	}
	return s.haltWithin(SteppedOnce)
}
