package stdlib_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"jishi/bytecode/source"
	"jishi/vm/engine"
	"jishi/vm/stdlib"
	"jishi/vm/value"
	"jishi/vm/world"
)

var rounds = flag.Int("rounds", 2, "how long TestAnyArgumentsAreSafe searches")

const (
	// A call that takes longer than patience is interrupted, and must then return.
	patience = 10 * time.Millisecond
	hang     = time.Minute
	// maxCharge stands in for the memory of a small machine.
	maxCharge   = 1 << 22
	outOfMemory = "内存不够"
)

var errInterrupted = errors.New("interrupted")

// TestAnyArgumentsAreSafe calls every function and method with values of every type.
func TestAnyArgumentsAreSafe(t *testing.T) {
	run := func(name string, test func(*caller)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(newCaller(t))
		})
	}
	run(value.BuiltinsName, func(c *caller) { c.tryMembers(c.rt.Library.Builtins) })
	run("methods", (*caller).tryMethods)
	for _, entry := range stdlib.Modules() {
		run(entry.Name, func(c *caller) { c.tryMembers(entry.Declare().Value(entry.Name)) })
	}
}

// A caller makes calls in a sandbox.
type caller struct {
	t       *testing.T
	program *engine.Program
	rt      *value.Runtime
	random  *rand.Rand
	samples []value.Value // functions that each make a value
}

func newCaller(t *testing.T) *caller {
	dir := t.TempDir()
	samples, err := os.ReadFile("testdata/samples.jsh")
	if err := errors.Join(err, os.WriteFile(filepath.Join(dir, "甲"), []byte("名,数\n甲,1\n"), 0o600)); err != nil {
		t.Fatal(err)
	}
	p := engine.New(world.New(world.Config{Dir: dir, Zone: time.UTC, Sandbox: &world.Sandbox{Dir: dir}}), engine.NewVM)
	t.Cleanup(func() { _ = p.Close() })
	list, err := p.Exec(t.Context(), source.NewFile("samples.jsh", string(samples)))
	if err != nil {
		t.Fatal(err)
	}
	p.Runtime.Charge = chargeLikeSmallMachine
	return &caller{t, p, p.Runtime, rand.New(rand.NewPCG(1, 2)), list.List().Items()}
}

func chargeLikeSmallMachine(bytes int64) error {
	if bytes > maxCharge {
		return value.ValueErrorf(outOfMemory)
	}
	return nil
}

func invoke(ctx context.Context, p *engine.Program, f value.Value, args ...value.Value) (result value.Value, err error) {
	err = p.Do(ctx, func() (err error) {
		result, err = p.Runtime.Call(f, args...)
		return err
	})
	return result, err
}

func (c *caller) sample(i int) value.Value {
	v, err := invoke(c.t.Context(), c.program, c.samples[i])
	if err != nil {
		c.t.Fatalf("sample %d: %v", i, err)
	}
	return v
}

func (c *caller) tryMembers(module value.Value) {
	_, members := module.Instance().Fields()
	for _, member := range members {
		if member.Is(value.KindBuiltin) {
			c.try(member.Builtin(), nil)
		}
	}
}

func (c *caller) tryMethods() {
	for i := range c.samples {
		for _, method := range c.rt.BuiltinMethods(c.sample(i)) {
			c.try(method, []int{i})
		}
	}
}

// try calls f with each number of arguments that it takes. Random ones seldom get
// past its checks, so it looks for some that do, and then varies one at a time.
func (c *caller) try(f *value.Builtin, receiver []int) {
	most := f.Arity
	if f.Variadic {
		most += 2
	}
	picks := receiver
	for count := len(receiver); count <= most; count++ {
		if _, err := f.Bind(make([]value.Value, count), nil); err == nil {
			picks = c.extend(f, picks, count)
			for range *rounds {
				picks = c.vary(f, picks, len(receiver))
			}
		}
	}
}

// extend adds random picks up to count, if it can such that f accepts them.
func (c *caller) extend(f *value.Builtin, known []int, count int) []int {
	const attemptsPerPick = 50
	missing := count - len(known)
	for attempt := 0; ; attempt++ {
		picks := slices.Clone(known)
		for range missing {
			picks = append(picks, c.random.IntN(len(c.samples)))
		}
		if c.call(f, picks) || attempt == attemptsPerPick*missing*missing {
			return picks
		}
	}
}

// vary tries every sample in each place of picks from first on. It returns one of
// the choices that f accepted, or else picks.
func (c *caller) vary(f *value.Builtin, picks []int, first int) []int {
	accepted := [][]int{picks}
	for place := first; place < len(picks); place++ {
		for sample := range c.samples {
			varied := slices.Clone(picks)
			if varied[place] = sample; c.call(f, varied) {
				accepted = append(accepted, varied)
			}
		}
	}
	return accepted[c.random.IntN(len(accepted))]
}

// call reports whether f accepts the samples picked.
func (c *caller) call(f *value.Builtin, picks []int) bool {
	args := make([]value.Value, len(picks))
	for i, pick := range picks {
		args[i] = c.sample(pick)
	}
	described := f.Name + value.Preview(value.ListOf(args...), 200)
	defer time.AfterFunc(hang, func() { panic(described + " cannot be interrupted") }).Stop()
	ctx, cancel := context.WithTimeoutCause(c.t.Context(), patience, errInterrupted)
	defer cancel()
	result, err := invoke(ctx, c.program, f.Value(), args...)
	if fault := judge(result, err); fault != "" {
		c.t.Fatalf("%s: %s", described, fault)
	}
	return err == nil
}

// judge returns what is wrong with the outcome of a call, or "".
func judge(result value.Value, err error) string {
	if e, ok := errors.AsType[*value.Exception](err); ok {
		if text := e.Text + e.Hint; !utf8.ValidString(text) || strings.Contains(text, "%!") {
			return fmt.Sprintf("malformed message %q", text)
		}
		return ""
	}
	if fault, ok := errors.AsType[*engine.Fault](err); ok {
		return fmt.Sprintf("%v\n%s", fault.Cause, fault.Stack)
	}
	switch {
	case errors.Is(err, errInterrupted) || value.Pending(err).IsSet():
		return ""
	case err != nil:
		return fmt.Sprintf("an error that cannot be caught: %v", err)
	}
	return judgeValue(result, 3)
}

func judgeValue(v value.Value, depth int) string {
	var parts []value.Value
	switch {
	case !v.IsSet():
		return "an unset value in the result"
	case v.Is(value.KindText) && !utf8.ValidString(v.Str()):
		return fmt.Sprintf("invalid UTF-8 in %q", v.Str())
	case depth == 0:
	case v.Is(value.KindList):
		parts = v.List().Items()
	case v.Is(value.KindDict):
		for key, item := range v.Table().All() {
			parts = append(parts, key, item)
		}
	}
	for _, part := range parts {
		if fault := judgeValue(part, depth-1); fault != "" {
			return fault
		}
	}
	return ""
}
