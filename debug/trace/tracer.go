package trace

import (
	"cmp"
	"io"
	"slices"

	"jishi/vm/engine"
	"jishi/vm/probe"
	"jishi/vm/value"
	"jishi/vm/world"
)

// Options say which rows a [Tracer] writes, and how.
type Options struct {
	Statements bool // rather than instructions
	JSON       bool // one object a line

	Functions []string // if any, only rows in these: 名, 类.名 or 模块顶层
	From, To  int      // if To is not 0, only rows on these lines of the main file
	Limit     int64    // if not 0, the program runs on untraced after that many rows

	// OnLimit, if set, is called when Limit first holds a row back, after the rows and
	// the output so far. An error from it ends the program.
	OnLimit func() error
}

// A Tracer writes the trace of one run, in order with the program's output.
type Tracer struct {
	options Options
	// out is a World of its own, which buffers rows as it would a program's output.
	out      *world.World
	program  *engine.Program
	outlines *outlines
	follower *follower // nil for instructions
	row      []byte
	rows     int64 // written so far
	full     bool  // the limit has held one back
}

// NewTracer returns a Tracer that writes to w, and the program in c that it traces.
// Its error is an [*engine.ExitError].
func NewTracer(w io.Writer, options Options, c world.Config, executor engine.NewExecutor) (*Tracer, *engine.Program, error) {
	t := &Tracer{options: options, out: world.New(world.Config{Stdout: w})}
	c.Stdout, c.Stderr = afterRows{t.out, c.Stdout}, afterRows{t.out, c.Stderr}
	p := engine.New(world.New(c), executor)
	t.program = p
	if options.Statements {
		t.follower = follow(p, p.World.Flush, t.writeEvent)
		t.outlines = t.follower.outlines
		return t, p, nil
	}
	machine, ok := p.Executor.(probe.Instructions)
	if !ok {
		return nil, nil, cmp.Or(p.Close(), engine.Exitf(engine.StatusUsage, "这个执行器没有指令。请加上 --语句，或者改用 --执行器 vm。"))
	}
	t.outlines = outlinesOf(p)
	p.Executor.SetHook(deaf{})
	machine.EachInstruction(func() error { return t.writeInstruction(machine) })
	return t, p, nil
}

// Started reports whether the program was loaded, rather than refused.
func (t *Tracer) Started() bool { return len(t.outlines.all) > 0 }

// Rows returns how many rows have been written.
func (t *Tracer) Rows() int64 { return t.rows }

// Close writes the last rows, once the program has ended.
func (t *Tracer) Close() error {
	var err error
	if t.follower != nil && !t.full {
		err = t.follower.finish()
	}
	return cmp.Or(t.out.Close(), err)
}

// admit reports whether a row at that place is to be written, and counts it.
func (t *Tracer) admit(f *function, line int) (bool, error) {
	switch o := &t.options; {
	case t.full,
		o.Functions != nil && !slices.Contains(o.Functions, f.name) && !slices.Contains(o.Functions, f.label()),
		o.To != 0 && (line < o.From || line > o.To || !t.outlines.isMain(f.file)):
		return false, nil
	case t.rows == o.Limit && o.Limit != 0:
		return false, t.reachLimit()
	}
	t.rows++
	return true, nil
}

func (t *Tracer) reachLimit() error {
	t.full = true
	t.program.Executor.SetHook(nil)
	if err := cmp.Or(t.program.World.Flush(), t.out.Flush()); err != nil || t.options.OnLimit == nil {
		return err
	}
	return t.options.OnLimit()
}

func (t *Tracer) writeEvent(e event) error {
	if admitted, err := t.admit(e.function, e.Line); !admitted {
		return err
	}
	if t.options.JSON {
		return t.write(e.appendJSON(t.row))
	}
	return t.write(e.appendText(t.row, t.outlines.isMain(e.File)))
}

func (t *Tracer) writeInstruction(machine probe.Instructions) error {
	depth := t.program.Executor.Depth()
	row := instruction{
		Instruction: machine.Listing(depth)[machine.Address(depth)],
		function:    t.outlines.at(t.program.Executor.Frame(depth).Site).function,
		depth:       depth,
	}
	if admitted, err := t.admit(row.function, row.Line); !admitted {
		return err
	}
	if err := t.program.World.Flush(); err != nil {
		return err
	}
	if top := machine.Top(); top.IsSet() {
		row.top = value.Preview(top, previewLimit)
	}
	if t.options.JSON {
		return t.write(row.appendJSON(t.row))
	}
	return t.write(row.appendText(t.row, t.outlines.isMain(row.function.file)))
}

func (t *Tracer) write(row []byte) error {
	row = append(row, '\n')
	t.row = row[:0]
	return t.out.Print(row)
}

// afterRows is a stream of the program, which lets the buffered rows go first.
type afterRows struct {
	rows   *world.World
	stream io.Writer
}

func (w afterRows) Write(text []byte) (int, error) {
	_ = w.rows.Flush() // the next row repeats any error
	return cmp.Or(w.stream, io.Discard).Write(text)
}

// deaf is a hook that wants to hear nothing.
type deaf struct{}

func (deaf) Statement(probe.Site, int) error { return nil }
func (deaf) Leave(int, value.Value) error    { return nil }
func (deaf) Raise(*value.Exception) error    { return nil }
