package main

import (
	"jishi/bytecode/source"
	"jishi/debug/recording"
	"jishi/vm/engine"
)

func declareRecording(flags *flagSet) observer {
	name := flags.String("录制", "", "把这次运行存到这个`文件`，以后用「jishi 调试 --回放」调试")
	flags.alias("录制", "record")
	return func(_ *invocation, p *engine.Program, main *source.File) (func(error) error, error) {
		if *name == "" {
			return nil, nil
		}
		finish, err := recording.Start(*name, p, main)
		return func(error) error { return finish() }, err
	}
}
