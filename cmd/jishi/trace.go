package main

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"jishi/debug/trace"
	"jishi/vm/engine"
	"jishi/vm/value"
	"jishi/vm/world"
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
	stopsAtLimit bool
	output       string
	executor     *engine.NewExecutor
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
	flags.BoolVar(&t.stopsAtLimit, "到上限就停", false, "和 --上限 一起用：写满之后结束程序")
	flags.alias("到上限就停", "stop-at-limit")
	flags.Func("格式", "`格式`：文本（默认）或 jsonl", t.setFormat)
	flags.alias("格式", "format")
	flags.file(&t.output, "输出", "写到这个`文件`，而不是标准错误")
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
	from, to, isRange := strings.Cut(strings.Replace(plain(text), "~", "-", 1), "-")
	if !isRange {
		to = from
	}
	if t.From, t.To = positive(from), positive(to); t.From == 0 || t.To < t.From {
		return usagef("看不懂这个行号范围：「%s」——写法是 --行 10-20 或 --行 12", text)
	}
	return nil
}

func (t *traceFlags) setLimit(text string) error {
	if t.Limit = int64(positive(plain(text))); t.Limit == 0 {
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

func (t *traceFlags) run(in *invocation) error {
	words := in.arguments()
	switch {
	case len(words) == 0:
		return usagef("%s", traceCommand().usage())
	case t.stopsAtLimit && t.Limit == 0:
		return usagef("--到上限就停 要和 --上限 一起用")
	}
	main, err := engine.ReadFile(words[0])
	if err != nil {
		return err
	}
	var file *destination
	rows := in.stderr
	if t.output != "" {
		if file, err = newDestination(t.output, main); err != nil {
			return err
		}
		rows = file
	}
	t.OnLimit = func() error { return t.limitReached(in) }
	tracer, p, err := trace.NewTracer(rows, t.Options, in.worldConfig(words[1:]), *t.executor)
	if err != nil {
		return err
	}
	return execute(p, main, func(ended error) error { return t.finish(in, tracer, file, ended) })
}

// limitReached speaks at once, since a program that runs on may never end.
func (t *traceFlags) limitReached(in *invocation) error {
	if t.stopsAtLimit {
		t.remark(in, fmt.Sprintf("跟踪到了 %d 条的上限，程序到此为止", t.Limit))
		return value.NewStop(0)
	}
	t.remark(in, fmt.Sprintf("跟踪到了 %d 条的上限，之后的没有写", t.Limit))
	return nil
}

// finish closes the trace and its file, which may be nil.
func (t *traceFlags) finish(in *invocation, tracer *trace.Tracer, file *destination, ended error) error {
	failure := tracer.Close()
	if _, status := engine.Report(ended); status == 0 || ended == failure {
		ended = nil // it is the trace that has ended the program
	}
	if file != nil {
		if err := file.close(tracer.Started()); world.KindOf(failure) != world.ClosedPipe {
			failure = cmp.Or(err, failure)
		}
	}
	if tracer.Rows() == 0 && tracer.Started() && (t.Functions != nil || t.To != 0) {
		t.remark(in, "没有跟踪到任何内容：程序没有运行到 --函数 或 --行 指定的地方")
	}
	return in.firstOf(ended, failure)
}

// remark explains a trace that is shorter than the run, but never among rows of JSON.
func (t *traceFlags) remark(in *invocation, text string) {
	if !t.JSON || t.output != "" {
		fmt.Fprintf(in.stderr, "（%s）\n", text)
	}
}
