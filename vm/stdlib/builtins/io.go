package builtins

import (
	"strings"
	"unicode/utf8"

	"jishi/bytecode/source"
	"jishi/vm/stdlib/files"
	"jishi/vm/stdlib/internal/outside"
	"jishi/vm/value"
	"jishi/vm/world"
)

func ioFunctions() []*value.Builtin {
	return []*value.Builtin{
		value.Global("打印(*值)", "把各个值用空格隔开，输出成一行", new(lineWriter).print),
		value.Global(`输入(提示="")`, "显示提示，读入一行文本", input),
		value.Global("环境()", "程序运行在哪里；这里总是「命令行」", environment),
		files.Open(),
	}
}

// A lineWriter builds each line of 打印 in the same buffer.
type lineWriter struct{ spare []byte }

func (w *lineWriter) print(rt *value.Runtime, args []value.Value) (_ value.Value, err error) {
	const maxKept = 64 << 10
	// A 文本 method may print too, and must then find no buffer.
	line := w.spare[:0]
	w.spare = nil
	for i, v := range args {
		if i > 0 {
			line = append(line, ' ')
		}
		if line, err = rt.AppendText(line, v); err != nil {
			return value.Value{}, err
		}
	}
	line = append(line, '\n')
	err = rt.World.Print(line)
	if cap(line) <= maxKept {
		w.spare = line
	}
	return value.None, err
}

func input(rt *value.Runtime, args []value.Value) (value.Value, error) {
	if !args[0].IsNone() {
		prompt, err := rt.AppendText(nil, args[0])
		if err == nil {
			err = rt.World.Print(prompt)
		}
		if err != nil {
			return value.Value{}, err
		}
	}
	line, err := rt.World.ReadLine()
	switch {
	case world.KindOf(err) == world.EndOfInput:
		return value.Value{}, value.Errorf(source.EndOfInput, "%s", err).WithHint(
			"想在输入结束后接着做事，就用「捕获 异常 为 错」，再看 错.类型 是不是 \"输入结束\"\n" +
				"在终端里，Ctrl+D（Windows 上是 Ctrl+Z 再回车）会结束输入")
	case err != nil:
		return value.Value{}, outside.Error(err)
	case !utf8.ValidString(line):
		return value.Value{}, value.Errorf(source.EncodingError, "标准输入不是合法的 UTF-8 文本").WithHint(
			"在 Windows 的命令行里，先运行 chcp 65001")
	}
	return value.Str(strings.TrimPrefix(line, "\uFEFF")), nil
}

func environment(*value.Runtime, []value.Value) (value.Value, error) {
	return value.Str("命令行"), nil
}
