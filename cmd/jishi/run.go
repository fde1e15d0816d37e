package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"jishi/bytecode/source"
	"jishi/cmd/jishi/internal/interrupt"
	"jishi/cmd/jishi/internal/repl"
	"jishi/vm/engine"
	"jishi/vm/world"
)

// stdinName names a program that comes from standard input.
const stdinName = "<stdin>"

func runCommand() command {
	return command{
		words:      "[选项] [文件.jsh] [脚本的参数…]",
		summary:    "运行一个基石程序；不给文件就进入交互模式",
		declare:    declareRun,
		runsScript: true,
	}
}

// runFlags are the flags of a plain run.
type runFlags struct {
	executor                       *engine.NewExecutor
	fromStdin, jsonErrors, sandbox bool
	timeout                        time.Duration
	observers                      observers
	agent                          *agentFlags
}

func declareRun(flags *flagSet) action {
	r := &runFlags{executor: flags.executor()}
	flags.BoolP("交互", "i", false, "进入交互模式（给了文件就不起作用）")
	flags.alias("交互", "repl")
	flags.BoolVar(&r.fromStdin, "stdin", false, "从标准输入读程序")
	flags.BoolVar(&r.jsonErrors, "json-errors", false, "把错误写成一行 JSON")
	flags.BoolVar(&r.sandbox, "沙箱", false, "在沙箱里运行，把结果写成一行 JSON")
	flags.alias("沙箱", "sandbox", "json-result")
	flags.Func("timeout", fmt.Sprintf("沙箱里最多运行多少`秒`（默认 %g）", engine.DefaultTimeout.Seconds()), r.setTimeout)
	r.agent = declareAgent(flags)
	r.observers = declareObservers(flags)
	showVersion := flags.BoolP("版本", "v", false, "显示版本")
	flags.alias("版本", "version")

	// These switch off optimisations that only the original has.
	flags.Bool("no-cache", false, "")
	flags.alias("no-cache", "no-jit", "不用jit")
	flags.Lookup("no-cache").Hidden = true

	return func(in *invocation) error {
		if *showVersion {
			return in.println(versionLine())
		}
		err := r.run(in)
		if r.jsonErrors {
			return reportAsJSON(in, err)
		}
		return err
	}
}

func (r *runFlags) setTimeout(text string) error {
	seconds, err := strconv.ParseFloat(text, 64)
	if err != nil || !(seconds > 0) {
		return usagef("--timeout 后面要跟一个大于 0 的秒数，不能是「%s」", text)
	}
	const longest = math.MaxInt64 / 2 // keeps the conversion in range
	r.timeout = time.Duration(min(math.Ceil(seconds*float64(time.Second)), longest))
	return nil
}

func (r *runFlags) run(in *invocation) error {
	words := slices.Concat(in.words, in.rest)
	if err := r.agent.check(r.fromStdin || len(words) > 0); err != nil {
		return err
	}
	var file *source.File
	var err error
	switch {
	case r.fromStdin:
		// As in the original, the first word is still taken for the file.
		words = words[min(1, len(in.words)):]
		file, err = readStdin(in.stdin)
	case len(words) > 0:
		file, err = engine.ReadFile(words[0])
		words = words[1:]
	case r.sandbox:
		return usagef("在沙箱里运行要给一个文件，或者加上 --stdin")
	default:
		return repl.Run(repl.Config{Version: versionLine(), World: in.worldConfig(nil), Executor: *r.executor})
	}
	switch {
	case err != nil:
		return err
	case r.sandbox:
		return r.runInSandbox(in, file, words)
	case r.agent.port.given:
		return r.agent.run(in, file, words, *r.executor)
	}
	return r.observers.execute(in, engine.New(world.New(in.worldConfig(words)), *r.executor), file)
}

// readStdin reads a program from standard input. Bytes that are not UTF-8 become U+FFFD.
func readStdin(stdin io.Reader) (*source.File, error) {
	data, err := io.ReadAll(io.LimitReader(stdin, source.MaxFileSize+1))
	if err != nil {
		return nil, usagef("读不了标准输入：%s", world.Reason(err))
	}
	file, err := source.Decode(stdinName, data)
	switch {
	case err == nil:
		return file, nil
	case len(data) > source.MaxFileSize:
		return nil, engine.Exitf(engine.StatusFailed, "%v", err)
	}
	return source.NewFile(stdinName, strings.ToValidUTF8(string(data), "\ufffd")), nil
}

func (r *runFlags) runInSandbox(in *invocation, file *source.File, args []string) error {
	ctx, stop := interrupt.Context()
	defer stop()
	result := engine.Sandbox{Timeout: r.timeout}.Run(ctx, in.worldConfig(args), *r.executor, file)
	if err := in.println(result.JSON()); err != nil || result.Error == nil {
		return err
	}
	if ctx.Err() != nil {
		return silentExit(engine.StatusInterrupted)
	}
	return silentExit(engine.StatusFailed)
}

// reportAsJSON writes the report of err, if it has one, as a line of JSON.
func reportAsJSON(in *invocation, err error) error {
	text, status := engine.Report(err)
	if text == "" {
		return err
	}
	fmt.Fprintf(in.stderr, "{\"ok\": false, \"errors\": [%s]}\n", engine.Describe(err).JSON())
	return silentExit(status)
}
