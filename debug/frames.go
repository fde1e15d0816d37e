package debug

import (
	"cmp"
	"context"
	"math"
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
