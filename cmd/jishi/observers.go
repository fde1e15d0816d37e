package main

import (
	"cmp"

	"jishi/bytecode/source"
	"jishi/cmd/jishi/internal/interrupt"
	"jishi/vm/engine"
)

// observerFlags lists the features that watch a plain run. Each declares its flags.
func observerFlags() []func(*flagSet) observer {
	return []func(*flagSet) observer{declareRecording, declareMeasurements}
}

// observerNames returns the flags that they declare.
func observerNames() []string { return []string{"录制", "覆盖率", "剖析"} }

// An observer attaches itself to a program before its main file is loaded. finish
// is called once the program has ended and is closed, with the error that ended
// it. An observer whose flag was not given returns a nil finish.
type observer func(in *invocation, p *engine.Program, main *source.File) (finish func(ended error) error, err error)

type observers []observer

func declareObservers(flags *flagSet) observers {
	var all observers
	for _, declare := range observerFlags() {
		all = append(all, declare(flags))
	}
	return all
}

// execute runs main until it ends or Ctrl-C stops it, and closes p.
func (all observers) execute(in *invocation, p *engine.Program, main *source.File) error {
	var finishers []func(error) error
	for _, attach := range all {
		finish, err := attach(in, p, main)
		if err != nil {
			return cmp.Or(err, p.Close())
		}
		if finish != nil {
			finishers = append(finishers, finish)
		}
	}

	ctx, stop := interrupt.Context()
	defer stop()
	_, ended := p.Exec(ctx, main)
	ended = cmp.Or(ended, p.Close())

	result := ended
	for _, finish := range finishers {
		result = in.firstOf(result, finish(ended))
	}
	return result
}

// firstOf returns the error that decides the exit status. It reports the other, which
// must not get lost behind it.
func (in *invocation) firstOf(first, second error) error {
	if first == nil {
		return second
	}
	in.report(second)
	return first
}
