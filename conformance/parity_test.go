package conformance

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jishi/conformance/script"
	"jishi/debug"
	"jishi/debug/console"
	"jishi/vm/engine"
	"jishi/vm/world"
)

// TestParity holds the VM to the reference executor: in a plain run, in what it tells
// a debugger, and in whole transcripts. It also shows that debugging changes nothing.
func TestParity(t *testing.T) {
	eachProgram(t, func(t *testing.T, p program) {
		if p.special {
			return
		}
		if err := checkParity(t.Context(), p, stepIn, stepOver, breakEverywhere, randomCommands); err != nil {
			t.Error(err)
		}
	})
}

// A model is a program's run on the reference executor. All other runs replay its
// dealings with the world, so that the clock, files and chance are the same for them.
type model struct {
	program
	outcome
	tracer
	log []byte
}

func checkParity(ctx context.Context, p program, scripts ...debugScript) error {
	m := &model{program: p}
	var recorded *world.World
	m.outcome = runInProcess(ctx, reference, p, func(running *engine.Program, _, _ io.Writer) {
		recorded = running.World
		recorded.Record()
		m.attach(running.Executor)
	})
	var err error
	if m.log, err = recorded.ExportLog(); err != nil {
		return err
	}
	if err := m.checkTrace(ctx); err != nil {
		return err
	}
	if m.statements > maxStatements {
		return m.checkTranscripts(ctx, stepInAndQuit(p))
	}
	if diff := cmp.Diff(m.outcome, runInProcess(ctx, machine, p, m.replay)); diff != "" {
		return fmt.Errorf("plain run (-reference +VM):\n%s", diff)
	}
	for _, commandsFor := range scripts {
		if err := m.checkTranscripts(ctx, commandsFor(p)); err != nil {
			return err
		}
	}
	return nil
}

// replay moves a program that has not started into the world of the model. A pure
// one gets a new world, so that a debugger may lead it onto another path.
func (m *model) replay(p *engine.Program, stdout, stderr io.Writer) {
	config := world.Config{Stdout: stdout, Stderr: stderr}
	w, err := world.Replay(config, m.log)
	if err != nil {
		panic(err)
	}
	if m.pure {
		w = world.New(config)
	}
	w.OnNudge(p.Runtime.Poll)
	p.World, p.Runtime.World = w, w
}

func (m *model) checkTrace(ctx context.Context) error {
	var tr tracer
	got := runInProcess(ctx, machine, m.program, func(p *engine.Program, stdout, stderr io.Writer) {
		m.replay(p, stdout, stderr)
		tr.attach(p.Executor)
	})
	for i := range min(len(m.events), len(tr.events)) {
		if m.events[i] != tr.events[i] {
			before, _, _ := strings.Cut(m.events[max(0, i-1)], "\n")
			return fmt.Errorf("event %d, after %s (-reference +VM):\n%s\nthe VM's run ended with: %s", i, before, cmp.Diff(m.events[i], tr.events[i]), got.Error)
		}
	}
	if diff := cmp.Diff(m.outcome, got); diff != "" {
		return fmt.Errorf("traced run (-reference +VM):\n%s", diff)
	}
	if len(m.events) != len(tr.events) || m.path != tr.path {
		return fmt.Errorf("the reference ran %d statements in %d events, the VM %d in %d, or others", m.statements, len(m.events), tr.statements, len(tr.events))
	}
	return nil
}

func (m *model) checkTranscripts(ctx context.Context, commands []string) error {
	want, _ := m.debug(ctx, reference, commands)
	got, shown := m.debug(ctx, machine, commands)
	if diff := cmp.Diff(strings.Split(want, "\n"), strings.Split(got, "\n")); diff != "" {
		return fmt.Errorf("transcript of %.80s… (-reference +VM):\n%s", strings.Join(commands, "；"), diff)
	}
	// Only a script that ends by quitting may change what the program does.
	if diff := cmp.Diff(m.outcome, shown); diff != "" && commands[len(commands)-1] != "退出" {
		return fmt.Errorf("debugging with %.80s… changes the run (-plain +debugged):\n%s", strings.Join(commands, "；"), diff)
	}
	return nil
}

// debug returns the transcript of a session, and the program's own part of it.
func (m *model) debug(ctx context.Context, e executor, commands []string) (transcript string, shown outcome) {
	ctx, cancel := context.WithTimeout(ctx, hangLimit)
	defer cancel()
	var all sharedText
	var stdout, stderr strings.Builder
	err := console.Launch(ctx,
		console.Config{Input: console.Script(strings.Join(commands, "；")), Stdout: &all, Stderr: &all},
		debug.Config{Code: m.file, Executor: e.new, StopAtEntry: true, Prepare: func(p *engine.Program) {
			m.replay(p, io.MultiWriter(&all, &stdout), io.MultiWriter(&all, &stderr))
		}}, nil)
	status := report(&stderr, err)
	return all.text.String(), outcome{stdout.String(), stderr.String(), status}
}

// sharedText takes writes from both the console's goroutine and the program's.
type sharedText struct {
	mu   sync.Mutex
	text strings.Builder
}

func (s *sharedText) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

// TestExecutorNames steps through each example in the built binary, under every name
// that --执行器 takes.
func TestExecutorNames(t *testing.T) {
	t.Parallel()
	for _, path := range script.Find(t, filepath.Join(script.Root(t), "examples"), ".jsh") {
		session := func(executor string) outcome {
			return runBinary(t, t.TempDir(), "", "调试", "--执行器", executor, path, "--命令", strings.Repeat("单步；变量；栈；", 40))
		}
		want := session(reference.name)
		if !strings.Contains(want.Output, "暂停（单步）") {
			t.Errorf("%s: no step in\n%s%s", path, want.Output, want.Error)
		}
		for _, name := range []string{machine.name, "cvm"} {
			if diff := cmp.Diff(want, session(name)); diff != "" {
				t.Errorf("%s (-%s +%s):\n%s", path, reference.name, name, diff)
			}
		}
	}
}
