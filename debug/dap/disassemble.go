package dap

import (
	"context"
	"fmt"
	"strconv"

	protocol "github.com/google/go-dap"

	"jishi/debug"
)

const (
	// functionSpace is how many addresses each function has. Its code starts in the
	// middle, so that what an editor shows around it belongs to no other.
	functionSpace = 1 << 32
	// maxInstructions is the most that one request may ask for.
	maxInstructions = 100_000
)

// An address is a [debug.Pointer] as editors want it: a number in one flat memory,
// in which each instruction takes one byte.
type address int64

func addressOf(p debug.Pointer) address {
	return address(p.Function)*functionSpace + address(p.Index)
}

func (at address) pointer() debug.Pointer {
	function := (at + functionSpace/2) / functionSpace
	return debug.Pointer{Function: int(function), Index: int(at - function*functionSpace)}
}

func (at address) String() string { return fmt.Sprintf("0x%x", uint64(at)) }

// disassemble pads with invalid instructions, since it must return as many as were asked for.
func (a *adapter) disassemble(ctx context.Context, args protocol.DisassembleArguments) (any, error) {
	base, err := strconv.ParseInt(args.MemoryReference, 0, 64)
	if err != nil {
		return nil, fmt.Errorf("memoryReference 不对：%s", args.MemoryReference)
	}
	if args.InstructionCount < 0 || args.InstructionCount > maxInstructions {
		return nil, fmt.Errorf("instructionCount 要在 0 到 %d 之间", maxInstructions)
	}
	first := address(base) + address(args.Offset) + address(args.InstructionOffset)
	start := first.pointer()
	code, err := a.session.Code(ctx, start.Function)
	if err != nil {
		return nil, err
	}
	rows := make([]instructionRow, args.InstructionCount)
	for i := range rows {
		row, at := &rows[i], start.Index+i
		if row.Address = (first + address(i)).String(); at < 0 || at >= len(code.Instructions) {
			row.Instruction, row.Hint = "（无）", "invalid"
			continue
		}
		in := code.Instructions[at]
		row.Instruction, row.Symbol = in.Text, code.Frame.Label()
		row.Location, row.Line = a.sourceOf(code.Frame.Location), new(a.toClient(in.Line))
	}
	return disassemblyBody{rows}, nil
}
