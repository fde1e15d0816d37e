package main

import (
	"cmp"

	"jishi/bytecode/source"
	"jishi/cmd/jishi/internal/interrupt"
	"jishi/vm/engine"
)

// A finisher saves what was gathered of a run, once the program is closed. It gets
// the error that the command is about to end with, and returns the one to end with.
type finisher func(ended error) error

// execute runs main until it ends or a signal stops it, and closes p.
func execute(p *engine.Program, main *source.File, finishers ...finisher) error {
	ctx, stop := interrupt.Context()
	defer stop()
	if len(finishers) > 0 { // with nothing to save, a run may as well be killed
		ctx, stop = interrupt.OrTermination(ctx)
		defer stop()
	}
	_, err := p.Exec(ctx, main)
	err = cmp.Or(err, p.Close())
	for _, finish := range finishers {
		err = finish(err)
	}
	return err
}
