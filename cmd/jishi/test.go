package main

import (
	"cmp"

	"jishi/bytecode/source"
	"jishi/cmd/jishi/internal/testrun"
	"jishi/vm/engine"
	"jishi/vm/world"
)

func testCommand() command {
	return command{
		names:   []string{"测试", "test"},
		words:   "[目录] [选项]",
		summary: "运行目录里所有的 *_test.jsh",
		declare: declareTest,
	}
}

func declareTest(flags *flagSet) action {
	executor := flags.executor()
	var measured measurements
	measured.declareCoverage(flags)
	flags.Bool("详细", false, "不起作用：每个文件的输出总是全部显示")
	flags.alias("详细", "verbose")

	return func(in *invocation) error {
		dir, _, err := in.optionalWord()
		if err != nil {
			return err
		}
		if err := measured.prepare(nil); err != nil {
			return err
		}
		config := in.worldConfig(nil)
		config.Lines = world.NewLines(in.stdin) // no file may read ahead into the next one's input
		err = testrun.Run(cmp.Or(dir, "."), in.println, func(file *source.File) error {
			p := engine.New(world.New(config), *executor)
			if measured.results == nil {
				return execute(p, file)
			}
			return execute(p, file, measured.measure(p))
		})
		return in.firstOf(err, measured.save(in))
	}
}
