package debug_test

import (
	"context"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"jishi/bytecode/source"
	"jishi/conformance/treewalk"
	"jishi/debug"
	"jishi/vm/engine"
)

// hangLimit turns a hang into a failure.
const hangLimit = time.Minute

// onBoth runs a test on each executor.
func onBoth(t *testing.T, test func(*testing.T, debug.Config)) {
	t.Parallel()
	for name, executor := range map[string]engine.NewExecutor{"vm": engine.NewVM, "treewalk": treewalk.New} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, debug.Config{Executor: executor})
		})
	}
}

// A driver uses a Session as a front end does, and fails its test on any error.
type driver struct {
	*debug.Session
	t       testing.TB
	ctx     context.Context
	output  []debug.Output
	changed []debug.Breakpoint
}

// open loads code, or with "" the file that config names.
func open(t testing.TB, config debug.Config, code string) *driver {
	t.Helper()
	if code != "" {
		config.Code = source.NewFile("main.jsh", code)
	}
	session, err := debug.New(config)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), hangLimit)
	d := &driver{Session: session, t: t, ctx: ctx}
	t.Cleanup(func() {
		cancel()
		d.ok(session.Close())
	})
	return d
}

func (d *driver) ok(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

// must is for replies; its panic names the line.
func must[R any](reply R, err error) R {
	if err != nil {
		panic(err)
	}
	return reply
}

func (d *driver) equal(want, got any) {
	d.t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		d.t.Errorf("(-want +got):\n%s", diff)
	}
}

// start sets breakpoints and starts the program.
func (d *driver) start(specs ...debug.Spec) *driver {
	d.t.Helper()
	must(d.Add(d.ctx, specs...))
	d.ok(d.Start(d.ctx))
	return d
}

// next returns the next Stop or Exit, and keeps what comes before it.
func (d *driver) next() debug.Event {
	for {
		switch event := must(d.Next(d.ctx)); {
		case event.Output != nil:
			d.output = append(d.output, *event.Output)
		case event.Breakpoint != nil:
			d.changed = append(d.changed, *event.Breakpoint)
		case event.Scene == nil:
			return event
		}
	}
}

func (d *driver) stop() *debug.Stop {
	d.t.Helper()
	event := d.next()
	if event.Stop == nil {
		d.t.Fatalf("the program ended instead of stopping: %+v", event.Exit)
	}
	return event.Stop
}

func (d *driver) exit() debug.Exit {
	d.t.Helper()
	event := d.next()
	if event.Exit == nil {
		d.t.Fatalf("the program stopped instead of ending: %s", event.Stop.Header())
	}
	return *event.Exit
}

// awaitOutput waits until the program prints something.
func (d *driver) awaitOutput() {
	for must(d.Next(d.ctx)).Output == nil {
	}
}

func (d *driver) resume(mode debug.Mode) *driver {
	d.t.Helper()
	d.ok(d.Resume(d.ctx, debug.Motion{Mode: mode}))
	return d
}

func (d *driver) valueOf(expr string) string {
	return must(d.Evaluate(d.ctx, debug.Query{Expr: expr})).Value
}

func (d *driver) printed() (text string) {
	for _, output := range d.output {
		text += output.Text
	}
	return text
}

// errorOf drops the reply of a request.
func errorOf[R any](_ R, err error) error { return err }
