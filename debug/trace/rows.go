package trace

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"jishi/bytecode/source"
	"jishi/vm/probe"
)

const (
	// maxIndent is the deepest call that is indented. Deeper rows state their depth.
	maxIndent = 20

	functionWidth    = 12
	instructionWidth = 44
)

// An instruction is a row of the instruction trace.
type instruction struct {
	probe.Instruction
	function *function
	depth    int
	top      string // of the stack, before it runs; "" if that is empty
}

func (in *instruction) appendText(row []byte, inMain bool) []byte {
	name := in.function.label()
	if !inMain {
		name = in.function.file.Name + ":" + name
	}
	mark := " "
	if in.Starts {
		mark = "▶"
	}
	row = fmt.Appendf(appendPadded(row, name, functionWidth), " %4d  ", in.Address)
	row = fmt.Appendf(appendPadded(row, in.Text, instructionWidth), " 第 %d 行 %s 栈顶 ", in.Line, mark)
	if in.top == "" {
		return append(row, "—"...)
	}
	return append(row, in.top...)
}

func appendPadded(row []byte, s string, width int) []byte {
	for _, r := range s {
		width -= runewidth.RuneWidth(r)
	}
	return append(append(row, s...), strings.Repeat(" ", max(width, 0))...)
}

func (in *instruction) appendJSON(row []byte) []byte {
	row = openObject(row, "instruction", in.function, in.Line, in.depth)
	row = strconv.AppendInt(append(row, `, "address": `...), int64(in.Address), 10)
	mnemonic, operands, _ := strings.Cut(in.Text, " ")
	row = appendMember(appendMember(row, "op", mnemonic), "operands", strings.TrimSpace(operands))
	row = strconv.AppendBool(append(row, `, "stmt_start": `...), in.Starts)
	if in.top == "" {
		return append(row, `, "top": null}`...)
	}
	return append(appendMember(row, "top", in.top), '}')
}

func (e *event) appendText(row []byte, inMain bool) []byte {
	if e.kind == starts {
		row = fmt.Appendf(row, "%4d │ ", e.Line)
	} else {
		row = append(row, "     │ "...)
	}
	for range min(e.depth, maxIndent) {
		row = append(row, "  "...)
	}
	if e.depth > maxIndent {
		row = fmt.Appendf(row, "[第 %d 层] ", e.depth)
	}
	if e.kind == assigns {
		row = append(row, "  "...)
	}
	row = append(row, e.String()...)
	if e.kind == starts && !inMain {
		row = fmt.Appendf(row, "  （%s）", e.File.Name)
	}
	return row
}

func (e *event) appendJSON(row []byte) []byte {
	row = openObject(row, e.kind, e.function, e.Line, e.depth)
	switch e.kind {
	case starts:
		row = appendMember(row, "source", e.String())
	case calls:
		args := make([]string, len(e.values))
		for i, arg := range e.values {
			args[i] = source.QuoteJSON(arg.name) + ": " + source.QuoteJSON(arg.preview())
		}
		row = fmt.Appendf(row, `, "args": {%s}`, strings.Join(args, ", "))
	case assigns:
		row = appendMember(row, "name", e.values[0].name)
		fallthrough
	case returns:
		row = appendMember(row, "value", e.values[0].preview())
	case raises:
		row = appendMember(appendMember(row, "error", e.name), "message", cut(e.text))
	}
	return append(row, '}')
}

// openObject appends the members that every row has.
func openObject(row []byte, k kind, f *function, line, depth int) []byte {
	row = fmt.Appendf(row, `{"event": "%s", "line": %d, "depth": %d`, k, line, depth)
	return appendMember(appendMember(row, "file", f.file.Name), "function", f.label())
}

func appendMember(row []byte, name, s string) []byte {
	row = append(append(append(row, `, "`...), name...), `": `...)
	return append(row, source.QuoteJSON(s)...)
}
