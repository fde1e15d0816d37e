package main

import (
	"cmp"
	"path/filepath"

	"jishi/bytecode/source"
	"jishi/debug/recording"
	"jishi/vm/engine"
)

// observers are the flags that watch a plain run. Each names a file for its result.
type observers struct {
	recordingPath string
	measurements
}

func (o *observers) declare(flags *flagSet) {
	flags.file(&o.recordingPath, "录制", "把这次运行存到这个`文件`，以后用「jishi 调试 --回放」调试")
	flags.alias("录制", "record")
	o.declareCoverage(flags)
	o.declareProfile(flags)
}

// firstGiven returns the name of a flag that was given, or "". It refuses two that name one file.
func (o *observers) firstGiven() (name string, err error) {
	writers := map[string]string{}
	for _, flag := range []struct{ name, path string }{{"录制", o.recordingPath}, {"覆盖率", o.coveragePath}, {"剖析", o.profilePath}} {
		if flag.path == "" {
			continue
		}
		path, _ := filepath.Abs(flag.path) // without a working directory the file is refused later
		if other := writers[path]; other != "" {
			return "", usagef("--%s 和 --%s 不能写到同一个文件", other, flag.name)
		}
		name, writers[path] = cmp.Or(name, flag.name), flag.name
	}
	return name, nil
}

// attach sets the observers on p, which has not loaded main yet.
func (o *observers) attach(in *invocation, p *engine.Program, main *source.File) (finishers []finisher, err error) {
	if o.recordingPath != "" {
		save, err := recording.Start(o.recordingPath, p, main)
		if err != nil {
			return nil, err
		}
		finishers = append(finishers, func(ended error) error { return in.firstOf(ended, save()) })
	}
	if err := o.prepare(main); err != nil || o.results == nil {
		return finishers, err
	}
	return append(finishers, o.measure(p), func(ended error) error { return in.firstOf(ended, o.save(in)) }), nil
}
