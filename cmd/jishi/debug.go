package main

import (
	"context"
	"os"
	"os/signal"

	"golang.org/x/term"

	"jishi/bytecode/source"
	"jishi/debug"
	"jishi/debug/console"
	"jishi/debug/console/lineedit"
	"jishi/debug/recording"
	"jishi/vm/engine"
	"jishi/vm/world"
)

// codeName names a program that is given on the command line.
const codeName = "<命令行>"

func debugCommand() command {
	return command{
		names:   []string{"调试", "debug", "--debug"},
		words:   "[选项] 文件.jsh [-- 脚本的参数…]",
		summary: "在调试器里运行一个程序",
		declare: declareDebug,
	}
}

// debugFlags are the flags of 调试.
type debugFlags struct {
	executor   *engine.NewExecutor
	lines      []int
	skipEntry  bool
	bytecode   bool
	script     console.Input // nil without --命令
	code       *source.File  // nil without -c
	inputPath  string
	port       port
	replayPath string
}

func declareDebug(flags *flagSet) action {
	d := new(debugFlags)
	flags.FuncP("断点", "b", "在这些`行`上设断点，用逗号隔开；可以写多次", d.addLines)
	flags.alias("断点", "break")
	flags.BoolVar(&d.skipEntry, "不停在入口", false, "不在第一条语句前暂停")
	flags.alias("不停在入口", "no-entry")
	flags.Func("命令", "执行这些用分号隔开的`命令`，不再从标准输入读", func(text string) error {
		d.script = console.Script(text)
		return nil
	})
	flags.alias("命令", "commands")
	flags.FuncP("代码", "c", "调试这段`代码`，而不是一个文件", func(text string) error {
		d.code = source.NewFile(codeName, text)
		return nil
	})
	flags.alias("代码", "code")
	flags.file(&d.inputPath, "输入", "让程序的 输入() 从这个`文件`里读")
	flags.alias("输入", "input")
	flags.Func("附加", "调试一个正在运行的程序；它是用 --调试端口 在这个`端口`上启动的", d.port.set)
	flags.alias("附加", "attach")
	flags.loadBytecode(&d.bytecode)
	flags.file(&d.replayPath, "回放", "调试「jishi --录制」存下的这个`文件`，而不是一个程序")
	flags.alias("回放", "replay")
	d.executor = flags.executor()
	return func(in *invocation) error {
		if !d.port.given {
			return d.run(in)
		}
		if err := flags.only("附加", "断点", "不停在入口", "命令", "执行器"); err != nil {
			return err
		}
		return d.attach(in)
	}
}

func (d *debugFlags) addLines(text string) error {
	lines, bad := console.ParseLines(text)
	if bad != "" {
		return usagef("看不懂这个断点行号：「%s」——写法是 --断点 12 或 --断点 12,15", bad)
	}
	d.lines = append(d.lines, lines...)
	return nil
}

func (d *debugFlags) run(in *invocation) error {
	program := debug.Config{Code: d.code, Executor: *d.executor, World: in.worldConfig(in.rest), StopAtEntry: !d.skipEntry}
	extra := in.words
	if d.replayPath != "" {
		if err := d.loadReplay(in, &program); err != nil {
			return err
		}
	} else if d.code == nil {
		if len(in.words) == 0 {
			return usagef("%s", debugCommand().usage())
		}
		program.Path, extra = in.words[0], in.words[1:]
	}
	if len(extra) > 0 {
		return extraArgument(extra[0])
	}
	if d.bytecode {
		if program.Path == "" {
			return usagef("--load-bytecode 要给一个字节码文件")
		}
		var err error
		if program.Code, program.Executor, err = readBytecode(program.Path, program.Executor); err != nil {
			return err
		}
	}

	user, lines, closeConsole, err := d.openConsole(in)
	if err != nil {
		return err
	}
	defer closeConsole()
	program.World.Stdin, program.World.Lines = nil, lines
	if d.inputPath != "" {
		input, err := engine.Open(d.inputPath)
		if err != nil {
			return err
		}
		defer input.Close()
		program.World.Stdin, program.World.Lines = input, nil
	}
	return console.Launch(context.Background(), user, program, d.lines)
}

// loadReplay makes program the replay that --回放 names.
func (d *debugFlags) loadReplay(in *invocation, program *debug.Config) (err error) {
	if d.code != nil || d.inputPath != "" || len(in.arguments()) > 0 {
		return usagef("--回放 用的是录制里的程序、输入和参数，不能再另外给")
	}
	program.Recording, err = recording.Load(d.replayPath)
	return err
}

// openConsole chooses where commands come from. lines is standard input, which
// the program can share with the prompt.
func (d *debugFlags) openConsole(in *invocation) (config console.Config, lines world.LineSource, closeConsole func() error, err error) {
	config = console.Config{
		Input: d.script, Stdout: in.stdout, Stderr: in.stderr,
		Colour: isTerminal(in.stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb",
		Interruptible: func(ctx context.Context) (context.Context, context.CancelFunc) {
			return signal.NotifyContext(ctx, os.Interrupt)
		},
	}
	if d.script == nil && lineedit.Available() {
		editor, err := lineedit.Open()
		if err != nil {
			return config, nil, nil, usagef("用不了这个终端：%s", world.Reason(err))
		}
		config.Input = console.Terminal(editor)
		return config, editor, editor.Close, nil
	}
	lines = world.NewLines(in.stdin)
	if d.script == nil {
		config.Input = console.Stream(lines, !isTerminal(in.stdin))
	}
	return config, lines, func() error { return nil }, nil
}

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}
