package main

import (
	"jishi/bytecode/source"
	"jishi/debug"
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

// loadReplay makes program the replay that --回放 names.
func (d *debugFlags) loadReplay(in *invocation, program *debug.Config) (err error) {
	if d.code != nil || d.inputPath != "" || len(in.words)+len(in.rest) > 0 {
		return usagef("--回放 用的是录制里的程序、输入和参数，不能再另外给")
	}
	program.Recording, err = recording.Load(d.replayPath)
	return err
}
