package dap

import protocol "github.com/google/go-dap"

// These types stand in for go-dap's where that leaves out a zero which means something,
// such as the first line for a client that counts from 0, or lacks a newer attribute.

type stackBody struct {
	Frames []protocol.StackFrame `json:"stackFrames"`
	Total  int                   `json:"totalFrames"`
}

type breakpointsBody struct {
	Breakpoints []breakpointRow `json:"breakpoints"`
}

type breakpointEventBody struct {
	Reason     string        `json:"reason"`
	Breakpoint breakpointRow `json:"breakpoint"`
}

type breakpointRow struct {
	protocol.Breakpoint
	Line   *int   `json:"line,omitempty"`
	Reason string `json:"reason,omitempty"` // why it is not verified: pending or failed
}

func failedRow(why string) breakpointRow {
	return breakpointRow{Breakpoint: protocol.Breakpoint{Message: why}, Reason: "failed"}
}

type outputBody struct {
	protocol.OutputEventBody
	Line *int `json:"line,omitempty"`
}

type disassemblyBody struct {
	Instructions []instructionRow `json:"instructions"`
}

type instructionRow struct {
	protocol.DisassembledInstruction
	Line *int   `json:"line,omitempty"`
	Hint string `json:"presentationHint,omitempty"`
}

type completionsBody struct {
	Targets []completionRow `json:"targets"`
}

type completionRow struct {
	Label  string `json:"label"`
	Start  int    `json:"start"`
	Length int    `json:"length"`
}
