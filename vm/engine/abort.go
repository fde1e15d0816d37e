package engine

import "jishi/bytecode/source"

// abort stops the program for good, with an error that neither 捕获 nor 最终 sees. It
// may be called from any goroutine, and only the first call counts.
func (p *Program) abort(cause *source.Error) {
	p.abortOnce.Do(func() {
		p.cause = cause
		close(p.aborted)
		p.Runtime.Post(p.abortError)
		p.World.Interrupt(cause)
	})
}

// abortError returns the cause given to abort, at the place that the program has reached.
// It posts itself again, so the program fails even if this error is dropped.
func (p *Program) abortError() error {
	p.Runtime.Post(p.abortError)
	return p.place(*p.cause)
}

// place returns e at the place that the program has reached.
func (p *Program) place(e source.Error) error {
	if depth := p.Executor.Depth(); depth >= 0 {
		frame := p.Executor.Frame(depth)
		e.File, e.Pos = frame.File, source.Pos{Line: int32(frame.At), Col: 1}
	}
	return &e
}
