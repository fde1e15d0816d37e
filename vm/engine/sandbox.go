package engine

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"jishi/bytecode/source"
	"jishi/vm/world"
)

// The limits of a zero [Sandbox].
const (
	DefaultTimeout   = 5 * time.Second
	defaultMaxOutput = 1 << 20
	defaultMaxMemory = 256 << 20
)

// endingGrace is how long a program that must end is given to notice.
const endingGrace = 200 * time.Millisecond

// A Sandbox runs code that is not trusted. Such code may print, and read the files
// in its own folder; it may not write, start processes, or use the network or the
// environment. A limit that is zero has its default.
type Sandbox struct {
	Timeout   time.Duration
	MaxOutput int64 // bytes printed, and again bytes of the result
	MaxMemory int64 // bytes
	Open      bool  // the code is trusted after all: only time and output are limited
}

func (s Sandbox) maxOutput() int64 { return cmp.Or(s.MaxOutput, defaultMaxOutput) }

// New returns a program for the file main that is confined in all but time. A
// debugger adds a [Program.LimitTime] that it can pause.
func (s Sandbox) New(c world.Config, newExecutor NewExecutor, main *source.File) *Program {
	memory := cmp.Or(s.MaxMemory, defaultMaxMemory)
	c.Sandbox = &world.Sandbox{MaxOutput: s.maxOutput(), MaxFile: memory, Open: s.Open}
	if main.Path != "" {
		c.Sandbox.Dir = filepath.Dir(main.Path)
	}
	p := New(world.New(c), newExecutor)
	if !s.Open {
		p.LimitMemory(memory)
	}
	return p
}

// Run runs main under all limits. Standard output goes into the result, not to
// c.Stdout.
//
// It returns in time even if a single operation, such as a huge multiplication,
// does not. That operation then finishes in the background, and nothing follows it.
func (s Sandbox) Run(ctx context.Context, c world.Config, newExecutor NewExecutor, main *source.File) Result {
	start := time.Now()
	var stdout lockedBuilder
	c.Stdout = &stdout
	p := s.New(c, newExecutor, main)
	defer p.LimitTime(cmp.Or(s.Timeout, DefaultTimeout)).Pause()
	defer context.AfterFunc(ctx, func() { p.abort(Describe(context.Cause(ctx))) })()

	done := make(chan Result, 1)
	go func() { done <- s.evaluate(p, main) }()
	var result Result
	select {
	case result = <-done:
	case <-p.aborted:
		select {
		case result = <-done:
		case <-time.After(endingGrace):
			_ = p.World.Flush() // into stdout, which cannot fail
		}
		if result.Error == nil {
			result = Result{Error: p.cause}
		}
	}
	result.Stdout, result.Duration = stdout.String(), time.Since(start)
	return result
}

// evaluate runs main and closes p. The result has only its value or its error.
func (s Sandbox) evaluate(p *Program, main *source.File) Result {
	ctx := context.Background()
	encoder := valueEncoder{rt: p.Runtime, limit: int(s.maxOutput())}
	last, err := p.Exec(ctx, main)
	if err == nil {
		err = p.Do(ctx, func() error { return encoder.encode(last) })
	}
	if err = cmp.Or(err, p.Close()); err != nil {
		return Result{Error: Describe(err)}
	}
	return Result{Value: encoder.out}
}

// A lockedBuilder collects text that may still be arriving when it is read.
type lockedBuilder struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *lockedBuilder) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *lockedBuilder) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}
