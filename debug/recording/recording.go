// Package recording saves a run to a file and replays it, anywhere and without
// touching the world.
//
// A recording holds the sources and the replies to the program's effects, and
// nothing of the bytecode, so it outlives changes to the compiler.
package recording

import (
	"jishi/bytecode/source"
	"jishi/vm/engine"
	"jishi/vm/probe"
	"jishi/vm/world"
)

// A Recording is one run of a program.
type Recording struct {
	Main    *source.File
	Imports []*source.File // the files that the run went on to load
	// LastTick is the tick of the clock in which the run was interrupted, or 0.
	LastTick int64

	log []byte
}

// NewProgram returns a program in which running Main repeats the run. It prints
// to c's Stdout and Stderr, and uses nothing else of c. Where the run was
// interrupted it fails with [world.EndOfRecording], for which it sets the
// executor's alarm.
func (r *Recording) NewProgram(c world.Config, executor engine.NewExecutor) (*engine.Program, error) {
	w, err := world.Replay(c, r.log)
	if err != nil {
		return nil, err
	}
	p := engine.New(w, executor)
	if clock, ok := p.Executor.(probe.Clock); ok && r.LastTick > 0 {
		clock.SetAlarm(r.LastTick+1, Interruption)
	}
	return p, nil
}

// Interruption returns the error that ends a replay after its LastTick.
func Interruption() error {
	return &world.Error{Kind: world.EndOfRecording, Detail: "录制到这里就结束了，程序当时被中断了"}
}

// Verdict returns the error that a replay has ended with, unless the program,
// which must be closed, has left a part of its recording unused.
func Verdict(p *engine.Program, ended error) error {
	if world.IsFatal(ended) || !p.World.Replaying() {
		return ended
	}
	return &world.Error{Kind: world.Departed, Detail: "回放偏离了记录：程序已经结束，记录里却还有它没做的事"}
}
