package debug

import (
	"cmp"
	"context"
	"slices"

	"jishi/vm/probe"
	"jishi/vm/value"
)

// A Listing is the code of a frame's function, and where in it the frame is.
type Listing struct {
	Instructions []probe.Instruction
	Current      int      // the index of the one that runs next, or that the frame waits on
	Operands     []string // previews of the operand stack, bottom first
}

// Instructions returns the listing for a frame, or ErrNoInstructions.
func (s *Session) Instructions(ctx context.Context, frame int) (Listing, error) {
	return askInFrame(ctx, s, frame, func(depth int) (Listing, error) {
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

// A Pointer is an instruction of a function. Unlike a frame's index, it means the
// same at every stop.
type Pointer struct {
	Function int // for [Session.Code]
	Index    int
}

// Code is the instructions of a function.
type Code struct {
	Frame        Frame // the first that was seen to run it
	Instructions []probe.Instruction
}

// Pointers returns where each frame of [Session.Stack] is, or ErrNoInstructions.
func (s *Session) Pointers(ctx context.Context, r Range) ([]Pointer, error) {
	return askStopped(ctx, s, func() (pointers []Pointer, _ error) {
		if s.machine == nil {
			return nil, ErrNoInstructions
		}
		for _, frame := range s.stack(r) {
			listing := s.machine.Listing(frame.Depth)
			pointers = append(pointers, Pointer{s.functions.number(Code{frame, listing}), s.current(listing, frame.Depth)})
		}
		return pointers, nil
	})
}

// Code returns the function of a Pointer.
func (s *Session) Code(ctx context.Context, function int) (Code, error) {
	return ask(ctx, s, func() (Code, error) {
		if function < 1 || function > len(s.functions.all) {
			return Code{}, Refusal("这个地址上没有指令")
		}
		return s.functions.all[function-1], nil
	})
}

// functions numbers, from 1, the functions that Pointers have pointed into.
type functions struct {
	all     []Code
	numbers map[*probe.Instruction]int // by the first instruction
}

func (f *functions) number(code Code) int {
	first := &code.Instructions[0]
	if f.numbers == nil {
		f.numbers = map[*probe.Instruction]int{}
	}
	if f.numbers[first] == 0 {
		f.all = append(f.all, code)
		f.numbers[first] = len(f.all)
	}
	return f.numbers[first]
}
