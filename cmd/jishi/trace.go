package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"jishi/bytecode/source"
	"jishi/debug/trace"
	"jishi/vm/engine"
)

func traceCommand() command {
	return command{
		names:      []string{"跟踪", "trace"},
		words:      "[选项] 文件.jsh [脚本的参数…]",
		summary:    "运行一个程序，把执行的每条指令或语句写到标准错误",
		declare:    declareTrace,
		runsScript: true,
	}
}

// traceFlags are the flags of 跟踪.
type traceFlags struct {
	trace.Options
	output   string
	executor *engine.NewExecutor
}

func declareTrace(flags *flagSet) action {
	t := new(traceFlags)
	flags.BoolVar(&t.Statements, "语句", false, "跟踪语句、调用和变量的变化，而不是指令")
	flags.alias("语句", "statements")
	flags.Func("函数", "只看这些`函数`，用逗号隔开；可以写多次", t.addFunctions)
	flags.alias("函数", "function")
	flags.Func("行", "只看主文件里这个`范围`的行，如 10-20", t.setLines)
	flags.alias("行", "lines")
	flags.Func("上限", "最多写这么多`条`，之后程序照常运行", t.setLimit)
	flags.alias("上限", "limit")
	flags.Func("格式", "`格式`：文本（默认）或 jsonl", t.setFormat)
	flags.alias("格式", "format")
	flags.StringVar(&t.output, "输出", "", "写到这个`文件`，而不是标准错误")
	flags.alias("输出", "output")
	t.executor = flags.executor()
	return t.run
}

func (t *traceFlags) addFunctions(text string) error {
	names := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",，、 ", r) })
	if len(names) == 0 {
		return usagef("--函数 后面要跟函数的名字")
	}
	t.Functions = append(t.Functions, names...)
	return nil
}

func (t *traceFlags) setLines(text string) error {
	from, to, isRange := strings.Cut(width.Narrow.String(text), "-")
	if !isRange {
		to = from
	}
	if t.From, t.To = positive(from), positive(to); t.From == 0 || t.To < t.From {
		return usagef("看不懂这个行号范围：「%s」——写法是 --行 10-20 或 --行 12", text)
	}
	return nil
}

func (t *traceFlags) setLimit(text string) error {
	if t.Limit = int64(positive(width.Narrow.String(text))); t.Limit == 0 {
		return usagef("--上限 后面要跟一个大于 0 的整数，不能是「%s」", text)
	}
	return nil
}

// positive returns the number that text spells, or 0 if that is none above 0.
func positive(text string) int {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil {
		return 0
	}
	return max(n, 0)
}

func (t *traceFlags) setFormat(name string) error {
	if t.JSON = name == "jsonl"; !t.JSON && name != "文本" && name != "text" {
		return usagef("没有叫「%s」的格式，可以选 文本 或 jsonl", name)
	}
	return nil
}

func (t *traceFlags) run(in *invocation) (err error) {
	words := slices.Concat(in.words, in.rest)
	if len(words) == 0 {
		return usagef("%s", traceCommand().usage())
	}
	file, err := engine.ReadFile(words[0])
	if err != nil {
		return err
	}
	rows := in.stderr
	if t.output != "" {
		out, err := newDestination(t.output, file)
		if err != nil {
			return err
		}
		rows = out
	}
	tracer, p, err := trace.NewTracer(rows, t.Options, in.worldConfig(words[1:]), *t.executor)
	if err != nil {
		return err
	}
	finish := func(ended error) error {
		err := tracer.Close()
		if out, ok := rows.(*destination); ok {
			err = cmp.Or(out.close(tracer.Started()), err)
		}
		if remark := t.remark(tracer); remark != "" && (!t.JSON || t.output != "") {
			fmt.Fprintln(in.stderr, remark)
		}
		if err == ended {
			return nil
		}
		return err
	}
	attach := func(*invocation, *engine.Program, *source.File) (func(error) error, error) { return finish, nil }
	return observers{attach}.execute(in, p, file)
}

// remark explains a trace that is shorter than the run.
func (t *traceFlags) remark(tracer *trace.Tracer) string {
	switch {
	case tracer.Cut:
		return fmt.Sprintf("（跟踪到了 %d 条的上限，之后的没有写）", t.Limit)
	case tracer.Rows == 0 && tracer.Started() && (t.Functions != nil || t.To != 0):
		return "（没有跟踪到任何内容：程序没有运行到 --函数 或 --行 指定的地方）"
	}
	return ""
}
