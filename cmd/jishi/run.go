package main

import (
	"cmp"
	"fmt"
	"io"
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
	dumpsBytecode, loadsBytecode   bool
	all                            *flagSet
	timeout                        time.Duration
	observers                      observers
	agent                          *agentFlags
}

func declareRun(flags *flagSet) action {
	r := &runFlags{all: flags, executor: flags.executor()}
	flags.BoolP("交互", "i", false, "进入交互模式（给了文件就不起作用）")
	flags.alias("交互", "repl")
	flags.BoolVar(&r.fromStdin, "stdin", false, "从标准输入读程序")
	flags.BoolVar(&r.jsonErrors, "json-errors", false, "把错误写成一行 JSON")
	flags.BoolVar(&r.sandbox, "沙箱", false, "在沙箱里运行，把结果写成一行 JSON")
	flags.alias("沙箱", "sandbox", "json-result")
	flags.duration(&r.timeout, "timeout", time.Second, "秒", fmt.Sprintf("沙箱里最多运行多少`秒`（默认 %g）", engine.DefaultTimeout.Seconds()))
	r.agent = declareAgent(flags)
	r.observers.declare(flags)
	flags.BoolVar(&r.dumpsBytecode, "dump-bytecode", false, "不运行，把字节码文件写到标准输出")
	flags.alias("dump-bytecode", "导出字节码")
	flags.loadBytecode(&r.loadsBytecode)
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

func (r *runFlags) run(in *invocation) error {
	words := in.arguments()
	hasProgram := r.fromStdin || len(words) > 0
	if err := cmp.Or(r.agent.check(hasProgram), r.checkObservers(hasProgram)); err != nil {
		return err
	}
	if !hasProgram {
		return r.runREPL(in)
	}
	file, words, err := r.readProgram(in, words)
	switch {
	case err != nil:
		return err
	case r.dumpsBytecode:
		return dumpBytecode(in, file)
	case r.sandbox:
		return r.runInSandbox(in, file, words)
	case r.agent.port.given:
		return r.agent.run(in, file, words, *r.executor)
	}
	p := engine.New(world.New(in.worldConfig(words)), *r.executor)
	finishers, err := r.observers.attach(in, p, file)
	if err != nil {
		return cmp.Or(err, p.Close())
	}
	return execute(p, file, finishers...)
}

// checkObservers refuses a flag that would be left with no plain run to watch.
func (r *runFlags) checkObservers(hasProgram bool) error {
	name, err := r.observers.firstGiven()
	switch other := r.all.firstGiven("沙箱", "dump-bytecode"); {
	case name == "":
		return err
	case other != "":
		return conflict(name, other)
	case !hasProgram:
		return usagef("还要给出要运行的程序，写法是：jishi --%s 结果文件 程序.jsh", name)
	}
	return nil
}

func (r *runFlags) runREPL(in *invocation) error {
	if r.sandbox {
		return usagef("在沙箱里运行要给一个文件，或者加上 --stdin")
	}
	if name := r.all.firstGiven("dump-bytecode", "load-bytecode"); name != "" {
		return usagef("--%s 要给一个文件，或者加上 --stdin", name)
	}
	return repl.Run(repl.Config{Version: versionLine(), World: in.worldConfig(nil), Executor: *r.executor})
}

// readProgram returns the main file and the words that are left for it.
func (r *runFlags) readProgram(in *invocation, words []string) (file *source.File, args []string, err error) {
	switch {
	case r.fromStdin && r.loadsBytecode:
		file, *r.executor, err = engine.LoadBytecode(in.stdin, ".", *r.executor)
	case r.fromStdin:
		file, err = readStdin(in.stdin)
	case r.loadsBytecode:
		file, *r.executor, err = readBytecode(words[0], *r.executor)
	default:
		file, err = engine.ReadFile(words[0])
	}
	// As in the original, the first word is taken for the file even with --stdin.
	if r.fromStdin && len(in.words) == 0 {
		return file, words, err
	}
	return file, words[1:], err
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
