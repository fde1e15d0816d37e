package trace

import (
	"strings"

	"jishi/vm/probe"
	"jishi/vm/value"
)

// previewLimit is the most characters shown of one value.
const previewLimit = 100

// A kind of event is named as in JSON.
type kind string

const (
	starts  kind = "statement"
	calls   kind = "call"
	assigns kind = "change"
	returns kind = "return"
	fails   kind = "unwind" // an error ends the call
	raises  kind = "raise"
	prints  kind = "output" // only in a comparison
	ends    kind = "end"    // likewise
)

// An event is one thing that a program has done. Its values are the program's own,
// and may change once it runs on.
type event struct {
	kind kind
	probe.Site
	function *function
	depth    int

	name   string    // the function that is called or ends, the exception's code, or the stream
	text   string    // the message, or the line of output
	values []binding // the arguments, the changed place, or the result
}

// String words e for the user.
func (e event) String() string {
	if (e.kind == calls || e.kind == returns) && e.function.isTopLevel() {
		if e.kind == calls {
			return "→ 导入 " + e.File.Name
		}
		return "← 导入完毕"
	}
	switch e.kind {
	case starts:
		return cut(strings.TrimSpace(e.File.Line(e.Line)))
	case calls:
		args := make([]string, len(e.values))
		for i, arg := range e.values {
			args[i] = arg.name + "=" + arg.preview()
		}
		return "→ 调用 " + e.name + "(" + strings.Join(args, ", ") + ")"
	case assigns:
		return "· " + e.values[0].name + " = " + e.values[0].preview()
	case returns:
		return "← " + e.name + " 返回 " + e.values[0].preview()
	case fails:
		return "← " + e.name + " 因错误结束"
	case raises:
		return strings.TrimSuffix("✗ 抛出 "+e.name+"："+cut(e.text), "：")
	case prints:
		return e.name + " " + value.Preview(value.Str(e.text), previewLimit)
	}
	return strings.TrimSuffix("程序结束："+cut(e.text), "：")
}

func (b binding) preview() string { return value.Preview(b.value, previewLimit) }

// cut returns as much of text as fits in one row.
func cut(text string) string {
	count := 0
	for at, r := range text {
		if count++; count > previewLimit || r == '\n' {
			return text[:at] + "…"
		}
	}
	return text
}
