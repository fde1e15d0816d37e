package bytecode

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// WriteListing writes each function's instructions beside the source. ▶ marks
// the start of a statement.
func (u *Unit) WriteListing(w io.Writer) error {
	out := bufio.NewWriter(w)
	for i, f := range u.Functions {
		if i > 0 {
			fmt.Fprintln(out)
		}
		fmt.Fprintf(out, "%s：%d 条指令，▶ 是语句起点\n", f.title(), len(f.Code))
		shown := int32(0)
		for at := range f.Code {
			mark := " "
			if f.StmtStart[at] != 0 {
				mark = "▶"
			}
			if line := f.Line(at); line != shown && line > 0 {
				fmt.Fprintf(out, "%4d │ %s\n", line, u.File.Line(int(line)))
				shown = line
			}
			fmt.Fprintf(out, "     %s %4d  %s\n", mark, at, u.Disassemble(f, at))
		}
		f.writeHandlers(out)
	}
	return out.Flush()
}

func (f *Function) title() string {
	if f.Name == "" {
		return "模块顶层"
	}
	return "函数「" + f.Name + "」"
}

// Line returns the source line of an instruction, or 0 for one that has none.
func (f *Function) Line(at int) int32 {
	return cmp.Or(f.StmtStart[at], f.Origins[at].Pos.Line, f.Origins[at].Statement)
}

// writeHandlers lists, for each stretch of code, where an exception in it goes.
func (f *Function) writeHandlers(out io.Writer) {
	handler := func(at int) int32 {
		region := f.Origins[at].Region
		for region != 0 && f.Regions[region-1].Kind > Finally {
			region = f.Regions[region-1].Outer
		}
		return region
	}
	for start, end := 0, 0; start < len(f.Code); start = end {
		region := handler(start)
		for end < len(f.Code) && handler(end) == region {
			end++
		}
		if region != 0 {
			fmt.Fprintf(out, "  地址 %d–%d 出错时转到 %d\n", start, end-1, f.Regions[region-1].Target)
		}
	}
}

// Disassemble returns one instruction as text. <栈> stands for an operand on the stack.
func (u *Unit) Disassemble(f *Function, at int) string {
	in := &f.Code[at]
	var parts []string
	for _, operand := range in.In[:in.Op.Inputs()] {
		parts = append(parts, u.operandText(f, operand))
	}
	for _, text := range []string{u.argumentText(f, ops[in.Op].m, in.M), u.argumentText(f, ops[in.Op].n, in.N)} {
		if text != "" {
			parts = append(parts, text)
		}
	}
	text := strings.Join(parts, ", ")
	if in.Op.Yields() {
		text = strings.TrimLeft(text+" → "+u.operandText(f, in.Dst), " ")
	}
	return strings.TrimRight(fmt.Sprintf("%-15s %s", in.Op, text), " ")
}

func (u *Unit) operandText(f *Function, o Operand) string {
	switch i := o.Index(); o.Mode() {
	case LocalMode:
		if i < len(f.Locals) {
			return f.Locals[i].Name
		}
		return fmt.Sprintf("<临时%d>", i-len(f.Locals))
	case GlobalMode:
		return "全局." + u.Globals[i]
	case ConstantMode:
		return constantText(u.Constants[i])
	case DiscardMode:
		return "<丢弃>"
	}
	return "<栈>"
}

func constantText(c any) string {
	const longest = 40
	switch c := c.(type) {
	case nil:
		return "空"
	case bool:
		if c {
			return "真"
		}
		return "假"
	case float64:
		if text := fmt.Sprint(c); !strings.ContainsAny(text, ".eIN") {
			return text + ".0"
		}
	case string:
		if cut := fmt.Sprintf("%.*s", longest, c); cut != c {
			return strconv.Quote(cut + "…")
		}
		return strconv.Quote(c)
	case []any:
		var items []string
		for _, item := range c[:min(len(c), longest/4)] {
			items = append(items, constantText(item))
		}
		if len(items) < len(c) {
			items = append(items, "…")
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return fmt.Sprint(c)
}

func (u *Unit) argumentText(f *Function, kind argument, n int32) string {
	switch {
	case kind == target:
		return fmt.Sprintf("转到 %d", n)
	case kind == sense:
		return "为" + constantText(n == 1)
	case kind == count:
		return fmt.Sprintf("%d 个", n)
	case kind == name:
		return "「" + u.Names[n] + "」"
	case kind == global:
		return u.operandText(f, GlobalMode.At(int(n)))
	case kind == free:
		return f.Free[n].Name
	case kind == function:
		return u.Functions[n].title()
	case kind == cursor:
		return u.operandText(f, LocalMode.At(int(n)))
	case kind == keywords && n > 0:
		return "命名 " + strings.Join(u.Keywords[n-1], "、")
	case kind == star && n >= 0:
		return fmt.Sprintf("第 %d 个带星号", n+1)
	case kind == flags && n&ImportPackage != 0:
		return "本地包"
	}
	return ""
}
